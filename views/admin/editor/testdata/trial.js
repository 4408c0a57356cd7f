// Opens and edits bodies as the editor does, for markdown_test.go to judge with the server's parser.
// It reads {blocks, bodies, seed, rounds} and writes a list of trials.
import { readFileSync } from "node:fs";
import { tests as examples } from "commonmark-spec";
import { undo } from "prosemirror-history";
import { EditorState, TextSelection } from "prosemirror-state";
import { Draft } from "../edit/draft.js";
import { insertFootnote } from "../edit/footnote.js";
import { formats } from "../edit/format.js";
import { insertBlocks, insertCard, moveBlock } from "../edit/insert.js";
import { keys } from "../edit/keys.js";
import { removeLink, setLink } from "../edit/link.js";
import { addPasted } from "../edit/paste.js";
import { editAsSource } from "../edit/source.js";
import { insertTable, tableCommands } from "../edit/table.js";
import { withRoomBelow } from "../edit/tidy.js";
import { isEmpty, isList } from "../markdown/meaning.js";
import { Original } from "../markdown/original.js";
import { nodes } from "../schema.js";
import { shown } from "./shown.js";

const input = JSON.parse(readFileSync(0, "utf8"));
const blocks = new Map(Object.entries(input.blocks));
const spec = examples.map(({ markdown }) => markdown.replaceAll("→", "\t"));

let seed = input.seed;
const below = (limit) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
Math.random = () => below(2 ** 32) / 2 ** 32;
// Undo groups edits by their time.
let now = 1;
Date.now = () => (now += oneOf([0, 0, 1000]));
// The editor falls back on the standard spelling after an error, which here is to end the run.
console.error = (error) => {
  throw error;
};
const oneOf = (list) => list[below(list.length)];

const awkward = [
  "word", " ", " two words ", "żółć", ".", "!", "(", ")", "*", "**", "_", "a_b", "~", "~~", "`", "```", "\\", "[", "]", "[x] ", "[^1]", "![", "](/en/)",
  "<b>", "<a@example.com>", "&copy;", "&", "|", "# ", " #", "- ", "+ ", "1. ", "> ", "---", "===", ":::", "::clients", "{#id}", "[!NOTE]", "    ", "\t", "\u00a0",
  " https://example.com/a_b ", "https://example.com/", ":", "^", '"', "😀",
];

const typeText = (state, dispatch) => dispatch(state.tr.insertText(oneOf(awkward)));
const edits = [
  ...Array(12).fill(typeText),
  ...Array(3).fill(keys.Enter),
  ...Array(2).fill(keys.Backspace),
  ...["Delete", "Shift-Enter", "Mod-Enter", "Tab", "Shift-Tab", "Mod-Shift-Enter"].map((key) => keys[key]),
  ...Object.values(formats).map(({ run }) => run),
  formats.bold.run,
  formats.italic.run,
  (state, dispatch) => oneOf(Object.values(tableCommands))(state, dispatch),
  (state, dispatch) => setLink(oneOf(["/en/", "https://example.com/a b(c)", "mailto:a@example.com", "/a|b&copy;"]), oneOf(awkward))(state, dispatch),
  (state, dispatch) => dispatch(state.tr.replaceSelectionWith(nodes.image.create({ src: "/images/a", alt: oneOf(awkward) + "a", title: oneOf(["", 'A "b"']) }))),
  (state, dispatch) => dispatch(addPasted(state.tr, new Original(oneOf(spec), blocks).doc.content)),
  insertCard(new Original(':::details{title="More"}\nText\n:::', blocks).doc.firstChild),
  insertCard(nodes.filled.create({ name: "clients" })),
  insertBlocks([nodes.rule.create()]),
  insertTable,
  insertFootnote,
  removeLink,
  moveBlock(1),
  moveBlock(-1),
  undo,
];

/** Lists the source of each block that is still there, but for those that Markdown could not leave as they were. */
function untouched(original, doc) {
  const kept = [];
  const visit = (parent) => {
    const children = parent.children.filter((node) => !isEmpty(node));
    for (const [i, node] of children.entries()) {
      const unit = original.units.find((each) => each.node === node && each.role === "whole");
      if (node.type === nodes.wrapper) visit(node);
      if (!unit) continue;
      const typed = original.text.slice(unit.start, unit.end);
      const joins = isList(node) && [children[i - 1], children[i + 1]].some(isList);
      const indentedBelow = /^\s/.test(typed) && (isList(children[i - 1]) || [nodes.footnote, nodes.source].includes(children[i - 1]?.type));
      const unclosed = node.type === nodes.listing && unit === original.units.at(-1);
      if (!joins && !indentedBelow && !unclosed && !typed.includes(":::")) kept.push(typed);
    }
  };
  visit(doc);
  return kept;
}

function select(draft, from, to) {
  const { doc, tr } = draft.state;
  const selection = TextSelection.between(...[from, to].map((pos) => doc.resolve(Math.min(pos, doc.content.size))));
  const splitsACharacter = [selection.$from, selection.$to].some(($end) => /^[\udc00-\udfff]/.test($end.nodeAfter?.text ?? ""));
  if (!splitsACharacter) draft.apply(tr.setSelection(selection));
}

const run = (draft, command) => command(draft.state, (tr) => draft.apply(tr));
const leaveSource = (draft) => select(draft, Infinity, Infinity);

function edited(body) {
  const draft = new Draft(body, blocks);
  const opened = draft.original;
  let at = below(draft.state.doc.content.size);
  for (let count = 1 + below(8); count > 0; count--) {
    const { selection, doc } = draft.state;
    at = oneOf([selection.from, selection.from, Math.max(at + below(9) - 4, 0), below(doc.content.size)]);
    select(draft, at, at + oneOf([0, 0, 0, 1, 3, 7, 60]));
    run(draft, oneOf([...edits, editAsSource(draft.original)]));
    draft.state.doc.check();
  }
  leaveSource(draft);
  const { doc } = draft.state;
  const result = { kind: "edited", body, saved: draft.markdown(), shown: shown(doc), untouched: draft.original === opened ? untouched(opened, doc) : [] };
  while (run(draft, undo));
  return [result, { kind: "undone", body, saved: draft.markdown() }];
}

/** Opens one block as source, and leaves it again. */
function lookedAtAsSource(body) {
  const draft = new Draft(body, blocks);
  const at = below(draft.state.doc.content.size);
  select(draft, at, at);
  run(draft, editAsSource(draft.original));
  leaveSource(draft);
  return [{ kind: "undone", body, saved: draft.markdown() }];
}

/** Types a word into the middle of another. */
function withOneWord(body) {
  const original = new Original(body, blocks);
  const places = [];
  original.doc.descendants((node, pos) => {
    if (node.isText && !/https?:|@/.test(node.text)) places.push(...Array.from(node.text.matchAll(/[a-z]{2}/g), ({ index }) => pos + index + 1));
    return node.type !== nodes.source;
  });
  if (places.length === 0) return [];
  const { doc } = EditorState.create({ doc: original.doc }).tr.insertText("TYPED", oneOf(places));
  return [{ kind: "one word", body, saved: original.write(doc), shown: shown(doc) }];
}

function reopened(body) {
  const original = new Original(body, blocks);
  // A copy shares no node with the original, so nothing is known by its identity.
  const copy = original.doc.type.schema.nodeFromJSON(withRoomBelow(original.doc).toJSON());
  copy.check();
  return [{ kind: "opened", body, saved: original.write(copy), shown: shown(copy) }];
}

const repeated = (count, trial) => Array.from({ length: count }, trial).flat();
const trials = [
  ...spec.flatMap((body) => [...reopened(body), ...withOneWord(body)].map((trial) => ({ ...trial, example: true }))),
  ...input.bodies.flatMap((body) => [...reopened(body), ...repeated(8, () => [...withOneWord(body), ...lookedAtAsSource(body)])]),
  ...repeated(input.rounds, () => edited(oneOf([oneOf(spec), oneOf(input.bodies), input.bodies[0]]))),
];
process.stdout.write(JSON.stringify(trials));
