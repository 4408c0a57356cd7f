// What is drawn over the text and never saved: addresses, footnotes' numbers, problems, and what a translation lacks.
import { Plugin, PluginKey } from "prosemirror-state";
import { Decoration, DecorationSet } from "prosemirror-view";
import { labelled } from "../edit/footnote.js";
import { addressesOf } from "../edit/link.js";
import { meaningOf } from "../markdown/meaning.js";
import { marks, nodes } from "../schema.js";
import { word } from "./page.js";

/** @import { Node } from "prosemirror-model" */
/** @import { Original } from "../markdown/original.js" */
/** @import { Remark } from "../../static/surface.js" */

/** @type {PluginKey<DecorationSet>} */
export const annotationsKey = new PluginKey("annotations");

/** They move with the text at each key, and are worked out again when typing pauses. */
export const annotations = () =>
  new Plugin({
    key: annotationsKey,
    state: {
      init: () => DecorationSet.empty,
      apply: (tr, set) => tr.getMeta(annotationsKey) ?? set.map(tr.mapping, tr.doc),
    },
    props: { decorations: (state) => annotationsKey.getState(state) },
  });

/**
 * @param {Node} doc
 * @param {Original} original
 * @param {Remark[]} remarks
 * @param {Node} [agreed] The text as it was when its translation last agreed with it.
 */
export function annotate(doc, original, remarks, agreed) {
  return DecorationSet.create(doc, [...addresses(doc), ...footnotes(doc), ...problems(doc, original, remarks), ...(agreed ? changedSince(agreed, doc) : [])]);
}

/** @param {Node} doc */
function addresses(doc) {
  /** @type {Decoration[]} */
  const found = [];
  doc.descendants((node, pos) => {
    for (const { start, end } of addressesOf(node)) found.push(Decoration.inline(pos + start, pos + end, { class: "address", spellcheck: "false" }));
    return !node.type.spec.code;
  });
  return found;
}

/** @param {Node} doc */
function footnotes(doc) {
  const [notes, uses] = [labelled(doc, nodes.footnote), labelled(doc, nodes.footnote_ref)];
  const noteOf = new Map(notes.toReversed().map((note) => [note.label, note]));
  const inNote = (/** @type {number} */ pos) => notes.some((note) => pos > note.pos && pos < note.pos + note.node.nodeSize);
  // The text's uses are numbered first, and then those in the notes that it has reached.
  const order = new Set(uses.filter(({ label, pos }) => noteOf.has(label) && !inNote(pos)).map(({ label }) => label));
  for (const reached of order) {
    for (const { label } of labelled(/** @type {Node} */ (noteOf.get(reached)?.node), nodes.footnote_ref)) if (noteOf.has(label)) order.add(label);
  }
  const numbers = new Map([...order].map((label, i) => [label, String(i + 1)]));
  return [
    ...uses.map(({ label, pos }) => Decoration.node(pos, pos + 1, { "data-label": numbers.get(label) ?? `[^${label}]`, class: numbers.has(label) ? "" : "stray" })),
    ...notes.map((note) => {
      const number = noteOf.get(note.label) === note && numbers.get(note.label);
      const attributes = number ? { "data-label": `${word("footnote")} ${number}` } : { "data-label": word("unusedFootnote"), class: "stray" };
      return Decoration.node(note.pos, note.pos + note.node.nodeSize, attributes);
    }),
  ];
}

/**
 * Finds what a problem's excerpt stands for: each link or image with that address, or else the block with that line.
 * @param {Node} doc
 * @param {Original} original
 * @param {string} excerpt
 */
export function placesOf(doc, original, excerpt) {
  /** @type {{node: Node, pos: number}[]} */
  const exact = [];
  /** @type {typeof exact} */
  const loose = [];
  const line = excerpt.startsWith("::") ? original.read(excerpt)[0]?.node : undefined;
  doc.descendants((node, pos) => {
    const library = ["/images/", "/files/"].flatMap((prefix) => [node.attrs.arguments?.image, node.attrs.arguments?.name].flatMap((name) => [name, prefix + name]));
    const targets = node.attrs.arguments ? library : [marks.link.isInSet(node.marks)?.attrs.href, node.attrs.src];
    const typed = addressesOf(node).map(({ start, end }) => node.textContent.slice(start, end));
    if ([...targets, ...typed].includes(excerpt) || (node.attrs.arguments && line && meaningOf(line) === meaningOf(node))) exact.push({ node, pos });
    if (node.isTextblock && loose.length === 0 && original.textOf(node).includes(excerpt)) loose.push({ node, pos });
  });
  return exact.length ? exact : loose;
}

/**
 * @param {Node} doc
 * @param {Original} original
 * @param {Remark[]} remarks
 */
function problems(doc, original, remarks) {
  /** @type {Decoration[]} */
  const found = [];
  /** @type {Map<number, Set<Remark>>} */
  const byBlock = new Map();
  for (const remark of remarks) {
    for (const { node, pos } of placesOf(doc, original, remark.excerpt)) {
      if (node.isInline) found.push(Decoration.inline(pos, pos + node.nodeSize, { class: `at-fault ${remark.warning ? "warn" : "bad"}` }));
      const block = node.isInline ? doc.resolve(pos).before() : pos;
      byBlock.set(block, (byBlock.get(block) ?? new Set()).add(remark));
    }
  }
  for (const [pos, own] of byBlock) {
    const attributes = { "data-problem": [...own].map(({ text }) => text).join("\n"), class: [...own].every(({ warning }) => warning) ? "warn" : "bad" };
    found.push(Decoration.node(pos, pos + (doc.nodeAt(pos)?.nodeSize ?? 0), attributes));
  }
  return found;
}

/**
 * @param {Node} agreed
 * @param {Node} doc
 */
function changedSince(agreed, doc) {
  const counts = (/** @type {Node} */ node) => node.isTextblock || "arguments" in node.attrs;
  const before = new Set();
  agreed.descendants((node) => void (counts(node) && before.add(meaningOf(node))));
  /** @type {Decoration[]} */
  const found = [];
  doc.descendants((node, pos) => {
    const isBlank = node.isTextblock && node.content.size === 0;
    if (counts(node) && !isBlank && !before.has(meaningOf(node))) found.push(Decoration.node(pos, pos + node.nodeSize, { class: "changed", title: word("changed") }));
  });
  return found;
}
