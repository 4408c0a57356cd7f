// Tables. The server's parser finds one at the end of a paragraph, and so does this.
import { nodes } from "../schema.js";
import { NotVisual, readInline } from "./read-inline.js";
import { writeInline } from "./write-inline.js";

/** @import { Node } from "prosemirror-model" */

const delimiters = /** @type {Record<string, string>} */ ({ left: ":--", center: ":-:", right: "--:" });

const trim = (/** @type {string} */ text) => text.replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, "");

/** @param {string} line */
function cellsOf(line) {
  const cells = trim(line).replace(/^\|/, "").replace(/\|$/, "").split(/(?<!\\)\|/);
  if (cells.at(-1) === "") cells.pop();
  return cells.map(trim);
}

/**
 * Reads the line below a header. It returns nothing for any other.
 * @param {string} line
 */
function alignmentsIn(line) {
  if (!/^[ \t|:-]+$/.test(line) || /^-+$/.test(line)) return [];
  const columns = trim(line).replace(/^\|/, "").replace(/\|$/, "").split("|").map(trim);
  if (!columns.every((column) => /^:?-+:?$/.test(column))) return [];
  return columns.map((column) => {
    if (column.startsWith(":")) return column.endsWith(":") ? "center" : "left";
    return column.endsWith(":") ? "right" : null;
  });
}

/**
 * Returns which of a paragraph's lines is a table's header, or -1.
 * @param {string[]} lines
 */
export function headerAmong(lines) {
  const header = lines.slice(1).findIndex((line) => alignmentsIn(line).length > 0);
  return header >= 0 && cellsOf(lines[header] ?? "").length <= alignmentsIn(lines[header + 1] ?? "").length ? header : -1;
}

/**
 * @param {string[]} lines
 * @param {import("./parser.js").Context} context
 */
export function readTable([header = "", delimiter = "", ...body], context) {
  const alignments = alignmentsIn(delimiter);
  const rows = [header, ...body].map((line) => {
    const texts = cellsOf(line);
    if (texts.slice(alignments.length).some(Boolean)) throw new NotVisual("more cells than the header has");
    const cells = alignments.map((align, i) => nodes.table_cell.create({ align }, nodes.line.createChecked(null, readInline(texts[i] ?? "", context, true))));
    return nodes.table_row.create(null, cells);
  });
  return nodes.table.create(null, rows);
}

/**
 * A column's alignment is that of its first cell that has one.
 * @param {Node} table
 * @returns {(string | null)[]}
 */
export function alignmentsOf({ children: rows }) {
  const width = Math.max(...rows.map((row) => row.childCount));
  return Array.from({ length: width }, (_, i) => rows.map((row) => row.maybeChild(i)?.attrs.align).find(Boolean) ?? null);
}

/** @param {Node} table */
export function writeTable(table) {
  const [header, ...body] = table.children.map((row) => `| ${row.children.map(writeCell).join(" | ")} |`);
  const delimiter = alignmentsOf(table).map((align) => delimiters[align ?? ""] ?? "---");
  return [header, `|${delimiter.join("|")}|`, ...body].join("\n");
}

const writeCell = (/** @type {Node} */ cell) => writeInline(cell.child(0)).replaceAll("|", "\\|");
