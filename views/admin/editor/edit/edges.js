// Deleting at the edge of code, a table, a footnote or a card. ProseMirror would join what is on both sides, or take the whole block.
import { AllSelection, Selection, TextSelection } from "prosemirror-state";
import { nodes } from "../schema.js";
import { labelled } from "./footnote.js";

/** @import { Node, ResolvedPos } from "prosemirror-model" */
/** @import { Command, Transaction } from "prosemirror-state" */

const walled = [nodes.listing, nodes.source, nodes.table_cell, nodes.table, nodes.footnote, nodes.wrapper, nodes.callout];

const isBlank = (/** @type {Node | null | undefined} */ node) => node?.type === nodes.paragraph && node.content.size === 0;

/** Where the innermost such block round a place starts, or -1. */
function roomOf(/** @type {ResolvedPos} */ $pos) {
  for (let depth = $pos.depth; depth > 0; depth--) if (walled.includes($pos.node(depth).type)) return $pos.before(depth);
  return -1;
}

/**
 * Backspace and Delete only move the cursor over such an edge, and take away an empty paragraph beside it.
 * @param {1 | -1} direction
 * @returns {Command}
 */
export function stepOverEdge(direction) {
  return ({ tr, doc, selection: { $from, empty } }, dispatch) => {
    if (!empty || !$from.parent.isTextblock || $from.pos !== (direction < 0 ? $from.start() : $from.end())) return false;
    const holder = $from.node(-1);
    const opensHolder = direction < 0 && $from.index(-1) === 0;
    if (opensHolder && holder.type === nodes.callout) return false;
    if (opensHolder && holder.childCount === 1 && isBlank($from.parent) && [nodes.footnote, nodes.wrapper].includes(holder.type)) {
      dispatch?.(removeEmpty(tr, holder, $from.before(-1)));
      return true;
    }
    const next = Selection.findFrom(doc.resolve(direction < 0 ? $from.before() : $from.after()), direction);
    if (!next) return roomOf($from) >= 0;
    if (roomOf(next.$from) === roomOf($from)) return false;

    const blank = [$from, next.$from].find(($pos) => isBlank($pos.parent) && $pos.node(-1).childCount > 1 && $pos.node(-1).type !== nodes.item);
    if (!blank || blank === $from) tr.setSelection(next);
    if (blank) tr.delete(blank.before(), blank.after());
    dispatch?.(tr.scrollIntoView());
    return true;
  };
}

/**
 * A footnote with no text takes its uses along.
 * @param {Transaction} tr
 * @param {Node} holder
 * @param {number} pos
 */
function removeEmpty(tr, holder, pos) {
  tr.delete(pos, pos + holder.nodeSize).setSelection(Selection.near(tr.doc.resolve(Math.min(pos, tr.doc.content.size)), -1));
  const uses = labelled(tr.doc, nodes.footnote_ref).filter(({ label }) => label === holder.attrs.label);
  for (const use of uses.toReversed()) tr.delete(use.pos, use.pos + 1);
  return tr.scrollIntoView();
}

/**
 * Deletes a selection that crosses such an edge, and leaves each side as what it was. It deletes
 * the whole text too, so that what comes next does not start in the first block's quote or list.
 * @type {Command}
 */
export function deleteAcrossEdge({ tr, doc, selection }, dispatch) {
  if (selection instanceof AllSelection) {
    dispatch?.(tr.deleteSelection());
    return true;
  }
  const { from, to, $from, $to } = selection;
  if (!(selection instanceof TextSelection) || roomOf($from) === roomOf($to)) return false;
  /** @type {[number, number][]} */
  const ranges = [];
  doc.nodesBetween(from, to, (node, pos) => {
    const end = pos + node.nodeSize;
    const isCovered = pos >= from && end <= to && node.type !== nodes.table_cell && node.type !== nodes.line;
    if (isCovered) ranges.unshift([pos, end]);
    else if (node.isTextblock) ranges.unshift([Math.max(pos + 1, from), Math.min(end - 1, to)]);
    return !isCovered && !node.isTextblock;
  });
  for (const [start, end] of ranges) tr.delete(start, end);
  dispatch?.(tr.setSelection(TextSelection.create(tr.doc, from)).scrollIntoView());
  return true;
}
