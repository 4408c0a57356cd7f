// Images and files by drag or paste: onto the library's screen, or straight into a body.
import { on } from "./dom.js";
import { addToLibrary } from "./library.js";
import { insertBlock } from "./toolbar.js";

const zone = document.querySelector(/** @type {"form"} */ ("form[data-drop]"));

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  zone?.classList.remove("over");
  // Word puts a picture of the selection beside its text.
  if (!data?.files.length || (event.type === "paste" && data.getData("text/plain") && data.types.includes("text/html"))) return;
  const input = zone?.querySelector("input");
  if (event.target instanceof HTMLTextAreaElement && "markdown" in event.target.dataset) {
    event.preventDefault();
    void uploadInto(event.target, [...data.files]);
  } else if (input) {
    event.preventDefault();
    input.files = data.files;
    zone?.requestSubmit();
  }
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {File[]} files
 */
async function uploadInto(area, files) {
  const answer = await addToLibrary(files);
  if (answer.markdown) {
    insertBlock(area, answer.markdown, area.selectionEnd);
    area.after(Object.assign(document.createElement("a"), { className: "note warn", href: answer.next, textContent: answer.said }));
    if (!answer.error) return;
  }
  const note = Object.assign(document.createElement("p"), { className: "note bad", role: "alert", textContent: answer.error });
  area.after(note);
  area.addEventListener("input", () => note.remove(), { once: true });
}

document.addEventListener("paste", (event) => receive(event, event.clipboardData));
document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
document.addEventListener("dragleave", () => zone?.classList.remove("over"));
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files") || !(zone || event.target instanceof HTMLTextAreaElement)) return;
  event.preventDefault();
  zone?.classList.add("over");
});
on("change", "[data-drop] input", HTMLInputElement, (input) => input.form?.requestSubmit());
