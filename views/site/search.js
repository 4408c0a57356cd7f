// Search over the language's index, which is loaded when the dialog first opens. docs/site.md has its format.
/** @typedef {[path: string, title: string, description: string]} Page */
/** @typedef {{pages: Page[], words: Record<string, number[]>}} Index */

const labels = document.getElementById("search:words")?.dataset ?? {};
const MOST_RESULTS = 30;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Node} children
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

const input = element("input", { type: "search", ariaLabel: labels.search ?? "", placeholder: labels.search ?? "", autocomplete: "off" });
const close = element("button", { type: "button", className: "button quiet", textContent: labels.close ?? "" });
const form = element("form", { role: "search" }, input, close);
const status = element("p", { className: "note", role: "status" });
const results = element("ul", {});
const dialog = element("dialog", { className: "search", ariaLabel: labels.search ?? "" }, form, status, results);

/** @type {Promise<Index | null> | null} */
let loading = null;

async function load() {
  loading ??= fetch(labels.index ?? "").then((response) => (response.ok ? response.json() : null)).catch(() => null);
  const index = await loading;
  if (!index) loading = null;
  return index;
}

/**
 * Splits and folds a text as the index was made: without case or diacritics.
 * @param {string} text
 */
function wordsOf(text) {
  const bare = text.normalize("NFD").toLowerCase().replace(/\p{Mn}/gu, "");
  return bare.replaceAll("ł", "l").replaceAll("ø", "o").replaceAll("đ", "d").match(/[\p{L}\p{Nd}]{2,}/gu) ?? [];
}

/**
 * Scores the pages that have a word: a whole one above one that only starts so. Polish changes
 * endings, so a long word's stem counts a little too.
 * @param {Index} index
 * @param {string} wanted
 */
function pagesWith(index, wanted) {
  const stem = /^\D{6,}$/.test(wanted) ? wanted.slice(0, -2) : wanted;
  const worth = (/** @type {string} */ word) => (word === wanted ? 3 : word.startsWith(wanted) ? 2 : word.startsWith(stem) ? 1 : 0);
  const best = (/** @type {string} */ text) => Math.max(0, ...wordsOf(text).map(worth));
  /** @type {Map<Page, number>} */
  const scores = new Map();
  for (const [word, steps] of Object.entries(index.words)) {
    let number = 0;
    for (const step of worth(word) ? steps : []) {
      const page = index.pages[(number += step)];
      if (page) scores.set(page, Math.max(scores.get(page) ?? 0, worth(word)));
    }
  }
  for (const [page, score] of scores) scores.set(page, score + 5 * best(page[1]) + 2 * best(page[2]));
  return scores;
}

/**
 * @param {Index} index
 * @param {string[]} words
 */
function find(index, words) {
  const each = words.map((word) => pagesWith(index, word));
  const total = (/** @type {Page} */ page) => each.reduce((sum, scores) => sum + (scores.get(page) ?? 0), 0);
  return index.pages.filter((page) => each.every((scores) => scores.has(page))).toSorted((a, b) => total(b) - total(a));
}

/** @param {Page} page */
function result([path, title, description]) {
  const lang = path.split("/")[1] ?? "";
  const link = element("a", { href: path }, element("strong", { textContent: title, lang }));
  if (lang !== document.documentElement.lang) link.append(" ", element("span", { className: "mark", textContent: labels.other ?? "" }));
  link.append(element("span", { className: "note", textContent: description, lang }));
  return element("li", {}, link);
}

async function search() {
  const index = await load();
  const words = wordsOf(input.value).slice(0, 10);
  const found = index && words.length ? find(index, words) : [];
  results.replaceChildren(...found.slice(0, MOST_RESULTS).map(result));
  if (!index) status.textContent = labels.failed ?? "";
  else if (found.length) status.textContent = `${labels.results}: ${found.length}`;
  else status.textContent = words.length ? (labels.nothing ?? "") : "";
}

function open() {
  document.body.append(dialog);
  dialog.showModal();
  input.select();
  void search();
}

document.querySelector(".search-button")?.addEventListener("click", open);
input.addEventListener("input", search);
close.addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => history.replaceState(null, ""));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await search();
  results.querySelector("a")?.focus();
});

dialog.addEventListener("click", ({ target }) => {
  if (target === dialog) dialog.close();
  // Back from a result then finds the search as it was left.
  else if (target instanceof Element && target.closest("a")) history.replaceState({ search: input.value }, "");
});

dialog.addEventListener("keydown", (event) => {
  if (event.key === "Escape") dialog.close(); // A search box would only clear itself.
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [input, ...results.querySelectorAll("a")];
  stops[stops.findIndex((stop) => stop === document.activeElement) + step]?.focus();
});

if (history.state?.search) {
  input.value = history.state.search;
  open();
}
