// Commands that change what the selected text is.
import { lift, toggleMark, wrapIn } from "prosemirror-commands";
import { liftListItem, wrapRangeInList } from "prosemirror-schema-list";
import { TextSelection } from "prosemirror-state";
import { isList } from "../markdown/meaning.js";
import { writeInline } from "../markdown/write-inline.js";
import { marks, nodes, schema } from "../schema.js";
import { topRange } from "./insert.js";

/** @import { MarkType, Node, NodeType } from "prosemirror-model" */
/** @import { Command, EditorState } from "prosemirror-state" */

/**
 * Something that a button switches on and off.
 * @typedef {{run: Command, isOn?: (state: EditorState) => boolean}} Format
 */

/**
 * The innermost node round the selection that passes a test.
 * @param {EditorState} state
 * @param {(node: Node) => boolean} test
 */
export function around({ selection: { $from, to } }, test) {
  for (let depth = $from.sharedDepth(to); depth > 0; depth--) {
    if (test($from.node(depth))) return { node: $from.node(depth), pos: $from.before(depth) };
  }
  return null;
}

/** @param {NodeType} type */
export const is = (type) => (/** @type {Node} */ node) => node.type === type;

/**
 * @param {MarkType} type
 * @returns {Format}
 */
function marked(type) {
  return {
    run: toggleMark(type, null, { removeWhenPresent: false }),
    isOn: ({ selection: { empty, $from, from, to }, storedMarks, doc }) =>
      empty ? Boolean(type.isInSet(storedMarks ?? $from.marks())) : doc.rangeHasMark(from, to, type),
  };
}

/**
 * @param {number} level
 * @returns {Format}
 */
function heading(level) {
  const isOn = (/** @type {EditorState} */ { selection: { $from } }) => $from.parent.type === nodes.heading && Math.max($from.parent.attrs.level, 2) === level;
  return {
    isOn,
    run(state, dispatch) {
      const { tr, selection } = state;
      state.doc.nodesBetween(selection.from, selection.to, (node, pos) => {
        if (node.type !== nodes.paragraph && node.type !== nodes.heading) return;
        tr.setBlockType(pos + 1, pos + 1, isOn(state) ? nodes.paragraph : nodes.heading, { level, anchor: node.attrs.anchor });
      });
      if (tr.docChanged) dispatch?.(tr);
      return tr.docChanged;
    },
  };
}

/**
 * @param {NodeType} type
 * @param {boolean} ofTasks
 * @returns {Format}
 */
function list(type, ofTasks) {
  const isOn = (/** @type {EditorState} */ state) => {
    const current = around(state, isList);
    const item = current && state.selection.$from.node(state.doc.resolve(current.pos).depth + 2);
    return current?.node.type === type && (item?.attrs.done !== null) === ofTasks;
  };
  return {
    isOn,
    run(state, dispatch) {
      if (isOn(state)) return liftListItem(nodes.item)(state, dispatch);
      const { tr, selection } = state;
      const current = around(state, isList);
      if (current && current.node.type !== type) tr.setNodeMarkup(current.pos, type, { tight: current.node.attrs.tight });
      if (!current) {
        // An item starts with a paragraph.
        state.doc.nodesBetween(selection.from, selection.to, (node, pos) => void (node.type === nodes.heading && tr.setBlockType(pos + 1, pos + 1, nodes.paragraph)));
        const range = tr.selection.$from.blockRange(tr.selection.$to);
        if (!range || !wrapRangeInList(tr, range, type)) return false;
      }
      tr.doc.nodesBetween(tr.selection.from, tr.selection.to, (node, pos) => {
        if (node.type === nodes.item && pos > (current?.pos ?? -1)) tr.setNodeAttribute(pos, "done", ofTasks ? (node.attrs.done ?? false) : null);
      });
      dispatch?.(tr);
      return true;
    },
  };
}

/**
 * @param {NodeType} type A quote or a callout.
 * @returns {Format}
 */
function setApart(type) {
  return {
    isOn: (state) => Boolean(around(state, is(type))),
    run(state, dispatch) {
      const current = around(state, (node) => node.type === nodes.quote || node.type === nodes.callout);
      if (!current) return wrapIn(type)(state, dispatch) || wrapWhole(state, type, dispatch);
      if (current.node.type === type) return unwrap(current.pos)(state, dispatch) || lift(state, dispatch);
      dispatch?.(state.tr.setNodeMarkup(current.pos, type));
      return true;
    },
  };
}

/**
 * Wraps the list or the table that the selection is in.
 * @param {EditorState} state
 * @param {NodeType} type
 * @param {Parameters<Command>[1]} dispatch
 */
function wrapWhole(state, type, dispatch) {
  const range = topRange(state.selection);
  if (!range || !type.validContent(state.doc.slice(range.start, range.end).content)) return false;
  dispatch?.(state.tr.wrap(range, [{ type }]));
  return true;
}

/**
 * Takes away the node at a position, and leaves what it holds.
 * @param {number} pos
 * @returns {Command}
 */
export function unwrap(pos) {
  return (state, dispatch) => {
    const inside = state.doc.resolve(pos + 1);
    const range = inside.blockRange(state.doc.resolve(inside.end()));
    if (range) dispatch?.(state.tr.lift(range, range.depth - 1));
    return Boolean(range);
  };
}

/** A block's text, with its links, images and footnotes spelt out so that none is lost. */
function spelt(/** @type {Node} */ block) {
  return block.children.map((node) => {
    if (node.type.spec.leafText) return "\n";
    return node.isText && !marks.link.isInSet(node.marks) ? node.textContent : writeInline(nodes.paragraph.create(null, node));
  }).join("");
}

/** @type {Format} */
const listing = {
  isOn: ({ selection }) => selection.$from.parent.type === nodes.listing,
  run({ tr, selection: { $from, $to }, doc }, dispatch) {
    const range = $from.blockRange($to);
    const blocks = range ? doc.slice(range.start, range.end).content.content : [];
    if (!range || !blocks.every((block) => block.isTextblock)) return false;
    const text = blocks.map(spelt).join("\n");
    const textOf = (/** @type {string} */ words) => (words ? schema.text(words) : null);
    const leaves = blocks.length === 1 && $from.parent.type === nodes.listing;
    const made = leaves ? text.split(/\n+/).map((line) => nodes.paragraph.create(null, textOf(line))) : [nodes.listing.create(null, textOf(text))];
    const opensItem = range.parent.type === nodes.item && range.startIndex === 0;
    if (opensItem) made.unshift(nodes.paragraph.create());
    if (range.parent.type === nodes.table_cell) return false;
    tr.replaceWith(range.start, range.end, made);
    const end = range.start + made.reduce((size, node) => size + node.nodeSize, 0) - 1;
    dispatch?.(tr.setSelection(TextSelection.create(tr.doc, end)));
    return true;
  },
};

/** @type {Record<string, Format>} */
export const formats = {
  bold: marked(marks.strong),
  italic: marked(marks.em),
  strike: marked(marks.strike),
  code: marked(marks.code),
  heading: heading(2),
  subheading: heading(3),
  bullets: list(nodes.bullets, false),
  numbers: list(nodes.numbers, false),
  tasks: list(nodes.bullets, true),
  quote: setApart(nodes.quote),
  callout: setApart(nodes.callout),
  listing,
};
