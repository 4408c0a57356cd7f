// The dialog that inserts a block into a body.
import { on } from "./dom.js";
import { openFinder } from "./finder.js";
import { insertBlock, replace } from "./toolbar.js";

const dialog = document.querySelector(/** @type {"dialog"} */ ("#blocks"));
/** @type {HTMLTextAreaElement | null | undefined} */
let body;

/** The blocks that name something in the library, and what the finder is to offer for each. */
const needs = /** @type {Record<string, "file" | "image" | "video" | undefined>} */ ({ file: "file", video: "video", split: "image", gallery: "image" });

/**
 * The home page's first block would otherwise be all that it shows.
 * @param {HTMLTextAreaElement} area
 */
function spellOutHome(area) {
  const standard = dialog?.dataset.standard;
  const names = [...(dialog?.querySelectorAll("[data-block]") ?? [])].map((button) => button.getAttribute("data-block"));
  const outsideCode = area.value.replace(/^ {0,3}(```|~~~)[^]*?^ {0,3}\1/gm, "");
  if (!standard || new RegExp(`^ {0,3}:{2,}(${names.join("|")})(\\s|\\{|$)`, "im").test(outsideCode)) return;
  const { selectionStart, selectionEnd } = area;
  const shift = standard.indexOf("{body}");
  replace(area, standard.replace("{body}", () => area.value), 0, area.value.length);
  // A selection is still to be wrapped. Any other block goes below the opening, which is too narrow for it.
  const below = area.value.length - standard.length + standard.indexOf("\n\n");
  if (selectionStart < selectionEnd) area.setSelectionRange(selectionStart + shift, selectionEnd + shift);
  else area.setSelectionRange(below, below);
}

/**
 * A selection goes inside a block that wraps. Otherwise the block goes after the cursor's line.
 * @param {HTMLTextAreaElement} area
 * @param {string} example
 */
function insert(area, example) {
  spellOutHome(area);
  const selected = area.value.slice(area.selectionStart, area.selectionEnd).trim();
  const [opening = "", ...inside] = example.split("\n");
  if (selected && inside.length) return insertBlock(area, `${opening}\n${selected}\n:::`);
  const atLineStart = area.selectionEnd === 0 || area.value[area.selectionEnd - 1] === "\n";
  const at = atLineStart ? area.selectionEnd : `${area.value}\n`.indexOf("\n", area.selectionEnd);
  insertBlock(area, example, at, at);
}

on("click", "[data-format=block]", HTMLButtonElement, (button) => {
  body = button.closest(".markdown")?.querySelector("textarea");
  dialog?.showModal();
});

on("click", "#blocks [data-block], #blocks", HTMLElement, (clicked, event) => {
  if (clicked === dialog && event.target !== dialog) return;
  dialog?.close();
  const area = body;
  const example = area && clicked.dataset[area.lang];
  if (!example) return;
  const purpose = needs[clicked.dataset.block ?? ""];
  if (!purpose) return insert(area, example);
  openFinder(purpose, area.lang, ({ target }) => {
    insert(area, example.replace('""', `"${target.split("/").at(-1)}"`).replace("(/images/)", `(${target})`));
  });
});
