// The dialog that inserts a block into a body.
import { closeDialog, openDialog } from "./dialog.js";
import { on } from "./dom.js";
import { openFinder } from "./finder.js";
import { bodyAround } from "./surface.js";

const blocks = document.querySelector(/** @type {"dialog"} */ ("#blocks"));
/** @type {Element | undefined} */
let choosingFor;

/** @param {Element} within */
export function chooseBlock(within) {
  choosingFor = within;
  if (blocks) openDialog(blocks);
}

/**
 * @param {Element | undefined} within
 * @param {HTMLElement} choice
 */
export function addBlock(within, { dataset }) {
  const body = bodyAround(within ?? null);
  const example = body && dataset[body.area.lang];
  if (!example) return;
  const purpose = dataset.pick;
  const add = (/** @type {string} */ markdown) => body.surface.addCard(markdown, blocks?.dataset.standard);
  if (!purpose) return add(example);
  openFinder(purpose, body.area.lang, ({ target }) => add(example.replace('""', `"${target.split("/").at(-1)}"`).replace("(/images/)", `(${target})`)));
}

on("click", "#blocks [data-block], #blocks", HTMLElement, (clicked, event) => {
  if (clicked === blocks && event.target !== blocks) return;
  if (blocks) closeDialog(blocks);
  addBlock(choosingFor, clicked);
});
