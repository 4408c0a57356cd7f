// Text that is not saved yet is kept in the browser. If its tab crashes or closes, the next
// back-office page that the same user opens saves it.
import { save } from "./save.js";

/** @typedef {{action: string, acked: string, doubtful: string, body: string}} Unsaved */

const prefix = `imprint ${document.body.dataset.user} `;
const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");

// The browser frees this lock when the tab goes, however it goes.
navigator.locks?.request(tab, () => new Promise(() => {})).catch(() => {}); // It fails if the page is left first.

/**
 * @param {string} form
 * @param {Unsaved} unsaved
 */
export function keep(form, unsaved) {
  try {
    localStorage.setItem(`${prefix}${tab} ${form}`, JSON.stringify(unsaved));
    return true;
  } catch {
    return false; // Storage is full or off. The warning on leaving still stands.
  }
}

/** @param {string} form */
export function forget(form) {
  try {
    localStorage.removeItem(`${prefix}${tab} ${form}`);
  } catch {
    // Then nothing was kept.
  }
  return true;
}

export async function recover() {
  document.getElementById("recovered")?.toggleAttribute("hidden", !sessionStorage.getItem("recovered"));
  sessionStorage.removeItem("recovered");
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix) && !key.startsWith(prefix + tab));
  const saved = await Promise.all(keys.map((key) => whenAbandoned(key.split(" ")[2] ?? "", () => replay(key))));
  if (saved.includes(true)) {
    sessionStorage.setItem("recovered", "yes");
    location.reload();
  }
}

/**
 * Runs work unless the tab that owns the text is still open. It waits a little, as after a reload
 * the old page can outlive the start of the new one.
 * @param {string} owner
 * @param {() => Promise<boolean>} work
 */
async function whenAbandoned(owner, work) {
  if (!navigator.locks) return work();
  return navigator.locks.request(owner, { signal: AbortSignal.timeout(3000) }, work).catch(() => false);
}

/** @param {string} key */
async function replay(key) {
  /** @type {Unsaved | null} */
  const unsaved = JSON.parse(localStorage.getItem(key) ?? "null");
  if (!unsaved) return false;
  for (const body of [unsaved.doubtful, unsaved.body].filter(Boolean)) {
    const { state } = await save(unsaved.action, body, unsaved.acked);
    if (state === "offline" || state === "signedOut") return false;
    if (state === "saved") {
      Object.assign(unsaved, { acked: body, doubtful: "" });
      localStorage.setItem(key, JSON.stringify(unsaved));
    }
  }
  localStorage.removeItem(key);
  if (unsaved.acked !== unsaved.body) showForDecision(unsaved);
  return unsaved.acked === unsaved.body;
}

/**
 * Posts text that could not simply be saved, so that the server shows it with the reason.
 * @param {Unsaved} unsaved
 */
function showForDecision({ action, body, acked }) {
  const form = Object.assign(document.createElement("form"), { method: "post", action, hidden: true });
  for (const [name, value] of [...new URLSearchParams(body), ["_acked", acked]]) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.body.appendChild(form).submit();
}
