// Answering with a route, or with the release's error documents.
import { readBlob, sizeOf, storedSize } from "./blobs.js";
import { encoder } from "./bucket.js";
import { find, matchesETag, preferredHome, prefersMarkdown, wantedSpan } from "./negotiate.js";
import { findRoute } from "./release.js";
import { streamPart, streamWhole } from "./stream.js";
/** @import { Exchange } from "./main.js" */
/** @import { Answer, Route } from "./release.js" */

export const UNPUBLISHED = `{"error":{"code":"internal_error","message":"No release is available. The site has not been published yet, or its storage cannot be read.","hint":"Try again in a minute."}}\n`;

/** @param {Exchange} exchange @param {Route} route */
export function sendRoute(exchange, route) {
  const { request, release, url } = exchange;
  const mirror = route.markdown && prefersMarkdown(request.headers.get("Accept") ?? "") && findRoute(release, route.markdown);
  const home = route.path === "/" && preferredHome(request.headers.get("Accept-Language") ?? "", release.homes ?? {});
  if (route.location) exchange.headers.set("Location", withQuery(home || route.location, url.search.slice(1)));
  return send(exchange, route.status, mirror ? { ...mirror, headers: release.negotiated } : route);
}

/** @param {Exchange} exchange @param {number} status @returns {Promise<Response>} */
export async function sendFallback(exchange, status) {
  const { path, release, request } = exchange;
  const accept = request.headers.get("Accept") ?? "";
  const [fallback] = (release.fallbacks ?? [])
    .filter((f) => f.status === status && `${path}/`.startsWith(f.prefix))
    .sort((a, b) => b.prefix.length - a.prefix.length);
  if (!fallback) return uncached(500, UNPUBLISHED, exchange.headers);
  if (path.endsWith(".json")) return send(exchange, status, fallback.default);
  if (fallback.markdown && (path.endsWith(".md") || prefersMarkdown(accept))) return send(exchange, status, fallback.markdown);
  return send(exchange, status, fallback.html && find(accept, "text/html").quality > 0 ? fallback.html : fallback.default);
}

/**
 * @param {Exchange} exchange
 * @param {number} status
 * @param {Answer} answer
 * @returns {Promise<Response>}
 */
export async function send(exchange, status, answer) {
  const { headers } = exchange;
  if (!answer.blob) {
    setHeaders(exchange, answer);
    return status === 204 ? new Response(null, { status, headers }) : withBody(status, headers, encoder.encode(answer.body ?? ""));
  }
  try {
    return await sendBlob(exchange, status, answer, answer.blob);
  } catch (error) {
    console.error("cannot read a blob", exchange.path, String(error));
    return status === 500 ? uncached(500, UNPUBLISHED, headers) : sendFallback(exchange, 500);
  }
}

/** @param {Exchange} exchange @param {Answer} answer */
function setHeaders({ headers, release }, answer) {
  for (const [name, value] of Object.entries(release.headerSets?.[answer.headers] ?? {})) headers.set(name, value);
  if (answer.link) headers.set("Link", [answer.link, headers.get("Link")].filter(Boolean).join(", "));
  headers.set("Imprint-Release", release.id);
}

/**
 * Sets no header until nothing can fail any more.
 * @param {Exchange} exchange
 * @param {number} status
 * @param {Answer} answer
 * @param {string} hash
 */
async function sendBlob(exchange, status, answer, hash) {
  const { env, headers, request } = exchange;
  if (status === 200 && matchesETag(request.headers.get("If-None-Match") ?? "", hash)) {
    setHeaders(exchange, answer);
    headers.set("ETag", `"${hash}"`);
    headers.delete("Content-Type");
    return new Response(null, { status: 304, headers });
  }
  const blob = request.method === "HEAD" ? undefined : await readBlob(exchange, hash);
  const size = blob ? sizeOf(blob) : await storedSize(env, hash);
  const span = blob && status === 200 ? wantedSpan(request, hash, size) : undefined;
  let body = null;
  if (blob instanceof Uint8Array) body = span ? blob.subarray(span.offset, span.offset + span.length) : blob;
  else if (blob) body = span ? await streamPart(exchange, hash, blob, span) : streamWhole(exchange, hash, blob);

  setHeaders(exchange, answer);
  headers.set("Content-Length", String(span?.length ?? size));
  if (span?.length === 0) {
    headers.set("Cache-Control", "no-store");
    headers.set("Content-Range", `bytes */${size}`);
    return new Response(null, { status: 416, headers });
  }
  if (status === 200) {
    headers.set("ETag", `"${hash}"`);
    headers.set("Accept-Ranges", "bytes");
  }
  if (span) headers.set("Content-Range", `bytes ${span.offset}-${span.offset + span.length - 1}/${size}`);
  return new Response(body, { status: span ? 206 : status, headers });
}

/** @param {number} status @param {string} body */
export function uncached(status, body, headers = new Headers()) {
  headers.set("Content-Type", "application/json");
  headers.set("Cache-Control", "no-store");
  headers.set("X-Content-Type-Options", "nosniff");
  headers.set("Access-Control-Allow-Origin", "*");
  return withBody(status, headers, encoder.encode(body));
}

/**
 * The runtime adds the length by itself, except to an answer to HEAD.
 * @param {number} status
 * @param {Headers} headers
 * @param {Uint8Array} body
 */
function withBody(status, headers, body) {
  headers.set("Content-Length", String(body.length));
  return new Response(body, { status, headers });
}

/**
 * Keeps a request's query on a redirect, ahead of the target's fragment.
 * @param {string} location
 * @param {string} query
 */
function withQuery(location, query) {
  return query ? location.replace(/^[^#]*/, (target) => target + (target.includes("?") ? "&" : "?") + query) : location;
}
