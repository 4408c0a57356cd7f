// Deleting at the edge of code, a table, a footnote, a card or an image. ProseMirror would join what is on both sides, or take the whole block.
import { joinBackward, joinForward, joinTextblockBackward, joinTextblockForward } from "prosemirror-commands";
import { AllSelection, NodeSelection, Selection, TextSelection } from "prosemirror-state";
import { nodes } from "../schema.js";
import { labelled } from "./footnote.js";
import { isBlank } from "./insert.js";

/** @import { Node, ResolvedPos } from "prosemirror-model" */
/** @import { Command, Transaction } from "prosemirror-state" */

const walled = [nodes.listing, nodes.source, nodes.table_cell, nodes.table, nodes.footnote, nodes.wrapper, nodes.callout];

/** Only an image that is alone in its paragraph shows its caption. */
const isFigure = (/** @type {Node} */ node) => node.type === nodes.paragraph && node.childCount === 1 && node.firstChild?.type === nodes.image;

/** Where the innermost such block round a place starts, or -1. */
function roomOf(/** @type {ResolvedPos} */ $pos) {
  for (let depth = $pos.depth; depth > 0; depth--) {
    if (walled.includes($pos.node(depth).type) || isFigure($pos.node(depth))) return $pos.before(depth);
  }
  return -1;
}

/**
 * Backspace and Delete only move the cursor over such an edge, and take away an empty paragraph beside it.
 * @param {1 | -1} direction
 * @returns {Command}
 */
export function stepOverEdge(direction) {
  return ({ tr, selection: { $from, empty } }, dispatch) => {
    if (!empty || !$from.parent.isTextblock || $from.pos !== (direction < 0 ? $from.start() : $from.end())) return false;
    const holder = $from.node(-1);
    const opensHolder = direction < 0 && $from.index(-1) === 0;
    if (opensHolder && holder.type === nodes.callout) return false;
    if (opensHolder && holder.childCount === 1 && isBlank($from.parent) && [nodes.footnote, nodes.wrapper].includes(holder.type)) {
      dispatch?.(removeEmpty(tr, holder, $from.before(-1)));
      return true;
    }
    const opensTable = direction < 0 && holder.type === nodes.table_cell && $from.index(-2) === 0 && $from.index(-3) === 0;
    if (opensTable && $from.node(-3).children.every((row) => row.children.every((cell) => cell.child(0).childCount === 0))) {
      dispatch?.(removeEmpty(tr, $from.node(-3), $from.before(-3)));
      return true;
    }
    const next = beyond($from, direction);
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
 * The nearest selection past the end of a block of text. An image there is selected.
 * @param {ResolvedPos} $from
 * @param {1 | -1} direction
 */
function beyond($from, direction) {
  const next = Selection.findFrom($from.doc.resolve(direction < 0 ? $from.before() : $from.after()), direction);
  return next && isFigure(next.$from.parent) ? NodeSelection.create($from.doc, next.$from.start()) : next;
}

/**
 * Joins the cursor's text to the text beside it. Where that cannot be done the cursor moves, and no list is selected whole.
 * @param {1 | -1} direction
 * @returns {Command}
 */
export function joinText(direction) {
  return (state, dispatch, view) => {
    const { $from, empty } = state.selection;
    if (!empty || !$from.parent.isTextblock || $from.pos !== (direction < 0 ? $from.start() : $from.end())) return false;
    const above = state.doc.resolve($from.before()).nodeBefore;
    if (direction < 0 && above && !above.isTextblock && joinTextblockBackward(state, dispatch, view)) return true;
    if (direction > 0 && !isBlank($from.parent) && joinTextblockForward(state, dispatch, view)) return true;
    if ((direction < 0 ? joinBackward : joinForward)(state, dispatch, view)) return true;
    const next = beyond($from, direction);
    if (next) dispatch?.(state.tr.setSelection(next).scrollIntoView());
    return true;
  };
}

/**
 * What is typed beside an image goes on a line of its own.
 * @type {Command}
 */
export function stepOffFigure({ tr, selection: { $from, empty } }, dispatch) {
  if (!empty || !isFigure($from.parent)) return false;
  const pos = $from.parentOffset === 0 ? $from.before() : $from.after();
  tr.insert(pos, nodes.paragraph.create());
  dispatch?.(tr.setSelection(TextSelection.create(tr.doc, pos + 1)));
  return true;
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
