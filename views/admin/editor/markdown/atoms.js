// A block's text, cut into the pieces that its Markdown is made of.
import { Mark } from "prosemirror-model";
import { marks, nodes } from "../schema.js";
import { addressesIn, cutAt } from "./address.js";

/** @import { Node } from "prosemirror-model" */

/**
 * @typedef {object} Atom
 * @property {"words" | "address" | "code" | "node"} kind
 * @property {string} text
 * @property {Node} node
 * @property {readonly Mark[]} marks Its link and its emphasis.
 * @property {string} gap The spaces, or the line breaks, before it.
 * @property {readonly Mark[]} gapMarks Those of its marks that the gap has too.
 */

export const hardBreak = "\\\n";

/** The server would turn each of these into a line's end. */
export const oneLine = (/** @type {string} */ text) => text.replace(/[\n\r\v\f\u0085\u2028\u2029]/g, " ");

/**
 * Space stands between atoms, since Markdown allows none at the edge of emphasis, or of a block.
 * @param {Node} block
 */
export function atomsOf(block) {
  /** @type {Atom[]} */
  const atoms = [];
  let gap = "";
  /** @type {(readonly Mark[])[]} */
  let marksInGap = [];
  for (const node of block.children) {
    const own = node.marks.filter(({ type }) => type !== marks.code && type !== marks.unlinked);
    for (const [kind, text] of piecesOf(node, block.type === nodes.paragraph)) {
      if (kind === "gap") {
        gap += text;
        marksInGap.push(own);
        continue;
      }
      const atomMarks = node.type === nodes.footnote_ref ? marks.link.removeFromSet(own) : own;
      const gapMarks = atomMarks.filter((mark) => marksInGap.every((set) => mark.isInSet(set)));
      const last = atoms.at(-1);
      // The backticks of two spans in a row would run together.
      if (kind === "code" && last?.kind === "code" && !gap && Mark.sameSet(last.marks, atomMarks)) last.text += text;
      else atoms.push({ kind, text, node, marks: atomMarks, gap: last ? tidyGap(gap) : "", gapMarks });
      gap = "";
      marksInGap = [];
    }
  }
  return atoms;
}

/** An empty line would end the paragraph. */
function tidyGap(/** @type {string} */ gap) {
  return hardBreak.repeat(gap.split(hardBreak).length - 1) || (gap.includes("\n") ? "\n" : gap);
}

/**
 * @param {Node} node
 * @param {boolean} mayBreak A heading or a cell is one line.
 * @returns {[Atom["kind"] | "gap", string][]}
 */
function piecesOf(node, mayBreak) {
  if (node.type === nodes.hard_break) return [["gap", mayBreak ? hardBreak : " "]];
  if (node.type === nodes.soft_break) return [["gap", mayBreak ? "\n" : " "]];
  if (!node.isText) return [["node", ""]];
  const text = oneLine(node.textContent);
  if (marks.code.isInSet(node.marks) && text.trim()) return [["code", text]];
  const addresses = marks.link.isInSet(node.marks) || marks.unlinked.isInSet(node.marks) ? [] : addressesIn(text);
  return cutAt(text, addresses).flatMap(({ part, isAddress }) => {
    if (isAddress) return [["address", part]];
    const [words, before] = [part.trim(), part.length - part.trimStart().length];
    /** @type {[Atom["kind"] | "gap", string][]} */
    const pieces = [["gap", part.slice(0, before)], ["words", words], ["gap", part.slice(before + words.length)]];
    return pieces.filter(([, piece]) => piece);
  });
}
