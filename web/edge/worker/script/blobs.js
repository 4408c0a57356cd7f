// Keeping verified blobs near.
import { bytesOf, found, keyOf, sha256 } from "./bucket.js";
/** @import { Env } from "./bucket.js" */
/** @import { Exchange } from "./main.js" */

const CACHE_BYTES = 32 << 20;
/** Past this size a blob is streamed, and never kept. */
const LARGE_BYTES = 2 << 20;

/** @type {Map<string, Uint8Array>} The least recently used first. */
const heldBlobs = new Map();
let heldBytes = 0;

/** @param {Uint8Array | R2Object} blob */
export function sizeOf(blob) {
  return blob instanceof Uint8Array ? blob.length : blob.size;
}

/**
 * Reads no body.
 * @param {Env} env
 * @param {string} hash
 */
export async function storedSize(env, hash) {
  return heldBlobs.get(hash)?.length ?? found(await env.BUCKET.head(keyOf(env, `blobs/${hash}`)), hash).size;
}

/**
 * Gives a blob's verified bytes or, if it is large, its unread object.
 * @param {Exchange} exchange
 * @param {string} hash
 */
export async function readBlob(exchange, hash) {
  const body = heldBlobs.get(hash) ?? (await fetchBlob(exchange, hash));
  if (!(body instanceof Uint8Array)) return body;
  if (!heldBlobs.delete(hash)) heldBytes += body.length;
  heldBlobs.set(hash, body);
  for (const [oldest, dropped] of heldBlobs) {
    if (heldBytes <= CACHE_BYTES) break;
    heldBlobs.delete(oldest);
    heldBytes -= dropped.length;
  }
  return body;
}

/**
 * The data centre's cache is keyed by hash, so it never needs a purge.
 * @param {Exchange} exchange
 * @param {string} hash
 */
async function fetchBlob({ env, context, url }, hash) {
  const key = `${url.origin}/blobs/${hash}`;
  const cache = await caches.open("imprint");
  const cached = await cache.match(key).then((response) => response?.bytes()).catch(() => undefined);
  if (cached && (await sha256(cached)) === hash) return cached;
  const object = found(await env.BUCKET.get(keyOf(env, `blobs/${hash}`)), hash);
  if (object.size > LARGE_BYTES) return object;
  const body = await bytesOf(object, hash);
  context.waitUntil(cache.put(key, new Response(body, { headers: { "Cache-Control": "max-age=31536000" } })));
  return body;
}
