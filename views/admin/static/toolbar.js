// Formatting buttons, and clean paste, for Markdown bodies.
import { changed, on } from "./dom.js";
import { openFinder } from "./finder.js";

/**
 * Replaces a range of the text in a way that Ctrl+Z can undo.
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 */
export function replace(area, text, start = area.selectionStart, end = area.selectionEnd) {
  area.focus();
  area.setSelectionRange(start, end);
  if (!document.execCommand("insertText", false, text)) {
    area.setRangeText(text, start, end, "end");
    changed(area);
  }
}

/**
 * Inserts text as a block, with an empty line on each side.
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 */
export function insertBlock(area, text, start = area.selectionStart, end = area.selectionEnd) {
  const gap = (/** @type {string} */ beside, /** @type {RegExp} */ breaks) =>
    beside === "" ? "" : "\n\n".slice(breaks.exec(beside)?.[0].length ?? 0);
  replace(area, gap(area.value.slice(0, start), /\n{1,2}$/) + text + gap(area.value.slice(end), /^\n{1,2}/), start, end);
}

/**
 * The selection without the spaces that a double click takes along.
 * @param {HTMLTextAreaElement} area
 */
function selection({ value, selectionStart, selectionEnd }) {
  const selected = value.slice(selectionStart, selectionEnd);
  const text = selected.trim();
  const start = selectionStart + selected.indexOf(text);
  return { text, start, end: start + text.length };
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {string} mark
 */
function toggleMark(area, mark) {
  const { text, start, end } = selection(area);
  const size = mark.length;
  const stars = /\**$/.exec(area.value.slice(Math.max(start - 3, 0), start))?.[0].length ?? 0;
  if ((stars === size || stars === 3) && area.value.startsWith(mark, end)) {
    replace(area, text, start - size, end + size);
    area.setSelectionRange(start - size, end - size);
  } else {
    replace(area, mark + text + mark, start, end);
    area.setSelectionRange(start + size, end + size);
  }
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {(line: number) => string} marker
 */
function toggleLines(area, marker) {
  const start = area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;
  const end = `${area.value}\n`.indexOf("\n", selection(area).end);
  const lines = area.value.slice(start, end).split("\n");
  const marked = lines.every((line, i) => line.startsWith(marker(i)));
  replace(area, lines.map((line, i) => (marked ? "" : marker(i)) + line.replace(/^(#+|[-*]|\d+\.) /, "")).join("\n"), start, end);
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {"link" | "file"} purpose
 */
function pickLink(area, purpose) {
  const { text, start, end } = selection(area);
  openFinder(purpose, area.lang, (picked) => replace(area, `[${text || picked.text}](${picked.target})`, start, end));
}

/** @type {Record<string, (area: HTMLTextAreaElement) => void>} */
const formats = {
  bold: (area) => toggleMark(area, "**"),
  italic: (area) => toggleMark(area, "*"),
  heading: (area) => toggleLines(area, () => "## "),
  bullets: (area) => toggleLines(area, () => "- "),
  numbers: (area) => toggleLines(area, (line) => `${line + 1}. `),
  table: (area) => insertBlock(area, "| A | B |\n|---|---|\n|   |   |", area.selectionEnd),
  image: (area) => openFinder("image", area.lang, ({ target }) => insertBlock(area, `![](${target})`, area.selectionEnd)),
  link: (area) => pickLink(area, "link"),
  file: (area) => pickLink(area, "file"),
  code(area) {
    const { text, start, end } = selection(area);
    if (text && !text.includes("\n")) return toggleMark(area, "`");
    insertBlock(area, `\`\`\`\n${text}\n\`\`\``, start, end);
    const inside = area.value.indexOf("```", start) + 4;
    area.setSelectionRange(inside, inside + text.length);
  },
  callout(area) {
    const { text, start, end } = selection(area);
    const block = `> [!NOTE]\n> ${text.replaceAll("\n", "\n> ")}`;
    insertBlock(area, block, start, end);
    const after = area.value.indexOf(block, start) + block.length;
    area.setSelectionRange(after, after);
  },
  footnote(area) {
    let number = 1;
    while (area.value.includes(`[^${number}]`)) number++;
    replace(area, `[^${number}]`, selection(area).end, selection(area).end);
    insertBlock(area, `[^${number}]: `, area.value.length, area.value.length);
  },
};

on("click", "[data-format]", HTMLButtonElement, (button) => {
  const area = button.closest(".markdown")?.querySelector("textarea");
  if (area) formats[button.dataset.format ?? ""]?.(area);
});

on("keydown", "[data-markdown]", HTMLTextAreaElement, (area, event) => {
  const format = { b: formats.bold, i: formats.italic }[event.key];
  if (!format || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  event.preventDefault();
  format(area);
});

// The plain text goes in at once, so nothing is lost if the conversion is slow or fails.
on("paste", "[data-markdown]", HTMLTextAreaElement, async (area, event) => {
  const html = event.clipboardData?.getData("text/html") ?? "";
  const plain = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "";
  // A code editor's HTML has none of these, and its text may be Markdown already.
  if (!plain || !/<(p|b|i|a|strong|em|ul|ol|table|h[1-6])[\s>]/i.test(html)) return;
  event.preventDefault();
  const start = area.selectionStart;
  replace(area, plain);
  const response = await fetch("/paste", { method: "POST", body: new URLSearchParams({ html }), headers: { Accept: "application/json" } }).catch(() => null);
  /** @type {string} */
  const markdown = response?.ok ? (await response.json()).markdown : "";
  if (!markdown || markdown === plain.trim() || !area.value.startsWith(plain, start)) return;

  const end = start + plain.length;
  const [focused, typedSince] = [document.activeElement, area.selectionStart - end];
  if (markdown.includes("\n")) insertBlock(area, markdown, start, end);
  else replace(area, plain.replace(plain.trim(), () => markdown), start, end);
  if (typedSince > 0) area.setSelectionRange(area.selectionEnd + typedSince, area.selectionEnd + typedSince);
  if (focused instanceof HTMLElement) focused.focus();
});
