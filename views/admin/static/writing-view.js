// Which language is being written, and what stands beside it: the details, the other language or the preview.
import { all, on, word } from "./dom.js";
import { bodyAround } from "./surface.js";

const screen = document.querySelector(/** @type {"div"} */ (".editor[data-beside]"));
const remembered = `view ${location.pathname}`;

/** @param {{lang?: string, beside?: string}} view */
function show(view) {
  if (!screen) return;
  const { lang, beside } = Object.assign(screen.dataset, view);
  for (const button of all("[data-view]", HTMLButtonElement)) button.ariaPressed = String([lang, beside].includes(button.value));
  sessionStorage.setItem(remembered, JSON.stringify({ lang, beside }));
  screen.dispatchEvent(new CustomEvent("viewed", { bubbles: true, detail: lang }));
}

/** Brings a field into sight, whichever language or panel it is in. */
function reveal(/** @type {Element} */ field) {
  const lang = field.closest("[data-in]")?.getAttribute("data-in");
  if (lang && field.closest(".writing")) show({ lang });
  if (field.closest(".details")) show({ beside: "details" });
  // On a narrow screen, the preview takes the text's place.
  if (!field.closest(".field")?.checkVisibility()) show({ beside: "details" });
}

/**
 * @param {string} hash
 * @param {string} [excerpt]
 */
function goTo(hash, excerpt) {
  const field = hash.startsWith("#field-") && document.getElementById(hash.slice(1));
  if (!field || !screen) return false;
  reveal(field);
  const surface = bodyAround(field)?.surface;
  if (surface && excerpt) return surface.show(excerpt) ?? true;
  field.closest(".field")?.scrollIntoView();
  (surface ?? field).focus();
  return true;
}

/** A language that is out of sight still says that it needs work. */
function flagLanguages() {
  for (const button of all("[data-view=lang]", HTMLButtonElement)) {
    const has = (/** @type {string} */ note) => document.querySelector(`.writing [data-in=${button.value}] [data-notes] ${note}`);
    const state = (has(".bad") && "bad") || (has(".stale") && "warn") || "";
    const flag = /** @type {HTMLElement} */ (button.lastElementChild);
    Object.assign(flag, { className: `flag ${state}`, hidden: !state, textContent: state && word(state === "bad" ? "toFix" : "stale") });
  }
}

export function startView() {
  if (!screen) return;
  show(JSON.parse(sessionStorage.getItem(remembered) ?? "{}"));
  flagLanguages();
}

export const followLink = () => goTo(location.hash);

/**
 * The body that the cursor was last in.
 * @type {Element | undefined}
 */
let lastWritten;

// Side by side, either language can be written in, and that one stays when the other goes.
on("focusin", ".writing [data-in]", HTMLElement, ({ dataset: { in: lang } }, { target }) => {
  lastWritten = bodyAround(target)?.holder;
  if (lang && lang !== screen?.dataset.lang) show({ lang });
});

on("click", "[data-view]", HTMLButtonElement, ({ dataset, value }) => {
  const body = document.querySelector(".writing .field:has(.markdown)");
  const wasInTheText = (body?.getBoundingClientRect().top ?? 0) < 0;
  const regroups = dataset.view === "beside" && [value, screen?.dataset.beside].includes("both");
  show({ [dataset.view ?? ""]: value });
  if (!regroups) return;
  if (wasInTheText) body?.scrollIntoView();
  if (lastWritten?.checkVisibility()) bodyAround(lastWritten)?.surface.showCursor();
});
on("click", "a[href^='#field-']", HTMLAnchorElement, ({ hash, dataset }, event) => goTo(hash, dataset.place) && event.preventDefault());
on("click", ".writing label[for]", HTMLLabelElement, (label, event) => {
  const field = label.closest(".field")?.querySelector(`[data-in=${screen?.dataset.lang}] textarea`);
  if (!(field instanceof HTMLElement)) return;
  event.preventDefault();
  (bodyAround(field)?.surface ?? field).focus();
});
document.addEventListener("saved", flagLanguages);
addEventListener("hashchange", followLink);
