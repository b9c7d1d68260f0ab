// The sentence that is being spoken.
/** @import { Floor } from "./types.js" */
import { byId, el } from "./dom.js";
import { nameOf, tint } from "./faces.js";

const caption = byId("caption", HTMLElement);

/** @param {Floor} floor */
export function showCaption({ face, text }) {
  tint(caption, face).replaceChildren();
  if (!text) return;
  caption.append(el("span", { class: "wave" }), el("b", { class: "name" }, face ? nameOf(face) : "Wireface"), el("span", { class: "words", dir: "auto" }, text));
}
