// Shows the characters that could make a command look like another.

// Controls, direction marks, anything of no width, and every space but the plain one, the tab and the line feed.
const unseen = /(?![ \t\n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/**
 * Spells out each hidden character, as in ⟨U+202E⟩.
 * @param {string} text
 */
export function visible(text) {
  return text.replace(unseen, (character) => `⟨U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}⟩`);
}
