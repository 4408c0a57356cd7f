// Commands for footnotes.
import { Fragment } from "prosemirror-model";
import { Selection } from "prosemirror-state";
import { nodes } from "../schema.js";
import { addBlocks } from "./insert.js";

/** @import { Node } from "prosemirror-model" */
/** @import { Command, Transaction } from "prosemirror-state" */

/**
 * Lists the footnotes, or their uses.
 * @param {Node | Fragment} within
 * @param {import("prosemirror-model").NodeType} type
 */
export function labelled(within, type) {
  /** @type {{label: string, node: Node, pos: number}[]} */
  const found = [];
  within.descendants((node, pos) => void (node.type === type && found.push({ label: node.attrs.label, node, pos })));
  return found;
}

/** Readers see numbers. A label is random, since the next number may be one that a colleague is using at this moment. */
function newLabel() {
  const consonants = "bcdfghjklmnpqrstvwxz";
  return Array.from({ length: 5 }, () => consonants[Math.floor(Math.random() * consonants.length)]).join("");
}

/** The note goes below the block that uses it, where its author can see both. */
export function addFootnote(/** @type {Transaction} */ tr) {
  const label = newLabel();
  const { to } = tr.selection;
  tr.insert(to, nodes.footnote_ref.create({ label }));
  return addBlocks(tr, [nodes.footnote.create({ label }, nodes.paragraph.create())], tr.doc.resolve(to));
}

/** @type {Command} */
export function insertFootnote({ tr, selection: { $to } }, dispatch) {
  if (!$to.parent.inlineContent || $to.parent.type.spec.code) return false;
  dispatch?.(addFootnote(tr));
  return true;
}

/**
 * Takes the cursor to the end of a footnote, or to just after its first use.
 * @param {import("prosemirror-model").NodeType} type
 * @param {string} label
 * @returns {Command}
 */
export function goTo(type, label) {
  return ({ tr, doc }, dispatch) => {
    const target = labelled(doc, type).find((each) => each.label === label);
    if (target) dispatch?.(tr.setSelection(Selection.near(doc.resolve(target.pos + target.node.nodeSize), -1)).scrollIntoView());
    return Boolean(target);
  };
}

/**
 * Gives pasted footnotes new labels where the body has theirs already, or only one of each pair would be published.
 * @param {Fragment} pasted
 * @param {Node | Fragment} rest The body without what the paste replaces.
 */
export function withFreeLabels(pasted, rest) {
  const defined = new Set(labelled(rest, nodes.footnote).map(({ label }) => label));
  const renamed = new Map(labelled(pasted, nodes.footnote).filter(({ label }) => defined.has(label)).map(({ label }) => [label, newLabel()]));
  /** @type {(content: Fragment) => Fragment} */
  const relabel = (content) =>
    Fragment.from(content.content.map((node) => {
      if (node.isText) return node;
      return node.type.create({ ...node.attrs, label: renamed.get(node.attrs.label) ?? node.attrs.label }, relabel(node.content), node.marks);
    }));
  return renamed.size ? relabel(pasted) : pasted;
}
