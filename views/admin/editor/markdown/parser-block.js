// Directives and footnotes, which stand only at the top of a body.
import { readDirective } from "./directive.js";

/** @import { MarkdownIt, StateBlock } from "markdown-it" */

export const footnoteLabel = /^\[\^([\p{L}\p{N}][\p{L}\p{N}_.-]{0,99})\]/u;

const footnoteIndent = 4;

/** @param {MarkdownIt} parser */
export function addBlockRules(parser) {
  const interrupting = { alt: ["paragraph", "reference", "blockquote", "list"] };
  parser.block.ruler.before("reference", "footnote", footnote, interrupting);
  parser.block.ruler.before("reference", "directive", directive, interrupting);
}

/** @param {{env: unknown}} state */
export const contextOf = (state) => /** @type {import("./parser.js").Context} */ (state.env);

/**
 * @param {StateBlock} state
 * @param {number} number
 */
function lineAt(state, number) {
  const start = (state.bMarks[number] ?? 0) + (state.tShift[number] ?? 0);
  const indent = (state.sCount[number] ?? 0) - state.blkIndent;
  const before = state.src.slice(state.src.lastIndexOf("\n", start - 1) + 1, start);
  // A line can end a list or a quote from inside it, so the parser's depth does not tell.
  const atTop = /^ ?$/.test(before) || (/^ {2,3}$/.test(before) && (state.blkIndent === 0 || indent < 0));
  return { start, atTop, text: indent < 4 ? state.src.slice(start, state.eMarks[number]) : "" };
}

/**
 * A directive's line is a token with no children. The reader nests them.
 * @param {StateBlock} state
 * @param {number} number
 * @param {number} _end
 * @param {boolean} onlyAsking
 */
function directive(state, number, _end, onlyAsking) {
  const { text, atTop } = lineAt(state, number);
  if (!text.startsWith("::")) return false;
  const context = contextOf(state);
  const found = readDirective(text, context.blocks);
  const closes = atTop && context.open > 0 && /^:{3,}\s*$/.test(text);
  if (onlyAsking || !(found || closes)) return Boolean(found || closes);

  if (closes) context.open--;
  else if (found?.wraps && atTop) context.open++;
  Object.assign(state.push(closes ? "directive_end" : "directive", "", 0), { map: [number, number + 1], content: text });
  state.line = number + 1;
  return true;
}

/**
 * @param {StateBlock} state
 * @param {number} number
 * @param {number} end
 * @param {boolean} onlyAsking
 */
function footnote(state, number, end, onlyAsking) {
  const { text, start, atTop } = lineAt(state, number);
  const [marker = "", label] = footnoteLabel.exec(text) ?? [];
  const [colon] = /^:[ \t]*/.exec(text.slice(marker.length)) ?? [];
  if (!label || !colon || !atTop) return false;
  if (onlyAsking) return true;

  contextOf(state).footnotes.add(label.toLowerCase());
  const opening = state.push("footnote_open", "", 1);
  // The rest of the line is read as if it were indented like the lines below it.
  state.bMarks[number] = start + marker.length + colon.length;
  state.tShift[number] = 0;
  state.sCount[number] = state.blkIndent = footnoteIndent;
  state.md.block.tokenize(state, number, end);
  state.blkIndent = 0;
  Object.assign(opening, { map: [number, state.line], info: label.toLowerCase(), markup: colon });
  state.push("footnote_close", "", -1);
  return true;
}
