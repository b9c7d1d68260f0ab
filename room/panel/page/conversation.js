// The transcript, grouped in rounds.
/** @import { RoomEvent, Usage } from "./types.js" */
import { byId, el } from "./dom.js";
import { line } from "./lines.js";
import { following, keepUp } from "./scroll.js";
import { plus, spent } from "./usage.js";

// The most lines on the page. More are kept while the user reads further up.
const mostLines = 500;
const mostLinesWhileReading = 2000;

const log = byId("conversation", HTMLElement);
const earlier = byId("earlier", HTMLElement);

/** The lines on the page, oldest first. @type {HTMLElement[]} */
let lines = [];
/** The section of each round on the page. @type {Map<string, HTMLElement>} */
const rounds = new Map();
/** The section that takes lines of no round: the running round's, or one between rounds. @type {HTMLElement | undefined} */
let current;
/** What each round that has ended has cost. @type {WeakMap<HTMLElement, Usage>} */
const costs = new WeakMap();
let last = 0;
/** The number of the last event that was history when the stream opened. @type {number | undefined} */
let historyEnd;

/** Returns the number of the last event that the page has seen. */
export function lastSeq() {
  return last;
}

/**
 * Prepares for the events after a number. If those do not follow on from the page's, it starts afresh.
 * @param {number} after
 */
export function resume(after) {
  if (after === last) return;
  log.replaceChildren();
  rounds.clear();
  [lines, current, last, historyEnd] = [[], undefined, after, undefined];
  earlier.hidden = after === 0;
}

/**
 * Keeps a screen reader from reading out the history.
 * @param {number} seq the number of the transcript's last event
 */
export function announceAfter(seq) {
  historyEnd ??= seq;
}

/** @param {RoomEvent} event */
export function showEvent(event) {
  last = event.seq;
  keepUp();
  if (event.type === "round_end" || event.type === "usage") {
    tally(event);
    return;
  }
  log.setAttribute("aria-live", event.seq > (historyEnd ?? 0) ? "polite" : "off");
  lines.push(sectionFor(event).appendChild(line(event)));
  trim(following() ? mostLines : mostLinesWhileReading);
}

/**
 * Ends a round with what it has cost so far, or adds the cost of work that outlasted it.
 * @param {RoomEvent} event
 */
function tally({ type, round = "", usage }) {
  const section = rounds.get(round);
  if (!section) return;
  if (type === "round_end") {
    section.dataset.ended = "true";
    if (section === current) current = undefined;
  }
  if (!usage || !section.dataset.ended) return;
  const total = plus(usage, costs.get(section));
  costs.set(section, total);
  section.querySelector(".usage")?.remove();
  section.append(spent(total));
}

/** @param {RoomEvent} event */
function sectionFor({ type, round = "", role, late }) {
  if (late && role !== "errand") {
    // A late result goes at the end, where it will be seen, under its question.
    const question = rounds.get(round)?.querySelector("[data-type=heard] .text")?.textContent;
    current = undefined;
    return log.appendChild(el("section", { class: "round" }, question && el("p", { class: "question" }, `You asked: ${question}`)));
  }
  const known = rounds.get(round);
  if (known) return known;
  // Only a question opens a round. An errand's lines fall in with whatever is going on.
  if (!round || type !== "heard") return (current ??= log.appendChild(el("section", { class: "between" })));
  current = log.appendChild(el("section", { class: "round", "data-round": round }));
  rounds.set(round, current);
  return current;
}

/** @param {number} most */
function trim(most) {
  for (const old of lines.splice(0, Math.max(0, lines.length - most))) {
    const section = old.parentElement;
    old.remove();
    earlier.hidden = false;
    if (!section || section.querySelector(".line")) continue;
    section.remove();
    rounds.delete(section.dataset.round ?? "");
    if (section === current) current = undefined;
  }
}
