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

/** Yields labels that nothing has, not even text that only looks like a footnote. */
function* freeLabels(/** @type {Fragment} */ content) {
  const taken = new Set(Array.from(content.textBetween(0, content.size).matchAll(/\[\^(\d+)\]/g), ([, label]) => label));
  content.descendants(({ attrs }) => void taken.add(attrs.label));
  for (let number = 1; ; number++) if (!taken.has(String(number))) yield String(number);
}

/** The note goes below the block that uses it, where its author can see both. */
export function addFootnote(/** @type {Transaction} */ tr) {
  const [label] = freeLabels(tr.doc.content);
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
 * @param {Node} rest The body without what the paste replaces.
 */
export function withFreeLabels(pasted, rest) {
  const defined = new Set(labelled(rest, nodes.footnote).map(({ label }) => label));
  const free = freeLabels(rest.content.append(pasted));
  const renamed = new Map(labelled(pasted, nodes.footnote).filter(({ label }) => defined.has(label)).map(({ label }) => [label, free.next().value]));
  /** @type {(content: Fragment) => Fragment} */
  const relabel = (content) =>
    Fragment.from(content.content.map((node) => {
      if (node.isText) return node;
      return node.type.create({ ...node.attrs, label: renamed.get(node.attrs.label) ?? node.attrs.label }, relabel(node.content), node.marks);
    }));
  return renamed.size ? relabel(pasted) : pasted;
}
