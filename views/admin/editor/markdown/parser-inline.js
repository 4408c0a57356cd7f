// Uses of footnotes, bare addresses, and text struck by one tilde or two.
import { endOfAddress, isWebAddress, mayStartAt } from "./address.js";
import { contextOf, footnoteLabel } from "./parser-block.js";

/** @import { MarkdownIt, StateInline } from "markdown-it" */

const tilde = "~".charCodeAt(0);

/** @param {MarkdownIt} parser */
export function addInlineRules(parser) {
  parser.inline.ruler.before("link", "footnote_ref", footnoteRef);
  parser.inline.ruler.before("link", "address", address);
  parser.inline.ruler.before("link", "tildes", tildes);
  parser.inline.ruler.push("brackets", countBrackets);
  parser.inline.ruler2.before("emphasis", "tildes", pairTildes);
}

/**
 * @param {StateInline} state
 * @param {boolean} onlyAsking
 */
function footnoteRef(state, onlyAsking) {
  const exclaims = state.src[state.pos] === "!";
  const start = state.pos + Number(exclaims);
  if (onlyAsking || !state.src.startsWith("[^", start)) return false;
  const [typed = "", label = ""] = footnoteLabel.exec(state.src.slice(start, state.posMax)) ?? [];
  if (!contextOf(state).footnotes.has(label.toLowerCase())) return false;
  if (exclaims) state.pending += "!"; // It ends a sentence, and starts no image.
  if (state.linkLevel > 0) state.pending += typed;
  else Object.assign(state.push("footnote_ref", "", 0), { info: label.toLowerCase(), content: typed });
  state.pos = start + typed.length;
  return true;
}

/**
 * The square brackets that are open, and turned out to be text. No address inside them is linked.
 * @type {WeakMap<StateInline, number>}
 */
const openBrackets = new WeakMap();

/**
 * @param {StateInline} state
 * @param {boolean} onlyAsking
 */
function countBrackets(state, onlyAsking) {
  const change = { "[": 1, "]": -1 }[state.src.charAt(state.pos)];
  if (change && !onlyAsking) openBrackets.set(state, Math.max((openBrackets.get(state) ?? 0) + change, 0));
  return false;
}

/**
 * It starts at the colon, and takes the scheme back from the text before it.
 * @param {StateInline} state
 * @param {boolean} onlyAsking
 */
function address(state, onlyAsking) {
  if (onlyAsking || !state.src.startsWith("://", state.pos) || state.linkLevel > 0 || openBrackets.get(state)) return false;
  const [scheme] = /https?$/.exec(state.pending) ?? [];
  if (!scheme || !mayStartAt(state.src, state.pos - scheme.length)) return false;
  const end = endOfAddress(state.src, state.pos, true);
  const content = state.md.utils.unescapeAll(scheme + state.src.slice(state.pos, end));
  if (!isWebAddress(content)) return false;
  state.pending = state.pending.slice(0, -scheme.length);
  state.push("address", "", 0).content = content;
  state.pos = end;
  return true;
}

/**
 * @param {StateInline} state
 * @param {boolean} onlyAsking
 */
function tildes(state, onlyAsking) {
  if (onlyAsking || state.src[state.pos] !== "~" || state.src[state.pos - 1] === "~") return false;
  const { length, can_open: open, can_close: close } = state.scanDelims(state.pos, true);
  if (length > 2) return false;
  for (let i = 0; i < length; i++) {
    state.push("text", "", 0).content = "~";
    state.delimiters.push({ marker: tilde, length, token: state.tokens.length - 1, end: -1, open, close });
  }
  state.pos += length;
  return true;
}

/** @param {StateInline} state */
function pairTildes(state) {
  for (const delimiters of [state.delimiters, ...state.tokens_meta.map((meta) => meta?.delimiters ?? [])]) {
    for (const opener of delimiters) {
      const closer = delimiters[opener.end];
      if (opener.marker !== tilde || !closer) continue;
      Object.assign(state.tokens[opener.token] ?? {}, { type: "strike_open", nesting: 1, content: "" });
      Object.assign(state.tokens[closer.token] ?? {}, { type: "strike_close", nesting: -1, content: "" });
    }
  }
}
