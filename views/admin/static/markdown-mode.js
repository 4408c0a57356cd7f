// A body written as Markdown, in its textarea.
import { on } from "./dom.js";
import { continueList, formats, rewriteRuns, selectedRuns } from "./markdown-format.js";
import { convert, isRich, markdownIn } from "./paste.js";
import { bodyAround } from "./surface.js";
import { codeIn, insertBlock, placeBelow, replace, selectedLines, selection } from "./textarea.js";

/** @import { Picked, Surface } from "./surface.js" */

const linkPattern = /(?<!!)\[([^[\]\n]*)\]\(((?:\\.|[^)\\\n])*)\)/g;

/** The link that the whole selection is inside. */
function linkAround(/** @type {HTMLTextAreaElement} */ area) {
  const line = selectedLines(area);
  return Array.from(line.text.matchAll(linkPattern), ({ 0: whole, 2: address = "", index }) => (
    { start: line.start + index, end: line.start + index + whole.length, address: address.replace(/^<|>$| +".*"$|\\(?=\W)/g, "") }
  )).find(({ start, end }) => start < area.selectionStart && area.selectionEnd < end);
}

/** @implements {Surface} */
export class MarkdownMode {
  /** @param {HTMLTextAreaElement} area */
  constructor(area) {
    this.area = this.scroller = area;
  }

  text() {
    return this.area.value;
  }

  focus() {
    this.area.focus();
  }

  /** @param {string} name */
  format(name) {
    this.area.focus();
    formats[name]?.(this.area);
  }

  linkedAddress() {
    return linkAround(this.area)?.address ?? "";
  }

  /** @param {Picked} picked */
  link({ target, escaped }) {
    const plain = target.replace(/[\\()<>]|&(?=#?\w+;)/g, "\\$&");
    const address = /\s/.test(plain) ? `<${plain}>` : plain;
    const current = linkAround(this.area);
    const runs = current ? [current] : selectedRuns(this.area);
    // A link inside the selection gives way to the new one.
    const words = (/** @type {string} */ run) => run.replace(linkPattern, "$1");
    if (runs.length) rewriteRuns(this.area, runs, (run) => `[${words(run)}](${address})`);
    else replace(this.area, `[${escaped}](${address})`, this.area.selectionEnd);
  }

  placeForBlocks() {
    return (/** @type {string} */ markdown) => void insertBlock(this.area, markdown, placeBelow(this.area));
  }

  /**
   * A selection goes inside a block that wraps. Otherwise the block goes below the cursor.
   * @param {string} example
   * @param {string} [homeLayout]
   */
  addCard(example, homeLayout) {
    const { area } = this;
    if (homeLayout) spellOutHome(area, homeLayout);
    const [opening = "", ...inside] = example.split("\n");
    const { text, start, end } = selectedLines(area);
    if (selection(area).text && inside.length) insertBlock(area, `${opening}\n${text}\n:::`, start, end);
    else insertBlock(area, example, placeBelow(area));
  }

  /** The notes below the text have them all. */
  remark() {}

  /** @param {string} excerpt */
  show(excerpt) {
    const { area } = this;
    // As a whole address if it is one, and not as the start of a longer one.
    const at = [`(${excerpt})`, `(${excerpt} `].map((link) => area.value.indexOf(link) + 1).find(Boolean) ?? area.value.indexOf(excerpt);
    if (at >= 0) area.setSelectionRange(at, at);
    this.showCursor();
    if (at >= 0) area.setSelectionRange(at, at + excerpt.length);
  }

  /** A textarea scrolls to its cursor when it gets the focus. */
  showCursor() {
    this.area.blur();
    this.area.focus();
  }

  landmarks() {
    return [];
  }

  close() {}
}

/**
 * The home page's first block would otherwise be all that it shows.
 * @param {HTMLTextAreaElement} area
 * @param {string} standard
 */
function spellOutHome(area, standard) {
  const names = [...document.querySelectorAll("[data-block]")].map((button) => button.getAttribute("data-block"));
  const outsideCode = area.value.replace(/^ {0,3}(```|~~~)[^]*?^ {0,3}\1/gm, "");
  if (new RegExp(`^ {0,3}:{2,}(${names.join("|")})(\\s|\\{|$)`, "im").test(outsideCode)) return;
  const { selectionStart, selectionEnd } = area;
  const shift = standard.indexOf("{body}");
  replace(area, standard.replace("{body}", () => area.value), 0, area.value.length);
  // A selection is still to be wrapped. Any other block goes below the opening, which is too narrow for it.
  const below = area.value.length - standard.length + standard.indexOf("\n\n");
  if (selectionStart < selectionEnd) area.setSelectionRange(selectionStart + shift, selectionEnd + shift);
  else area.setSelectionRange(below, below);
}

on("keydown", "[data-markdown]", HTMLTextAreaElement, (area, event) => {
  const command = event.ctrlKey || event.metaKey;
  if (event.altKey || event.shiftKey || event.isComposing) return;
  if (event.key === "Enter" && !command && continueList(area)) event.preventDefault();
  const format = command && { b: formats.bold, i: formats.italic, e: formats.code }[event.key];
  if (!format) return;
  event.preventDefault();
  format(area);
});

// The plain text goes in at once, so nothing is lost if the conversion is slow or fails.
on("paste", "[data-markdown]", HTMLTextAreaElement, async (area, event) => {
  const html = event.clipboardData?.getData("text/html") ?? "";
  const plain = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "";
  if (!plain || !(isRich(html) || html.includes("data-imprint")) || codeIn(area.value)(area.selectionStart)) return;
  event.preventDefault();
  const start = area.selectionStart;
  replace(area, plain);
  const markdown = markdownIn(html) ?? (await convert(html, bodyAround(area)?.holder));
  if (!markdown || markdown === plain.trim() || !area.value.startsWith(plain, start)) return;

  const end = start + plain.length;
  const [focused, fromEnd] = [document.activeElement, area.value.length - area.selectionStart];
  const typedSince = area.selectionStart > end;
  if (markdown.includes("\n")) insertBlock(area, markdown, start, end);
  else replace(area, plain.replace(plain.trim(), () => markdown), start, end);
  if (typedSince) area.setSelectionRange(area.value.length - fromEnd, area.value.length - fromEnd);
  if (focused instanceof HTMLElement) focused.focus();
});
