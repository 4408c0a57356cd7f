// Markdown that takes effect as it is typed. Backspace takes each one back.
import { InputRule, inputRules, textblockTypeInputRule, wrappingInputRule } from "prosemirror-inputrules";
import { calloutKinds } from "../markdown/read.js";
import { marks, nodes } from "../schema.js";
import { addFootnote } from "./footnote.js";

/** @import { MarkType } from "prosemirror-model" */

/**
 * Marks the text between two delimiters, and takes them away.
 * @param {RegExp} pattern Its first group is the opening delimiter, and its second the text.
 * @param {(match: RegExpMatchArray) => import("prosemirror-model").Mark} markOf
 */
function between(pattern, markOf) {
  return new InputRule(pattern, ({ tr, doc }, match, start, end) => {
    const [, opening = "", text = ""] = match;
    const [from, to, mark] = [start + opening.length, start + opening.length + text.length, markOf(match)];
    const $start = doc.resolve(start);
    // Code that is still being typed has an open backtick before it.
    const inCode = doc.rangeHasMark(start, from, marks.code) || $start.parent.textBetween(0, $start.parentOffset).split("`").length % 2 === 0;
    if (to > end || (inCode && mark.type !== marks.code)) return null;
    return tr.delete(to, end).addMark(from, to, mark).delete(start, from).removeStoredMark(mark.type);
  }, { inCodeMark: false });
}

const plain = (/** @type {MarkType} */ type) => () => type.create();

const task = new InputRule(/^\[([ xX]?)\] $/, ({ tr, doc }, [, box = ""], start, end) => {
  const $start = doc.resolve(start);
  const done = /x/i.test(box);
  if ($start.node(-1).type === nodes.item && $start.index(-1) === 0) return tr.delete(start, end).setNodeAttribute($start.before(-1), "done", done);
  const range = tr.delete(start, end).doc.resolve(start).blockRange();
  return range && $start.parent.type === nodes.paragraph ? tr.wrap(range, [{ type: nodes.bullets }, { type: nodes.item, attrs: { done } }]) : null;
});

const callout = new InputRule(new RegExp(`^\\[!(${calloutKinds.join("|")})\\]$`, "i"), ({ tr, doc }, [, kind = ""], start, end) => {
  const $start = doc.resolve(start);
  if ($start.node(-1).type !== nodes.quote || $start.index(-1) > 0) return null;
  return tr.delete(start, end).setNodeMarkup($start.before(-1), nodes.callout, { kind: kind.toLowerCase() });
});

export const shortcuts = () =>
  inputRules({
    rules: [
      textblockTypeInputRule(/^(#{1,6}) $/, nodes.heading, ([, hashes = ""]) => ({ level: Math.max(hashes.length, 2) })),
      wrappingInputRule(/^> $/, nodes.quote),
      wrappingInputRule(/^[-*+] $/, nodes.bullets),
      // A longer number is more likely a year.
      wrappingInputRule(
        /^(\d{1,3})\. $/,
        nodes.numbers,
        ([, start]) => ({ start: Number(start) }),
        ([, start], list) => list.childCount + list.attrs.start === Number(start),
      ),
      task,
      new InputRule(/\[\^\]$/, ({ tr }, _, start, end) => addFootnote(tr.delete(start, end)), { inCodeMark: false }),
      callout,
      between(/(?<=^|[\s(])(\*\*)([^\s*](?:[^*]*[^\s*])?)\*\*$/, plain(marks.strong)),
      between(/(?<=^|[\s(])(\*)([^\s*](?:[^*]*[^\s*])?)\*$/, plain(marks.em)),
      between(/(?<=^|[\s(])(_)([^\s_](?:[^_]*[^\s_])?)_$/, plain(marks.em)),
      between(/(?<=^|[\s(])(~~)([^\s~](?:[^~]*[^\s~])?)~~$/, plain(marks.strike)),
      between(/(?<!`)(`)([^`]+)`$/, plain(marks.code)),
      between(/(?<=^|[\s(])(\[)([^[\]]+)\]\(((?:[/#]|https?:|mailto:|tel:)[^\s()]*)\)$/, ([, , , href]) => marks.link.create({ href })),
    ],
  });
