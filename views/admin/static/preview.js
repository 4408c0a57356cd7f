// Keeps the preview beside the form on the latest draft.
import { fieldsOf, on } from "./dom.js";

const choice = document.querySelector(/** @type {"form"} */ ("#preview-choice"));
const frame = document.querySelector(/** @type {"iframe"} */ ("iframe[name=preview]"));
let scrolled = 0;
let loading = false;

/** @param {boolean} keepPlace */
function show(keepPlace) {
  if (!choice || !frame?.contentWindow || !frame.checkVisibility()) return;
  if (!loading || !keepPlace) scrolled = keepPlace ? frame.contentWindow.scrollY : 0;
  loading = true;
  // Replacing the address keeps previews out of the Back button's history.
  frame.contentWindow.location.replace(`${choice.action}?${fieldsOf(choice)}`);
}

frame?.addEventListener("load", () => {
  if (loading) frame.contentWindow?.scrollTo(0, scrolled);
  loading = false;
});
choice?.addEventListener("change", () => show(false));
document.addEventListener("saved", () => show(true));

/** The preview follows the language being written. */
function follow(/** @type {string} */ lang) {
  const radio = choice?.querySelector(/** @type {"input"} */ (`[name=lang][value=${lang}]`));
  if (radio) radio.checked = true;
}

on("input", "#editor textarea[lang], #editor input[lang]", HTMLElement, ({ lang }) => follow(lang));
document.addEventListener("viewed", (event) => {
  if (event instanceof CustomEvent) follow(event.detail);
  show(false);
});
