// The message box, its choice of face, and Stop.
/** @import { Member } from "./types.js" */
import { ask } from "./ask.js";
import { byId } from "./dom.js";
import { nameOf } from "./faces.js";
import { toLatest } from "./scroll.js";

const form = byId("composer", HTMLFormElement);
const message = byId("message", HTMLTextAreaElement);
const to = byId("to", HTMLSelectElement);
const button = byId("send", HTMLButtonElement);
let sending = false;

async function send() {
  const text = message.value;
  if (sending || !text.trim()) return;
  button.ariaDisabled = String((sending = true));
  if (await ask("say", { text, to: to.value })) {
    // What was typed meanwhile stays.
    if (message.value.startsWith(text)) message.value = message.value.slice(text.length);
    toLatest();
  }
  button.ariaDisabled = String((sending = false));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  void send();
});

message.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  if (!event.repeat) void send();
});

byId("stop", HTMLButtonElement).addEventListener("click", () => void ask("stop", {}));

/**
 * Offers the faces in the room. A chosen face that has left stays chosen, so that its message never goes to the others unasked.
 * @param {Member[]} members
 */
export function showRecipients(members) {
  const chosen = to.value;
  const options = [new Option("The room", ""), ...members.map(({ name, face }) => new Option(name, face))];
  if (!options.some(({ value }) => value === chosen)) options.push(new Option(`${nameOf(chosen)} (left)`, chosen));
  if (options.length === to.length && options.every((option, i) => option.isEqualNode(to.item(i)))) return;
  to.replaceChildren(...options);
  to.value = chosen;
}
