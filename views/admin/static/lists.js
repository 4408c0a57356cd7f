// Adds, moves and removes list entries without a round trip, and ticks all the rows of a list.
import { all, changed, on } from "./dom.js";

function newEntryID() {
  return [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => (byte % 36).toString(36)).join("");
}

on("click", ".list button[name=_do]", HTMLButtonElement, (button, event) => {
  const [verb] = button.value.split(" ");
  const { form } = button;
  const list = button.closest(".list");
  const entries = list?.querySelector("ol");
  const entry = button.closest("li");
  if (!form || !list || !entries || verb === "confirm") return;
  event.preventDefault();

  if (verb === "add") {
    const position = String(entries.children.length + 1);
    const html = list.querySelector("template")?.innerHTML ?? "";
    entries.insertAdjacentHTML("beforeend", html.replaceAll("NEW-ENTRY", newEntryID()).replace(/(aria-label="[^"]*) 0\b/g, `$1 ${position}`));
    entries.lastElementChild?.querySelector(/** @type {"input"} */ (".control > *"))?.focus();
    return changed(form);
  }
  if (verb === "up") entry?.previousElementSibling?.before(entry);
  if (verb === "down") entry?.nextElementSibling?.after(entry);
  if (verb === "remove") entry?.remove();
  (button.isConnected ? button : list.querySelector(/** @type {"button"} */ (":scope > button")))?.focus();
  changed(form);
});

on("change", "[data-select-all]", HTMLInputElement, ({ checked }) => {
  for (const box of all("[form=selection]", HTMLInputElement)) box.checked = checked;
});
