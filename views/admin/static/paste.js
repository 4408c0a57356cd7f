// What both ways of writing do with the clipboard.
import { note } from "./dom.js";
import { post } from "./save.js";
import { tell } from "./toolbar.js";

/** After this long, the plain text is pasted instead. */
const patience = 5000;

/** A code editor's HTML has none of these, and its text may be Markdown already. */
export const isRich = (/** @type {string} */ html) => /<(p|b|i|a|strong|em|ul|ol|table|h[1-6])[\s>]/i.test(html);

/**
 * Has the server turn HTML into Markdown, and says what was left out. It returns "" if that fails.
 * @param {string} html
 * @param {Element | null | undefined} holder The body that it is pasted into.
 */
export async function convert(html, holder) {
  const answer = await post("/paste", new URLSearchParams({ html }), { signal: AbortSignal.timeout(patience) });
  if (holder && "note" in answer) tell(holder, note("warn", String(answer.note)));
  return "markdown" in answer ? String(answer.markdown) : "";
}

/**
 * Word puts a picture of the selection beside its text, which is no file to upload.
 * @param {Event} event
 * @param {DataTransfer} data
 */
export function bringsFiles(event, data) {
  return data.files.length > 0 && !(event.type === "paste" && data.getData("text/plain") && data.types.includes("text/html"));
}

/** What the visual editor copies carries its own Markdown. */
export function markdownIn(/** @type {string} */ html) {
  return html.includes("data-imprint") ? new DOMParser().parseFromString(html, "text/html").querySelector("[data-imprint]")?.getAttribute("data-imprint") : null;
}
