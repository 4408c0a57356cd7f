/**
 * Listens on the whole document for events within elements that match a selector,
 * so that elements added later are covered too.
 * @template {keyof DocumentEventMap} K
 * @template {Element} T
 * @param {K} type
 * @param {string} selector
 * @param {new () => T} kind
 * @param {(element: T, event: DocumentEventMap[K]) => unknown} handle
 */
export function on(type, selector, kind, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element ? event.target.closest(selector) : null;
    if (element instanceof kind) handle(element, event);
  });
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export function all(selector, kind, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((element) => (element instanceof kind ? [element] : []));
}

/**
 * Returns something that the scripts say, in the user's language.
 * @param {string} name
 */
export function word(name) {
  return document.getElementById("words")?.dataset[name] ?? "";
}

/**
 * Tells the page that a script changed a control, as typing would.
 * @param {Element} element
 */
export function changed(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * A form's text fields, as a browser would post them.
 * @param {HTMLFormElement} form
 */
export function fieldsOf(form) {
  return new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Replaces a region's content with HTML from our own server. It leaves an unchanged one alone,
 * which keeps focus and stops screen readers from repeating it.
 * @param {Element} region
 * @param {string} html
 */
export function fill(region, html) {
  if ((shown.get(region) ?? region.innerHTML) !== html) region.innerHTML = html;
  shown.set(region, html);
}

/**
 * Changes the page without moving the field that someone is typing in, whatever appears above it.
 * @param {() => void} change
 */
export function holdingStill(change) {
  const field = document.activeElement?.closest("input, textarea, select, [contenteditable=true]");
  const top = field?.getBoundingClientRect().top ?? 0;
  change();
  if (field?.isConnected) scrollBy(0, field.getBoundingClientRect().top - top);
}

/** @param {Record<string, string>} regions HTML by region name. */
export function fillRegions(regions) {
  for (const region of all("[data-region]", HTMLElement)) {
    const html = regions[region.dataset.region ?? ""];
    if (html !== undefined) fill(region, html);
  }
}

/**
 * @param {string} href
 * @param {string} textContent
 */
export function link(href, textContent) {
  return Object.assign(document.createElement("a"), { href, textContent });
}

/** A way to sign in again, and then carry on. */
export function signInLink(next = location.pathname + location.search) {
  const anchor = link(`/sign-in?next=${encodeURIComponent(next)}`, word("signIn"));
  anchor.dataset.signIn = "";
  return anchor;
}

/**
 * @param {"" | "warn" | "bad"} tone
 * @param {string} textContent
 */
export function note(tone, textContent) {
  return Object.assign(document.createElement("span"), { className: `note ${tone}`, textContent });
}
