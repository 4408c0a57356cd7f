// Adds files to the library without leaving the screen.
import { all, word } from "./dom.js";

/**
 * An answer has Markdown if any file was added, and an error if any was not.
 * @param {Iterable<File>} files
 * @returns {Promise<{markdown?: string, said?: string, next?: string, error?: string}>}
 */
export async function addToLibrary(files) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  const answer = await fetch("/images", { method: "POST", body, headers: { Accept: "application/json" } })
    .then((response) => response.json())
    .catch(() => ({}));
  for (const added of answer.added ?? []) offer(added);
  return answer.markdown || answer.error ? answer : { error: word("uploadFailed") };
}

/**
 * Lets the open form's selects choose it. Each offers one kind, or one media type.
 * @param {{id: string, name: string, kind: string, type: string}} added
 */
function offer({ id, name, kind, type }) {
  for (const select of all("select[data-offers]", HTMLSelectElement)) {
    if (select.dataset.offers === kind || select.dataset.offers === type) select.add(new Option(name, id));
  }
}
