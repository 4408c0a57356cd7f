// markdown-it, taught what views/markdown adds to CommonMark. A test there holds the two together.
import MarkdownIt from "markdown-it";
import { addBlockRules } from "./parser-block.js";
import { addInlineRules } from "./parser-inline.js";

/** @import { Env, Token } from "markdown-it" */

/**
 * What one part of a body needs to know of the rest.
 * @typedef {object} Context
 * @property {import("./directive.js").Blocks} blocks
 * @property {Set<string>} footnotes The labels that are defined, in lower case.
 * @property {NonNullable<Env["references"]>} references The definitions of links.
 * @property {number} open How many blocks wait for their closing line.
 */

const parser = new MarkdownIt("commonmark", { html: false, maxNesting: 100 });
// Addresses stay as they were typed, and the server judges them.
parser.validateLink = () => true;
parser.normalizeLink = parser.normalizeLinkText = (address) => address;
addBlockRules(parser);
addInlineRules(parser);

export const { unescapeAll } = parser.utils;

/** @param {Context["blocks"]} blocks */
export function newContext(blocks) {
  return /** @type {Context} */ ({ blocks, footnotes: new Set(), references: {}, open: 0 });
}

/**
 * Finds the blocks of a text, and adds its definitions to the context.
 * @param {string} text
 * @param {Context} context
 */
export function blockTokens(text, context) {
  /** @type {Token[]} */
  const tokens = [];
  parser.block.parse(text, parser, context, tokens);
  return tokens;
}

/**
 * @param {string} text
 * @param {Context} context
 */
export function inlineTokens(text, context) {
  /** @type {Token[]} */
  const tokens = [];
  parser.inline.parse(text, parser, context, tokens);
  return tokens;
}
