// Permission requests. A card belongs to one request for life, and its buttons answer only that one.
/** @import { Card } from "./types.js" */
import { ask } from "./ask.js";
import { byId, el, setText, tag } from "./dom.js";
import { nameOf, tint } from "./faces.js";
import { onSteadyClick } from "./steady.js";
import { visible } from "./visible.js";

/** How long a closed card holds its place, in milliseconds, to catch a click that was on its way. */
const linger = 900;

const tray = byId("cards", HTMLElement);
const announcer = byId("card-alert", HTMLElement);

/** @type {Map<string, HTMLElement>} */
const open = new Map();

/** @param {Card} request */
function key({ face, id, time }) {
  return JSON.stringify([face, id, time]);
}

/** @param {Card} request */
function wish({ face, action }) {
  return `${nameOf(face)} wants to ${visible(action)}`;
}

/** @param {Card} request */
function buttons({ face, id }) {
  const deny = el("button", { type: "button", "data-answer": "deny" }, "Deny");
  const allow = el("button", { type: "button", "data-answer": "allow", class: "primary" }, "Allow");
  const choices = el("fieldset", {}, deny, allow);
  /** @param {boolean} allowed */
  async function answer(allowed) {
    tray.focus({ preventScroll: true }); // never on to another card's button
    choices.disabled = true;
    choices.disabled = await ask("answer", { face, id, allow: allowed });
  }
  deny.addEventListener("click", () => void answer(false));
  onSteadyClick(allow, () => void answer(true));
  return choices;
}

/** @param {Card} request */
function card(request) {
  const { face, id, tool, action, input } = request;
  const disguised = [tool, action, ...input.flatMap(({ name, value }) => [name, value])].some((text) => visible(text) !== text);
  const fields = el("dl", {});
  for (const { name, value } of input) fields.append(el("dt", {}, visible(name)), el("dd", {}, visible(value)));
  // The buttons come last and nothing scrolls inside a card, so the whole input passes by on the way to Allow.
  return tint(el("article", { class: "card", "data-request": id, "aria-label": `${nameOf(face)} asks for permission` },
    el("h2", {}, el("b", { class: "name" }, nameOf(face)), " wants to ", el("span", { class: "action" }, visible(action))),
    input.length > 0 && fields,
    el("footer", {},
      tag(visible(tool)),
      el("span", { class: "caution" }, disguised && "Holds hidden characters, shown as ⟨U+…⟩."),
      buttons(request))), face);
}

/** @param {HTMLElement} element */
function close(element) {
  if (element.contains(document.activeElement)) tray.focus({ preventScroll: true });
  element.inert = true;
  setTimeout(() => {
    if (tray.children.length === 1 && document.activeElement === tray) byId("scroller", HTMLElement).focus();
    element.remove();
  }, linger);
}

/** @param {Card[]} requests the open requests, oldest first */
export function showCards(requests) {
  const wanted = new Set(requests.map(key));
  for (const [known, element] of open) {
    if (wanted.has(known)) continue;
    open.delete(known);
    close(element);
  }
  const fresh = requests.filter((request) => !open.has(key(request)));
  for (const request of fresh) open.set(key(request), tray.appendChild(card(request)));
  setText(announcer, fresh.map(wish).join(". "));
  tray.dataset.waiting = String(open.size);
}
