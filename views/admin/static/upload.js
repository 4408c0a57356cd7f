// Images and files by drag or paste: onto the library's screen, or straight into a body.
import { link, note, on, word } from "./dom.js";
import { addToLibrary } from "./library.js";
import { bringsFiles } from "./paste.js";
import { bodyAround } from "./surface.js";
import { tell } from "./toolbar.js";

const zone = document.querySelector(/** @type {"form"} */ ("form[data-drop]"));

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  zone?.classList.remove("over");
  if (!data || !bringsFiles(event, data)) return;
  const [body, input] = [bodyAround(event.target), zone?.querySelector("input")];
  if (body) {
    event.preventDefault();
    void uploadInto(body, [...data.files]);
  } else if (input) {
    event.preventDefault();
    input.files = data.files;
    zone?.requestSubmit();
  }
}

/**
 * @param {NonNullable<ReturnType<typeof bodyAround>>} body
 * @param {File[]} files
 */
async function uploadInto({ holder, surface }, files) {
  const add = surface.placeForBlocks();
  tell(holder, note("", word("uploading")));
  const { markdown, said = "", next = "", error } = await addToLibrary(files);
  // The way of writing may have been switched in the meantime.
  const current = bodyAround(holder)?.surface;
  if (markdown) (current === surface ? add : current?.placeForBlocks())?.(markdown);
  const added = Object.assign(link(next, said), { className: "note warn" });
  tell(holder, ...(markdown ? [added] : []), ...(error ? [note("bad", error)] : []));
}

document.addEventListener("paste", (event) => receive(event, event.clipboardData));
document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
document.addEventListener("dragleave", () => zone?.classList.remove("over"));
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files") || !(zone || bodyAround(event.target))) return;
  event.preventDefault();
  zone?.classList.add("over");
});
on("change", "[data-drop] input", HTMLInputElement, (input) => input.form?.requestSubmit());
