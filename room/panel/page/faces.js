// What each face is called, and its colour.
/** @import { Member } from "./types.js" */

/** Every face that the page has met. @type {Map<string, { name: string, hue: number }>} */
const faces = new Map();

/** Given out in order of arrival, so the first few are the furthest apart. */
const hues = [50, 185, 310, 255, 140, 0, 90, 220, 285, 25];

/** @param {string} face */
function meet(face) {
  const known = faces.get(face) ?? { name: face, hue: hues[faces.size % hues.length] ?? 0 };
  faces.set(face, known);
  return known;
}

/** @param {Member[]} members */
export function introduce(members) {
  for (const { face, name } of members) meet(face).name = name;
}

/** @param {string} face */
export function nameOf(face) {
  return meet(face).name;
}

/**
 * Marks an element as a face's and gives it that face's colour.
 * @template {HTMLElement} Type
 * @param {Type} element
 * @param {string | undefined} face
 */
export function tint(element, face) {
  if (face) {
    element.dataset.face = face;
    element.style.setProperty("--hue", String(meet(face).hue));
  } else {
    delete element.dataset.face;
  }
  return element;
}
