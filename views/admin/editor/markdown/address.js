// Web addresses that are typed as plain text, by the rules of views/markdown/bare.go.

const terminator = /[\s\p{Cc}<>"`|\\„“”‘’«»…–—]/u;
const punctuation = /[!-/:-@[-`{-~]/;
const webAddress = /^https?:\/\/(?:[\w.~!$&'()*+,;=:%@-]*@)?[\p{L}\p{N}][\p{L}\p{N}._-]*(?::\d*)?(?:[/?#]|$)/u;

/** An address does not start inside a word, or inside another address. */
export function mayStartAt(/** @type {string} */ text, /** @type {number} */ start) {
  while (start > 0 && "*_~".includes(text.charAt(start - 1))) start--;
  return !/[\p{L}\p{Nd}\\/:=+.@-]$/u.test(text.slice(Math.max(start - 2, 0), start));
}

/**
 * Leaves out the sentence's punctuation, and a bracket that the address did not open.
 * @param {string} text
 * @param {number} start
 * @param {boolean} isMarkdown Whether a backslash escapes what follows it.
 */
export function endOfAddress(text, start, isMarkdown) {
  let end = start;
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (isMarkdown && text[at] === "\\" && punctuation.test(text.charAt(at + 1))) at++;
    const character = text.charAt(at);
    if ("([".includes(character)) depth++;
    if (")]".includes(character)) depth--;
    if (depth < 0 || terminator.test(character) || /^(\[\^|&(gt|lt|quot|nbsp);)/.test(text.slice(at, at + 6))) break;
    if (!"?!.,:;*_~'([".includes(character)) end = at + 1;
  }
  return end;
}

/** It is false for a defanged address, and for a placeholder. */
export function isWebAddress(/** @type {string} */ address) {
  return webAddress.test(address) && !terminator.test(address);
}

/**
 * Finds the addresses in plain text that its page will link.
 * @param {string} text
 */
export function addressesIn(text) {
  /** @type {{start: number, end: number}[]} */
  const found = [];
  if (!text.includes("://")) return found;
  let readUntil = 0;
  for (const { index: start } of text.matchAll(/https?:\/\//g)) {
    if (start < readUntil || !mayStartAt(text, start)) continue;
    readUntil = endOfAddress(text, start, false);
    if (isWebAddress(text.slice(start, readUntil))) found.push({ start, end: readUntil });
  }
  return found;
}

/**
 * Cuts a text into its addresses and what lies between them.
 * @param {string} text
 * @param {{start: number, end: number}[]} addresses
 */
export function cutAt(text, addresses) {
  const cuts = [0, ...addresses.flatMap(({ start, end }) => [start, end]), text.length];
  const parts = cuts.slice(1).map((end, i) => ({ part: text.slice(cuts[i], end), isAddress: i % 2 === 1 }));
  return parts.filter(({ part }) => part);
}
