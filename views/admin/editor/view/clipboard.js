// Copy, paste and drop. HTML from elsewhere goes through the server, which knows Word's and Google Docs'.
import { DOMSerializer, Fragment, Slice } from "prosemirror-model";
import { Plugin, TextSelection } from "prosemirror-state";
import { handlePaste as fillCells, isInTable } from "prosemirror-tables";
import { deleteAcrossEdge } from "../edit/edges.js";
import { withFreeLabels } from "../edit/footnote.js";
import { setLink } from "../edit/link.js";
import { addPasted, addText, fittedToPlace, looksLikeMarkdown, withSpacesOf } from "../edit/paste.js";
import { isWebAddress } from "../markdown/address.js";
import { writeStandard } from "../markdown/original.js";
import { nodes, schema } from "../schema.js";

/** @import { EditorView } from "prosemirror-view" */

/** It marks what was copied here, and holds that as Markdown for the Markdown mode. */
const ownMark = "data-imprint";

class MarkingSerializer extends DOMSerializer {
  /** @type {DOMSerializer["serializeFragment"]} */
  serializeFragment(fragment, options, target) {
    const written = super.serializeFragment(fragment, options, target);
    if (!target) written.firstElementChild?.setAttribute(ownMark, nodes.doc.validContent(fragment) ? writeStandard(nodes.doc.create(null, fragment)) : "");
    return written;
  }
}

/**
 * @param {import("../visual.js").Visual} editor
 * @param {string} text
 * @param {string} html
 * @param {boolean} plainly
 */
async function take(editor, text, html, plainly) {
  const { view, host } = editor;
  const { selection, doc } = view.state;
  if (selection.$from.parent.type.spec.code) return view.dispatch(view.state.tr.insertText(text).scrollIntoView());
  const selected = doc.textBetween(selection.from, selection.to).trim();
  if (selected && !isWebAddress(selected) && isWebAddress(text.trim())) return void setLink(text.trim(), "")(view.state, view.dispatch);

  const isMarkdown = !plainly && looksLikeMarkdown(text);
  const addPlain = (/** @type {import("prosemirror-state").Transaction} */ tr) => (isMarkdown ? addPasted(tr, editor.read(text)) : addText(tr, text));
  if (plainly || !host.isRich(html)) return view.dispatch(addPlain(view.state.tr));

  // The selection goes at once, or it would take along what is typed while the server converts.
  view.dispatch(view.state.tr.deleteSelection());
  const addLater = editor.holdPlace((tr, markdown) => (markdown === text ? addPlain(tr) : addPasted(tr, withSpacesOf(text, editor.read(markdown)))));
  const markdown = await host.convert(html);
  const hasFilled = markdown.startsWith("|") && !view.isDestroyed && fillsCells(view, editor.read(markdown));
  addLater(hasFilled ? "" : markdown || text);
}

/**
 * A spreadsheet's cells go into the table that the cursor is in.
 * @param {EditorView} view
 * @param {Fragment} pasted
 */
function fillsCells(view, pasted) {
  const isTable = pasted.childCount === 1 && pasted.firstChild?.type === nodes.table;
  return isTable && isInTable(view.state) && fillCells(view, new ClipboardEvent("paste"), new Slice(pasted, 1, 1));
}

/** @param {import("../visual.js").Visual} editor */
export function clipboard(editor) {
  let shiftHeld = false;

  /**
   * Reports whether ProseMirror is to leave a paste or a drop alone.
   * @param {EditorView} view
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function receive(view, event, data) {
    // The page uploads files, once the event has reached it.
    if (!data || editor.host.bringsFiles(event, data)) return true;
    const [text, html] = [data.getData("text/plain").replace(/\r\n?/g, "\n"), data.getData("text/html")];
    if (text || html) deleteAcrossEdge(view.state, view.dispatch);
    if (html.includes(ownMark)) return false;
    event.preventDefault();
    if (text || html) void take(editor, text, html, shiftHeld);
    return true;
  }

  const noteShift = (/** @type {EditorView} */ _, /** @type {KeyboardEvent} */ event) => void (shiftHeld = event.shiftKey && event.key !== "Insert");
  const standard = DOMSerializer.fromSchema(schema);
  return new Plugin({
    props: {
      clipboardSerializer: new MarkingSerializer(standard.nodes, standard.marks),
      transformPasted(slice, { dragging, state }) {
        // An image lands between paragraphs.
        const { firstChild: image, childCount } = slice.content;
        if (dragging) return childCount === 1 && image?.type === nodes.image ? new Slice(Fragment.from(nodes.paragraph.create(null, image)), 0, 0) : slice;
        const content = withFreeLabels(slice.content, state.tr.deleteSelection().doc);
        return fittedToPlace(new Slice(content, slice.openStart, slice.openEnd), state.selection.$from);
      },
      handleDOMEvents: {
        keydown: noteShift,
        keyup: noteShift,
        blur: () => void (shiftHeld = false),
        paste: (view, event) => receive(view, event, event.clipboardData),
        cut(view, event) {
          if (!deleteAcrossEdge(view.state) || !event.clipboardData) return false;
          const { dom, text } = view.serializeForClipboard(view.state.selection.content());
          event.clipboardData.setData("text/html", dom.innerHTML);
          event.clipboardData.setData("text/plain", text);
          event.preventDefault();
          return deleteAcrossEdge(view.state, view.dispatch);
        },
        drop(view, event) {
          if (view.dragging) return false;
          const place = view.posAtCoords({ left: event.clientX, top: event.clientY });
          if (place) view.dispatch(view.state.tr.setSelection(TextSelection.near(view.state.doc.resolve(place.pos))));
          return receive(view, event, event.dataTransfer);
        },
      },
    },
  });
}
