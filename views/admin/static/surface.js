// What the page needs of a way to write a body. There are two: the Markdown mode, and the visual editor.

/** @typedef {{target: string, text: string, escaped: string}} Picked An address, and its words as text and as Markdown. */
/** @typedef {{excerpt: string, text: string, warning: boolean}} Remark A problem at a place in the body. */
/** @typedef {{name: string, label: string, hint?: string, icon: Element | null, run: () => void}} Choice */

/**
 * @typedef {object} Surface
 * @property {HTMLElement} scroller
 * @property {() => string} text The body as Markdown.
 * @property {() => void} focus
 * @property {(name: string) => void} format Does what a button of the toolbar says.
 * @property {() => string} linkedAddress That of the link that the cursor is in, or "".
 * @property {(picked: Picked) => void} link
 * @property {() => (markdown: string) => void} placeForBlocks Returns a way to add blocks, now or later, where the cursor is now.
 * @property {(example: string, homeLayout?: string) => void} addCard
 * @property {(remarks: Remark[], agreed?: string) => void} remark
 * @property {(excerpt: string) => void} show
 * @property {() => void} showCursor
 * @property {() => {top: number, isHeading: boolean}[]} landmarks Where each block starts, if that is known.
 * @property {() => void} close
 */

/**
 * What the visual editor needs of the page. It is a bundle of its own, and imports none of these scripts.
 * @typedef {object} Host
 * @property {HTMLElement} toolbar
 * @property {{top: number, bottom: number, left: number, right: number}} margins What bars cover of the window.
 * @property {() => void} changed
 * @property {(markdown: string) => void} addBlocks Adds them in whichever way of writing is on by then.
 * @property {(format: string) => void} press
 * @property {() => Choice[]} choices
 * @property {(purpose: string, onPick: (picked: Picked) => void) => void} pick
 * @property {(html: string) => boolean} isRich
 * @property {(html: string) => Promise<string>} convert
 * @property {(event: Event, data: DataTransfer) => boolean} bringsFiles
 */

/** @type {Map<Element, Surface>} By the element that holds the body and its tools. */
export const surfaces = new Map();

/** @param {EventTarget | null} target */
export function bodyAround(target) {
  const holder = target instanceof Element ? target.closest(".markdown") : null;
  const [surface, area] = [holder && surfaces.get(holder), holder?.querySelector("textarea")];
  return holder && surface && area ? { holder, surface, area } : undefined;
}
