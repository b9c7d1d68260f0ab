// Tells the user when the room did not do what was asked.
import { post } from "./api.js";
import { byId, say } from "./dom.js";

const problem = byId("problem", HTMLElement);

/**
 * Sends a message to the room and reports whether it was accepted. If not, the reason shows until the next one.
 * @param {Parameters<typeof post>} request
 */
export async function ask(...request) {
  say(problem, "");
  try {
    await post(...request);
    return true;
  } catch (error) {
    say(problem, /** @type {Error} */ (error).message);
    return false;
  }
}
