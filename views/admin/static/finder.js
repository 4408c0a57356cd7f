// The dialog that searches all content (Ctrl+K), and picks a page, an image or a file for the toolbar.
import { closeDialog, openDialog } from "./dialog.js";
import { all, on, signInLink, word } from "./dom.js";
import { addToLibrary } from "./library.js";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("finder"));
const input = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
const found = /** @type {HTMLElement} */ (dialog.querySelector(".found"));
const upload = /** @type {HTMLElement} */ (dialog.querySelector(".upload"));

/** @type {Record<string, string>} */
let parameters = {};
/** @type {(picked: import("./surface.js").Picked) => void} */
let choose = () => {};
let latest = new AbortController();
let searching = Promise.resolve();

/** A search carries on as a screen of its own. A picker goes back to the text that it is for. */
function askToSignIn() {
  const link = signInLink(parameters.pick ? undefined : `/search?${new URLSearchParams({ q: input.value })}`);
  link.className = "notice warn";
  link.prepend(`${word("expired")} `);
  found.replaceChildren(link);
}

/** The results of fewer letters must go, or Enter would pick one of them. */
function sayFailed() {
  found.replaceChildren(Object.assign(document.createElement("p"), { className: "notice bad", textContent: word("searchFailed") }));
}

async function search() {
  latest.abort();
  const { signal } = (latest = new AbortController());
  try {
    const response = await fetch(`/search/matches?${new URLSearchParams({ ...parameters, q: input.value })}`, { signal });
    if (response.redirected) askToSignIn();
    else if (response.ok) found.innerHTML = await response.text();
    else sayFailed();
  } catch {
    if (!signal.aborted) sayFailed();
  }
}

/**
 * @param {string} purpose One of search, link, image, file and video.
 * @param {string} [lang] The language of the text that a link goes into.
 * @param {typeof choose} [onPick]
 */
export function openFinder(purpose, lang = "", onPick = () => {}, typed = "") {
  parameters = purpose === "search" ? {} : { pick: purpose, lang };
  choose = onPick;
  upload.hidden = purpose === "search" || purpose === "link";
  found.textContent = "";
  input.value = typed;
  input.placeholder = input.ariaLabel = dialog.ariaLabel = word(purpose);
  openDialog(dialog);
  input.focus();
  input.select();
  searching = search();
}

const results = () => all(":scope > :is(a, button)", HTMLElement, found);

input.addEventListener("input", () => (searching = search()));

// What was uploaded is the newest, so it comes first, ready to be picked.
on("change", "#finder .upload input", HTMLInputElement, async (picker) => {
  const { error } = await addToLibrary([...(picker.files ?? [])]);
  input.value = picker.value = "";
  await (searching = search());
  if (error) found.prepend(Object.assign(document.createElement("p"), { className: "notice bad", role: "alert", textContent: error }));
  else results()[0]?.focus();
});

on("submit", "#finder form", HTMLFormElement, async (_, event) => {
  event.preventDefault();
  await searching;
  results()[0]?.click();
});

on("click", "#finder :is(.found > *, [data-close]), #finder", HTMLElement, (clicked, event) => {
  if (clicked === dialog && event.target !== dialog) return;
  closeDialog(dialog);
  const { target, text = "", escaped = "" } = clicked.dataset;
  if (target) choose({ target, text, escaped });
});

dialog.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") closeDialog(dialog); // A search box would only clear itself.
  if (!step) return;
  event.preventDefault();
  const stops = [input, ...results()];
  stops[stops.findIndex((stop) => stop === document.activeElement) + step]?.focus();
});

on("click", "[data-open-search]", HTMLElement, (_, event) => {
  event.preventDefault();
  openFinder("search");
});

// On the window, so that a body can take the key first.
addEventListener("keydown", (event) => {
  if (event.defaultPrevented || !(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== "k") return;
  event.preventDefault();
  openFinder("search");
});
