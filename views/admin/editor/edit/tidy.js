// Keeps the document to what its Markdown can say, so that the editor shows what the page will.
import { Plugin } from "prosemirror-state";
import { alignmentsOf } from "../markdown/table.js";
import { isList } from "../markdown/meaning.js";
import { nodes, schema } from "../schema.js";
import { deleteAcrossEdge, stepOffFigure } from "./edges.js";

/** @import { Node } from "prosemirror-model" */
/** @import { Transaction } from "prosemirror-state" */

/** There is always a paragraph to go on in. An empty one is not saved. */
export function withRoomBelow(/** @type {Node} */ doc) {
  return doc.lastChild?.type === nodes.paragraph ? doc : doc.copy(doc.content.addToEnd(nodes.paragraph.create()));
}

/**
 * The browser would otherwise delete the selection in its own way.
 * @param {import("prosemirror-view").EditorView} view
 * @param {InputEvent | KeyboardEvent} event
 */
function beforeTyping({ state, dispatch }, event) {
  const types = event instanceof InputEvent ? event.inputType === "insertText" : !event.ctrlKey && !event.metaKey && event.key.length === 1;
  if (types && !deleteAcrossEdge(state, dispatch)) stepOffFigure(state, dispatch);
}

export const tidying = () =>
  new Plugin({
    props: { handleDOMEvents: { beforeinput: beforeTyping, keypress: beforeTyping } },
    appendTransaction(_, { doc: before }, { doc, tr }) {
      const start = before.content.findDiffStart(doc.content);
      if (start === null) return null;
      const end = Math.max(before.content.findDiffEnd(doc.content)?.b ?? start, start);
      /** @type {number[]} */
      const joins = [];
      doc.nodesBetween(Math.max(start - 1, 0), Math.min(end + 1, doc.content.size), (node, pos, parent, index) => {
        if (node.type === nodes.table) alignColumns(tr, node, pos);
        if (node.type.spec.leafText && parent?.type !== nodes.paragraph) tr.replaceWith(pos, pos + 1, schema.text(" ", node.marks));
        if (node.isText && parent && !parent.type.spec.code) replaceLineEnds(tr, node, pos, parent);
        const above = index > 0 ? parent?.child(index - 1) : null;
        if (isList(node) && above?.attrs.marker === node.attrs.marker) joins.unshift(pos);
      });
      for (const pos of joins) tr.join(pos);
      if (withRoomBelow(tr.doc) !== tr.doc) tr.insert(tr.doc.content.size, nodes.paragraph.create());
      return tr.docChanged ? tr : null;
    },
  });

/**
 * @param {Transaction} tr
 * @param {Node} table
 * @param {number} pos
 */
function alignColumns(tr, table, pos) {
  const alignments = alignmentsOf(table);
  table.descendants((node, offset, _, column) => {
    if (node.type === nodes.table_cell && node.attrs.align !== alignments[column]) tr.setNodeAttribute(pos + 1 + offset, "align", alignments[column]);
    return node.type === nodes.table_row;
  });
}

/**
 * Text that has come out of code may have line ends in it.
 * @param {Transaction} tr
 * @param {Node} text
 * @param {number} pos
 * @param {Node} parent
 */
function replaceLineEnds(tr, text, pos, parent) {
  const instead = parent.type === nodes.paragraph ? nodes.hard_break.create() : schema.text(" ");
  for (const { index } of text.textContent.matchAll(/\n/g)) tr.replaceWith(pos + index, pos + index + 1, instead);
}
