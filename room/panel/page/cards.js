// Permission requests and agents' questions. A card belongs to one request for life, and its buttons answer only that one.
/** @import { Card } from "./types.js" */
import { answers } from "./answers.js";
import { byId, el, setText, tag } from "./dom.js";
import { nameOf, tint } from "./faces.js";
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
function verb({ question }) {
  return question ? " asks: " : " wants to ";
}

/** @param {Card} request */
function wish(request) {
  return nameOf(request.face) + verb(request) + visible(request.action);
}

/** @param {Card} request */
function card(request) {
  const { face, id, tool, action, input, always = "", choices = [], question } = request;
  const texts = [tool, action, always, ...choices.map(({ label }) => label), ...input.flatMap(({ name, value }) => [name, value])];
  const fields = el("dl", {});
  for (const { name, value } of input) fields.append(el("dt", {}, visible(name)), el("dd", {}, visible(value)));
  // The buttons come last and nothing scrolls inside a card, so the whole input passes by on the way to Allow.
  return tint(el("article", { class: "card", "data-request": id, "aria-label": `${nameOf(face)} asks ${question ? "a question" : "for permission"}` },
    el("header", {},
      el("h2", {}, el("b", { class: "name" }, nameOf(face)), verb(request), el("span", { class: "action" }, visible(action))),
      tag(visible(tool))),
    input.length > 0 && (question ? el("details", {}, el("summary", {}, "Details"), fields) : fields),
    el("p", { class: "caution" }, texts.some((text) => visible(text) !== text) && "Holds hidden characters, shown as ⟨U+…⟩."),
    // The focus never moves on to another card's button.
    answers(request, () => tray.focus({ preventScroll: true }))), face);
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
