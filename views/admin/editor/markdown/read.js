// Markdown to nodes, with the place in the text that each came from.
import { nodes, schema } from "../schema.js";
import { readDirective } from "./directive.js";
import { isEmpty } from "./meaning.js";
import { blockTokens, unescapeAll } from "./parser.js";
import { NotVisual, readInline } from "./read-inline.js";
import { headerAmong, readTable } from "./table.js";

/** @import { Token } from "markdown-it" */
/** @import { Node } from "prosemirror-model" */
/** @import { Context } from "./parser.js" */

/**
 * What stands at the top of a body: a whole block of Markdown, or the line that opens or closes a wrapper.
 * @typedef {object} Unit
 * @property {"whole" | "opens" | "closes"} role
 * @property {Node} node
 * @property {number} start
 * @property {number} end
 */

/** @typedef {{token: Token, children: Branch[]}} Branch */

export const calloutKinds = ["note", "tip", "important", "warning", "caution"];

const calloutPattern = new RegExp(`^\\[!(${calloutKinds.join("|")})\\][ \\t]*(?:\\n|$)`, "i");
const taskPattern = /^\[([ xX])\][ \t]+(?=\S)/;
const anchorPattern = /(?<![ \t])[ \t]+\{#([A-Za-z0-9][\w.-]{0,99})\}$/;

/** @param {string} text */
export const sourceNode = (text) => nodes.source.create(null, text ? schema.text(text) : null);

/**
 * @param {string} text
 * @param {Context} context It gains the text's definitions.
 * @returns {Unit[]}
 */
export function readUnits(text, context) {
  const lines = text.split("\n");
  let offset = 0;
  const starts = lines.map((line) => (offset += line.length + 1) - line.length - 1);
  return branchesOf(blockTokens(text, context)).map((branch) => {
    let [first = 0, last = 0] = branch.token.map ?? [];
    while (last > first + 1 && /^[ \t]*$/.test(lines[last - 1] ?? "")) last--;
    const place = { start: starts[first] ?? 0, end: (starts[last] ?? offset) - 1 };
    return { ...place, ...readUnit(branch, text.slice(place.start, place.end), context) };
  });
}

/**
 * @param {Branch} branch
 * @param {string} typed
 * @param {Context} context
 * @returns {Pick<Unit, "role" | "node">}
 */
function readUnit(branch, typed, context) {
  if (branch.token.type === "directive_end") return { role: "closes", node: sourceNode(typed) };
  const directive = branch.token.type === "directive" && readDirective(branch.token.content, context.blocks);
  if (directive) {
    const node = directive.arguments ? nodes[directive.wraps ? "wrapper" : "filled"].create(directive) : sourceNode(typed);
    return { role: directive.wraps ? "opens" : "whole", node };
  }
  try {
    const node = readBlock(branch, context);
    return { role: "whole", node: isEmpty(node) ? sourceNode(typed) : node };
  } catch (error) {
    if (!(error instanceof NotVisual)) throw error;
    return { role: "whole", node: sourceNode(typed) };
  }
}

/** @param {Token[]} tokens */
function branchesOf(tokens) {
  /** @type {Branch[][]} */
  const open = [[]];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const branch = { token, children: [] };
    open.at(-1)?.push(branch);
    if (token.nesting > 0) open.push(branch.children);
  }
  return open[0]?.flatMap(splitOffTables) ?? [];
}

/**
 * Gives each paragraph its text, and makes a branch of the table that it may end in.
 * @param {Branch} branch
 * @returns {Branch[]}
 */
function splitOffTables({ token, children }) {
  if (token.type !== "paragraph_open" && token.type !== "heading_open") return [{ token, children: children.flatMap(splitOffTables) }];
  const typed = (children[0]?.token.content ?? "").split("\n");
  const lines = typed.map((line) => line.replace(/^[ \t]+/, ""));
  const header = headerAmong(lines);
  const [first = 0, last = 0] = token.map ?? [];
  const part = (/** @type {string} */ type, /** @type {string[]} */ own, /** @type {number[]} */ map) => ({
    token: Object.assign(Object.create(token), { type, map, content: own.join("\n").replace(/(?<![ \t])[ \t]+$/, "") }),
    children: [],
  });
  if (header < 0) return [part(token.type, lines, [first, last])];
  // The server reads an underlined table, and an indented one, in ways of its own. No node has this type, so they stay source.
  if (token.type === "heading_open" || /^( {4}| *\t)/.test(typed[header + 1] ?? "")) return [part("doubtful_table", lines, [first, last])];
  const table = part("table", lines.slice(header), [first + header, last]);
  return header === 0 ? [table] : [part(token.type, lines.slice(0, header), [first, first + header]), table];
}

/**
 * @param {Branch} branch
 * @param {Context} context
 * @returns {Node}
 */
function readBlock({ token, children }, context) {
  switch (token.type) {
    case "paragraph_open":
      return nodes.paragraph.create(null, readInline(token.content, context));
    case "heading_open":
      return readHeading(token, context);
    case "table":
      return readTable(token.content.split("\n"), context);
    case "blockquote_open": {
      const [, kind] = takeMarker(children, calloutPattern);
      return nodes[kind ? "callout" : "quote"].create({ kind: kind?.toLowerCase() }, readBlocks(children, context));
    }
    case "bullet_list_open":
    case "ordered_list_open":
      return readList({ token, children }, context);
    case "footnote_open":
      if (token.markup === ":" && children[0]?.token.content.startsWith("http")) throw new NotVisual("the server links no address that touches a colon");
      return nodes.footnote.create({ label: token.info }, readBlocks(children, context));
    case "fence":
    case "code_block": {
      const code = token.content.replace(/\n$/, "");
      return nodes.listing.create({ info: unescapeAll(token.info).trim() }, code ? schema.text(code) : null);
    }
    case "hr":
      return nodes.rule.create();
    default:
      throw new NotVisual(token.type);
  }
}

/**
 * @param {Branch[]} branches
 * @param {Context} context
 */
function readBlocks(branches, context) {
  const blocks = branches.map((branch) => readBlock(branch, context));
  const filled = blocks.filter((block) => block.type !== nodes.paragraph || block.childCount > 0);
  return filled.length ? filled : [nodes.paragraph.create()];
}

/**
 * Takes a marker off the paragraph that opens a quote or an item.
 * @param {Branch[]} children
 * @param {RegExp} pattern
 * @returns {(string | undefined)[]}
 */
function takeMarker([first], pattern) {
  const match = first?.token.type === "paragraph_open" && pattern.exec(first.token.content);
  if (!match) return [];
  first.token.content = first.token.content.slice(match[0].length);
  return match;
}

/**
 * @param {Token} token
 * @param {Context} context
 */
function readHeading(token, context) {
  const match = token.markup.startsWith("#") ? anchorPattern.exec(token.content) : null;
  const content = readInline(token.content.slice(0, match?.index), context).map((node) => {
    if (node.type === nodes.hard_break) throw new NotVisual("a heading of two lines");
    return node.type === nodes.soft_break ? schema.text(" ", node.marks) : node;
  });
  return nodes.heading.create({ level: Number(token.tag.slice(1)), anchor: match?.[1] ?? "" }, content);
}

/**
 * @param {Branch} list
 * @param {Context} context
 */
function readList({ token, children }, context) {
  const tight = !children.some((item) => item.children.some(({ token: block }) => block.type === "paragraph_open" && !block.hidden));
  const items = children.map((item) => {
    const [first = 0, last = 0] = item.token.map ?? [];
    if (item.children.length === 0 && token.level > 0 && last > first + 1) throw new NotVisual("the server ends every list at a gap below an empty item");
    const [, box] = takeMarker(item.children, taskPattern);
    const blocks = readBlocks(item.children, context);
    if (blocks[0]?.type !== nodes.paragraph) blocks.unshift(nodes.paragraph.create());
    return nodes.item.create({ done: box ? box !== " " : null }, blocks);
  });
  if (token.type === "bullet_list_open") return nodes.bullets.create({ tight, marker: token.markup }, items);
  const [start, second] = children.map((item) => Number(item.token.info));
  return nodes.numbers.create({ tight, marker: token.markup, start, step: start === second ? 0 : 1 }, items);
}
