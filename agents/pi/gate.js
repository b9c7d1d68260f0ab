// The extension through which Pi asks Wireface before it runs a tool. gate.go adds the default export.

/**
 * The parts of Pi's extension API that the gate uses.
 * @typedef {Record<string, unknown>} Input
 * @typedef {{ui: {notify(message: string): void, input(title: string, placeholder: string): Promise<string | undefined>}}} Context
 * @typedef {{
 *   session_start: object,
 *   session_shutdown: {reason: string},
 *   before_agent_start: {systemPrompt: string},
 *   message_update: {message: object, assistantMessageEvent: {type: string, delta?: string}},
 *   tool_call: {toolName: string, input: Input},
 * }} Events
 * @typedef {{
 *   on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], ctx: Context) => unknown): void,
 *   getAllTools(): {name: string, sourceInfo: {source: string}}[],
 *   getActiveTools(): string[],
 *   setActiveTools(names: string[]): void,
 * }} Pi
 */

/** @typedef {{allow?: boolean, reason?: string, input?: Input, freeze?: boolean}} Verdict */

const searchTools = ["grep", "find", "ls"];
const readingTools = ["read", ...searchTools];

/**
 * @param {{key: string, instructions: string}} settings The key marks the gate's messages as its own.
 * @returns {(pi: Pi) => void}
 */
export function gate({ key, instructions }) {
  return (pi) => {
    pi.on("session_start", (_, ctx) => {
      // By default Pi searches with its shell, which a read-only turn does not have.
      const active = pi.getActiveTools();
      if (active.includes("bash")) pi.setActiveTools([...new Set([...active, ...searchTools])]);
      ctx.ui.notify(`${key} loaded`);
    });

    // Pi's own flag for instructions would displace the user's APPEND_SYSTEM.md.
    pi.on("before_agent_start", ({ systemPrompt }, ctx) => {
      ctx.ui.notify(`${key} starting`);
      return instructions ? { systemPrompt: `${systemPrompt}\n\n${instructions}` } : undefined;
    });

    // Pi would send the whole reply so far, twice, with each piece of it.
    pi.on("message_update", ({ message, assistantMessageEvent: piece }) => {
      sendAs(message, null);
      sendAs(piece, { type: piece.type, delta: piece.delta });
    });

    pi.on("tool_call", async ({ toolName, input }, ctx) => {
      if (onlyReads(pi, toolName)) return undefined;
      /** @type {Verdict} */
      const verdict = JSON.parse((await ctx.ui.input(key, JSON.stringify({ tool: toolName, input }))) ?? "{}");
      if (verdict.allow !== true) return { block: true, reason: verdict.reason };
      if (verdict.input) {
        for (const name of Object.keys(input)) delete input[name];
        Object.assign(input, verdict.input);
      }
      // The user's extensions come after this one, and Pi lets them rewrite the input.
      if (verdict.freeze) freeze(input);
      return undefined;
    });

    // This file is gone by now, so Pi would carry on without it.
    pi.on("session_shutdown", ({ reason }) => {
      if (reason === "quit") return;
      console.error("It tried to reload its extensions.");
      Reflect.get(globalThis, "process").exit(1);
    });
  };
}

/**
 * An extension can replace one of Pi's tools, so the name alone does not tell.
 * @param {Pi} pi
 * @param {string} name
 */
function onlyReads(pi, name) {
  return readingTools.includes(name) && pi.getAllTools().some((tool) => tool.name === name && tool.sourceInfo.source === "builtin");
}

/**
 * Changes an object's JSON, and leaves its members for other extensions to read.
 * @param {object} object
 * @param {unknown} json
 */
function sendAs(object, json) {
  Object.defineProperty(object, "toJSON", { value: () => json, configurable: true });
}

/** @param {unknown} value */
function freeze(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(freeze);
}
