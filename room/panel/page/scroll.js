// Keeps the conversation at its end, unless the user has scrolled up.
import { byId } from "./dom.js";

/** How near the end, in pixels, counts as being there. */
const slack = 24;

const scroller = byId("scroller", HTMLElement);
const latest = byId("latest", HTMLButtonElement);
let lastTop = 0;

/** Reports whether the view follows new lines. */
export function following() {
  return latest.hidden;
}

export function toLatest() {
  latest.hidden = true;
  scroller.scrollTop = scroller.scrollHeight;
  lastTop = scroller.scrollTop;
}

// Only a move upward lets go of the end: new lines also open a gap below the view.
function noticeScroll() {
  if (scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < slack) latest.hidden = true;
  else if (scroller.scrollTop < lastTop) latest.hidden = false;
  lastTop = scroller.scrollTop;
}

let due = false;

/** Keeps to the end after the change that is about to be made. */
export function keepUp() {
  if (due) return;
  due = true;
  noticeScroll();
  queueMicrotask(() => {
    due = false;
    if (following()) toLatest();
  });
}

scroller.addEventListener("scroll", noticeScroll);

// What the user unfolds is to be read from its start.
scroller.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("summary, button"))) return;
  latest.hidden = false;
  requestAnimationFrame(noticeScroll);
});

latest.addEventListener("click", () => {
  toLatest();
  scroller.focus();
});

new ResizeObserver(() => {
  if (following()) toLatest();
}).observe(scroller);
