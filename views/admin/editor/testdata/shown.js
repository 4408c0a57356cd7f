// What the editor shows, as the HTML of a page. It shares nothing with the code that writes Markdown.
import { addressesOf } from "../edit/link.js";

const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const definition = /^\[\w[\w ]*\]: +[\w/:.#-]+( +"[\w ]*")?$/;
const tags = { paragraph: "p", line: "p", quote: "blockquote", bullets: "ul", table: "table", table_row: "tr" };

/** It returns "" for a document with source, or with an image from elsewhere, of which the editor shows no page. */
export function shown(doc) {
  const notes = new Map();
  const used = [];
  let judged = true;
  doc.descendants((node) => {
    if (node.type.name === "footnote" && !notes.has(node.attrs.label)) notes.set(node.attrs.label, node);
    if (node.type.name === "image" && !node.attrs.src.startsWith("/images/")) judged = false;
    if (node.type.name === "source" && !definition.test(node.textContent)) judged = false;
  });

  const inside = (node) => node.children.map(html).join("");
  function text(node) {
    let [result, at] = ["", 0];
    for (const { start, end } of addressesOf(node)) {
      const address = escaped(node.text.slice(start, end));
      result += `${escaped(node.text.slice(at, start))}<a href="${address}">${address}</a>`;
      at = end;
    }
    return result + escaped(node.text.slice(at));
  }
  function bare(node) {
    const { attrs } = node;
    switch (node.type.name) {
      case "text": return text(node);
      case "heading": return `<h${Math.max(attrs.level, 2)}>${inside(node)}</h${Math.max(attrs.level, 2)}>`;
      case "callout": return `<div class="callout callout-${attrs.kind}">${inside(node)}</div>`;
      case "numbers": return `<ol start="${attrs.start}">${inside(node)}</ol>`;
      case "item": {
        const isTask = attrs.done !== null && node.firstChild.children.some((child) => child.text?.trim() || ["image", "footnote_ref"].includes(child.type.name));
        return `<li>${isTask ? `<input ${attrs.done ? "checked" : ""}>` : ""}${inside(node)}</li>`;
      }
      case "listing": return `<pre><code class="${attrs.info ? `language-${escaped(attrs.info.split(" ")[0])}` : ""}">${escaped(node.textContent)}</code></pre>`;
      case "rule": return "<hr>";
      case "table_cell": return `<td align="${attrs.align ?? ""}">${inside(node)}</td>`;
      case "filled": return `<p>${attrs.name}</p>`;
      case "wrapper": return `<div class="block">${attrs.name === "details" ? `<p>${escaped(attrs.arguments.title)}</p>` : ""}${inside(node)}</div>`;
      case "image": return `<img src="${escaped(attrs.src)}" alt="${escaped(attrs.alt)}" title="${escaped(attrs.title)}">`;
      case "hard_break": return "<br>";
      case "soft_break": return " ";
      case "footnote": case "source": return "";
      case "footnote_ref":
        if (!notes.has(attrs.label)) judged = false;
        if (!used.includes(attrs.label)) used.push(attrs.label);
        return `<sup class="footnote-ref">${used.indexOf(attrs.label) + 1}</sup>`;
      default: return `<${tags[node.type.name]}>${inside(node)}</${tags[node.type.name]}>`;
    }
  }
  function html(node) {
    return node.marks.reduceRight((inner, { type, attrs }) => {
      if (type.name === "link") return node.type.name === "footnote_ref" ? inner : `<a href="${escaped(attrs.href)}" title="${escaped(attrs.title)}">${inner}</a>`;
      if (type.name === "code" && !node.isText) return inner;
      const tag = { strike: "del", unlinked: "span" }[type.name] ?? type.name;
      return `<${tag}>${inner}</${tag}>`;
    }, bare(node));
  }
  let page = `<div>${inside(doc)}</div>`;
  for (let i = 0; i < used.length && judged; i++) page += `${i ? "" : "<ol>"}<li>${inside(notes.get(used[i]))}</li>`;
  return judged ? page : "";
}
