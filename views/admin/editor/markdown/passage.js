// Writes one passage of a body that has changed.
import { nodes } from "../schema.js";
import { meaningOf } from "./meaning.js";
import { respellings } from "./respell.js";
import { blocksOf, writeBlock } from "./write.js";

/** @import { Node } from "prosemirror-model" */
/** @import { Original } from "./original.js" */
/** @import { Unit } from "./read.js" */

/**
 * A unit of the edited document. Its origin is the unit of the original that says the same, if one does.
 * @typedef {{role: Unit["role"], node: Node, origin?: Unit}} Part
 */

/**
 * The original's units from start up to end, and the parts in their place. Both include a neighbour on each side.
 * @typedef {{start: number, end: number, parts: Part[]}} Passage
 */

export const standardOf = (/** @type {Part} */ { role, node }) => (role === "closes" ? ":::" : writeBlock(node));

/**
 * @param {Node} parent
 * @returns {Part[]}
 */
export function partsOf(parent) {
  return blocksOf(parent).flatMap((node) =>
    node.type === nodes.wrapper ? [{ role: "opens", node }, ...partsOf(node), { role: "closes", node }] : [{ role: "whole", node }],
  );
}

/**
 * @param {Part[]} parts
 * @param {string[]} texts
 * @param {(string | undefined)[]} [gaps] What stands before each text, where that is not the standard.
 */
export function joined(parts, texts, gaps = []) {
  const standardGap = (/** @type {number} */ i) => (parts[i - 1]?.role === "opens" || parts[i]?.role === "closes" ? "\n" : "\n\n");
  return texts.map((text, i) => (i ? (gaps[i] ?? standardGap(i)) : "") + text).join("");
}

/**
 * Keeps as much of the author's spelling as still reads right.
 * @param {Original} original
 * @param {Passage} passage
 * @param {Set<string>} footnotes The labels that the edited body has.
 */
export function rewritePassage(original, passage, footnotes) {
  const { parts } = passage;
  const readsRight = checkerFor(original, passage, footnotes);
  const typed = parts.map((part) => (part.origin ? original.text.slice(part.origin.start, part.origin.end) : standardOf(part)));
  const standard = parts.map(standardOf);

  // Source is in its author's spelling already.
  const hasNewSource = parts.some(({ node, origin }) => node.type === nodes.source && !origin);
  for (const text of hasNewSource ? [] : wordByWord(original, passage, typed)) {
    const keepsUntouched = parts.every(({ origin }, i) => !origin || text.includes(typed[i] ?? ""));
    if (keepsUntouched && readsRight(text)) return text;
  }

  const blockByBlock = [joined(parts, typed, typedGaps(original, passage)), joined(parts, typed)];
  const sound = blockByBlock.find(readsRight);
  // If not even the standard spelling reads right, source is half typed. It is saved as it stands.
  if (sound !== undefined || !readsRight(joined(parts, standard))) return sound ?? joined(parts, typed);

  // An untouched block is misread in its new place, as code is that nobody closed. The others keep their spelling.
  let texts = standard;
  for (const [i, text] of typed.entries()) {
    if (text !== texts[i] && readsRight(joined(parts, texts.with(i, text)))) texts = texts.with(i, text);
  }
  return joined(parts, texts);
}

/**
 * @param {Original} original
 * @param {Passage} passage
 * @param {string[]} typed
 */
function wordByWord({ text, units: all }, { start, end, parts }, typed) {
  const units = all.slice(start, end);
  const own = new Set(units);
  // A block that has come from elsewhere brings its own spelling.
  const after = parts.map((part, i) => (part.origin && own.has(part.origin) ? standardOf(part) : (typed[i] ?? "")));
  return respellings(text.slice(units[0]?.start, units.at(-1)?.end), joined(units, units.map(standardOf)), joined(parts, after));
}

/**
 * The gaps that the author left between a passage's two neighbours and what has changed.
 * @param {Original} original
 * @param {Passage} passage
 */
function typedGaps({ text, units }, { start, end, parts }) {
  const gapBefore = (/** @type {number} */ unit) => (unit > start && unit < end ? text.slice(units[unit - 1]?.end, units[unit]?.start) : undefined);
  return parts.map((part, i) => {
    if (i === 1 && parts[0]?.origin === units[start]) return gapBefore(start + 1);
    return i === parts.length - 1 && part.origin === units[end - 1] ? gapBefore(end - 1) : undefined;
  });
}

/**
 * Returns a test of whether a text, in a passage's place, means what its parts do.
 * @param {Original} original
 * @param {Passage} passage
 * @param {Set<string>} footnotes
 */
function checkerFor(original, { start, parts }, footnotes) {
  const leftOpen = (/** @type {Part[]} */ some) => some.filter(({ role }) => role === "opens").length - some.filter(({ role }) => role === "closes").length;
  // A wrapper that the passage closes may have been opened by an edit above it.
  const open = Math.max(leftOpen(original.units.slice(0, start)), -leftOpen(parts));
  const said = (/** @type {Part} */ { role, node }) => (role === "closes" ? role : meaningOf(node));
  const read = (/** @type {string} */ text) => original.read(text, footnotes, open).map(said);
  const wanted = JSON.stringify(parts.flatMap((part) => (part.node.type === nodes.source ? read(standardOf(part)) : [said(part)])));
  return (/** @type {string} */ text) => JSON.stringify(read(text)) === wanted;
}
