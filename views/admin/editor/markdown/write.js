// Nodes to Markdown, in one standard spelling. The author's own is put back by respell.js.
import { nodes } from "../schema.js";
import { writeDirective } from "./directive.js";
import { escapeLineStarts, escapeOnly } from "./escape.js";
import { doneOf, isList, remembered, savedIn } from "./meaning.js";
import { writeTable } from "./table.js";
import { writeInline } from "./write-inline.js";

/** @import { Node } from "prosemirror-model" */

const otherMarker = /** @type {Record<string, string>} */ ({ "-": "*", "*": "-", "+": "-", ".": ")", ")": "." });

/**
 * The children that Markdown has a place for. Two lists in a row would become one, so the second gets another marker.
 * @param {Node} parent
 */
export function blocksOf(parent) {
  /** @type {Node[]} */
  const blocks = [];
  for (const node of savedIn(parent)) {
    const wouldJoin = isList(node) && blocks.at(-1)?.attrs.marker === node.attrs.marker;
    blocks.push(wouldJoin ? node.type.create({ ...node.attrs, marker: otherMarker[node.attrs.marker] }, node.content) : node);
  }
  return blocks;
}

/**
 * Of a wrapper, it writes only the opening line.
 * @type {(node: Node) => string}
 */
export const writeBlock = remembered((node) => {
  switch (node.type) {
    case nodes.paragraph:
      return escapeLineStarts(writeInline(node));
    case nodes.heading:
      return writeHeading(node);
    case nodes.quote:
      return prefixed("> ", "> ", writeBlocks(node));
    case nodes.callout:
      return writeCallout(node);
    case nodes.bullets:
    case nodes.numbers:
      return writeList(node);
    case nodes.listing:
      return writeListing(node);
    case nodes.rule:
      return "---";
    case nodes.table:
      return writeTable(node);
    case nodes.footnote:
      return prefixed(`[^${node.attrs.label}]: `, "    ", writeBlocks(node));
    case nodes.source:
      return node.textContent.replace(/^\s*\n|\n\s*$/g, "");
    default:
      return writeDirective(node);
  }
});

const writeBlocks = (/** @type {Node} */ parent) => blocksOf(parent).map(writeBlock).join("\n\n");

/**
 * @param {string} first
 * @param {string} rest
 * @param {string} text
 */
function prefixed(first, rest, text) {
  return text.split("\n").map((line, i) => (line ? (i ? rest : first) + line : (i ? rest : first).trimEnd())).join("\n");
}

/** @param {Node} heading */
function writeHeading(heading) {
  const { level, anchor } = heading.attrs;
  const text = writeInline(heading).replace(/(?<=^|[ \t])(?=#+$|\{#[^{}]*\}$)/, "\\");
  return ["#".repeat(level), text, text && anchor && `{#${anchor}}`].filter(Boolean).join(" ");
}

/** @param {Node} callout */
function writeCallout(callout) {
  const [first] = blocksOf(callout);
  const gap = first?.type === nodes.paragraph ? "\n" : "\n\n";
  return prefixed("> ", "> ", `[!${callout.attrs.kind.toUpperCase()}]${first ? gap + writeBlocks(callout) : ""}`);
}

/** @param {Node} listing */
function writeListing({ attrs, textContent: code }) {
  const character = attrs.info.includes("`") ? "~" : "`";
  let fence = character.repeat(3);
  while (code.includes(fence)) fence += character;
  return [fence + escapeOnly(attrs.info.trim()).replace(/^~/, " ~"), ...(code ? [code] : []), fence].join("\n");
}

/** @param {Node} list */
function writeList(list) {
  const { type, attrs } = list;
  const items = savedIn(list).map((item, i) => {
    const marker = type === nodes.bullets ? attrs.marker : `${attrs.start + i * attrs.step}${attrs.marker}`;
    const text = writeItem(item, attrs.tight);
    // The markers of empty lists within each other would be read as a rule.
    const readsAsRule = /^([-*])( ?\1){2,}(\n|$)/.test(`${marker} ${text}`);
    const gap = attrs.tight || !text ? "\n" : "\n\n";
    return prefixed(`${marker} `, " ".repeat(marker.length + 1), readsAsRule ? `\n${text}` : text) + gap;
  });
  return items.join("").replace(/\n+$/, "");
}

/**
 * @param {Node} item
 * @param {boolean} tight
 */
function writeItem(item, tight) {
  const done = doneOf(item);
  const box = done === null ? "" : `[${done ? "x" : " "}] `;
  const blocks = blocksOf(item);
  const gapBefore = (/** @type {number} */ i) => (tight && mayTouch(/** @type {Node} */ (blocks[i - 1]), /** @type {Node} */ (blocks[i])) ? "\n" : "\n\n");
  return box + blocks.map((block, i) => (i ? gapBefore(i) : "") + writeBlock(block)).join("");
}

/**
 * Reports whether two blocks are told apart without an empty line.
 * @param {Node} above
 * @param {Node} below
 */
function mayTouch(above, below) {
  if (above.type === nodes.listing || above.type === nodes.heading || below.type === nodes.listing || below.type === nodes.heading) return true;
  if (above.type !== nodes.paragraph) return false;
  return isList(below) ? /^([-*+]|1[.)]) /.test(writeBlock(below)) : below.type === nodes.quote || below.type === nodes.callout;
}
