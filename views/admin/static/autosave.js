import { all, fill, fillRegions, holdingStill, link, signInLink, word } from "./dom.js";
import { forget, keep } from "./recovery.js";
import { acknowledged, post, save } from "./save.js";

const rememberingPause = 150;
const longestUnremembered = 1000;
const quickRead = 40;
const typingPause = 700;
const longestWait = 5000;
const retryPause = 3000;
const checkInPause = 5000;

/**
 * Work waits for a pause in typing. Once it is overdue it follows a key closely, to be done before the next.
 * @param {number} pause
 * @param {number} due
 */
const delayFor = (pause, due) => (Date.now() < due ? pause : 20);

/** Keeps one form saved. It never writes into the form's fields, so a slow answer cannot undo typing. */
export class Autosave {
  /** A save whose result is unknown. It is sent again first, or the next one would conflict with it. */
  doubtful = "";
  /** @type {Promise<import("./save.js").Outcome["state"]>} */
  queue = Promise.resolve("saved");
  timer = 0;
  rememberingTimer = 0;
  unrememberedSince = 0;
  /** A form that is slow to read, such as one huge list, is remembered less often. */
  slowness = 1;
  waitingSince = 0;
  leaving = false;
  /** The values as they were last read, since most of a long form is the same each time. */
  encoded = /** @type {Map<string, string>} */ (new Map());

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    // A field named "id" or "action" hides the form's own property.
    this.id = form.getAttribute("id") ?? "";
    this.action = form.getAttribute("action") ?? "";
    this.acked = /** @type {HTMLInputElement} */ (form.elements.namedItem("_acked"));
    this.identity = /** @type {HTMLInputElement} */ (form.elements.namedItem("_form"));
    this.seen = /** @type {HTMLInputElement | null} */ (form.elements.namedItem("_seen"));
    this.status = /** @type {HTMLElement} */ (document.getElementById(form.dataset.autosave ?? ""));
    /** Set while the server holds the text, but the draft does not. It is then sent again only when asked. */
    this.kept = "kept" in form.dataset;
    /** @type {string} */
    this.saved = "unsaved" in form.dataset && !this.kept ? "" : this.read();
    if (this.dirty()) this.typed();
    if (form.dataset.checkIn) this.stayInTouch(form.dataset.checkIn);
  }

  /** @returns {string} */
  read() {
    const before = this.encoded;
    this.encoded = new Map();
    const pairs = [...new FormData(this.form)].filter(([name]) => name !== "_acked" && name !== "_seen").map(([name, entry]) => {
      const value = String(entry);
      this.encoded.set(value, before.get(value) ?? encodeURIComponent(value));
      return `${encodeURIComponent(name)}=${this.encoded.get(value)}`;
    });
    return pairs.join("&");
  }

  /** Tells colleagues that the form is open, and hears what they have done. */
  stayInTouch(/** @type {string} */ address) {
    const identity = () => ({ _form: this.identity.value, _seen: this.seen?.value ?? "" });
    let asking = false;
    const ask = async (/** @type {import("./save.js").Outcome["state"]} */ lastSave) => {
      const outcome = this.waitingSince || this.dirty() || this.leaving ? null : await post(address, new URLSearchParams(identity()));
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

  dirty(body = this.read()) {
    return !this.leaving && (this.doubtful !== "" || body !== this.saved);
  }

  /** Keeps unsaved text in the browser, and reports whether it is safe there. */
  remember() {
    clearTimeout(this.rememberingTimer);
    this.unrememberedSince = 0;
    const started = performance.now();
    const body = this.read();
    this.slowness = Math.max((performance.now() - started) / quickRead, 1);
    if (!this.dirty(body)) return forget(this.id);
    return keep(this.id, { action: this.action, acked: this.acked.value, doubtful: this.doubtful === body ? "" : this.doubtful, body });
  }

  typed() {
    // Not at each key: with a long body, that would take longer than a frame.
    clearTimeout(this.rememberingTimer);
    this.unrememberedSince ||= Date.now();
    const delay = delayFor(rememberingPause * this.slowness, this.unrememberedSince + longestUnremembered * this.slowness);
    this.rememberingTimer = setTimeout(() => this.remember(), delay);
    if (!this.status.classList.contains("bad")) this.show(word("saving"));
    this.waitingSince ||= Date.now();
    this.later(delayFor(typingPause, this.waitingSince + longestWait));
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
      const isRetry = this.doubtful !== "";
      const body = (this.doubtful ||= this.read());
      this.remember();
      const outcome = await save(this.action, body, this.acked.value, { seen: this.seen?.value, resent: isRetry });
      if (outcome.state === "saved" || outcome.state === "kept") this.received(body, outcome);
      if (this.leaving) return outcome.state;
      if (outcome.state !== "offline" && outcome.state !== "signedOut") this.doubtful = "";
      this.remember();
      // What was typed in the meantime has its own turn, at the next pause.
      if (outcome.state === "saved" && this.waitingSince && !isRetry) return "saved";
      const refusalIsOutdated = !this.doubtful && body !== this.read();
      if (outcome.state === "saved" || refusalIsOutdated) continue;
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
