// Text that is not saved yet is kept in the browser. If its tab crashes or closes, the next
// back-office page that the same user opens hands it to the server.
import { link, word } from "./dom.js";
import { acknowledged, save } from "./save.js";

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
  const outcomes = await Promise.all(keys.map((key) => whenAbandoned(key.split(" ")[2] ?? "", () => replay(key))));
  if (outcomes.includes("saved")) sessionStorage.setItem("recovered", "yes");
  // The screen then shows the new draft, or says that text is waiting for a decision.
  if (outcomes.includes("saved") || outcomes.includes("kept")) location.reload();
}

/**
 * Runs work unless the tab that owns the text is still open. It waits a little, as after a reload
 * the old page can outlive the start of the new one.
 * @param {string} owner
 * @param {() => Promise<string>} work
 */
async function whenAbandoned(owner, work) {
  if (!navigator.locks) return work();
  return navigator.locks.request(owner, { signal: AbortSignal.timeout(3000) }, work).catch(() => "");
}

/** @param {string} key */
async function replay(key) {
  /** @type {Unsaved | null} */
  const unsaved = JSON.parse(localStorage.getItem(key) ?? "null");
  if (!unsaved) return "";
  /** @type {import("./save.js").Outcome} */
  let outcome = { state: "offline" };
  for (const body of [unsaved.doubtful, unsaved.body].filter(Boolean)) {
    outcome = await save(unsaved.action, body, unsaved.acked, { resent: true });
    if (outcome.state === "offline" || outcome.state === "signedOut") return "";
    Object.assign(unsaved, { acked: acknowledged(body, unsaved.acked, outcome), doubtful: "" });
    localStorage.setItem(key, JSON.stringify(unsaved));
  }
  if (outcome.state === "refused") offerAsFile(key, unsaved, outcome.error);
  else localStorage.removeItem(key);
  return outcome.state;
}

/**
 * Text that the server cannot even keep stays here, until its author has taken it or dropped it.
 * @param {string} key
 * @param {Unsaved} unsaved
 */
function offerAsFile(key, { body }, reason = "") {
  const fields = [...new URLSearchParams(body)].filter(([name, value]) => value && !name.startsWith("_"));
  const file = new Blob(fields.map(([name, value]) => `## ${name}\n\n${value}\n\n`), { type: "text/plain" });
  const download = Object.assign(link(URL.createObjectURL(file), word("download")), { className: "button small", download: "unsaved.txt" });
  const drop = Object.assign(document.createElement("button"), { className: "button small danger", textContent: word("drop") });
  const notice = Object.assign(document.createElement("div"), { className: "notice warn row spread", role: "status" });
  notice.append(Object.assign(document.createElement("span"), { textContent: `${word("stranded")} ${reason}` }), download, drop);
  drop.addEventListener("click", () => {
    localStorage.removeItem(key);
    notice.remove();
  });
  document.getElementById("recovered")?.after(notice);
}
