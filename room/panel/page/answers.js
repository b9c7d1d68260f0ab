// The ways to answer one request.
/** @import { Card } from "./types.js" */
import { ask } from "./ask.js";
import { el } from "./dom.js";
import { onSteadyClick } from "./steady.js";
import { visible } from "./visible.js";

/**
 * @param {Card} request
 * @param {() => void} leave moves the focus away, before the controls are disabled
 */
export function answers({ face, id, always, choices = [], question }, leave) {
  const hint = question ? "Your own answer" : "Message with Deny (optional)";
  const words = el("input", { type: "text", placeholder: hint, "aria-label": hint, autocomplete: "off" });
  const controls = el("fieldset", {});
  /** The buttons that take no message, and so must not drop one that has been typed. @type {HTMLButtonElement[]} */
  const wordless = [];

  /**
   * @param {string} label
   * @param {Record<string, string>} attributes
   * @param {{ allow: boolean, always?: boolean, choice?: string }} answer
   */
  function button(label, attributes, answer) {
    const element = el("button", { type: "button", ...attributes }, label);
    async function send() {
      leave();
      controls.disabled = true;
      controls.disabled = await ask("answer", { face, id, ...answer, message: words.value.trim() });
    }
    onSteadyClick(element, () => void send());
    if (answer.allow && (answer.choice || !question)) wordless.push(element);
    return element;
  }

  const deny = button(question ? "Decline" : "Deny", { "data-answer": "deny" }, { allow: false });
  const allow = button(question ? "Answer" : "Allow", { "data-answer": "allow", class: "primary" }, { allow: true });
  if (choices.length > 0) {
    controls.append(el("div", { class: "row choices" },
      ...choices.map((choice) => button(visible(choice.label), { "data-choice": choice.id }, { allow: choice.allow, choice: choice.id }))));
  }
  if (always && !question) {
    controls.append(el("div", { class: "row" },
      el("p", { class: "covers" }, "Always covers ", el("span", { class: "scope" }, visible(always)), ", for this session."),
      button("Always allow", { "data-answer": "always" }, { allow: true, always: true })));
  }
  controls.append(el("div", { class: "row" }, words, deny, allow));

  function follow() {
    const typed = words.value.trim() !== "";
    for (const element of wordless) element.disabled = typed;
    if (question) allow.disabled = !typed;
  }
  follow();
  words.addEventListener("input", follow);
  words.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing && words.value.trim()) (question ? allow : deny).click();
  });
  return controls;
}
