// The row of tools for what the cursor is in: a link, an image, a table and so on.
import { NodeSelection } from "prosemirror-state";
import { goTo } from "../edit/footnote.js";
import { around, is } from "../edit/format.js";
import { linkAt, removeLink } from "../edit/link.js";
import { tableCommands } from "../edit/table.js";
import { nodes } from "../schema.js";
import { copyOf, showValue } from "./page.js";

/** @import { Node } from "prosemirror-model" */
/** @import { Command, EditorState } from "prosemirror-state" */
/** @import { EditorView } from "prosemirror-view" */

/**
 * Finds the node that a group of tools is for.
 * @param {EditorState} state
 * @param {string} name
 * @returns {{node: Node, pos: number} | null}
 */
function subjectOf(state, name) {
  const { selection } = state;
  if (selection instanceof NodeSelection && selection.node.type.name === name) return { node: selection.node, pos: selection.from };
  return nodes[name] ? around(state, is(nodes[name])) : null;
}

export class ContextTools {
  /**
   * @param {EditorView} view
   * @param {HTMLElement} toolbar
   * @param {() => void} changeLink
   */
  constructor(view, toolbar, changeLink) {
    this.view = view;
    this.changeLink = changeLink;
    this.row = copyOf("#context-tools");
    this.groups = Array.from(/** @type {NodeListOf<HTMLElement>} */ (this.row.querySelectorAll("[data-for]")));
    this.row.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) this.set(target);
    });
    this.row.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("button");
      if (button && button.dataset.action) this.press(button);
    });
    toolbar.after(this.row);
    this.update();
  }

  /** @param {Element} control */
  subjectFor(control) {
    return subjectOf(this.view.state, control.closest("[data-for]")?.getAttribute("data-for") ?? "");
  }

  /** @param {HTMLInputElement | HTMLSelectElement} control */
  set(control) {
    const subject = this.subjectFor(control);
    const { attribute = "" } = control.dataset;
    const valid = control.checkValidity();
    control.ariaInvalid = valid ? null : "true";
    if (!valid) control.reportValidity();
    if (!subject || !valid) return;
    const value = typeof subject.node.attrs[attribute] === "number" ? Number(control.value) : control.value;
    const tr = this.view.state.tr.setNodeAttribute(subject.pos, attribute, value);
    this.view.dispatch(subject.node.isLeaf ? tr.setSelection(NodeSelection.create(tr.doc, subject.pos)) : tr);
  }

  /** @param {HTMLButtonElement} button */
  press(button) {
    const label = this.subjectFor(button)?.node.attrs.label;
    /** @type {Record<string, Command>} */
    const commands = { ...tableCommands, "remove-link": removeLink, "to-note": goTo(nodes.footnote, label), "to-text": goTo(nodes.footnote_ref, label) };
    commands[button.dataset.action ?? ""]?.(this.view.state, this.view.dispatch);
    this.view.focus();
    if (button.dataset.action === "change-link") this.changeLink();
  }

  update() {
    const link = linkAt(this.view.state);
    for (const group of this.groups) {
      const subject = this.subjectFor(group);
      const hidden = group.dataset.for === "link" ? !link : !subject;
      if (group.hidden !== hidden) group.hidden = hidden;
      for (const control of group.querySelectorAll(/** @type {"input"} */ ("[data-attribute]"))) {
        const value = subject?.node.attrs[control.dataset.attribute ?? ""];
        // A control that is out of sight must not hold up the form with a wrong value.
        showValue(control, subject ? String(control.dataset.attribute === "level" ? Math.max(value, 2) : value) : (control.querySelector("option")?.value ?? ""));
      }
      const anchor = group.querySelector("a");
      if (anchor && subject) anchor.search = `${new URLSearchParams({ path: subject.node.attrs.src })}`;
      else if (anchor && !hidden && link) Object.assign(anchor, { textContent: link.href, href: addressToOpen(link.href) });
    }
    this.row.classList.toggle("idle", this.groups.every(({ hidden }) => hidden));
  }

  /** The first of the tools on show, if any is. */
  first() {
    return /** @type {HTMLElement | null} */ (this.row.querySelector("[data-for]:not([hidden]) :is(button, input, select)"));
  }

  /** The table's tools, for the slash menu. */
  choices() {
    const buttons = this.row.querySelectorAll(/** @type {"button"} */ ("[data-for=table]:not([hidden]) button"));
    return Array.from(buttons, (button) => ({ name: button.dataset.action ?? "", label: button.title, icon: button.firstElementChild, run: () => this.press(button) }));
  }
}

/** One of our own pages opens as its draft. */
function addressToOpen(/** @type {string} */ href) {
  if (/^(https?:|mailto:|tel:)/i.test(href)) return href;
  return href.startsWith("/") ? `/preview${href}` : "/preview/";
}
