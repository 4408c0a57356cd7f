// Commands for links.
import { NodeSelection, TextSelection } from "prosemirror-state";
import { addressesIn } from "../markdown/address.js";
import { marks, schema } from "../schema.js";

/** @import { Command, EditorState } from "prosemirror-state" */

/**
 * The link that the selection is in. An address typed as text is one too, but has no mark.
 * @param {EditorState} state
 * @returns {{from: number, to: number, href: string, mark?: import("prosemirror-model").Mark} | undefined}
 */
export function linkAt({ selection: { $from, to: selectionEnd } }) {
  if (!$from.parent.inlineContent || $from.parent.type.spec.code) return undefined;
  /** @type {NonNullable<ReturnType<typeof linkAt>>[]} */
  const links = [];
  $from.parent.forEach((node, offset) => {
    const [from, mark, last] = [$from.start() + offset, marks.link.isInSet(node.marks), links.at(-1)];
    if (mark && last?.to === from && last.mark?.eq(mark)) last.to += node.nodeSize;
    else if (mark) links.push({ from, to: from + node.nodeSize, href: mark.attrs.href, mark });
    for (const { start, end } of addressesOf(node)) links.push({ from: from + start, to: from + end, href: node.textContent.slice(start, end) });
  });
  return links.find(({ from, to }) => from <= $from.pos && selectionEnd <= to);
}

/** The addresses in a text node that its page will link by itself. */
export function addressesOf(/** @type {import("prosemirror-model").Node} */ node) {
  const exempt = node.marks.some(({ type }) => type === marks.link || type === marks.code || type === marks.unlinked);
  return node.isText && !exempt ? addressesIn(node.textContent) : [];
}

/**
 * Links the selection, or changes the link that it is in. With neither, it adds the text.
 * @param {string} href
 * @param {string} text
 * @returns {Command}
 */
export function setLink(href, text) {
  return (state, dispatch) => {
    const { tr, selection } = state;
    const current = linkAt(state);
    const inside = current && selection.from > current.from && selection.to < current.to;
    const { from, to } = current && (!selection.empty || inside) ? current : selection;
    const mark = marks.link.create({ href, title: current?.mark?.attrs.title });
    if (selection.$from.parent.type.spec.code) {
      tr.insertText(href);
    } else if (tr.doc.textBetween(from, to, "", "leaf").trim() && !(selection instanceof NodeSelection && selection.node.isBlock)) {
      tr.removeMark(from, to, marks.unlinked).addMark(from, to, mark).setSelection(TextSelection.near(tr.doc.resolve(to), -1));
    } else {
      tr.replaceRangeWith(to, to, schema.text(text || href, mark.addToSet(selection.$from.marks())));
    }
    dispatch?.(tr.scrollIntoView());
    return true;
  };
}

/** @type {Command} */
export function removeLink(state, dispatch) {
  const link = linkAt(state);
  if (!link) return false;
  const tr = state.tr.removeMark(link.from, link.to, marks.link);
  // What is left must not become a link by itself.
  tr.doc.nodesBetween(link.from, link.to, (node, pos) => {
    const own = addressesOf(node).filter(({ start, end }) => pos + start < link.to && pos + end > link.from);
    for (const { start, end } of own) tr.addMark(pos + start, pos + end, marks.unlinked.create());
  });
  dispatch?.(tr);
  return true;
}
