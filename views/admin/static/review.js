// Stores each tick and the note as they change, so that the review never differs from what everyone else sees.
import { all, fieldsOf, fillRegions, holdingStill, on, signInLink, word } from "./dom.js";
import { post } from "./save.js";

const typingPause = 500;
const retryPause = 3000;
const leftBehind = `review ${document.body.dataset.user}`;
const overtakingTime = 20_000;
/** A browser finishes a request after its page has gone only if it is small. */
const keepaliveBytes = 60_000;

const form = document.querySelector(/** @type {"form"} */ ("#review"));
const note = document.querySelector(/** @type {"textarea"} */ ("#review #note"));
const trouble = document.getElementById("review-state");

/** @type {Set<HTMLInputElement | HTMLTextAreaElement>} What has changed, and is yet to be sent. */
const unsent = new Set();
/** @type {(HTMLInputElement | HTMLTextAreaElement)[]} What is on its way. */
let sending = [];
let queue = Promise.resolve();
let timer = 0;
let checking = new AbortController();
let reloading = false;

const pending = () => unsent.size + sending.length > 0 && !reloading;

function flush() {
  clearTimeout(timer);
  return (queue = queue.then(send));
}

/** @param {(HTMLInputElement | HTMLTextAreaElement)[]} controls */
function fieldsFor(controls) {
  const fields = new URLSearchParams(all("[name=only]", HTMLInputElement).map(({ name, value }) => [name, value]));
  for (const control of controls) {
    if (control instanceof HTMLTextAreaElement || control.checked) fields.append(control.name, control.value);
    const shown = control.closest(".change")?.querySelector(/** @type {"input"} */ ("[name=shown]"));
    if (shown) fields.append(shown.name, shown.value);
  }
  return fields;
}

async function send() {
  const controls = [...unsent];
  if (controls.length === 0 || reloading) return;
  unsent.clear();
  const fields = fieldsFor(controls);
  sending = controls;
  const outcome = await post("/review", fields, { keepalive: fields.toString().length < keepaliveBytes });
  sending = [];
  if (outcome.status === 409) return reload();
  if (outcome.state !== "saved") {
    for (const control of controls) unsent.add(control);
    timer = setTimeout(flush, retryPause);
  }
  if (!pending()) sessionStorage.removeItem(leftBehind);
  report(outcome);
  holdingStill(() => fillRegions(outcome.regions ?? {}));
  if (outcome.state === "saved" && controls.some((control) => control !== note)) void check();
}

/** @param {import("./save.js").Outcome} outcome */
function report({ state, error = "" }) {
  if (!trouble) return;
  trouble.hidden = state === "saved";
  if (state === "signedOut") trouble.replaceChildren(`${word("notSaved")} ${word("expired")} `, signInLink("/review"));
  else trouble.textContent = `${word("tickFailed")} ${error}`;
}

/** If this fails nothing is at risk: publishing checks again. */
async function check() {
  if (!form || unsent.size > 0) return;
  const { signal } = (checking = new AbortController());
  const outcome = await post("/review/checks", fieldsOf(form), { signal });
  if (signal.aborted) return;
  if (outcome.status === 409) return reload();
  holdingStill(() => fillRegions(outcome.regions ?? {}));
}

/** The server has left the reason for the new screen to give. */
function reload() {
  reloading = true;
  location.reload();
}

/** A reload can overtake what the page before it was sending, and would show the ticks as they were. */
async function catchUp() {
  const left = JSON.parse(sessionStorage.getItem(leftBehind) ?? "null");
  sessionStorage.removeItem(leftBehind);
  if (!form || !left || Date.now() - left.at > overtakingTime) return;
  form.inert = true;
  await post("/review", new URLSearchParams(left.fields));
  reload();
}

/** @param {HTMLInputElement[]} boxes */
function ticked(boxes) {
  checking.abort();
  for (const box of boxes) unsent.add(box);
  // A refused form's answer has ticks of its own, which a reload must not bring back.
  const address = new URL(location.href);
  address.searchParams.delete("answer");
  history.replaceState(null, "", address);
  void flush();
}

on("change", "#review [name=change]", HTMLInputElement, (box) => ticked([box]));

on("click", "[data-tick-all]", HTMLButtonElement, (button) => {
  const boxes = all("input[type=checkbox]:enabled:not(:checked)", HTMLInputElement, button.closest(".group, form") ?? button);
  for (const box of boxes) box.checked = true;
  if (form) ticked(boxes);
});

note?.addEventListener("input", () => {
  unsent.add(note);
  clearTimeout(timer);
  timer = setTimeout(flush, typingPause);
});

if (form) {
  form.addEventListener("submit", async (event) => {
    // The form carries whatever is unsent, but must have the answer to what is on its way.
    clearTimeout(timer);
    checking.abort();
    unsent.clear();
    if (sending.length === 0) return;
    event.preventDefault();
    const action = event.submitter?.getAttribute("formaction") ?? null;
    await queue;
    const button = all("button:not([type=button]):enabled", HTMLButtonElement, form).find((each) => each.getAttribute("formaction") === action);
    if (button && !reloading) form.requestSubmit(button);
  });

  on("click", "a[href]:not([target], [href^='#'], [data-open-search])", HTMLAnchorElement, async (anchor, event) => {
    if (!pending() || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    await flush();
    if (!reloading) location.href = anchor.href;
  });

  addEventListener("beforeunload", (event) => {
    if (!pending()) return;
    sessionStorage.setItem(leftBehind, JSON.stringify({ at: Date.now(), fields: fieldsFor([...new Set([...sending, ...unsent])]).toString() }));
    if (sending.length === 0 && trouble?.hidden) void send();
    else if (unsent.size > 0) event.preventDefault();
  });

  void catchUp();
}

// Back can bring a page out of the browser's memory, as it was when it was left.
addEventListener("pageshow", ({ persisted }) => persisted && form && reload());
