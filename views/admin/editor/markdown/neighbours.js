// Words can give the markup beside them another meaning. This changes their spelling where they would.
import { hardBreak } from "./atoms.js";

/** @typedef {{text: string, is: "words" | "opener" | "closer" | "other"}} Piece */

const endsInLetter = /[^\s\p{P}\p{S}]$/u;
const startsWithLetter = /^[^\s\p{P}\p{S}]/u;
// An underscore beside such a letter goes with it, since it would no longer be inside a word.
const lastLetter = /((?<!\\)_)?[^\s\p{P}\p{S}]$/u;
const firstLetter = /^[^\s\p{P}\p{S}]_?/u;

const asEntities = (/** @type {string} */ text) => Array.from(text, (character) => `&#${character.codePointAt(0)};`).join("");

/** @param {Piece[]} pieces */
export function keptApart(pieces) {
  const whole = () => pieces.map(({ text }) => text).join("");
  // A letter that becomes an entity is punctuation to its other neighbour.
  for (let before = ""; before !== whole(); ) {
    before = whole();
    for (const i of pieces.keys()) makeRoomForEmphasis(pieces, i);
  }
  for (const i of pieces.keys()) guardMarkup(pieces, i);
  return whole();
}

/**
 * Emphasis cannot start between a letter and punctuation, or end between them. An underscore cannot touch a letter outside it at all.
 * @param {Piece[]} pieces
 * @param {number} i
 */
function makeRoomForEmphasis(pieces, i) {
  const [before, piece, after] = [pieces[i - 1], pieces[i], pieces[i + 1]];
  const strict = piece?.text === "_";
  if (piece?.is === "opener" && before && (strict || !startsWithLetter.test(inside(pieces, i, 1)))) {
    before.text = before.text.replace(lastLetter, asEntities);
  }
  if (piece?.is === "closer" && after && (strict || !endsInLetter.test(inside(pieces, i, -1)))) {
    after.text = after.text.replace(firstLetter, asEntities).replace(/^(&#\d+;https?):/, "$1\\:");
  }
}

/**
 * The text that a delimiter touches on its inner side. Stars in a row are one delimiter.
 * @param {Piece[]} pieces
 * @param {number} i
 * @param {1 | -1} step
 */
function inside(pieces, i, step) {
  const [piece, next] = [pieces[i], pieces[i + step]];
  const joins = next?.is === piece?.is && next?.text[0] === piece?.text[0];
  return (joins ? pieces[i + 2 * step] : next)?.text ?? "";
}

/**
 * @param {Piece[]} pieces
 * @param {number} i
 */
function guardMarkup(pieces, i) {
  const { text = "", is } = pieces[i] ?? {};
  const [before = { text: "" }, after = { text: "" }] = [pieces[i - 1], pieces[i + 1]];
  if (is === "words") return;
  if (text.startsWith(hardBreak)) before.text = before.text.replace(/\\\\$/, asEntities("\\"));
  if (text === "~~") before.text = before.text.replace(/\\~$/, asEntities("~"));
  if (text !== "[") return;
  // These would make an image of the link, and a footnote.
  before.text = before.text.replace(/!$/, "\\!");
  after.text = after.text.replace(/^\^/, "\\^");
}
