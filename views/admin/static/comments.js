// Starts a comment from the passage that is selected, and keeps what is typed in a comment or a note until it has arrived.
import { all, on } from "./dom.js";

const composer = document.querySelector(/** @type {"form"} */ ("#new-comment"));
const target = composer?.querySelector("select");
const passage = composer?.querySelector("input");
const text = composer?.querySelector("textarea");
const offer = document.querySelector(/** @type {"button"} */ (".on-passage"));
const longestPassage = 300;

/** @typedef {{path: string, label: string, words: string}} Place */
/** @type {Place | undefined} */
let selected;

/** A long passage is known by its first paragraph, or by the start of that. */
const quoted = (/** @type {string} */ words) => words.trim().split("\n")[0]?.slice(0, longestPassage).trim() ?? "";

/** @returns {Place | undefined} */
function placeInEditor() {
  const control = document.activeElement?.closest("#editor .control")?.querySelector(/** @type {"textarea"} */ (":scope > [name]"));
  if (!control) return undefined;
  const words = control === document.activeElement ? control.value.slice(control.selectionStart ?? 0, control.selectionEnd ?? 0) : String(getSelection());
  return { path: control.name, label: control.ariaLabel ?? control.labels?.[0]?.firstChild?.textContent ?? control.name, words: quoted(words) };
}

/**
 * Words that the change removes are no part of the draft, unless they are all that is selected.
 * @returns {Place | undefined}
 */
function placeInDiff() {
  const range = getSelection()?.rangeCount ? getSelection()?.getRangeAt(0) : undefined;
  const start = range?.startContainer;
  const row = (start instanceof Element ? start : start?.parentElement)?.closest("[data-slot] > .words");
  if (!range || !row) return undefined;
  const within = range.cloneRange();
  if (!row.contains(range.endContainer)) within.setEnd(row, row.childNodes.length);
  const copy = within.cloneContents();
  for (const removed of copy.querySelectorAll("del")) removed.remove();
  return { path: row.parentElement?.dataset.slot ?? "", label: "", words: quoted(copy.textContent ?? "") };
}

/** @param {Place} place */
function aim({ path, label, words }) {
  if (!target || !passage) return;
  if (![...target.options].some((option) => option.value === path)) target.add(new Option(label || path, path));
  [target.value, passage.value] = [path, words];
}

/** @param {Place} place */
function startComment(place) {
  if (composer) document.querySelector(`[data-slot="${CSS.escape(place.path)}"]`)?.append(composer);
  aim(place);
  text?.focus();
}

function followSelection() {
  if (!offer) {
    selected = placeInEditor() ?? selected;
    // A comment that has been begun stays with its place, until another passage is selected.
    if (selected && placeInEditor() && (selected.words || !text?.value)) aim(selected);
    return;
  }
  selected = placeInDiff();
  offer.hidden = !selected?.words;
  const box = offer.hidden ? undefined : getSelection()?.getRangeAt(0).getBoundingClientRect();
  if (box) Object.assign(offer.style, { top: `${scrollY + box.bottom + 6}px`, left: `${scrollX + Math.min(box.left, innerWidth - offer.offsetWidth - 24)}px` });
}

if (composer) {
  // In the editor only a pause counts, so that typing pays nothing for it.
  let timer = 0;
  document.addEventListener("selectionchange", () => {
    clearTimeout(timer);
    timer = setTimeout(followSelection, offer ? 0 : 150);
  });
  // A press moves the focus before that pause is over.
  on("pointerdown", ".commenting", HTMLElement, followSelection);
  on("pointerdown", ".on-passage", HTMLElement, (_, event) => event.preventDefault());
  on("click", ".on-passage", HTMLElement, () => selected && startComment(selected));
  on("click", "[data-comment-on]", HTMLAnchorElement, ({ dataset }, event) => {
    event.preventDefault();
    startComment({ path: dataset.commentOn ?? "", label: dataset.label ?? "", words: "" });
  });
}

const keyOf = (/** @type {HTMLTextAreaElement} */ area) => `${document.body.dataset.user} ${area.dataset.keep}`;
const oneLine = (/** @type {string} */ words) => words.normalize().split(/\s+/).join(" ").trim();

/** @param {HTMLTextAreaElement} area */
function keep(area) {
  const isComposer = area === text;
  sessionStorage.setItem(keyOf(area), JSON.stringify({ words: area.value, path: isComposer ? target?.value : "", passage: isComposer ? passage?.value : "" }));
}

on("input", "[data-keep]", HTMLTextAreaElement, keep);

// It comes back after a reload, another button or a new sign-in, until the screen shows it as said.
const said = all(".said", HTMLElement).map((element) => oneLine(element.textContent ?? ""));
for (const area of all("[data-keep]", HTMLTextAreaElement)) {
  const kept = JSON.parse(sessionStorage.getItem(keyOf(area)) ?? "null");
  if (!kept?.words || said.includes(oneLine(kept.words))) {
    sessionStorage.removeItem(keyOf(area));
  } else if (!area.value) {
    area.value = kept.words;
    if (area === text) aim({ path: kept.path, label: "", words: kept.passage });
    area.closest("details")?.setAttribute("open", "");
  }
}
