// Small conveniences that need no module of their own.
import { all, changed, on, word } from "./dom.js";

on("click", "[data-copy]", HTMLButtonElement, async (button) => {
  const source = document.getElementById(button.dataset.copy ?? "");
  if (!(source instanceof HTMLInputElement)) return;
  source.select();
  if (!navigator.clipboard) return; // Without HTTPS, the selection is all that can be offered.
  await navigator.clipboard.writeText(source.value);
  button.textContent = word("copied");
});

// A one-line text is a textarea only so that it can wrap.
on("keydown", "#editor [data-line]", HTMLTextAreaElement, (area, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  area.form?.requestSubmit();
});

for (const picker of all("[data-colour-of]", HTMLInputElement)) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById(picker.dataset.colourOf ?? ""));
  const follow = () => /^#[0-9a-f]{6}$/i.test(field.value) && (picker.value = field.value);
  follow();
  field.addEventListener("input", follow);
  picker.addEventListener("input", () => {
    field.value = picker.value;
    changed(field);
  });
}

on("input", "#editor [name^='title.']", HTMLTextAreaElement, ({ lang }) => {
  // The slug that a title gives is worked out by the server, so the old one must not linger.
  document.getElementById(`field-slug.${lang}`)?.removeAttribute("placeholder");
});

// On a laptop the menu scrolls, and its last entries would otherwise be out of sight while they are open.
const links = document.querySelector(".links");
const current = links?.querySelector("[aria-current]");
if (links && current && current.getBoundingClientRect().bottom > links.getBoundingClientRect().bottom) links.scrollTop = links.scrollHeight;
