// Carries an edit over to the text as its author spelt it.
//
// The writer gives the standard spelling of a passage before and after the edit. The author's text
// differs from the first by its spellings: __bold__, a padded table, a link by reference. Applying
// both sets of changes gives the edited passage in the author's spelling.
import { diffArrays } from "diff";

/** @typedef {{start: number, end: number, text: string}} Change */

/** Past this many differences, a passage counts as replaced whole. It bounds the time. */
const maxEditLength = 600;

const linesOf = (/** @type {string} */ text) => text.match(/[^\n]*\n/g) ?? [];
const wordsOf = (/** @type {string} */ text) => text.match(/&#?\w+;|[\p{L}\p{N}]+|[^]/gu) ?? [];

/** A line's indentation, with its bullet if it has one. */
const lineStart = /^ *(?:[-*+] )?(?=\S)/;

/** What two spellings of one line have in common. */
const skeletonOf = (/** @type {string} */ line) => line.replace(/^[\s>]*\d+[.)]|[^\p{L}\p{N}|]/gu, "");

/**
 * Pairs the pieces of two texts. Pieces that do not pair up come as one longer pair.
 * @param {string[]} from
 * @param {string[]} to
 * @param {(piece: string) => string} [keyOf]
 */
function pairs(from, to, keyOf = (piece) => piece) {
  const parts = diffArrays(from.map(keyOf), to.map(keyOf), { maxEditLength });
  if (!parts) return [{ from: from.join(""), to: to.join("") }];
  const paired = [{ from: "", to: "" }];
  let [i, j] = [0, 0];
  for (const { added, removed, count } of parts) {
    const last = /** @type {{from: string, to: string}} */ (paired.at(-1));
    if (removed) last.from += from.slice(i, (i += count)).join("");
    if (added) last.to += to.slice(j, (j += count)).join("");
    if (added || removed) continue;
    for (let left = count; left > 0; left--) paired.push({ from: from[i++] ?? "", to: to[j++] ?? "" });
    paired.push({ from: "", to: "" });
  }
  return paired;
}

/**
 * Finds what differs line by line, and then word by word.
 * @param {string} from
 * @param {string} to
 * @param {(line: string) => string} [keyOf]
 */
function changes(from, to, keyOf) {
  /** @type {Change[]} */
  const found = [];
  let at = 0;
  for (const lines of pairs(linesOf(from), linesOf(to), keyOf)) {
    const whole = lines.from === lines.to || !lines.from || !lines.to;
    for (const words of whole ? [lines] : pairs(wordsOf(lines.from), wordsOf(lines.to))) {
      if (words.from !== words.to) found.push({ start: at, end: at + words.from.length, text: words.to });
      at += words.from.length;
    }
  }
  return found;
}

/**
 * @param {string} text
 * @param {Change[]} all None may overlap. Of two at one place, the first in the list comes first.
 */
function apply(text, all) {
  let [result, at] = ["", 0];
  for (const change of all.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(at, change.start) + change.text;
    at = change.end;
  }
  return (result + text.slice(at)).replace(/\n$/, "");
}

/**
 * Indents new lines as the author indented the nearest line of their depth.
 * @param {Change} edit
 * @param {string} standard
 * @param {Change[]} spellings
 */
function indentedAlike(edit, standard, spellings) {
  const startsLine = (/** @type {number} */ at) => at === 0 || standard[at - 1] === "\n";
  if (edit.start !== edit.end || !startsLine(edit.start) || !edit.text.endsWith("\n")) return edit;
  const above = standard.lastIndexOf("\n", edit.start - 2) + 1;
  const text = edit.text.replace(new RegExp(lineStart, "gm"), (indent) => {
    const like = [above, edit.start].find((start) => lineStart.exec(standard.slice(start, start + indent.length + 3))?.[0] === indent) ?? -Infinity;
    const own = spellings.filter(({ start, end, text: spelt }) => start >= like && end <= like + indent.length && /^[ \t]*$/.test(spelt));
    return apply(indent, own.map((change) => ({ ...change, start: change.start - like, end: change.end - like })));
  });
  return { ...edit, text };
}

/**
 * Yields the edited passage, each time with less of the author's spelling. Any of them may mean
 * something else, as when only one of two underscores is left, so the caller checks.
 * @param {string} typed The passage as its author spelt it.
 * @param {string} before Its standard spelling.
 * @param {string} after The standard spelling of what it has become.
 */
export function* respellings(typed, before, after) {
  const standard = `${before}\n`;
  const spellings = changes(standard, `${typed}\n`, skeletonOf);
  const edits = changes(standard, `${after}\n`).map((edit) => indentedAlike(edit, standard, spellings));
  const takesLines = (/** @type {Change} */ edit) => edit.start < edit.end && standard[edit.end - 1] === "\n";
  const lineStartOf = (/** @type {Change} */ edit) => standard.lastIndexOf("\n", edit.start - 1) + 1;
  const lineEndOf = (/** @type {Change} */ edit) => Math.max(standard.indexOf("\n", edit.end), edit.end);

  /** @type {Record<string, (spelling: Change, edit: Change) => boolean>} */
  const reasonsToDrop = {
    // A line that goes takes its indentation along.
    overlaps: (spelling, edit) => spelling.start < edit.end && (spelling.end > edit.start || (spelling.end === edit.start && takesLines(edit))),
    touches: (spelling, edit) => spelling.start <= edit.end && spelling.end >= edit.start,
    sharesALine: (spelling, edit) => spelling.start <= lineEndOf(edit) && spelling.end >= lineStartOf(edit),
  };
  for (const drops of Object.values(reasonsToDrop)) {
    yield apply(standard, [...edits, ...spellings.filter((spelling) => !edits.some((edit) => drops(spelling, edit)))]);
  }
}
