// What the keys do.
import { baseKeymap, chainCommands, deleteSelection, exitCode } from "prosemirror-commands";
import { redo, undo } from "prosemirror-history";
import { undoInputRule } from "prosemirror-inputrules";
import { liftListItem, sinkListItem, splitListItem } from "prosemirror-schema-list";
import { NodeSelection, Selection, TextSelection } from "prosemirror-state";
import { goToNextCell } from "prosemirror-tables";
import { nodes } from "../schema.js";
import { deleteAcrossEdge, joinText, stepOverEdge } from "./edges.js";
import { around, formats, is } from "./format.js";
import { addBlocks, moveBlock } from "./insert.js";
import { goDown, leave, nextCell } from "./table.js";

/** @import { Command } from "prosemirror-state" */

/** @type {Command} */
function nextItem(state, dispatch) {
  const done = around(state, is(nodes.item))?.node.attrs.done;
  return splitListItem(nodes.item, { done: done === null ? null : false })(state, dispatch);
}

/**
 * Enter on the second empty line at the end of code leaves it. One may be meant.
 * @type {Command}
 */
function leaveCode({ tr, selection: { $from, empty } }, dispatch) {
  if (!empty || !$from.parent.type.spec.code || $from.pos < $from.end() || !$from.parent.textContent.endsWith("\n\n")) return false;
  dispatch?.(leave(tr.delete($from.pos - 2, $from.pos), $from.after() - 2));
  return true;
}

/**
 * An empty paragraph in the middle of a footnote or a block must not cut it in two.
 * @type {Command}
 */
function stayInside({ tr, selection: { $from, empty } }, dispatch) {
  if (!empty || $from.depth < 2 || $from.parent.content.size > 0) return false;
  const holder = $from.node(-1);
  if (holder.type !== nodes.footnote && holder.type !== nodes.wrapper) return false;
  if (holder.childCount === 1) dispatch?.(leave(tr, $from.after(-1)));
  else if ($from.indexAfter(-1) < holder.childCount) dispatch?.(tr.split($from.pos).scrollIntoView());
  else return false;
  return true;
}

/**
 * A line of backticks starts code, and one of hyphens is a rule.
 * @type {Command}
 */
function finishTypedLine({ tr, selection: { $from, empty } }, dispatch) {
  if (!empty || $from.parent.type !== nodes.paragraph || $from.parent.childCount !== 1) return false;
  const [typed, info] = /^```([\w+#-]*)$|^(?:---|\*\*\*|___)$/.exec($from.parent.textContent) ?? [];
  if (!typed) return false;
  dispatch?.(addBlocks(tr.delete($from.start(), $from.end()), [info === undefined ? nodes.rule.create() : nodes.listing.create({ info })]));
  return true;
}

/** @type {Command} */
function belowImage({ tr, selection }, dispatch) {
  if (!(selection instanceof NodeSelection) || selection.$from.parent.type !== nodes.paragraph) return false;
  dispatch?.(leave(tr, selection.$from.after()));
  return true;
}

/** @type {Command} */
function lineBreak({ tr, selection: { $from } }, dispatch) {
  if ($from.parent.type.spec.code) dispatch?.(tr.insertText("\n").scrollIntoView());
  else if ($from.parent.type === nodes.paragraph) dispatch?.(tr.replaceSelectionWith(nodes.hard_break.create()).scrollIntoView());
  return true;
}

/**
 * Backspace at the start of a heading, an item or empty code makes it plain text first.
 * @type {Command}
 */
function backToText(state, dispatch) {
  const { $from, empty } = state.selection;
  if (!empty || $from.parentOffset > 0 || $from.depth === 0) return false;
  if ($from.node(-1).type === nodes.item && $from.index(-1) === 0) return liftListItem(nodes.item)(state, dispatch);
  const [before, isEmpty] = [state.doc.resolve($from.before()).nodeBefore, $from.parent.content.size === 0];
  const belowEmptyLine = before?.isTextblock && before.content.size === 0;
  const opensCard = $from.node(-1).type === nodes.wrapper && $from.index(-1) === 0;
  const becomesText = $from.parent.type === nodes.heading ? !belowEmptyLine && (isEmpty || !opensCard) : $from.parent.type.spec.code && isEmpty;
  if (!becomesText) return false;
  dispatch?.(state.tr.setBlockType($from.pos, $from.pos, nodes.paragraph));
  return true;
}

/**
 * At the end of a line there is no plain text for the cursor to move into.
 * @type {Command}
 */
function leaveEmphasis({ tr, storedMarks, selection: { $from, empty } }, dispatch) {
  if (!empty || !$from.parent.isTextblock || $from.pos < $from.end() || (storedMarks ?? $from.marks()).length === 0) return false;
  dispatch?.(tr.setStoredMarks([]));
  return true;
}

/** @type {Command} */
function toggleTask(state, dispatch) {
  const item = around(state, is(nodes.item));
  if (!item || item.node.attrs.done === null) return false;
  dispatch?.(state.tr.setNodeAttribute(item.pos, "done", !item.node.attrs.done));
  return true;
}

/** @type {Command} */
function leaveBlock({ tr, selection: { $to } }, dispatch) {
  if ($to.depth === 0) return false;
  let depth = $to.depth - 1;
  while (depth > 1 && ![nodes.wrapper, nodes.doc].includes($to.node(depth - 1).type)) depth--;
  dispatch?.(leave(tr, $to.after(Math.max(depth, 1))));
  return true;
}

/**
 * A browser cannot put the cursor at the start of a text that opens with a card.
 * @param {boolean} selects
 * @returns {Command}
 */
function toStart(selects) {
  return ({ tr, doc, selection }, dispatch) => {
    dispatch?.(tr.setSelection(selects ? TextSelection.between(selection.$anchor, doc.resolve(0)) : Selection.atStart(doc)).scrollIntoView());
    return true;
  };
}

const erase = (/** @type {1 | -1} */ direction) => chainCommands(deleteAcrossEdge, deleteSelection, stepOverEdge(direction), joinText(direction));
const run = (/** @type {string} */ name) => /** @type {Command} */ (formats[name]?.run);

// None has Ctrl with Alt, which is how a Polish keyboard types its letters.
/** @type {Record<string, Command>} */
export const keys = {
  ...baseKeymap,
  Enter: chainCommands(deleteAcrossEdge, goDown, leaveCode, finishTypedLine, belowImage, nextItem, stayInside, /** @type {Command} */ (baseKeymap.Enter)),
  "Shift-Enter": lineBreak,
  "Mod-Enter": chainCommands(exitCode, leaveBlock),
  "Mod-Shift-Enter": toggleTask,
  Backspace: chainCommands(undoInputRule, deleteAcrossEdge, backToText, erase(-1)),
  Delete: erase(1),
  "Mod-Backspace": erase(-1),
  "Shift-Backspace": erase(-1),
  "Mod-Delete": erase(1),
  "Mod-Home": toStart(false),
  "Mod-Shift-Home": toStart(true),
  ArrowRight: leaveEmphasis,
  Tab: chainCommands(nextCell, sinkListItem(nodes.item)),
  "Shift-Tab": chainCommands(goToNextCell(-1), liftListItem(nodes.item)),
  "Alt-Shift-ArrowUp": moveBlock(-1),
  "Alt-Shift-ArrowDown": moveBlock(1),
  "Mod-z": undo,
  "Mod-y": redo,
  "Mod-Shift-z": redo,
  "Mod-b": run("bold"),
  "Mod-i": run("italic"),
  "Mod-e": run("code"),
  "Mod-Shift-x": run("strike"),
};
