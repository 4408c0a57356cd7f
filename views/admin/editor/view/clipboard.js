// Copy, paste and drop. HTML from elsewhere goes through the server, which knows Word's and Google Docs'.
import { DOMSerializer, Fragment, Slice } from "prosemirror-model";
import { Plugin, TextSelection } from "prosemirror-state";
import { withFreeLabels } from "../edit/footnote.js";
import { addPasted } from "../edit/insert.js";
import { setLink } from "../edit/link.js";
import { isWebAddress } from "../markdown/address.js";
import { writeStandard } from "../markdown/original.js";
import { nodes, schema } from "../schema.js";

/** @import { EditorView } from "prosemirror-view" */

const ownMark = "data-imprint";

/** Code and logs are full of stars and underscores, so only these make plain text count as Markdown. */
const markdownSigns = /^(#{2,6} \S|```|:{2,3}[a-z]+(\{|$)|> \[!|\|? *:?-{3,}:? *\||([-*]|\d+\.) \S.*\n+([-*]|\d+\.) \S)|\]\((https?:|\/)|(^|\s)\*\*\p{L}[^*\n]*\*\*/mu;

/** Each line is a paragraph, and nothing in it is markup. */
function asTyped(/** @type {string} */ text) {
  const lines = text.split("\n").filter((line, _, all) => line.trim() || all.length === 1);
  return Fragment.from(lines.map((line) => nodes.paragraph.create(null, line ? schema.text(line) : null)));
}

class MarkingSerializer extends DOMSerializer {
  /** @type {DOMSerializer["serializeFragment"]} */
  serializeFragment(fragment, options, target) {
    const written = super.serializeFragment(fragment, options, target);
    written.firstElementChild?.setAttribute(ownMark, "");
    return written;
  }
}

/** @param {Slice} slice */
function asText({ content }) {
  let inner = content;
  while (inner.childCount === 1 && inner.firstChild?.isBlock && !inner.firstChild.isTextblock && !inner.firstChild.isLeaf) inner = inner.firstChild.content;
  const withinOneBlock = inner.childCount === 1 && inner.firstChild?.isTextblock;
  return withinOneBlock || !nodes.doc.validContent(content) ? content.textBetween(0, content.size, "\n") : writeStandard(nodes.doc.create(null, content));
}

/** @param {import("../visual.js").Visual} editor */
export function clipboard(editor) {
  let shiftHeld = false;

  /**
   * @param {EditorView} view
   * @param {DataTransfer} data
   */
  async function take(view, data) {
    const text = data.getData("text/plain").replace(/\r\n?/g, "\n");
    const html = data.getData("text/html");
    const { selection } = view.state;
    if (selection.$from.parent.type.spec.code) return view.dispatch(view.state.tr.insertText(text).scrollIntoView());
    if (!selection.empty && isWebAddress(text.trim())) return void setLink(text.trim(), "")(view.state, view.dispatch);
    const plainly = shiftHeld;
    const later = editor.holdPlace();
    const markdown = !plainly && editor.host.isRich(html) ? await editor.host.convert(html) : "";
    later((tr) => {
      const isMarkdown = markdown || (!plainly && markdownSigns.test(text));
      const pasted = isMarkdown ? editor.read(markdown || text) : asTyped(text);
      return pasted.size > 0 && (markdown || text) ? addPasted(tr, withFreeLabels(pasted, view.state.tr.delete(tr.selection.from, tr.selection.to).doc)) : tr;
    });
  }

  /**
   * Reports whether ProseMirror is to leave a paste or a drop alone.
   * @param {EditorView} view
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function receive(view, event, data) {
    if (!data || data.getData("text/html").includes(ownMark)) return false;
    // The page uploads files, once the event has reached it.
    if (editor.host.bringsFiles(event, data)) return true;
    event.preventDefault();
    void take(view, data);
    return true;
  }

  const noteShift = (/** @type {EditorView} */ _, /** @type {KeyboardEvent} */ event) => void (shiftHeld = event.shiftKey && event.key !== "Insert");
  const standard = DOMSerializer.fromSchema(schema);
  return new Plugin({
    props: {
      clipboardSerializer: new MarkingSerializer(standard.nodes, standard.marks),
      clipboardTextSerializer: asText,
      transformPasted: (slice, { dragging, state }) => (dragging ? slice : new Slice(withFreeLabels(slice.content, state.tr.deleteSelection().doc), slice.openStart, slice.openEnd)),
      handleDOMEvents: {
        keydown: noteShift,
        keyup: noteShift,
        blur: () => void (shiftHeld = false),
        paste: (view, event) => receive(view, event, event.clipboardData),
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
