// One body while it is being edited: its state, and the text that its Markdown is written from.
import { history, isHistoryTransaction, undoDepth } from "prosemirror-history";
import { EditorState } from "prosemirror-state";
import { tableEditing } from "prosemirror-tables";
import { Original, writeStandard } from "../markdown/original.js";
import { nodes } from "../schema.js";
import { bringInLine, sourcesIn } from "./source.js";
import { tidying, withRoomBelow } from "./tidy.js";

/** @import { Plugin, Transaction } from "prosemirror-state" */

export class Draft {
  /** Each reading of the text, with how many edits could be undone once it was made. */
  #readings;
  /** The blocks of source, as they were at the last reading. */
  #sources;
  #written;

  /**
   * @param {string} text
   * @param {import("../markdown/directive.js").Blocks} blocks
   * @param {Plugin[]} [plugins]
   */
  constructor(text, blocks, plugins = []) {
    this.original = new Original(text, blocks);
    const doc = withRoomBelow(this.original.doc);
    this.state = EditorState.create({ doc, plugins: [...plugins, history({ depth: Infinity }), tableEditing(), tidying()] });
    this.#readings = [{ depth: 0, original: this.original }];
    this.#sources = sourcesIn(doc);
    this.#written = { doc, text };
  }

  /** Applies a transaction, and returns it with those that followed from it. */
  apply(/** @type {Transaction} */ tr) {
    const depthBefore = undoDepth(this.state);
    const { state, transactions } = this.state.applyTransaction(tr);
    this.state = state;
    if (isHistoryTransaction(tr)) {
      // What comes back gets the spelling that it had.
      this.original = this.#readings.findLast(({ depth }) => depth <= undoDepth(state))?.original ?? this.original;
      this.#sources = sourcesIn(this.original.doc);
      return transactions;
    }
    if (tr.docChanged) this.#readings = this.#readings.filter(({ depth }) => depth <= depthBefore);
    const hasLeftChangedSource = state.selection.$from.parent.type !== nodes.source && sourcesIn(state.doc) !== this.#sources;
    return hasLeftChangedSource ? [...transactions, ...this.#readAgain(tr)] : transactions;
  }

  /**
   * Source that has changed may be visual by now, and may define a link that is used elsewhere.
   * @param {Transaction} cause Undo takes both back at once.
   */
  #readAgain(cause) {
    this.original = new Original(this.markdown(), this.original.context.blocks);
    const { state, transactions } = this.state.applyTransaction(bringInLine(this.state.tr, this.original.doc).setMeta("appendedTransaction", cause));
    this.state = state;
    this.#sources = sourcesIn(state.doc);
    this.#readings.push({ depth: undoDepth(state), original: this.original });
    return transactions;
  }

  markdown() {
    const { doc } = this.state;
    if (doc !== this.#written.doc) this.#written = { doc, text: this.#write() };
    return this.#written.text;
  }

  /** Losing the author's spelling is better than losing their words. */
  #write() {
    try {
      return this.original.write(this.state.doc);
    } catch (error) {
      console.error(error);
      return writeStandard(this.state.doc);
    }
  }
}
