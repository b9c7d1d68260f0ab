// How each kind of event looks.
/** @import { RoomEvent } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { el, tag } from "./dom.js";
import { nameOf, tint } from "./faces.js";
import { visible } from "./visible.js";

// How many characters of a reply and of a remark show before the user asks for the rest.
const replyStart = 4000;
const remarkStart = 300;

const roles = { lead: "Lead", comment: "Comment", conclude: "Conclusion", errand: "Errand" };
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * The words that introduce each one-line event. They follow the face's name, unless they start with a capital.
 * @type {Map<string, string>}
 */
const remarks = new Map([
  ["joined", "joined"],
  ["left", "left"],
  ["hosting", "hosts the room"],
  ["selected", "is selected for your next sentence"],
  ["passed", "passed"],
  ["skipped", "was skipped"],
  ["failed", "failed"],
  ["tool", ""],
  ["permission", "asked for permission"],
  ["answered", ""],
  ["notice", ""],
  ["listening", "Microphone on"],
  ["muted", "Microphone off"],
  ["overheard", "Overheard, not sent"],
  ["stopped", "Stopped"],
]);

/**
 * @param {string} whole
 * @param {number} start
 */
function text(whole, start) {
  const element = el("span", { class: "text", dir: "auto" }, whole.slice(0, start));
  if (whole.length <= start) return element;
  const more = element.appendChild(el("button", { type: "button", class: "more" }, "Show all"));
  more.addEventListener("click", () => {
    element.textContent = whole;
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  });
  return element;
}

/** @param {RoomEvent} event */
function name({ name, face }) {
  return face && el("b", { class: "name" }, name ?? nameOf(face));
}

/** @param {RoomEvent} event */
function time(event) {
  const when = new Date(event.time);
  const today = when.toDateString() === new Date().toDateString();
  return el("time", { datetime: event.time }, (today ? clock : calendar).format(when));
}

/**
 * @param {RoomEvent} event
 * @param {Child[]} heading
 */
function speech(event, ...heading) {
  return el("div", { class: "line speech" },
    el("span", { class: "head" }),
    el("p", { class: "heading" }, ...heading, time(event)),
    text(event.text ?? "", replyStart));
}

/**
 * A reply that was not spoken.
 * @param {RoomEvent} event
 * @param {string} words
 */
function folded(event, words) {
  return el("details", { class: "line remark" },
    el("summary", {}, name(event), words),
    text(event.text ?? "", replyStart));
}

/** @param {RoomEvent} event */
function remark(event) {
  const words = remarks.get(event.type) ?? event.type;
  const raw = event.text ?? "";
  const detail = event.type === "permission" || event.type === "answered" ? visible(raw) : raw;
  const subject = !/^[A-Z]/.test(words) && name(event);
  const errand = event.role === "errand" && ", on an errand";
  return el("p", { class: "line remark" }, subject, errand, errand && words && ",", ` ${words}`, (subject || words) && detail && " · ", text(detail, remarkStart));
}

/** @param {RoomEvent} event */
function draw(event) {
  switch (event.type) {
    case "heard":
      return speech(event, el("b", { class: "you" }, "You"), event.face && el("span", {}, "to ", name(event)));
    case "said":
      return speech(event, name(event), event.late ? tag("Late result") : event.role && tag(roles[event.role]));
    case "held":
      return folded(event, " also answered, but was not heard");
    case "reported":
      return folded(event, " reported back on its errand");
    default:
      return remark(event);
  }
}

/** @param {RoomEvent} event */
export function line(event) {
  const element = tint(draw(event), event.face);
  Object.assign(element.dataset, { seq: event.seq, type: event.type }, event.role && { role: event.role }, event.late && { late: true });
  return element;
}
