// The visual editor of one body. It takes the place of its textarea, whose value it gives whenever the form is read.
import { dropCursor } from "prosemirror-dropcursor";
import { gapCursor } from "prosemirror-gapcursor";
import { redo, undo } from "prosemirror-history";
import { keymap } from "prosemirror-keymap";
import { NodeSelection, TextSelection } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import { Draft } from "./edit/draft.js";
import { insertFootnote } from "./edit/footnote.js";
import { around, formats, is } from "./edit/format.js";
import { addBlocks, insertBlocks, insertCard, spellOutHome } from "./edit/insert.js";
import { keys } from "./edit/keys.js";
import { linkAt, setLink } from "./edit/link.js";
import { shortcuts } from "./edit/shortcuts.js";
import { editAsSource } from "./edit/source.js";
import { insertTable } from "./edit/table.js";
import { Original } from "./markdown/original.js";
import { nodes } from "./schema.js";
import { annotate, annotations, annotationsKey, placesOf } from "./view/annotations.js";
import { clipboard } from "./view/clipboard.js";
import { ContextTools } from "./view/context-tools.js";
import { LongText } from "./view/long-text.js";
import { link, nodeViews } from "./view/node-views.js";
import { element, knownBlocks, word } from "./view/page.js";
import { slashMenu } from "./view/slash-menu.js";

/** @import { Command, Transaction } from "prosemirror-state" */
/** @import { Picked, Remark, Surface } from "../static/surface.js" */
/** @typedef {import("../static/surface.js").Host} Host */

const annotationPause = 250;

/** @implements {Surface} */
export class Visual {
  /** @type {Remark[]} */
  #remarks = [];
  /** @type {Original | undefined} */
  #agreed;
  /** Where an upload or a paste is to go, once the server has answered. */
  #heldPlaces = /** @type {Set<{pos: number}>} */ (new Set());
  #timer = 0;
  #longText = new LongText();

  /**
   * @param {HTMLTextAreaElement} area
   * @param {Host} host
   */
  constructor(area, host) {
    this.area = area;
    this.host = host;
    this.scroller = element("div", { className: "visual" });
    area.after(this.scroller);
    const plugins = [
      this.#longText.plugin,
      slashMenu(() => [...this.tools.choices(), ...host.choices().filter(({ name }) => this.#allows(name))]),
      shortcuts(),
      keymap({ Escape: () => this.#toTools(), "Alt-F10": () => this.#toTools(), Enter: ({ selection }) => selection instanceof NodeSelection && this.#toForm() }),
      keymap(keys),
      clipboard(this),
      dropCursor({ class: "drop-cursor", color: false }),
      gapCursor(),
      annotations(),
    ];
    /** @type {Draft} */
    this.draft = new Draft(area.value, knownBlocks(), plugins);
    /** @type {EditorView} */
    this.view = new EditorView(this.scroller, {
      state: this.draft.state,
      nodeViews: nodeViews(host),
      markViews: { link },
      attributes: ({ doc }) => this.#attributes(doc),
      scrollThreshold: host.margins,
      scrollMargin: host.margins,
      dispatchTransaction: (tr) => this.#apply(tr),
    });
    /** @type {ContextTools} */
    this.tools = new ContextTools(this.view, host.toolbar, () => host.press("link"));
    this.#annotate();
  }

  /** @param {import("prosemirror-model").Node} doc */
  #attributes(doc) {
    const { lang, ariaLabel, ariaInvalid } = this.area;
    return {
      role: "textbox",
      tabindex: "0",
      lang,
      spellcheck: "true",
      "aria-multiline": "true",
      "aria-label": ariaLabel ?? "",
      "aria-describedby": this.area.getAttribute("aria-describedby") ?? "",
      ...(ariaInvalid && { "aria-invalid": ariaInvalid }),
      ...(doc.content.size <= 2 && { "data-placeholder": word("placeholder") }),
    };
  }

  /** @param {Transaction} tr */
  #apply(tr) {
    const transactions = this.draft.apply(tr);
    const { state } = this.draft;
    const edited = state.doc !== this.view.state.doc;
    // What is typed at a held place goes after it.
    for (const place of this.#heldPlaces) place.pos = transactions.reduce((pos, { mapping }) => mapping.map(pos, -1), place.pos);
    this.#longText.makeRoomFor(state);
    this.view.updateState(state);
    this.tools.update();
    this.#showFormats();
    if (!edited) return;
    this.host.changed();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#annotate(), annotationPause);
  }

  #annotate() {
    const { state, composing } = this.view;
    if (composing) this.#timer = setTimeout(() => this.#annotate(), annotationPause);
    else this.view.dispatch(state.tr.setMeta(annotationsKey, annotate(state.doc, this.draft.original, this.#remarks, this.#agreed?.doc)));
  }

  #showFormats() {
    for (const button of this.host.toolbar.querySelectorAll(/** @type {"button"} */ ("[data-format]"))) {
      const isOn = formats[button.dataset.format ?? ""]?.isOn?.(this.view.state);
      if (isOn !== undefined && button.ariaPressed !== String(isOn)) button.ariaPressed = String(isOn);
    }
  }

  /** @param {string} name */
  #commandFor(name) {
    /** @type {Record<string, Command>} */
    const others = { table: insertTable, footnote: insertFootnote, rule: insertBlocks([nodes.rule.create()]), source: editAsSource(this.draft.original), undo, redo };
    return formats[name]?.run ?? others[name];
  }

  /** @param {string} name */
  #allows(name) {
    return this.#commandFor(name)?.(this.view.state) ?? true;
  }

  /** @param {Command | undefined} command */
  #run(command) {
    this.view.focus();
    command?.(this.view.state, this.view.dispatch);
  }

  /** Goes to the form of the card that is selected, or that the cursor is in. */
  #toForm() {
    const { state } = this.view;
    const selected = state.selection instanceof NodeSelection && state.selection.node.attrs.arguments;
    const pos = selected ? state.selection.from : state.selection.empty && around(state, is(nodes.wrapper))?.pos;
    const card = typeof pos === "number" && /** @type {Element} */ (this.view.nodeDOM(pos));
    const control = card && card.querySelector("input, select, button");
    if (control instanceof HTMLElement) control.focus();
    return Boolean(control);
  }

  #toTools() {
    const tool = this.tools.first();
    // A heading's tools would otherwise hide the form of most cards.
    if ((!tool || tool.closest("[data-for=heading]")) && this.#toForm()) return true;
    (tool ?? this.host.toolbar.querySelector(/** @type {"button"} */ ("[tabindex='0']")))?.focus();
    return true;
  }

  /** The blocks of some Markdown. */
  read(/** @type {string} */ markdown) {
    return new Original(markdown, knownBlocks()).doc.content;
  }

  /**
   * Returns a way to add some Markdown later, where the cursor is now.
   * @param {(tr: Transaction, markdown: string) => Transaction} add
   */
  holdPlace(add) {
    const place = { pos: this.view.state.selection.to };
    this.#heldPlaces.add(place);
    return (/** @type {string} */ markdown) => {
      this.#heldPlaces.delete(place);
      if (!markdown) return;
      if (this.view.isDestroyed) return this.host.addBlocks(markdown);
      const { tr, selection, doc } = this.view.state;
      const hasMovedOn = selection.to !== place.pos;
      if (hasMovedOn) tr.setSelection(TextSelection.near(doc.resolve(place.pos)));
      add(tr, markdown);
      this.view.dispatch(hasMovedOn ? tr.setSelection(selection.map(tr.doc, tr.mapping)) : tr);
    };
  }

  // The rest is the Surface.

  text() {
    return this.draft.markdown();
  }

  focus() {
    this.view.focus();
  }

  /** @param {string} name */
  format(name) {
    this.#run(this.#commandFor(name));
  }

  linkedAddress() {
    return linkAt(this.view.state)?.href ?? "";
  }

  /** @param {Picked} picked */
  link({ target, text }) {
    this.#run(setLink(target, text));
  }

  placeForBlocks() {
    return this.holdPlace((tr, markdown) => addBlocks(tr, this.read(markdown).content));
  }

  /**
   * @param {string} example
   * @param {string} [homeLayout]
   */
  addCard(example, homeLayout) {
    const { firstChild: card } = this.read(example);
    if (homeLayout) this.#run(spellOutHome(nodes.doc.create(null, this.read(homeLayout))));
    if (card) this.#run(insertCard(card));
  }

  /**
   * @param {Remark[]} remarks
   * @param {string} [agreed]
   */
  remark(remarks, agreed) {
    if (JSON.stringify(remarks) === JSON.stringify(this.#remarks) && agreed === this.#agreed?.text) return;
    this.#remarks = remarks;
    if (agreed !== this.#agreed?.text) this.#agreed = agreed === undefined ? undefined : new Original(agreed, knownBlocks());
    this.#annotate();
  }

  /** @param {string} excerpt */
  show(excerpt) {
    const { tr, doc } = this.view.state;
    const [place] = placesOf(doc, this.draft.original, excerpt);
    this.view.focus();
    if (!place) return;
    const { node, pos } = place;
    const selection = node.isText || node.isTextblock ? TextSelection.create(doc, pos + Number(node.isBlock), pos + (node.isText ? node.nodeSize : 1)) : NodeSelection.create(doc, pos);
    this.view.dispatch(tr.setSelection(selection).scrollIntoView());
  }

  showCursor() {
    this.view.focus();
    this.view.dispatch(this.view.state.tr.scrollIntoView());
  }

  landmarks() {
    this.#longText.widen();
    const top = this.scroller.getBoundingClientRect().top - this.scroller.scrollTop;
    const blocks = [...this.view.dom.children].filter((block) => block.textContent || block.tagName !== "P");
    return blocks.map((block) => ({ top: block.getBoundingClientRect().top - top, isHeading: /^H\d$/.test(block.tagName) }));
  }

  close() {
    this.area.value = this.text();
    this.area.setSelectionRange(0, 0);
    clearTimeout(this.#timer);
    this.view.destroy();
    this.scroller.remove();
    this.tools.row.remove();
    for (const button of this.host.toolbar.querySelectorAll("[data-format]")) button.ariaPressed = null;
  }
}
