// What a body can hold. Each node stands for one construct of docs/writing.md or docs/blocks.md.
import { Schema } from "prosemirror-model";
import { tableNodes } from "prosemirror-tables";

/** @import { NodeSpec, TagParseRule } from "prosemirror-model" */

/**
 * A node that keeps its attributes in its element, so that a copy of it is pasted whole.
 * @param {string} name
 * @param {string} tag
 * @param {NodeSpec} spec
 * @returns {NodeSpec}
 */
function carried(name, tag, spec) {
  /** @type {TagParseRule} */
  const rule = { tag: `${tag}[data-${name}]`, priority: 60, getAttrs: (element) => JSON.parse(element.getAttribute(`data-${name}`) ?? "{}") };
  return {
    parseDOM: [spec.code ? { ...rule, preserveWhitespace: "full" } : rule],
    toDOM: ({ attrs }) => [tag, { [`data-${name}`]: JSON.stringify(attrs) }, ...(spec.content ? [0] : [])],
    ...spec,
  };
}

/** An address that a browser may be given. Any other is kept, and the server reports it. */
const harmless = (/** @type {string} */ href) => (/^(https?:|mailto:|tel:|[^:]*$)/i.test(href) ? href : null);

// It is isolating, because a paragraph that was joined to it would lose its images.
const verbatim = { content: "text*", marks: "", code: true, defining: true, isolating: true };
const card = { group: "top", attrs: { name: {}, arguments: { default: {} } } };
const listStyle = { tight: { default: true } };
const tables = tableNodes({
  tableGroup: "block",
  cellContent: "line",
  cellAttributes: {
    align: {
      default: null,
      getFromDOM: (cell) => cell.getAttribute("data-align"),
      setDOMAttr: (align, attributes) => Object.assign(attributes, { "data-align": align }),
    },
  },
});

export const schema = new Schema({
  nodes: {
    // The group "top" cannot stand in a list or a quote.
    doc: { content: "(block | top)+" },
    paragraph: { group: "block", content: "inline*", parseDOM: [{ tag: "p" }], toDOM: () => ["p", 0] },
    heading: {
      group: "block",
      content: "inline*",
      defining: true,
      attrs: { level: { default: 2 }, anchor: { default: "" } },
      parseDOM: [1, 2, 3, 4, 5, 6].map((level) => ({ tag: `h${level}`, getAttrs: ({ dataset }) => ({ level, anchor: dataset.anchor ?? "" }) })),
      toDOM: ({ attrs }) => [`h${Math.max(attrs.level, 2)}`, { "data-anchor": attrs.anchor || null }, 0],
    },
    quote: { group: "block", content: "block+", defining: true, parseDOM: [{ tag: "blockquote" }], toDOM: () => ["blockquote", 0] },
    callout: carried("callout", "div", { group: "block", content: "block+", defining: true, attrs: { kind: { default: "note" } } }),
    bullets: carried("list", "ul", { group: "block", content: "item+", attrs: { ...listStyle, marker: { default: "-" } } }),
    numbers: carried("list", "ol", {
      group: "block",
      content: "item+",
      // A step of zero is a list whose source repeats one number.
      attrs: { ...listStyle, marker: { default: "." }, start: { default: 1 }, step: { default: 1 } },
      toDOM: ({ attrs }) => ["ol", { start: attrs.start, "data-list": JSON.stringify(attrs) }, 0],
    }),
    // An item that is no task is neither done nor undone, but null.
    item: carried("item", "li", { content: "paragraph block*", defining: true, attrs: { done: { default: null } } }),
    listing: carried("listing", "pre", { ...verbatim, group: "block", attrs: { info: { default: "" } } }),
    rule: { group: "block", parseDOM: [{ tag: "hr" }], toDOM: () => ["hr"] },
    // The first row is the header, so no row can be in the wrong part of a table.
    table: tables.table,
    table_row: { ...tables.table_row, content: "table_cell*" },
    table_cell: tables.table_cell,
    line: carried("line", "p", { content: "inline*" }),
    footnote: carried("footnote", "div", { group: "top", content: "block+", defining: true, attrs: { label: {} } }),
    // The two kinds of block: one that is filled from the content, and one round the author's text.
    filled: carried("filled", "div", { ...card, atom: true }),
    wrapper: carried("wrapper", "div", { ...card, content: "(block | top)+", defining: true, createGapCursor: true }),
    // Markdown that has no other node, and is edited as it is.
    source: carried("source", "pre", { ...verbatim, group: "top" }),

    text: { group: "inline" },
    image: carried("image", "span", { group: "inline", inline: true, draggable: true, attrs: { src: {}, alt: { default: "" }, title: { default: "" } } }),
    footnote_ref: carried("footnote-ref", "sup", { group: "inline", inline: true, attrs: { label: {} } }),
    hard_break: { group: "inline", inline: true, selectable: false, leafText: () => "\n", parseDOM: [{ tag: "br" }], toDOM: () => ["br"] },
    // A line's end within a paragraph, which readers see as a space.
    soft_break: carried("soft-break", "span", {
      group: "inline",
      inline: true,
      selectable: false,
      leafText: () => " ",
      toDOM: () => ["span", { "data-soft-break": "{}" }, " "],
    }),
  },
  marks: {
    link: {
      attrs: { href: {}, title: { default: "" } },
      inclusive: false,
      parseDOM: [{ tag: "a[data-href]", getAttrs: (link) => ({ href: link.dataset.href, title: link.title }) }],
      toDOM: ({ attrs }) => ["a", { href: harmless(attrs.href), "data-href": attrs.href, title: attrs.title || null }],
    },
    strong: { parseDOM: [{ tag: "strong" }, { tag: "b" }], toDOM: () => ["strong"] },
    em: { parseDOM: [{ tag: "em" }, { tag: "i" }], toDOM: () => ["em"] },
    strike: { parseDOM: [{ tag: "del" }], toDOM: () => ["del"] },
    code: { code: true, parseDOM: [{ tag: "code" }], toDOM: () => ["code", { spellcheck: "false" }] },
    // A web address in the text that is not to become a link.
    unlinked: { inclusive: false, parseDOM: [{ tag: "span[data-unlinked]" }], toDOM: () => ["span", { "data-unlinked": "" }] },
  },
});

export const { nodes, marks } = schema;
