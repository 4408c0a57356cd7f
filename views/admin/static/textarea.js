// Changes to a textarea's text that Ctrl+Z can undo.
import { changed } from "./dom.js";

/**
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 */
export function replace(area, text, start = area.selectionStart, end = area.selectionEnd) {
  area.focus();
  area.setSelectionRange(start, end);
  if (!text && start === end) return;
  if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
    area.setRangeText(text, start, end, "end");
    changed(area);
  }
}

/**
 * Puts text in as a block, with an empty line on each side, and the cursor below it. It returns where the text starts.
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 * @param {number} start
 */
export function insertBlock(area, text, start, end = start) {
  const [before, after] = [area.value.slice(0, start), area.value.slice(end)];
  const above = before ? "\n\n".slice(/\n{0,2}$/.exec(before.slice(-2))?.[0].length) : "";
  const below = "\n\n".slice(/^\n{0,2}/.exec(after)?.[0].length);
  replace(area, above + text + below, start, end);
  const next = start + above.length + text.length + 2;
  area.setSelectionRange(next, next);
  return start + above.length;
}

/** The selection without the spaces that a double click takes along. */
export function selection(/** @type {HTMLTextAreaElement} */ { value, selectionStart, selectionEnd }) {
  const selected = value.slice(selectionStart, selectionEnd);
  const text = selected.trim();
  const start = selectionStart + selected.indexOf(text);
  return { text, start, end: start + text.length };
}

/** The whole lines that the selection touches. */
export function selectedLines(/** @type {HTMLTextAreaElement} */ area) {
  const selected = selection(area);
  const start = area.value.slice(0, selected.start).lastIndexOf("\n") + 1;
  const end = `${area.value}\n`.indexOf("\n", selected.end);
  return { text: area.value.slice(start, end), start, end };
}

/** Returns a test of whether a place in some Markdown is inside fenced code. */
export function codeIn(/** @type {string} */ text) {
  /** @type {{start: number, end: number}[]} */
  const fenced = [];
  let open = "";
  for (const { 0: line, 1: fence = "", 2: rest, index } of text.matchAll(/^[ \t>]*(`{3,}|~{3,})([^`\n]*)$/gm)) {
    if (!open) {
      open = fence;
      fenced.push({ start: index + line.length, end: Infinity });
    } else if (fence.startsWith(open) && !rest?.trim()) {
      open = "";
      Object.assign(fenced.at(-1) ?? {}, { end: index + line.length });
    }
  }
  return (/** @type {number} */ at) => fenced.some(({ start, end }) => at >= start && at < end);
}

/** Where a block can go without cutting the paragraph, the table or the code that the cursor is in. */
export function placeBelow(/** @type {HTMLTextAreaElement} */ { value, selectionEnd }) {
  const isCode = codeIn(value);
  const startsBlock = /(^|\n\n)$/.test(value.slice(Math.max(selectionEnd - 2, 0), selectionEnd)) && !isCode(selectionEnd);
  if (startsBlock) return selectionEnd;
  const ends = Array.from(value.slice(selectionEnd).matchAll(/\n(?=[ \t]*\n|:::)/g), ({ index }) => selectionEnd + index);
  return ends.find((end) => !isCode(end)) ?? value.length;
}
