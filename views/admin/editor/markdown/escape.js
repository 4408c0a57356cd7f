// Keeps text from being read as markup, with no more backslashes than that takes.
import { oneLine } from "./atoms.js";

const entity = /&(?=#?[A-Za-z0-9]+;)/;
const special = new RegExp(
  [
    /[\\`[\]]/,
    /(?<! )[*~]|[*~](?! )/,
    /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
    /<(?=[^\s<>]*(?:$|[:@]))/,
    entity,
  ].map((pattern) => pattern.source).join("|"),
  "gu",
);

export const escapeText = (/** @type {string} */ text) => text.replace(special, "\\$&");

/** Escapes what would start another block, or underline the line above. */
export function escapeLineStarts(/** @type {string} */ markdown) {
  return markdown
    .replace(/^(?=#{1,6}(?:[ \t]|$)|>|[-+](?:[ \t]|$)|::|=+$|[|: \t]*-[-|: \t]*$)/gm, "\\")
    .replace(/^(\d{1,9})(?=[.)](?:[ \t]|$))/gm, "$1\\")
    .replace(/^(\[\^[^\]]+\]):/gm, "$1\\:");
}

/** Escapes the given characters, and what could be read as an escape. */
export function escapeOnly(/** @type {string} */ text, characters = "") {
  return oneLine(text).replace(new RegExp(`[\\\\${characters}]|${entity.source}`, "g"), "\\$&");
}

/**
 * Writes what stands between the round brackets of a link or an image.
 * @param {string} address
 * @param {string} title
 */
export function destination(address, title) {
  const target = /^$|[\s\p{Cc}]/u.test(address) ? `<${escapeOnly(address, "<>")}>` : escapeOnly(address, "()<>");
  return title ? `${target} "${escapeOnly(title, '"')}"` : target;
}

/** @param {string} code */
export function codeSpan(code) {
  const taken = new Set(code.match(/`+/g));
  let ticks = "`";
  while (taken.has(ticks)) ticks += "`";
  const padding = /^`|`$|^ .*[^ ].* $/.test(code) ? " " : "";
  return ticks + padding + code + padding + ticks;
}
