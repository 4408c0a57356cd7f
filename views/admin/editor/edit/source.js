// Blocks that are edited as Markdown, in place.
import { diffArrays } from "diff";
import { TextSelection } from "prosemirror-state";
import { isEmpty, meaningOf } from "../markdown/meaning.js";
import { sourceNode } from "../markdown/read.js";
import { nodes } from "../schema.js";
import { topRange } from "./insert.js";

/** @import { Node } from "prosemirror-model" */
/** @import { Command, Transaction } from "prosemirror-state" */
/** @import { Original } from "../markdown/original.js" */

/**
 * @param {Node} parent
 * @returns {string}
 */
export function sourcesIn(parent) {
  let texts = "";
  for (const node of parent.children) {
    if (node.type === nodes.source) texts += `${node.textContent}\0`;
    if (node.type === nodes.wrapper) texts += sourcesIn(node);
  }
  return texts;
}

/**
 * @param {Original} original
 * @returns {Command}
 */
export function editAsSource(original) {
  return ({ tr, doc, selection }, dispatch) => {
    const range = topRange(selection);
    if (!range) return false;
    const source = sourceNode(original.write(doc.copy(doc.slice(range.start, range.end).content)).replace(/^\s*\n|\n\s*$/g, ""));
    tr.replaceWith(range.start, range.end, source);
    dispatch?.(tr.setSelection(TextSelection.create(tr.doc, range.start + source.nodeSize - 1)));
    return true;
  };
}

/** @type {(node: Node) => string} */
const wholeMeaningOf = (node) => meaningOf(node) + (node.type === nodes.wrapper ? node.children.filter((child) => !isEmpty(child)).map(wholeMeaningOf).join("") : "");

/**
 * Makes the document say what another does. It replaces only the blocks that differ, so the cursor stays.
 * @param {Transaction} tr
 * @param {Node} wanted
 */
export function bringInLine(tr, wanted) {
  /** @type {{node: Node, pos: number}[]} */
  const present = [];
  tr.doc.forEach((node, pos) => (node.type === nodes.source || !isEmpty(node)) && present.push({ node, pos }));
  const blocks = wanted.children.filter((node) => !isEmpty(node));
  /** @type {{from: number, to: number, blocks: Node[]}[]} */
  const runs = [];
  let [had, has, end] = [0, 0, 0];
  for (const { added, removed, count } of diffArrays(present.map(({ node }) => wholeMeaningOf(node)), blocks.map(wholeMeaningOf))) {
    const old = added ? [] : present.slice(had, (had += count));
    const fresh = removed ? [] : blocks.slice(has, (has += count));
    const from = old[0]?.pos ?? end;
    for (const { node, pos } of old) end = pos + node.nodeSize;
    const last = runs.at(-1);
    if (added && last?.to === from) last.blocks.push(...fresh);
    else if (added || removed) runs.push({ from, to: end, blocks: fresh });
  }
  for (const run of runs.toReversed()) replaceWhatDiffers(tr, run);
  return tr;
}

/**
 * @param {Transaction} tr
 * @param {{from: number, to: number, blocks: Node[]}} run
 */
function replaceWhatDiffers(tr, { from, to, blocks }) {
  const [old, wanted] = [tr.doc.slice(from, to).content, nodes.doc.create(null, blocks)];
  const [start, end] = [old.findDiffStart(wanted.content), old.findDiffEnd(wanted.content)];
  if (start === null || !end) return;
  const overlap = Math.max(start - Math.min(end.a, end.b), 0);
  tr.replace(from + start, from + end.a + overlap, wanted.slice(start, end.b + overlap));
}
