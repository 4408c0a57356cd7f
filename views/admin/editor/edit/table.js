// Commands for tables.
import { chainCommands } from "prosemirror-commands";
import { Selection, TextSelection } from "prosemirror-state";
import * as tables from "prosemirror-tables";
import { nodes } from "../schema.js";
import { addBlocks, insertBlocks } from "./insert.js";

/** @import { Command } from "prosemirror-state" */

/** @type {Command} */
export function insertTable(state, dispatch) {
  const three = (/** @type {() => import("prosemirror-model").Node} */ make) => Array.from({ length: 3 }, make);
  const row = () => nodes.table_row.create(null, three(() => nodes.table_cell.create(null, nodes.line.create())));
  return insertBlocks([nodes.table.create(null, three(row))])(state, dispatch);
}

/**
 * @param {string} align
 * @returns {Command}
 */
function alignColumn(align) {
  return (state, dispatch) => {
    if (!tables.isInTable(state)) return false;
    const { tr } = state;
    const { map, left, right, tableStart } = tables.selectedRect(state);
    for (const cell of map.cellsInRect({ left, right, top: 0, bottom: map.height })) tr.setNodeAttribute(tableStart + cell, "align", align === "left" ? null : align);
    dispatch?.(tr);
    return true;
  };
}

/**
 * Adds a row, and takes the cursor into it.
 * @param {"top" | "bottom"} side
 * @param {boolean} [toItsStart]
 * @returns {Command}
 */
function addRow(side, toItsStart) {
  return (state, dispatch) => {
    if (!tables.isInTable(state)) return false;
    const rect = tables.selectedRect(state);
    dispatch?.(inCell(tables.addRow(state.tr, rect, rect[side]), rect.tableStart, rect[side], toItsStart ? 0 : rect.left));
    return true;
  };
}

/**
 * @param {"left" | "right"} side
 * @returns {Command}
 */
function addColumn(side) {
  return (state, dispatch) => {
    if (!tables.isInTable(state)) return false;
    const rect = tables.selectedRect(state);
    dispatch?.(inCell(tables.addColumn(state.tr, rect, rect[side]), rect.tableStart, rect.top, rect[side]));
    return true;
  };
}

/**
 * @param {import("prosemirror-state").Transaction} tr
 * @param {number} tableStart
 * @param {number} row
 * @param {number} column
 */
function inCell(tr, tableStart, row, column) {
  const table = tr.doc.resolve(tableStart).parent;
  const cell = tr.doc.resolve(tableStart + tables.TableMap.get(table).positionAt(row, column, table) + 1);
  return tr.setSelection(Selection.findFrom(tr.doc.resolve(cell.end()), -1, true) ?? TextSelection.near(cell)).scrollIntoView();
}

/**
 * The last row or column takes its table along.
 * @param {"row" | "column"} what
 * @returns {Command}
 */
function remove(what) {
  return (state, dispatch) => {
    if (!tables.isInTable(state)) return false;
    const { map, top, bottom, left, right } = tables.selectedRect(state);
    const all = what === "row" ? bottom - top === map.height : right - left === map.width;
    return (all ? tables.deleteTable : { row: tables.deleteRow, column: tables.deleteColumn }[what])(state, dispatch);
  };
}

/**
 * Goes to the cell below, and from the last row out of the table.
 * @type {Command}
 */
export function goDown(state, dispatch) {
  if (!tables.isInTable(state)) return false;
  const { map, table, bottom, left, tableStart } = tables.selectedRect(state);
  if (bottom < map.height) dispatch?.(inCell(state.tr, tableStart, bottom, left));
  else dispatch?.(leave(state.tr, tableStart - 1 + table.nodeSize));
  return true;
}

/**
 * Takes the cursor to an empty paragraph at a place between blocks.
 * @param {import("prosemirror-state").Transaction} tr
 * @param {number} pos
 */
export const leave = (tr, pos) => addBlocks(tr, [], tr.doc.resolve(pos));

export const nextCell = chainCommands(tables.goToNextCell(1), addRow("bottom", true));

/** @type {Record<string, Command>} */
export const tableCommands = {
  "row-above": addRow("top"),
  "row-below": addRow("bottom"),
  "column-left": addColumn("left"),
  "column-right": addColumn("right"),
  "delete-row": remove("row"),
  "delete-column": remove("column"),
  "delete-table": tables.deleteTable,
  "align-left": alignColumn("left"),
  "align-center": alignColumn("center"),
  "align-right": alignColumn("right"),
};
