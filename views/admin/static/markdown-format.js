// What the toolbar's buttons do to Markdown.
import { codeIn, insertBlock, placeBelow, replace, selectedLines, selection } from "./textarea.js";

/** What starts a heading or a list's item. */
const lineMarker = /^(?:#{1,6} +|(?:[-*+]|\d+[.)]) +(?:\[[ xX]\] +)?)/;

/**
 * Cuts the selection into its runs of words. Emphasis and links cannot cross a line, a marker or a cell's edge.
 * @param {HTMLTextAreaElement} area
 */
export function selectedRuns(area) {
  const { start, end } = selection(area);
  const lines = selectedLines(area);
  const isCode = codeIn(area.value);
  return Array.from(lines.text.matchAll(/.+/g)).flatMap(({ 0: line, index }) => {
    const at = lines.start + index;
    if (/^\s*(```|~~~|::|[-|:=* ]+$|> *\[!)/.test(line) || isCode(at)) return [];
    const prefix = /^[\s>]*(?:\[\^[^\]]+\]: *)?/.exec(line)?.[0].length ?? 0;
    const words = at + prefix + (lineMarker.exec(line.slice(prefix))?.[0].length ?? 0);
    return Array.from(line.matchAll(line.trimStart().startsWith("|") ? /(?:\\.|[^|])+/g : /.+/g)).flatMap((cell) => {
      const from = Math.max(at + cell.index, words, start);
      const text = area.value.slice(from, Math.max(Math.min(at + cell.index + cell[0].length, end), from));
      const first = from + text.length - text.trimStart().length;
      return text.trim() ? [{ start: first, end: first + text.trim().length }] : [];
    });
  });
}

/**
 * Rewrites several runs as one edit, and returns where that ends.
 * @param {HTMLTextAreaElement} area
 * @param {{start: number, end: number}[]} runs
 * @param {(text: string) => string} rewrite
 */
export function rewriteRuns(area, runs, rewrite) {
  const start = runs[0]?.start ?? 0;
  const text = runs.map((run, i) => area.value.slice(runs[i - 1]?.end ?? start, run.start) + rewrite(area.value.slice(run.start, run.end))).join("");
  replace(area, text, start, runs.at(-1)?.end);
  return start + text.length;
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {string} mark
 */
function toggleMark(area, mark) {
  const { value } = area;
  const { text, start, end } = selection(area);
  const runs = text ? selectedRuns(area) : [{ start, end }];
  const sign = `\\${mark[0]}`;
  // Three stars are both bold and italic.
  const has = (/** @type {string} */ edge) => edge.length === mark.length || edge.length === 3;
  const widened = runs.map((run) => ({
    start: run.start - (new RegExp(`${sign}*$`).exec(value.slice(Math.max(run.start - 3, 0), run.start))?.[0].length ?? 0),
    end: run.end + (new RegExp(`^${sign}*`).exec(value.slice(run.end, run.end + 3))?.[0].length ?? 0),
  }));
  const wrapped = new RegExp(`^(${sign}{1,3})(?:(?!\\1).)*\\1$`);
  const isOn = widened.every((run) => has(wrapped.exec(value.slice(run.start, run.end))?.[1] ?? ""));
  const inner = new RegExp(`(?<!${sign})${sign}{${mark.length}}(?=[^\\s${sign}])(.+?)${sign}{${mark.length}}(?!${sign})`, "g");
  const targets = isOn ? widened : runs.map((run) => (mark === "`" ? run : withoutStuckPunctuation(value, run)));
  const first = targets[0];
  if (!first) return area.focus();
  const last = rewriteRuns(area, targets, (run) => (isOn ? run.slice(mark.length, -mark.length) : mark + run.replace(inner, "$1") + mark));
  const inset = isOn || targets.length > 1 ? 0 : mark.length;
  area.setSelectionRange(first.start + inset, last - inset);
}

/**
 * Emphasis cannot start or end with punctuation that touches a word outside it.
 * @param {string} value
 * @param {{start: number, end: number}} run
 */
function withoutStuckPunctuation(value, { start, end }) {
  const [letter, punctuation] = [/[\p{L}\p{N}]/u, /[.,;:!?'"„”()-]/];
  if (letter.test(value.charAt(start - 1))) while (start < end - 1 && (punctuation.test(value.charAt(start)) || value[start] === " ")) start++;
  if (letter.test(value.charAt(end))) while (end > start + 1 && (punctuation.test(value.charAt(end - 1)) || value[end - 1] === " ")) end--;
  return { start, end };
}

/**
 * Makes an item of each selected paragraph, or of each line if they are all one paragraph.
 * @param {HTMLTextAreaElement} area
 * @param {RegExp} own Matches the marker of this kind of list.
 * @param {(index: number) => string} marker
 */
function toggleList(area, own, marker) {
  const { text, start, end } = selectedLines(area);
  const entries = text.split(/\n\s*\n/.test(text) ? /\n\s*\n|\n(?=[-*+] |\d+[.)] )/ : /\n(?! )/);
  const bare = entries.map((entry) => entry.trimStart().replace(lineMarker, ""));
  if (entries.every((entry) => own.test(entry.trimStart()))) return replaceLines(area, bare.join("\n\n").replace(/\n {2,3}/g, "\n"), start, end);
  const indent = /^ */.exec(text)?.[0] ?? "";
  const items = bare.map((entry, i) => indent + marker(i) + entry.replace(/\n */g, `\n${indent}${" ".repeat(marker(i).indexOf(" ") + 1)}`));
  replaceLines(area, items.join("\n"), start, end);
}

/**
 * Keeps a line of plain text below from running on in the last item or in the quote.
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 * @param {number} start
 * @param {number} end
 */
function replaceLines(area, text, start, end) {
  const below = /^\n(\S.*)/.exec(area.value.slice(end))?.[1];
  const runsOn = below && !lineMarker.test(below) && !/^(>|::)/.test(below);
  const wasSelected = area.selectionStart < area.selectionEnd;
  replace(area, text + (runsOn ? "\n" : ""), start, end);
  area.setSelectionRange(wasSelected ? start : start + text.length, start + text.length);
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {string} marker
 */
function toggleHeading(area, marker) {
  const { text, start, end } = selectedLines(area);
  const isOn = text.split(/\n+/).every((line) => line.startsWith(marker));
  const made = text ? text.replace(/.*\S.*/g, (line) => (isOn ? "" : marker) + line.replace(lineMarker, "")) : marker;
  replace(area, made, start, end);
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {string} opening The first line of a callout.
 */
function toggleQuote(area, opening) {
  const { text, start, end } = selectedLines(area);
  const isOn = text.split("\n").every((line) => line.startsWith(">"));
  const bare = isOn ? text.replace(/^> ?\[!\w+\]\n?/, "").replace(/^> ?/gm, "") : text;
  if (isOn && (!opening || text.startsWith("> [!"))) return replace(area, bare, start, end);
  replaceLines(area, opening + (bare.replace(/^/gm, "> ").replace(/^> $/gm, ">").replace(/^>$/, bare ? ">" : "> ")), start, end);
}

/** @param {HTMLTextAreaElement} area */
function listing(area) {
  const below = placeBelow(area);
  const { text, start, end } = selection(area).text ? selectedLines(area) : { text: "", start: below, end: below };
  let fence = "```";
  while (text.includes(fence)) fence += "`";
  const inside = insertBlock(area, `${fence}\n${text}\n${fence}`, start, end) + fence.length + 1;
  area.setSelectionRange(inside, inside + text.length);
}

/** @param {HTMLTextAreaElement} area */
function code(area) {
  const { text, start, end } = selection(area);
  if (text.includes("\n")) listing(area);
  else if (text.includes("`") && !/^`[^`]*`$/.test(text)) replace(area, `\`\` ${text} \`\``, start, end);
  else toggleMark(area, "`");
}

/** @type {Record<string, (area: HTMLTextAreaElement) => void>} */
export const formats = {
  bold: (area) => toggleMark(area, "**"),
  italic: (area) => toggleMark(area, "*"),
  strike: (area) => toggleMark(area, "~~"),
  code,
  heading: (area) => toggleHeading(area, "## "),
  subheading: (area) => toggleHeading(area, "### "),
  bullets: (area) => toggleList(area, /^[-*+] (?!\[[ xX]\] )/, () => "- "),
  numbers: (area) => toggleList(area, /^\d+[.)] /, (index) => `${index + 1}. `),
  tasks: (area) => toggleList(area, /^[-*+] \[[ xX]\] /, () => "- [ ] "),
  quote: (area) => toggleQuote(area, ""),
  callout: (area) => toggleQuote(area, "> [!NOTE]\n"),
  listing,
  rule: (area) => insertBlock(area, "---", placeBelow(area)),
  table(area) {
    const firstCell = insertBlock(area, "| A | B |\n|---|---|\n|   |   |", placeBelow(area)) + "| ".length;
    area.setSelectionRange(firstCell, firstCell + 1);
  },
  footnote(area) {
    let number = 1;
    while (area.value.includes(`[^${number}]`)) number++;
    const [label, { end }] = [`[^${number}]`, selection(area)];
    replace(area, label, end, end);
    const note = insertBlock(area, `${label}: `, area.value.length) + `${label}: `.length;
    area.setSelectionRange(note, note);
  },
  undo: () => document.execCommand("undo"),
  redo: () => document.execCommand("redo"),
};

/**
 * Enter starts the next item of a list, or the next line of a quote. On an empty one, it ends them.
 * @param {HTMLTextAreaElement} area
 * @returns {boolean} Whether the line was in one.
 */
export function continueList(area) {
  const { value, selectionStart: at, selectionEnd } = area;
  const start = value.slice(0, at).lastIndexOf("\n") + 1;
  const [prefix = "", quote = "", indent = "", marker = "", box] = /^((?: {0,3}> ?)*)(?:( *)((?:[-*+]|\d{1,9}[.)]) +)(\[[ xX]\] )?)?/.exec(value.slice(start, at)) ?? [];
  if (!prefix || at !== selectionEnd || codeIn(value)(start)) return false;
  if (start + prefix.length === at && /^(\n|$)/.test(value.slice(at, at + 1))) {
    const outside = marker ? quote : "";
    replace(area, `${outside.trimEnd()}\n${outside}`, start, at);
  } else {
    replace(area, `\n${quote}${indent}${marker.replace(/\d+/, (number) => String(Number(number) + 1))}${box ? "[ ] " : ""}`);
  }
  return true;
}
