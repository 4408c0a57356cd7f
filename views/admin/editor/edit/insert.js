// Commands that add something, or move it.
import { Fragment } from "prosemirror-model";
import { NodeSelection, Selection, TextSelection } from "prosemirror-state";
import { nodes } from "../schema.js";

/** @import { Node, ResolvedPos } from "prosemirror-model" */
/** @import { Command, Transaction } from "prosemirror-state" */

export const isBlank = (/** @type {Node | null | undefined} */ node) => node?.type === nodes.paragraph && node.content.size === 0;

/**
 * Where blocks go: in place of an empty paragraph, or else after the nearest node that they may follow.
 * @param {ResolvedPos} $at
 * @param {Fragment} blocks
 */
function placeFor($at, blocks) {
  for (let depth = $at.depth; ; depth--) {
    const [parent, index] = [$at.node(depth), $at.index(depth)];
    if (depth === $at.depth) {
      if (!parent.isTextblock && parent.canReplace(index, index, blocks)) return { from: $at.pos, to: $at.pos };
    } else if (isBlank(parent.child(index)) && parent.canReplace(index, index + 1, blocks)) {
      return { from: $at.before(depth + 1), to: $at.after(depth + 1) };
    } else if (parent.canReplace(index + 1, index + 1, blocks)) {
      return { from: $at.after(depth + 1), to: $at.after(depth + 1) };
    }
  }
}

/**
 * Adds blocks and takes the cursor into the first, or below them if they hold no text.
 * @param {Transaction} tr
 * @param {readonly Node[]} added
 */
export function addBlocks(tr, added, $at = tr.selection.$to) {
  const blocks = Fragment.from(added);
  const { from, to } = placeFor($at, blocks);
  const end = from + blocks.size;
  tr.replaceWith(from, to, blocks);
  const inside = added[0]?.type === nodes.paragraph ? null : Selection.findFrom(tr.doc.resolve(from), 1, true);
  if (inside && inside.from < end) return tr.setSelection(inside).scrollIntoView();
  if (!isBlank(tr.doc.nodeAt(end))) tr.insert(end, nodes.paragraph.create());
  return tr.setSelection(TextSelection.create(tr.doc, end + 1)).scrollIntoView();
}

/**
 * @param {readonly Node[]} blocks
 * @returns {Command}
 */
export function insertBlocks(blocks) {
  return (state, dispatch) => {
    dispatch?.(addBlocks(state.tr, blocks));
    return true;
  };
}

const holdsTop = (/** @type {Node} */ parent) => parent.type === nodes.doc || parent.type === nodes.wrapper;

/** The top blocks that a selection touches. */
export function topRange(/** @type {Selection} */ { $from, $to }) {
  return $from.blockRange($to, holdsTop);
}

/**
 * A selection goes inside a block that wraps. Otherwise the block comes with its example text.
 * @param {Node} block
 * @returns {Command}
 */
export function insertCard(block) {
  return (state, dispatch) => {
    const range = topRange(state.selection);
    if (block.type === nodes.wrapper && range && !state.selection.empty && !(state.selection instanceof NodeSelection)) {
      dispatch?.(state.tr.wrap(range, [{ type: nodes.wrapper, attrs: block.attrs }]).scrollIntoView());
      return true;
    }
    const tr = addBlocks(state.tr, [block]);
    const { $from } = tr.selection;
    if (block.type === nodes.wrapper) tr.setSelection(TextSelection.create(tr.doc, $from.start(), $from.end()));
    dispatch?.(tr);
    return true;
  };
}

/**
 * Moves the top block at the selection past its neighbour.
 * @param {1 | -1} direction
 * @returns {Command}
 */
export function moveBlock(direction) {
  return ({ tr, selection }, dispatch) => {
    const range = topRange(selection);
    if (!range) return false;
    const passed = range.parent.maybeChild(direction < 0 ? range.startIndex - 1 : range.endIndex);
    if (!passed) return false;
    // It is the neighbour that moves, so the selection stays where it is.
    if (direction < 0) tr.insert(range.end, passed).delete(range.start - passed.nodeSize, range.start);
    else tr.delete(range.end, range.end + passed.nodeSize).insert(range.start, passed);
    dispatch?.(tr.scrollIntoView());
    return true;
  };
}

/**
 * The home page's first block would otherwise be all that it shows.
 * @param {Node} standard The standard layout, whose first block is to hold the text.
 * @returns {Command}
 */
export function spellOutHome(standard) {
  return ({ tr, doc, selection }, dispatch) => {
    const [opening, ...rest] = standard.children;
    const whole = doc.resolve(0).blockRange(doc.resolve(doc.content.size));
    if (!opening || !whole || doc.children.some(({ type }) => type === nodes.filled || type === nodes.wrapper)) return false;
    const below = tr.wrap(whole, [{ type: opening.type, attrs: opening.attrs }]).doc.content.size;
    tr.insert(below, [nodes.paragraph.create(), ...rest]);
    // A selection is still to be wrapped. Any other block goes below the opening, which is too narrow for it.
    dispatch?.(selection.empty ? tr.setSelection(TextSelection.create(tr.doc, below + 1)) : tr);
    return true;
  };
}
