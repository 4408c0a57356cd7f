// The text of a paragraph, a heading or a cell, as Markdown.
import { marks, nodes } from "../schema.js";
import { atomsOf, oneLine } from "./atoms.js";
import { codeSpan, destination, escapeText } from "./escape.js";
import { meaningOfText, remembered } from "./meaning.js";
import { keptApart } from "./neighbours.js";
import { newContext } from "./parser.js";
import { NotVisual, readInline } from "./read-inline.js";

/** @import { Mark, Node } from "prosemirror-model" */
/** @import { Atom } from "./atoms.js" */
/** @import { Piece } from "./neighbours.js" */

export const writeInline = remembered((block) => {
  const atoms = atomsOf(block);
  const withStars = write(atoms, "*");
  const has = (/** @type {Mark["type"]} */ type) => atoms.some((atom) => type.isInSet(atom.marks));
  // Where bold and italic meet, their stars can run together. Underscores never do.
  return has(marks.em) && has(marks.strong) && !readsAs(withStars, block) ? write(atoms, "_") : withStars;
});

/**
 * @param {string} markdown
 * @param {Node} block
 */
function readsAs(markdown, block) {
  const context = newContext(new Map());
  for (const { attrs } of block.children) if (attrs.label) context.footnotes.add(attrs.label);
  try {
    return meaningOfText(nodes.paragraph.create(null, readInline(markdown, context))) === meaningOfText(block);
  } catch (error) {
    if (error instanceof NotVisual) return false;
    throw error;
  }
}

/**
 * @param {Atom[]} atoms
 * @param {string} italic
 */
function write(atoms, italic) {
  const delimiters = /** @type {Record<string, string>} */ ({ em: italic, strong: "**", strike: "~~" });
  /** @type {Piece[]} */
  const pieces = [];
  /** @type {Mark[]} */
  const open = [];
  const closeDownTo = (/** @type {number} */ depth) => {
    for (const { type, attrs } of open.splice(depth).toReversed()) {
      if (type === marks.link) pieces.push({ text: `](${destination(attrs.href, attrs.title)})`, is: "other" });
      else pieces.push({ text: delimiters[type.name] ?? "", is: "closer" });
    }
  };
  for (const [i, atom] of atoms.entries()) {
    const reach = (/** @type {Mark} */ mark) => reachOf(mark, atoms, i);
    const autolink = autolinkOf(atoms, i, open);
    const wanted = autolink ? marks.link.removeFromSet(atom.marks) : atom.marks;
    const link = marks.link.isInSet(wanted);
    // Emphasis gives way to a link that outlasts it, or the link would be cut in two.
    const ended = open.findIndex((mark) => !mark.isInSet(atom.gapMarks) || (link && !link.isInSet(open) && reach(mark) < reach(link)));
    closeDownTo(ended < 0 ? open.length : ended);
    if (atom.gap) pieces.push({ text: atom.gap, is: "other" });
    for (const mark of wanted.filter((each) => !each.isInSet(open)).toSorted((a, b) => reach(b) - reach(a))) {
      pieces.push(mark.type === marks.link ? { text: "[", is: "other" } : { text: delimiters[mark.type.name] ?? "", is: "opener" });
      open.push(mark);
    }
    pieces.push(autolink ? { text: autolink, is: "other" } : pieceOf(atoms, i));
  }
  closeDownTo(0);
  return keptApart(pieces);
}

/**
 * Counts the atoms that a mark goes on for.
 * @param {Mark} mark
 * @param {Atom[]} atoms
 * @param {number} from
 */
function reachOf(mark, atoms, from) {
  let end = from + 1;
  while (mark.isInSet(atoms[end]?.gapMarks ?? [])) end++;
  return end - from;
}

/**
 * Writes a link that says only its own address in angle brackets. It returns "" for any other atom.
 * @param {Atom[]} atoms
 * @param {number} i
 * @param {Mark[]} open
 */
function autolinkOf(atoms, i, open) {
  const { kind, text, marks: own } = /** @type {Atom} */ (atoms[i]);
  const link = marks.link.isInSet(own);
  if (!link || kind !== "words" || link.attrs.title || link.isInSet(open) || reachOf(link, atoms, i) > 1) return "";
  const web = link.attrs.href === text && /^https?:\/\/[^\s<>|\\&]+$/.test(text);
  const mail = link.attrs.href === `mailto:${text}` && /^[\w.+-]+@[a-z\d]+([.-][a-z\d]+)+$/i.test(text);
  return web || mail ? `<${text}>` : "";
}

/**
 * @param {Atom[]} atoms
 * @param {number} i
 * @returns {Piece}
 */
function pieceOf(atoms, i) {
  const { kind, text, node } = /** @type {Atom} */ (atoms[i]);
  if (kind === "code") return { text: codeSpan(text), is: "other" };
  if (kind === "address") return { text: standsFree(atoms, i) ? text : `<${text}>`, is: "other" };
  if (node.type === nodes.footnote_ref) return { text: `[^${node.attrs.label}]`, is: "other" };
  if (node.type === nodes.image) {
    const alt = escapeText(oneLine(node.attrs.alt)).replace(/^\^/, "\\^");
    return { text: `![${alt}](${destination(node.attrs.src, node.attrs.title)})`, is: "other" };
  }
  const escaped = escapeText(text);
  return { text: marks.unlinked.isInSet(node.marks) ? escaped.replaceAll("://", "\\://") : escaped, is: "words" };
}

/**
 * Reports whether an address needs no angle brackets to be read as it is.
 * @param {Atom[]} atoms
 * @param {number} i
 */
function standsFree(atoms, i) {
  const [before, atom, after, further] = [atoms[i - 1], /** @type {Atom} */ (atoms[i]), atoms[i + 1], atoms[i + 2]];
  const freeBefore = !before || atom.gap || (before.node === atom.node && before.text.endsWith("("));
  const endsSentence = after?.node === atom.node && (/^[.,;:!?)]+\s/.test(after.text) || (/^[.,;:!?)]+$/.test(after.text) && (!further || further.gap)));
  return freeBefore && (!after || after.gap || endsSentence) && !atom.marks.length && !/&#?\w+;|[[\]]/.test(atom.text);
}
