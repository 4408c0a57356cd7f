// The line that asks for a block, by the rules of db/model/directive.go.

/**
 * The server's blocks, by name.
 * @typedef {Map<string, {wraps: boolean, arguments: string[]}>} Blocks
 */

/**
 * @typedef {object} Directive
 * @property {string} name
 * @property {boolean} wraps
 * @property {Record<string, string> | null} arguments Null if the line has a mistake that a form could not show.
 */

const directivePattern = /^(:{2,})([A-Za-z]+)([ \t].*|\{.*)?$/;
const argumentPattern = /^([A-Za-z]+)[ \t]*=[ \t]*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|[“„]([^”“]*)[”“]|([^ \t"',]+))[ \t,]*/;

/**
 * @param {string} line
 * @param {Blocks} blocks
 * @returns {Directive | null}
 */
export function readDirective(line, blocks) {
  const [, colons = "", typedName = "", braced = ""] = directivePattern.exec(line.trim()) ?? [];
  const name = typedName.toLowerCase();
  const block = blocks.get(name);
  if (!block) return null;
  const rightColons = block.wraps === colons.length > 2;
  return { name, wraps: block.wraps, arguments: rightColons ? readArguments(braced.trim(), block.arguments) : null };
}

/**
 * @param {string} braced
 * @param {string[]} known
 */
function readArguments(braced, known) {
  if (braced && !/^\{.*\}$/.test(braced)) return null;
  /** @type {Record<string, string>} */
  const found = {};
  for (let rest = braced.slice(1, -1).trim(); rest; ) {
    const [whole, typedKey = "", quoted, ...otherForms] = argumentPattern.exec(rest) ?? [];
    const key = typedKey.toLowerCase();
    if (!whole || !known.includes(key) || key in found) return null;
    found[key] = quoted?.replace(/\\(["\\])/g, "$1") ?? otherForms.join("");
    rest = rest.slice(whole.length);
  }
  return found;
}

/** @param {import("prosemirror-model").Node} node */
export function writeDirective({ attrs, isLeaf }) {
  const given = Object.entries(/** @type {Record<string, string>} */ (attrs.arguments)).filter(([, value]) => value.trim());
  const pairs = given.map(([key, value]) => `${key}="${value.replace(/["\\]/g, "\\$&")}"`);
  return (isLeaf ? "::" : ":::") + attrs.name + (pairs.length ? `{${pairs.join(" ")}}` : "");
}
