// How the nodes look that are more than an element round their text.
import { Card } from "./card.js";
import { element, thumbnailOf, word } from "./page.js";

/** @import { Node } from "prosemirror-model" */
/** @import { NodeViewConstructor } from "prosemirror-view" */

/**
 * An element that the stylesheet gives a label.
 * @param {"div" | "pre"} tag
 * @param {(node: Node) => [className: string, label: string]} describe
 * @returns {NodeViewConstructor}
 */
function withLabel(tag, describe) {
  return (node) => {
    const [className, label] = describe(node);
    const dom = element(tag, { className });
    if (tag === "pre") dom.spellcheck = false;
    dom.dataset.label = label;
    return { dom, contentDOM: dom };
  };
}

/** @type {NodeViewConstructor} */
function image({ attrs }) {
  const dom = element("span", { className: "picture" });
  const name = element("span", { className: "picture-name", textContent: attrs.src });
  const picture = element("img", { alt: attrs.alt || attrs.src, src: thumbnailOf(attrs.src) });
  // A video, or an image that the library lacks, shows as its address.
  picture.addEventListener("error", () => picture.replaceWith(name));
  dom.append(picture);
  if (attrs.title) dom.append(element("span", { className: "caption", textContent: attrs.title }));
  return { dom, ignoreMutation: ({ type }) => type !== "selection" };
}

/** @type {NodeViewConstructor} */
function item(node, view, getPos) {
  const dom = element("li");
  if (node.attrs.done === null) return { dom, contentDOM: dom };
  const box = element("input", { type: "checkbox", checked: node.attrs.done, ariaLabel: word("done"), tabIndex: -1 });
  box.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("change", () => view.dispatch(view.state.tr.setNodeAttribute(getPos() ?? 0, "done", box.checked)));
  const [holder, contentDOM] = [element("label", { contentEditable: "false" }), element("div")];
  holder.append(box);
  dom.className = "task";
  dom.append(holder, contentDOM);
  return { dom, contentDOM, stopEvent: ({ target }) => target === box || target === holder };
}

/**
 * Its number comes from the stylesheet. With nothing in it, an input method would lose its place beside it.
 * @type {NodeViewConstructor}
 */
function footnoteRef() {
  const dom = element("sup", { textContent: "\u2060" });
  dom.dataset.footnoteRef = "";
  return { dom };
}

/**
 * A table element cannot be left out of layout, as other blocks are in a long text. The box round it can.
 * @type {NodeViewConstructor}
 */
function table() {
  const dom = element("div", { className: "table" });
  return { dom, contentDOM: dom.appendChild(element("table")).createTBody() };
}

/**
 * A link has no href while it is edited: a click is to place the cursor.
 * @type {import("prosemirror-view").MarkViewConstructor}
 */
export function link({ attrs }) {
  const dom = element("a", { title: attrs.title || attrs.href });
  dom.dataset.href = attrs.href;
  return { dom };
}

/**
 * @param {import("../visual.js").Host} host
 * @returns {Record<string, NodeViewConstructor>}
 */
export function nodeViews(host) {
  /** @type {NodeViewConstructor} */
  const card = (node, view, getPos) => new Card(node, view, getPos, host);
  return {
    image,
    item,
    footnote_ref: footnoteRef,
    table,
    filled: card,
    wrapper: card,
    callout: withLabel("div", ({ attrs }) => [`callout callout-${attrs.kind}`, word(attrs.kind)]),
    listing: withLabel("pre", ({ attrs }) => ["listing", attrs.info]),
    source: withLabel("pre", () => ["as-source", word("source")]),
  };
}
