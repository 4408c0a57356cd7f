// Gives each body the way of writing that its user prefers, and switches between the two.
import { all, changed, note, on, word } from "./dom.js";
import { openFinder } from "./finder.js";
import { MarkdownMode } from "./markdown-mode.js";
import { bringsFiles, convert, isRich } from "./paste.js";
import { post } from "./save.js";
import { surfaces } from "./surface.js";
import { choicesIn, margins, press, tell } from "./toolbar.js";

const writing = document.querySelector(/** @type {"section"} */ (".writing"));
const holders = all(".markdown", HTMLElement);

/** @param {HTMLElement} holder */
const areaIn = (holder) => /** @type {HTMLTextAreaElement} */ (holder.querySelector("textarea"));

/**
 * @param {HTMLElement} holder
 * @returns {import("./surface.js").Host}
 */
function hostFor(holder) {
  return {
    toolbar: /** @type {HTMLElement} */ (holder.querySelector(".toolbar")),
    margins,
    isRich,
    convert: (html) => convert(html, holder),
    bringsFiles,
    changed: () => changed(areaIn(holder)),
    addBlocks: (markdown) => surfaces.get(holder)?.placeForBlocks()(markdown),
    press: (format) => press(holder, format),
    choices: () => choicesIn(holder),
    pick: (purpose, onPick) => openFinder(purpose, areaIn(holder).lang, onPick),
  };
}

/** @param {boolean} visual */
async function writeIn(visual) {
  /** @type {typeof import("../editor/visual.js") | undefined} */
  const bundle = visual ? await import(writing?.dataset.bundle ?? "") : undefined;
  for (const holder of holders) {
    const area = areaIn(holder);
    surfaces.get(holder)?.close();
    surfaces.set(holder, bundle ? new bundle.Visual(area, hostFor(holder)) : new MarkdownMode(area));
  }
  const mode = visual ? "visual" : "markdown";
  writing?.setAttribute("data-mode", mode);
  for (const button of all("[data-switch]", HTMLButtonElement)) button.ariaPressed = String(button.value === mode);
  placeRemarks();
}

/** Whatever keeps the visual editor from starting, the text can still be written. */
async function tryToWriteIn(/** @type {boolean} */ visual) {
  try {
    await writeIn(visual);
  } catch (error) {
    await writeIn(false);
    for (const holder of holders) tell(holder, note("warn", word("noVisual")));
    reportError(error);
  }
}

/** Hands each body the problems that the server has found in it, and, beside its translation, the text that that was made from. */
function placeRemarks() {
  for (const holder of holders) {
    const notes = holder.nextElementSibling ?? holder;
    const remarks = all("[data-excerpt]", HTMLElement, notes).map((problem) => ({
      excerpt: problem.dataset.excerpt ?? "",
      text: problem.firstElementChild?.textContent ?? "",
      warning: problem.classList.contains("warn"),
    }));
    const other = holders.find((each) => each !== holder && each.checkVisibility() && holder.checkVisibility());
    const translation = other?.nextElementSibling?.querySelector("[data-agreed]");
    surfaces.get(holder)?.remark(remarks, translation?.getAttribute("data-agreed") ?? undefined);
  }
}

export async function startBodies() {
  if (writing) await tryToWriteIn(writing.dataset.mode === "visual");
}

/** @type {Map<HTMLElement, string>} */
const lastTexts = new Map();

/** An error must not leave the form with the textarea's own value, which is the text as it was opened. */
function textOf(/** @type {HTMLElement} */ holder) {
  try {
    lastTexts.set(holder, surfaces.get(holder)?.text() ?? areaIn(holder).value);
  } catch (error) {
    tell(holder, note("bad", word("unwritable")));
    reportError(error);
  }
  return lastTexts.get(holder) ?? areaIn(holder).value;
}

// Writing a long body out at each key would slow typing, so it is done when the form is read.
document.getElementById("editor")?.addEventListener("formdata", ({ formData }) => {
  for (const holder of holders) formData.set(areaIn(holder).name, textOf(holder));
});

document.addEventListener("saved", placeRemarks);
document.addEventListener("viewed", placeRemarks);

on("click", "[data-switch]", HTMLButtonElement, async ({ value: mode }) => {
  if (mode === writing?.dataset.mode) return;
  // If this is lost, the choice still holds for this screen.
  void post("/account/writing-mode", new URLSearchParams({ mode }), { keepalive: true });
  await tryToWriteIn(mode === "visual");
});
