// The text of a paragraph, a heading or a cell, as nodes.
import { marks, nodes, schema } from "../schema.js";
import { addressesIn, cutAt } from "./address.js";
import { inlineTokens } from "./parser.js";

/** @import { Token } from "markdown-it" */
/** @import { Mark, Node } from "prosemirror-model" */

/** Thrown for Markdown that nodes cannot hold whole. Its block is then edited as source. */
export class NotVisual extends Error {}

const readDifferently = [
  /\\{3}\n/, // A line that ends in three backslashes.
  /\]\(<[^<>\n]*(?<!\\)</, // A second "<" in a link's address.
  /^\[(?:[^\]\\]|\\.)+\]:\s*[^\s(]*\(/, // A definition with a bracket that is not closed.
];

const isText = (/** @type {Token | undefined} */ token) => ["text", "text_special", "address"].includes(token?.type ?? "");
const attribute = (/** @type {Token} */ token, /** @type {string} */ name) => String(token.attrGet(name) ?? "");

/**
 * @param {string} text
 * @param {import("./parser.js").Context} context
 * @param {boolean} [inCell] There, even code has a backslash before each pipe.
 */
export function readInline(text, context, inCell = false) {
  if (readDifferently.some((pattern) => pattern.test(text))) throw new NotVisual("the server reads it in another way");
  /** @type {Node[]} */
  const read = [];
  /** @type {Mark[]} */
  const open = [];
  /** @type {Token[]} */
  let words = [];
  let linkStart = 0;
  const tokens = inlineTokens(text, context);
  for (const [i, token] of tokens.entries()) {
    const active = open.reduce((set, mark) => mark.addToSet(set), /** @type {readonly Mark[]} */ ([]));
    if (isText(token)) {
      words.push(token);
      if (isText(tokens[i + 1])) continue;
      read.push(...textNodes(words, active));
      words = [];
    } else if (token.type === "link_open") {
      if (marks.link.isInSet(active)) throw new NotVisual("a link inside a link");
      open.push(marks.link.create({ href: attribute(token, "href"), title: attribute(token, "title") }));
      linkStart = read.length;
    } else if (token.nesting === 1) {
      open.push(schema.mark(token.type.replace("_open", "")));
    } else if (token.nesting === -1) {
      if (token.type === "link_close" && read.slice(linkStart).every(showsNothing)) throw new NotVisual("a link with no text");
      open.pop();
    } else {
      read.push(leaf(token, active, inCell));
    }
  }
  return read;
}

const showsNothing = (/** @type {Node} */ node) => node.type !== nodes.image && !node.textContent.trim();

/**
 * @param {Token} token
 * @param {readonly Mark[]} active
 * @param {boolean} inCell
 */
function leaf(token, active, inCell) {
  switch (token.type) {
    case "code_inline":
      if (!token.content.trim()) throw new NotVisual("code that is all spaces");
      return schema.text(inCell ? token.content.replaceAll("\\|", "|") : token.content, marks.code.create().addToSet(active));
    case "image":
      return nodes.image.create({ src: attribute(token, "src"), alt: plainText(token), title: attribute(token, "title") }, null, active);
    case "footnote_ref":
      return nodes.footnote_ref.create({ label: token.info }, null, active);
    case "softbreak":
      return nodes.soft_break.create(null, null, active);
    case "hardbreak":
      return nodes.hard_break.create(null, null, active);
    default:
      throw new NotVisual(token.type);
  }
}

/**
 * @param {Token} token
 * @returns {string}
 */
function plainText(token) {
  if (token.type.endsWith("break")) return " ";
  return token.children ? token.children.map(plainText).join("") : token.content;
}

/**
 * An address stays plain text, so that editing it changes where it leads. It gets a mark only
 * where the text alone would mislead, as when a backslash keeps it from being a link.
 * @param {Token[]} tokens
 * @param {readonly Mark[]} active
 */
function textNodes(tokens, active) {
  let text = "";
  /** @type {{start: number, end: number}[]} */
  const linked = [];
  for (const { type, content } of tokens) {
    if (type === "address") linked.push({ start: text.length, end: text.length + content.length });
    text += content.replace(/[\n\r]/g, " ");
  }
  if (!text) return [];
  if (marks.link.isInSet(active) || JSON.stringify(linked) === JSON.stringify(addressesIn(text))) return [schema.text(text, active)];
  return cutAt(text, linked).flatMap(({ part, isAddress }) =>
    isAddress ? [schema.text(part, marks.link.create({ href: part }).addToSet(active))] : unlinked(part, active),
  );
}

/**
 * @param {string} text
 * @param {readonly Mark[]} active
 */
function unlinked(text, active) {
  return cutAt(text, addressesIn(text)).map(({ part, isAddress }) => schema.text(part, isAddress ? marks.unlinked.create().addToSet(active) : active));
}
