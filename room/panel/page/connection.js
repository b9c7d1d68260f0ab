// Keeps the page's stream open, from host to host.
/** @import { Frame } from "./types.js" */
import { Locked, signIn, stream } from "./api.js";
import { byId, setText } from "./dom.js";

// In milliseconds. A change of host is usually over before it is worth a mention.
const firstPause = 100;
const longestPause = 2000;
const grace = 1200;

const lost = byId("lost", HTMLElement);
const locked = byId("locked", HTMLElement);
let mention = 0;

/** @param {"live" | "lost" | "locked"} state */
function enter(state) {
  if (document.body.dataset.connection === state) return;
  document.body.dataset.connection = state;
  clearTimeout(mention);
  if (state === "lost") mention = setTimeout(() => (lost.hidden = false), grace);
  else lost.hidden = true;
}

/**
 * @typedef {object} Viewer
 * @property {() => number} lastSeq the number of the last event shown
 * @property {(frame: Frame) => void} show
 */

/**
 * @param {Viewer} viewer
 * @param {AbortSignal} cancelled
 */
async function follow(viewer, cancelled) {
  for (let pause = firstPause; !cancelled.aborted; pause = Math.min(pause * 1.5, longestPause)) {
    try {
      await signIn();
      // A browser allows six connections to one address, so tabs that nobody sees must hold none.
      if (document.hidden) return;
      for await (const frames of stream(viewer.lastSeq(), cancelled)) {
        if (cancelled.aborted) return;
        enter("live");
        pause = firstPause;
        frames.forEach(viewer.show);
      }
    } catch (error) {
      if (error instanceof Locked && !cancelled.aborted) {
        setText(byId("locked-why", HTMLElement), error.message);
        enter("locked");
        locked.focus();
        return;
      }
    }
    if (cancelled.aborted) return;
    enter("lost");
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

/**
 * Follows the room, and starts again when the tab is shown or is given a new link.
 * @param {Viewer} viewer
 */
export function connect(viewer) {
  let attempt = new AbortController();
  let following = Promise.resolve();
  const restart = () => {
    attempt.abort();
    const { signal } = (attempt = new AbortController());
    following = following.then(() => follow(viewer, signal));
  };
  window.addEventListener("hashchange", restart);
  document.addEventListener("visibilitychange", restart);
  restart();
}
