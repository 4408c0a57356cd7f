import { all, fieldsOf, fill, fillRegions, holdingStill, link, signInLink, word } from "./dom.js";
import { forget, keep } from "./recovery.js";
import { acknowledged, post, save } from "./save.js";

const typingPause = 700;
const longestWait = 5000;
const retryPause = 3000;
const checkInPause = 5000;

/** Keeps one form saved. It never writes into the form's fields, so a slow answer cannot undo typing. */
export class Autosave {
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
    this.seen = /** @type {HTMLInputElement | null} */ (form.elements.namedItem("_seen"));
    this.status = /** @type {HTMLElement} */ (document.getElementById(form.dataset.autosave ?? ""));
    /** Set while the server holds the text, but the draft does not. It is then sent again only when asked. */
    this.kept = "kept" in form.dataset;
    this.saved = "unsaved" in form.dataset && !this.kept ? "" : this.read();
    if (this.dirty()) this.typed();
    if (form.dataset.checkIn) this.stayInTouch(form.dataset.checkIn);
  }

  read() {
    const fields = fieldsOf(this.form);
    fields.delete("_acked");
    fields.delete("_seen");
    return fields.toString();
  }

  /** Tells colleagues that the form is open, and hears what they have done. */
  stayInTouch(/** @type {string} */ address) {
    const identity = () => ({ _form: fieldsOf(this.form).get("_form") ?? "", _seen: this.seen?.value ?? "" });
    let asking = false;
    const ask = async (/** @type {import("./save.js").Outcome["state"]} */ lastSave) => {
      const outcome = this.dirty() || this.leaving ? null : await post(address, new URLSearchParams(identity()));
      if (outcome?.state === "saved") holdingStill(() => this.redraw(outcome));
      if (outcome?.behind && this.status.classList.contains("good")) this.show("");
      asking = false;
      return lastSave;
    };
    // In line with the saves, or the form's own could be taken for someone else's.
    const checkIn = () => {
      if (!asking) this.queue = this.queue.then(ask);
      asking = true;
    };
    setInterval(checkIn, checkInPause);
    document.addEventListener("visibilitychange", () => document.hidden || checkIn());
    addEventListener("pagehide", () => post(address, new URLSearchParams({ ...identity(), leaving: "" }), { keepalive: true }));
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

  /** Saves on request, even text that has been kept and not changed since. */
  saveNow() {
    if (this.kept) this.saved = "";
    return this.flush();
  }

  /** @returns {Autosave["queue"]} */
  async send() {
    while (this.dirty()) {
      const body = (this.doubtful ||= this.read());
      this.remember();
      const outcome = await save(this.action, body, this.acked.value, this.seen?.value);
      if (outcome.state === "saved" || outcome.state === "kept") this.received(body, outcome);
      if (this.leaving) return outcome.state;
      if (outcome.state !== "offline" && outcome.state !== "signedOut") this.doubtful = "";
      this.remember();
      if (outcome.state === "saved" || (!this.doubtful && body !== this.read())) continue;
      this.failed(outcome);
      return outcome.state;
    }
    if (this.kept) return "kept";
    if (!this.leaving) this.show(word("saved"), "good");
    return "saved";
  }

  /**
   * @param {string} body
   * @param {import("./save.js").Outcome} outcome
   */
  received(body, outcome) {
    this.saved = body;
    this.kept = outcome.state === "kept";
    this.acked.value = acknowledged(body, this.acked.value, outcome);
    if (outcome.regions) holdingStill(() => this.update(outcome));
  }

  /** @param {import("./save.js").Outcome} outcome */
  failed({ state, status, error = "", kept = "" }) {
    if (state === "refused" || (state === "kept" && status === 401)) return this.show(`${word("notSaved")} ${error}`, "bad");
    if (state === "kept") {
      this.show(`${word("notSaved")} ${error} ${word("kept")} `, "bad");
      return this.status.append(link(kept, word("decide")));
    }
    this.later(retryPause);
    if (state === "offline") return this.show(`${word("offline")} ${error}`, "bad");
    if (this.status.querySelector("[data-sign-in]")) return;
    this.show(`${word("signedOut")} `, "bad");
    // The text stays in this browser, and is saved after signing in.
    this.status.appendChild(signInLink()).addEventListener("click", () => (this.leaving = this.remember()));
  }

  /** Posts the form as a browser without scripts would, for the server to show what follows. */
  submit(/** @type {HTMLElement | null} */ button = null) {
    this.leaving = true;
    this.remember();
    // A form ignores this while its own submit event lasts, as it does when there was nothing to save first.
    setTimeout(() => this.form.requestSubmit(button?.isConnected ? button : null));
  }

  /** @param {import("./save.js").Outcome} outcome */
  redraw({ regions = {}, seen }) {
    if (this.seen && seen) this.seen.value = String(seen);
    fillRegions(regions);
  }

  /** @param {import("./save.js").Outcome} outcome */
  update(outcome) {
    this.redraw(outcome);
    for (const region of all("[data-region]", HTMLElement)) {
      if (region.dataset.notes !== this.id) continue;
      if (outcome.regions?.[region.dataset.region ?? ""] === undefined) fill(region, "");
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
