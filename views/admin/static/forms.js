// Gives each form that holds text its autosave, and saves before anything else happens.
import { Autosave } from "./autosave.js";
import { all, on } from "./dom.js";

/**
 * Finds a button again after it may have been redrawn.
 * @param {HTMLButtonElement | null} button
 * @param {HTMLFormElement} form
 */
function twinOf(button, form) {
  return all("button", HTMLButtonElement).find((each) => each.form === form && each.name === button?.name && each.value === button.value);
}

export function watchForms() {
  const forms = new Map(all("form[data-autosave]", HTMLFormElement).map((form) => [form, new Autosave(form)]));
  const unsaved = () => [...forms.values()].filter((form) => form.dirty());
  const flushAll = () => Promise.all(unsaved().map((form) => form.flush()));

  document.addEventListener("input", ({ target }) => {
    const form = target instanceof Element && "form" in target ? target.form : target;
    if (form instanceof HTMLFormElement) forms.get(form)?.typed();
  });

  /** @type {HTMLFormElement | undefined} */
  let cleared;
  on("submit", "form", HTMLFormElement, async (form, event) => {
    const own = forms.get(form);
    if (own?.leaving || event.defaultPrevented || form === cleared) return;
    if (!own && (form.getAttribute("method") !== "post" || unsaved().length === 0)) return;
    event.preventDefault();
    const button = event.submitter instanceof HTMLButtonElement ? event.submitter : null;
    if (!own) {
      // What was typed goes first, but cannot hold anyone here. The form is found again, because a save redraws some buttons.
      const action = form.getAttribute("action");
      await flushAll();
      cleared = form.isConnected ? form : all("form", HTMLFormElement).find((each) => each.getAttribute("action") === action);
      cleared?.requestSubmit(twinOf(button, cleared));
      cleared = undefined;
    } else if ((await own.saveNow()) === "saved" && button?.name === "_do") {
      await flushAll();
      own.submit(twinOf(button, form));
    }
  });

  // Following a link saves first, so the next screen shows what was just typed.
  on("click", "a[href]:not([target], [download], [href^='#'], [data-open-search], [data-sign-in])", HTMLAnchorElement, async (anchor, event) => {
    if (unsaved().length === 0 || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    await flushAll();
    if (![...forms.values()].some((form) => form.leaving)) location.href = anchor.href;
  });

  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== "s" || forms.size === 0) return;
    event.preventDefault();
    for (const form of forms.size === 1 ? forms.values() : unsaved()) void form.saveNow();
  });

  on("keydown", ".texts textarea", HTMLTextAreaElement, (area, event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || "line" in area.dataset)) return;
    event.preventDefault();
    if (area.form) void forms.get(area.form)?.flush();
    area.closest("tr")?.nextElementSibling?.querySelector(/** @type {"textarea"} */ (`textarea[lang=${area.lang}]`))?.focus();
  });

  addEventListener("online", flushAll);
  // A phone may end a hidden tab with no further event.
  document.addEventListener("visibilitychange", () => unsaved().forEach((form) => form.remember()));
  addEventListener("beforeunload", (event) => {
    for (const form of unsaved()) form.remember();
    if (unsaved().length > 0) event.preventDefault();
  });
}
