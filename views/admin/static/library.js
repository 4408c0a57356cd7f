// Adds files to the library without leaving the screen.
import { word } from "./dom.js";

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
  return answer.markdown || answer.error ? answer : { error: word("uploadFailed") };
}
