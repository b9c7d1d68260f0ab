// Tokens and what they cost.
/** @import { Usage } from "./types.js" */
import { el } from "./dom.js";

const short = new Intl.NumberFormat("en", { notation: "compact" });
const dollars = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });

/**
 * @param {Usage} a
 * @param {Usage} [b]
 * @returns {Usage}
 */
export function plus(a, b = { input_tokens: 0, output_tokens: 0 }) {
  return { input_tokens: a.input_tokens + b.input_tokens, output_tokens: a.output_tokens + b.output_tokens, cost: (a.cost ?? 0) + (b.cost ?? 0) };
}

/**
 * Shows a count, as in "12K tokens · $0.04". An agent that reports no cost gets none.
 * @param {Usage} usage
 */
export function spent({ input_tokens: input, output_tokens: output, cost = 0 }) {
  const price = cost < 0.01 ? "under $0.01" : dollars.format(cost);
  return el("p", { class: "usage", title: `${input.toLocaleString()} tokens in, ${output.toLocaleString()} out` },
    [input + output > 0 && `${short.format(input + output)} tokens`, cost > 0 && price].filter(Boolean).join(" · "));
}
