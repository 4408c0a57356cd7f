// What a request's headers ask for.

/** @typedef {{offset: number, length: number}} Span */

/**
 * What a list header says of the first token that it names.
 * @param {string} header
 * @param {...string} tokens
 */
export function find(header, ...tokens) {
  const elements = header.toLowerCase().split(",").map((element) => element.split(";"));
  for (const token of tokens) {
    const position = elements.findIndex(([name]) => name?.trim() === token);
    if (position < 0) continue;
    return { named: true, position, quality: quality(elements[position] ?? []) };
  }
  return { named: false, position: 0, quality: 0 };
}

/** @param {string[]} parameters */
function quality(parameters) {
  const qualities = parameters.map((parameter) => Number(/^\s*q\s*=\s*([-+.\de]+)\s*$/.exec(parameter)?.[1]));
  return qualities.find((q) => q >= 0 && q <= 1) ?? 1;
}

/**
 * The home page of the language with the highest quality, the first among equals, or "". Regions do not count.
 * @param {string} acceptLanguage
 * @param {Record<string, string>} homes
 */
export function preferredHome(acceptLanguage, homes) {
  let best = { home: "", quality: 0 };
  for (const [tag = "", ...parameters] of acceptLanguage.toLowerCase().split(",").map((element) => element.split(";"))) {
    const [language = ""] = tag.trim().split("-");
    const home = Object.hasOwn(homes, language) && homes[language];
    if (home && quality(parameters) > best.quality) best = { home, quality: quality(parameters) };
  }
  return best.home;
}

/**
 * Markdown must be named. At equal quality it beats a wildcard, and HTML listed after it.
 * @param {string} accept
 */
export function prefersMarkdown(accept) {
  const markdown = find(accept, "text/markdown");
  if (markdown.quality === 0) return false;
  const html = find(accept, "text/html");
  if (!html.named) return markdown.quality >= find(accept, "text/*", "*/*").quality;
  return markdown.quality > html.quality || (markdown.quality === html.quality && markdown.position < html.position);
}

/**
 * Compares weakly, because compression weakens the tag.
 * @param {string} ifNoneMatch
 * @param {string} blob
 */
export function matchesETag(ifNoneMatch, blob) {
  return ifNoneMatch.split(",").some((tag) => tag.trim() === "*" || tag.trim().replace(/^(W\/)?"*|"/g, "") === blob);
}

/**
 * Reads a single range. HTTP lets a server answer any other with the whole. An empty span cannot be satisfied.
 * @param {Request} request
 * @param {string} hash
 * @param {number} size
 * @returns {Span | undefined}
 */
export function wantedSpan({ headers }, hash, size) {
  const [, from = "", to = ""] = /^bytes=(\d{0,15})-(\d{0,15})$/i.exec(headers.get("Range") ?? "") ?? [];
  const ifRange = headers.get("If-Range");
  if (!(from + to) || (ifRange && ifRange !== `"${hash}"`) || (from && to && Number(to) < Number(from))) return undefined;
  const offset = from ? Number(from) : Math.max(size - Number(to), 0);
  const end = from && to ? Math.min(Number(to) + 1, size) : size;
  return { offset, length: Math.max(end - offset, 0) };
}
