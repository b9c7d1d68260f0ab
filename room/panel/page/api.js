// Requests to the panel's server, and the token that they carry.
/** @import { Frame } from "./types.js" */

// Session storage belongs to this tab and this port. A cookie would go to every local port.
const tokenKey = "wireface-token";

/** How long the server may say nothing, in milliseconds, before it is taken for frozen. */
const silence = 8000;

/** The host that this page last heard from. */
let host = "";

/** Locked means that only a new link can help. */
export class Locked extends Error {}

/**
 * @param {string} path
 * @param {RequestInit} init
 */
async function request(path, init) {
  const headers = { Authorization: `Bearer ${sessionStorage.getItem(tokenKey) ?? ""}`, "Wireface-Host": host };
  const response = await fetch(`/api/${path}`, { ...init, headers }).catch(() => {
    throw new Error("The room did not answer. Check whether this arrived before you try again.");
  });
  if (response.ok) return response;
  const reason = (await response.text()).trim();
  throw response.status === 401 ? new Locked(reason) : new Error(reason);
}

/**
 * Sends a message to the room, once. It fails with a sentence for the user.
 * @param {"say" | "stop" | "listen" | "answer" | "token"} path
 * @param {object} message
 */
export function post(path, message) {
  return request(path, { method: "POST", body: JSON.stringify(message), signal: AbortSignal.timeout(silence) });
}

/** Trades the code in the address for the token. A tab that has a token needs no good code. */
export async function signIn() {
  const code = location.hash.slice(1);
  try {
    if (code) sessionStorage.setItem(tokenKey, await (await post("token", { code })).text());
    else throw new Locked("This page opens only from a link.");
  } catch (error) {
    if (!(error instanceof Locked)) throw error;
    if (!sessionStorage.getItem(tokenKey)) throw error;
  }
  if (location.hash.slice(1) === code) history.replaceState(null, "", "/");
}

/**
 * Yields the stream's frames, in batches, until it breaks, goes silent or is cancelled.
 * @param {number} after the number of the last event that the page has
 * @param {AbortSignal} cancelled
 * @returns {AsyncGenerator<Frame[]>}
 */
export async function* stream(after, cancelled) {
  const broken = new AbortController();
  const watch = () => setTimeout(() => broken.abort(), silence);
  let watchdog = watch();
  try {
    const response = await request(`stream?after=${after}`, { signal: AbortSignal.any([cancelled, broken.signal]) });
    const reader = /** @type {NonNullable<Response["body"]>} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = watch();
      const lines = chunk.value.split("\n");
      lines[0] = unfinished + (lines[0] ?? "");
      unfinished = lines.pop() ?? "";
      const frames = lines.map((line) => /** @type {Frame} */ (JSON.parse(line)));
      host = frames.find((frame) => frame.hello)?.hello?.host ?? host;
      yield frames;
    }
  } finally {
    clearTimeout(watchdog);
    broken.abort();
  }
}
