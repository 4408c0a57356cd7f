import { all, fieldsOf, fill, holdingStill, on, word } from "./dom.js";
import { forget, keep } from "./recovery.js";
import { save } from "./save.js";

const typingPause = 700;
const longestWait = 5000;
const retryPause = 3000;

/** Keeps one form saved. It never writes into the form's fields, so a slow answer cannot undo typing. */
class Autosave {
  /** A save whose result is unknown. It is sent again first, or the next one would conflict with it. */
  doubtful = "";
  /** @type {Promise<import("./save.js").Outcome["state"]>} */
  queue = Promise.resolve("saved");
  timer = 0;
  waitingSince = 0;
  leaving = false;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    // A field named "id" or "action" hides the form's own property.
    this.id = form.getAttribute("id") ?? "";
    this.action = form.getAttribute("action") ?? "";
    this.acked = /** @type {HTMLInputElement} */ (form.elements.namedItem("_acked"));
    this.status = /** @type {HTMLElement} */ (document.getElementById(form.dataset.autosave ?? ""));
    this.saved = "unsaved" in form.dataset ? "" : this.read();
    if (this.dirty()) this.typed();
  }

  read() {
    const fields = fieldsOf(this.form);
    fields.delete("_acked");
    return fields.toString();
  }

  dirty() {
    return !this.leaving && (this.doubtful !== "" || this.read() !== this.saved);
  }

  /** Keeps unsaved text in the browser, and reports whether it is safe there. */
  remember() {
    if (!this.dirty()) return forget(this.id);
    return keep(this.id, { action: this.action, acked: this.acked.value, doubtful: this.doubtful, body: this.read() });
  }

  typed() {
    this.remember();
    if (!this.status.classList.contains("bad")) this.show(word("saving"));
    this.waitingSince ||= Date.now();
    this.later(Math.min(typingPause, this.waitingSince + longestWait - Date.now()));
  }

  /** @param {number} delay */
  later(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), delay);
  }

  /** Saves now, after any save that is under way. */
  flush() {
    clearTimeout(this.timer);
    this.waitingSince = 0;
    this.queue = this.queue.then(() => this.send());
    return this.queue;
  }

  /** @returns {Autosave["queue"]} */
  async send() {
    while (this.dirty()) {
      const body = (this.doubtful ||= this.read());
      this.remember();
      const outcome = await save(this.action, body, this.acked.value);
      if (outcome.state === "saved") {
        this.saved = this.acked.value = body;
        holdingStill(() => this.update(outcome.regions ?? {}));
      }
      if (this.leaving) return outcome.state;
      if (outcome.state !== "offline" && outcome.state !== "signedOut") this.doubtful = "";
      this.remember();
      if (outcome.state === "refused" && body !== this.read()) continue;
      if (outcome.state !== "saved") {
        this.failed(outcome);
        return outcome.state;
      }
    }
    if (!this.leaving) this.show(word("saved"), "good");
    return "saved";
  }

  /** @param {import("./save.js").Outcome} outcome */
  failed({ state, error }) {
    if (state === "conflict") return this.submit();
    if (state === "refused") return this.show(`${word("notSaved")} ${error ?? ""}`, "bad");
    this.later(retryPause);
    if (state === "offline") return this.show(`${word("offline")} ${error ?? ""}`, "bad");
    if (this.status.querySelector("a")) return;
    this.show(`${word("signedOut")} `, "bad");
    const link = this.status.appendChild(document.createElement("a"));
    link.href = `/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`;
    link.textContent = word("signIn");
    // The text stays in this browser, and is saved after signing in.
    link.addEventListener("click", () => (this.leaving = this.remember()));
  }

  /** Posts the form as a browser without scripts would, for the server to show what follows. */
  submit(/** @type {HTMLElement | null} */ button = null) {
    this.leaving = true;
    this.remember();
    // A form ignores this while its own submit event lasts, as it does when there was nothing to save first.
    setTimeout(() => this.form.requestSubmit(button?.isConnected ? button : null));
  }

  /** @param {Record<string, string>} regions */
  update(regions) {
    for (const region of all("[data-region]", HTMLElement)) {
      const html = regions[region.dataset.region ?? ""];
      if (html !== undefined || region.dataset.notes === this.id) fill(region, html ?? "");
      if (region.dataset.notes !== this.id) continue;
      const control = document.querySelector(`[aria-describedby="${CSS.escape(region.id)}"]`);
      if (control) control.ariaInvalid = region.querySelector(".bad") ? "true" : null;
    }
    this.form.dispatchEvent(new Event("saved", { bubbles: true }));
  }

  show(/** @type {string} */ text, tone = "") {
    if (this.status.textContent !== text) this.status.textContent = text;
    this.status.className = `save-state ${tone}`;
  }
}

export function watchForms() {
  const forms = new Map(all("form[data-autosave]", HTMLFormElement).map((form) => [form, new Autosave(form)]));
  const unsaved = () => [...forms.values()].filter((form) => form.dirty());
  const flushAll = async () => (await Promise.all(unsaved().map((form) => form.flush()))).every((state) => state === "saved");

  document.addEventListener("input", ({ target }) => {
    const form = target instanceof Element && "form" in target ? target.form : target;
    if (form instanceof HTMLFormElement) forms.get(form)?.typed();
  });

  on("submit", "form", HTMLFormElement, async (form, event) => {
    const own = forms.get(form);
    if (own?.leaving || event.defaultPrevented || (!own && (form.getAttribute("method") !== "post" || unsaved().length === 0))) return;
    event.preventDefault();
    const button = event.submitter;
    if (!own) {
      // What was typed goes first. The form is found again, because a save redraws some buttons.
      const action = form.getAttribute("action");
      if (await flushAll()) all("form", HTMLFormElement).find((each) => each.getAttribute("action") === action)?.requestSubmit();
    } else if ((await own.flush()) === "saved" && button instanceof HTMLButtonElement && button.name === "_do" && (await flushAll())) {
      own.submit(all("button[name=_do]", HTMLButtonElement).find((each) => each.value === button.value && each.form === form));
    }
  });

  // Following a link saves first, so the next screen shows what was just typed.
  on("click", "a[href]:not([target], [download], [href^='#'], [data-open-search], .save-state a)", HTMLAnchorElement, async (link, event) => {
    if (unsaved().length === 0 || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    await flushAll();
    if (![...forms.values()].some((form) => form.leaving)) location.href = link.href;
  });

  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== "s" || forms.size === 0) return;
    event.preventDefault();
    for (const form of forms.size === 1 ? forms.values() : unsaved()) void form.flush();
  });

  on("keydown", ".texts textarea", HTMLTextAreaElement, (area, event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || "line" in area.dataset)) return;
    event.preventDefault();
    if (area.form) void forms.get(area.form)?.flush();
    area.closest("tr")?.nextElementSibling?.querySelector(/** @type {"textarea"} */ (`textarea[lang=${area.lang}]`))?.focus();
  });

  addEventListener("online", flushAll);
  addEventListener("beforeunload", (event) => {
    if (unsaved().length > 0 || document.querySelector("[data-warn-on-leaving]")) event.preventDefault();
  });
  on("submit", "[data-warn-on-leaving]", HTMLFormElement, (form) => form.removeAttribute("data-warn-on-leaving"));
}
