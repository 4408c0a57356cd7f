// The menu that a slash opens. Only one at the start of a paragraph does, since paths are typed often.
import { Plugin } from "prosemirror-state";
import { nodes } from "../schema.js";
import { element, word } from "./page.js";

/** @import { EditorView } from "prosemirror-view" */
/** @import { Choice } from "../../static/surface.js" */

const folded = (/** @type {string} */ text) => text.toLowerCase().replaceAll("ł", "l").normalize("NFD").replace(/\p{M}/gu, "");

let menus = 0;

class SlashMenu {
  /** @type {Choice[]} */
  matches = [];
  chosen = 0;
  /** Where the slash is, from when it is typed until the menu is dismissed. */
  start = -1;

  /**
   * @param {EditorView} view
   * @param {() => Choice[]} choices
   */
  constructor(view, choices) {
    this.view = view;
    this.choices = choices;
    this.list = element("div", { className: "slash-menu", role: "listbox", id: `slash-menu-${++menus}`, ariaLabel: word("insert"), hidden: true, tabIndex: 0 });
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
    view.dom.closest(".markdown")?.append(this.list);
  }

  /** What has been typed after a slash that starts the cursor's paragraph. */
  query() {
    const { $from, empty } = this.view.state.selection;
    if (!empty || ![nodes.paragraph, nodes.line].includes($from.parent.type) || $from.parentOffset > 30) return undefined;
    return /^\/((?:\p{L}[\p{L} ]*)?)$/u.exec($from.parent.textBetween(0, $from.parentOffset, "", "\0"))?.[1];
  }

  /**
   * @param {EditorView} view
   * @param {import("prosemirror-state").EditorState} before
   */
  update({ state }, before) {
    if (state.doc === before.doc && state.selection.eq(before.selection)) return;
    const query = this.query();
    if (query === "" && state.doc.content.size > before.doc.content.size) this.start = state.selection.from - 1;
    if (query === undefined || state.selection.$from.start() !== this.start) return this.dismiss();
    const rank = (/** @type {Choice} */ { label, name }) => [folded(label), name, ...folded(label).split(" ")].findIndex((words) => words.startsWith(folded(query)));
    this.matches = this.choices().filter((choice) => rank(choice) >= 0).toSorted((a, b) => Math.min(rank(a), 2) - Math.min(rank(b), 2));
    this.list.replaceChildren(...this.matches.map((choice, i) => this.option(choice, i)));
    this.highlight(0);
  }

  /**
   * @param {Choice} choice
   * @param {number} i
   */
  option(choice, i) {
    const option = element("div", { role: "option", id: `${this.list.id}-${i}` });
    const words = element("span", { textContent: choice.label });
    if (choice.hint) words.append(element("small", { textContent: choice.hint }));
    option.append(choice.icon?.cloneNode(true) ?? "", words);
    option.addEventListener("click", () => this.choose(choice));
    return option;
  }

  /** @param {number} index */
  highlight(index) {
    const { list, view } = this;
    list.hidden = this.matches.length === 0;
    if (list.hidden) return ["aria-controls", "aria-activedescendant"].forEach((name) => view.dom.removeAttribute(name));
    this.chosen = (index + this.matches.length) % this.matches.length;
    for (const [i, option] of [...list.children].entries()) option.ariaSelected = String(i === this.chosen);
    view.dom.setAttribute("aria-controls", list.id);
    view.dom.setAttribute("aria-activedescendant", `${list.id}-${this.chosen}`);

    const [slash, frame] = [view.coordsAtPos(this.start), /** @type {Element} */ (list.parentElement).getBoundingClientRect()];
    const fitsBelow = slash.bottom + list.offsetHeight < (visualViewport?.height ?? innerHeight) || slash.top < list.offsetHeight;
    list.style.top = `${(fitsBelow ? slash.bottom + 4 : slash.top - list.offsetHeight - 4) - frame.top}px`;
    list.style.left = `${Math.max(Math.min(slash.left - frame.left, frame.width - list.offsetWidth), 0)}px`;
    const option = /** @type {HTMLElement} */ (list.children[this.chosen]);
    list.scrollTop = Math.min(Math.max(list.scrollTop, option.offsetTop + option.offsetHeight - list.clientHeight), option.offsetTop);
  }

  /** @param {Choice} choice */
  choose(choice) {
    this.view.dispatch(this.view.state.tr.delete(this.start, this.view.state.selection.from));
    choice.run();
  }

  dismiss() {
    if (this.start < 0) return;
    this.start = -1;
    this.matches = [];
    this.highlight(0);
  }

  /** @param {KeyboardEvent} event */
  takes({ key, isComposing }) {
    const choice = this.matches[this.chosen];
    if (!choice || isComposing) return false;
    if (key === "ArrowDown" || key === "ArrowUp") this.highlight(this.chosen + (key === "ArrowDown" ? 1 : -1));
    else if (key === "Enter" || key === "Tab") this.choose(choice);
    else if (key === "Escape") this.dismiss();
    else return false;
    return true;
  }

  destroy() {
    this.list.remove();
  }
}

/** @param {() => Choice[]} choices */
export function slashMenu(choices) {
  /** @type {SlashMenu} */
  let menu;
  return new Plugin({
    view: (view) => (menu = new SlashMenu(view, choices)),
    props: { handleKeyDown: (_, event) => menu.takes(event), handleDOMEvents: { blur: () => menu.dismiss() } },
  });
}
