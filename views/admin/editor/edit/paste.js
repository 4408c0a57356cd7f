// Fits what is pasted to the place where it lands.
import { Fragment, Slice } from "prosemirror-model";
import { nodes, schema } from "../schema.js";
import { withFreeLabels } from "./footnote.js";
import { addBlocks } from "./insert.js";

/** @import { Node, ResolvedPos } from "prosemirror-model" */
/** @import { Transaction } from "prosemirror-state" */

const markdownSigns = [/^#{2,6} \S/m, /^```/m, /^:{2,3}[a-z]+(\{|$)/m, /^> \[!/m, /^\|? *:?-{3,}:? *\|/m, /\]\((https?:|\/)/, /(^|\s)\*\*\p{L}[^*\n]*\*\*/u];

/** Code, logs and YAML are full of stars, underscores and hyphens, so plain text needs a surer sign than those. */
export function looksLikeMarkdown(/** @type {string} */ text) {
  const lines = text.split("\n").filter((line) => line.trim());
  const isList = lines.length > 1 && lines.every((line) => /^\s*([-*]|\d+\.) \S/.test(line));
  return isList || markdownSigns.some((sign) => sign.test(text));
}

/** Each line is a paragraph, and nothing in it is markup. */
function asTyped(/** @type {string} */ text) {
  return Fragment.from(text.split("\n").filter((line) => line.trim()).map((line) => nodes.paragraph.create(null, schema.text(line))));
}

/**
 * A single line takes the emphasis or the link that it lands in.
 * @param {Transaction} tr
 * @param {string} text
 */
export function addText(tr, text) {
  return text.includes("\n") ? addPasted(tr, asTyped(text)) : tr.insertText(text).scrollIntoView();
}

const isParagraph = (/** @type {Node | null} */ node) => node?.type === nodes.paragraph;

/**
 * Gives a converted phrase back the spaces at its ends.
 * @param {string} text
 * @param {Fragment} converted
 */
export function withSpacesOf(text, converted) {
  if (converted.childCount !== 1 || !isParagraph(converted.firstChild)) return converted;
  const space = (/** @type {boolean} */ has) => (has ? [schema.text(" ")] : []);
  return Fragment.from(nodes.paragraph.create(null, [...space(text.startsWith(" ")), ...converted.child(0).children, ...space(text.endsWith(" "))]));
}

/** The text of some blocks, as one line. */
function runTogether(/** @type {Fragment} */ blocks) {
  /** @type {Node[]} */
  const words = [];
  blocks.descendants((node) => {
    if (node.isTextblock && words.length && node.childCount) words.push(schema.text(" "));
    if (node.isInline) words.push(node);
  });
  return new Slice(Fragment.fromArray(words), 0, 0);
}

/**
 * Puts blocks in place of the selection. Text runs on in the line where it lands.
 * @param {Transaction} tr
 * @param {Fragment} blocks
 */
export function addPasted(tr, blocks) {
  if (blocks.size === 0) return tr;
  const { doc, selection } = tr;
  const { $from } = selection;
  const pasted = withFreeLabels(blocks, doc.cut(0, selection.from).content.append(doc.cut(selection.to).content));
  const onlyText = pasted.content.every(isParagraph);
  if (onlyText && $from.parent.type === nodes.line) return tr.replaceSelection(runTogether(pasted)).scrollIntoView();
  const fits = (onlyText && pasted.childCount === 1) || ($from.depth > 0 && $from.node(-1).canReplace($from.indexAfter(-1), $from.indexAfter(-1), pasted));
  if (!fits) return addBlocks(tr.deleteSelection(), pasted.content);
  return tr.replaceSelection(new Slice(pasted, Number(isParagraph(pasted.firstChild)), Number(isParagraph(pasted.lastChild)))).scrollIntoView();
}

/**
 * Fits what was copied in the editor itself.
 * @param {Slice} slice
 * @param {ResolvedPos} $at
 */
export function fittedToPlace(slice, $at) {
  /** @type {Node[]} */
  const lines = [];
  slice.content.descendants((node) => void (node.isTextblock && lines.push(node)));
  const [first] = lines;
  const ofCells = lines.length > 0 && lines.every(({ type }) => type === nodes.line);
  if ($at.parent.type.spec.code || !first) return slice;
  // Blocks would cut a table in two, and one cell is no table.
  if ($at.parent.type === nodes.line ? !ofCells : ofCells && lines.length === 1) return runTogether(slice.content);
  // Lines of code stay code.
  if (lines.length === 1 && first.type.spec.code && first.textContent.includes("\n")) return new Slice(Fragment.from(first), 0, 0);
  return slice;
}
