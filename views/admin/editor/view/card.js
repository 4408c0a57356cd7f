// A block, as a card with its own form.
import { NodeSelection, Selection } from "prosemirror-state";
import { unwrap } from "../edit/format.js";
import { moveBlock } from "../edit/insert.js";
import { copyOf, showValue, thumbnailOf } from "./page.js";

/** @import { Node } from "prosemirror-model" */
/** @import { EditorView, NodeView } from "prosemirror-view" */

/** @implements {NodeView} */
export class Card {
  /**
   * @param {Node} node
   * @param {EditorView} view
   * @param {() => number | undefined} getPos
   * @param {import("../visual.js").Host} host
   */
  constructor(node, view, getPos, host) {
    this.node = node;
    this.view = view;
    this.getPos = () => getPos() ?? 0;
    this.host = host;
    this.dom = copyOf(`[data-card=${node.attrs.name}]`);
    this.form = /** @type {HTMLElement} */ (this.dom.querySelector(".card-form"));
    this.contentDOM = /** @type {HTMLElement | null} */ (this.dom.querySelector(".card-text"));
    this.form.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) this.set(target.dataset.argument ?? "", target.value);
    });
    this.form.addEventListener("click", ({ target }) => this.press(target instanceof Element ? target.closest("button") : null));
    this.form.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" && (event.key !== "Enter" || event.target instanceof HTMLButtonElement)) return;
      event.preventDefault();
      this.backToText();
    });
    this.update(node);
  }

  /**
   * @param {string} argument
   * @param {string} value
   */
  set(argument, value) {
    this.view.dispatch(this.view.state.tr.setNodeAttribute(this.getPos(), "arguments", { ...this.node.attrs.arguments, [argument]: value }));
  }

  /** @param {HTMLButtonElement | null} button */
  press(button) {
    const { view } = this;
    const { argument = "", pick, action } = button?.dataset ?? {};
    if (pick) return this.host.pick(pick, ({ target }) => this.set(argument, target.split("/").at(-1) ?? ""));
    if (!action) return;
    view.dispatch(view.state.tr.setSelection(NodeSelection.create(view.state.doc, this.getPos())));
    if (action !== "remove") moveBlock(action === "up" ? -1 : 1)(view.state, view.dispatch);
    else if (this.contentDOM) unwrap(this.getPos())(view.state, view.dispatch);
    else view.dispatch(view.state.tr.deleteSelection());
    if (!button?.isConnected) view.focus();
  }

  backToText() {
    const { state } = this.view;
    const { from } = state.selection;
    const inside = from > this.getPos() && from < this.getPos() + this.node.nodeSize;
    if (!inside) this.view.dispatch(state.tr.setSelection(Selection.near(state.doc.resolve(this.getPos() + 1))));
    this.view.focus();
  }

  /** @param {Node} node */
  update(node) {
    if (node.type !== this.node.type || node.attrs.name !== this.node.attrs.name) return false;
    this.node = node;
    for (const field of this.form.querySelectorAll("[data-argument]")) {
      const value = node.attrs.arguments[field.getAttribute("data-argument") ?? ""] ?? "";
      if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) showValue(field, value || (field.dataset.default ?? ""));
      else if (field instanceof HTMLElement) showPicked(field, value.split("/").at(-1));
    }
    return true;
  }

  /** @param {Event} event */
  stopEvent({ target }) {
    return target instanceof Element && this.form.contains(target) && target.closest("label, button") !== null;
  }

  /** @param {import("prosemirror-view").ViewMutationRecord} mutation */
  ignoreMutation({ type, target }) {
    return this.form.contains(target) && (type !== "selection" || this.form.contains(document.activeElement));
  }
}

/**
 * @param {HTMLElement} button
 * @param {string} name
 */
function showPicked(button, name) {
  const [picture, label] = [button.querySelector("img"), button.querySelector("span")];
  if (!label || !name || label.textContent === name) return;
  label.textContent = name;
  if (picture) Object.assign(picture, { src: thumbnailOf(`/images/${name}`), hidden: false });
}
