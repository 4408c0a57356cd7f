// What a node says, however it is spelt. Two nodes that make the same page have the same meaning.
import { marks, nodes } from "../schema.js";
import { atomsOf, hardBreak } from "./atoms.js";
import { writeDirective } from "./directive.js";

/** @import { Node } from "prosemirror-model" */

/**
 * Remembers a result for each node, which never changes.
 * @template T
 * @param {(node: Node) => T} compute
 * @returns {(node: Node) => T}
 */
export function remembered(compute) {
  /** @type {WeakMap<Node, T>} */
  const known = new WeakMap();
  return (node) => {
    if (!known.has(node)) known.set(node, compute(node));
    return /** @type {T} */ (known.get(node));
  };
}

export const isList = (/** @type {Node | null | undefined} */ node) => node?.type === nodes.bullets || node?.type === nodes.numbers;

/**
 * An empty paragraph or list is only a place to type in, and is not saved.
 * @param {Node} node
 * @returns {boolean}
 */
export function isEmpty(node) {
  if (node.type === nodes.source) return !node.textContent.trim();
  if (isList(node) || node.type === nodes.item) return node.children.every(isEmpty);
  return node.type === nodes.paragraph && meaningOfText(node) === "";
}

/** The children that are saved. An empty item between others is one, since it has a number. */
export function savedIn(/** @type {Node} */ parent) {
  const { children } = parent;
  return isList(parent) ? children.slice(0, children.findLastIndex((item) => !isEmpty(item)) + 1) : children.filter((child) => !isEmpty(child));
}

/** Markdown has no task without words, either. */
export const doneOf = (/** @type {Node} */ item) => (isEmpty(item.child(0)) ? null : item.attrs.done);

export const meaningOfText = remembered((block) => {
  let meaning = "";
  let before = "";
  for (const { kind, text, node, gap, marks: own } of atomsOf(block)) {
    const all = kind === "address" ? marks.link.create({ href: text }).addToSet(own) : own;
    const style = (kind === "code" ? "code" : "") + (all.length ? JSON.stringify(all) : "");
    meaning += gap.includes(hardBreak) ? gap : gap.replace("\n", " ");
    meaning += (style === before ? "" : `\0${style}\0`) + (kind === "node" ? `\0${JSON.stringify(node.attrs)}\0` : text);
    before = style;
  }
  return meaning;
});

/** @type {(node: Node) => string} */
export const meaningOf = remembered((node) => {
  const { type, attrs } = node;
  if (type === nodes.filled || type === nodes.wrapper) return writeDirective(node);
  if (type.spec.code) return `${type.name} ${attrs.info?.trim()}\0${node.textContent.replace(/\n+$/, "")}\0`;
  const said = [attrs.level, attrs.anchor, attrs.kind, attrs.start, attrs.label, attrs.align, type === nodes.item && doneOf(node)];
  const inside = node.isTextblock ? meaningOfText(node) : savedIn(node).map(meaningOf).join("");
  return `${type.name} ${said.join()}\0${inside}\0`;
});
