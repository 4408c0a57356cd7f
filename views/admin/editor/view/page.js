// The editor's own words and forms are templates on the page, which the server has translated.

/** @param {string} name */
export const word = (name) => document.getElementById("visual-words")?.dataset[name] ?? "";

/** @param {string} selector */
export function copyOf(selector) {
  const template = /** @type {HTMLTemplateElement} */ (document.querySelector(`template${selector}`));
  return /** @type {HTMLElement} */ (document.importNode(/** @type {Element} */ (template.content.firstElementChild), true));
}

/** @returns {import("../markdown/directive.js").Blocks} */
export function knownBlocks() {
  const templates = /** @type {NodeListOf<HTMLTemplateElement>} */ (document.querySelectorAll("template[data-card]"));
  return new Map(Array.from(templates, ({ dataset, content }) => {
    const names = Array.from(content.querySelectorAll("[data-argument]"), (field) => field.getAttribute("data-argument") ?? "");
    return [dataset.card ?? "", { wraps: "wraps" in dataset, arguments: names }];
  }));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} [properties]
 * @returns {HTMLElementTagNameMap[K]}
 */
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * Shows a value in a control, even one that a select does not offer. It leaves alone what is being typed.
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {string} value
 */
export function showValue(control, value) {
  if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === value)) control.add(new Option(value, value));
  if (control.value !== value && (control !== document.activeElement || control instanceof HTMLSelectElement)) control.value = value;
}

/** @param {string} path */
export const thumbnailOf = (path) => `/thumbnail?${new URLSearchParams({ path })}`;
