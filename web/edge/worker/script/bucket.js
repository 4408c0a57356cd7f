// Reading R2's objects, and checking them against their hashes.
/** @import { Meter } from "./meter.js" */

/** @typedef {{BUCKET: R2Bucket, METER: DurableObjectNamespace<Meter>, INBOX?: R2Bucket, PREFIX?: string}} Env */

export const encoder = new TextEncoder();
export const decoder = new TextDecoder();

/** @param {Env} env @param {string} key @param {string} [hash] */
export async function readObject(env, key, hash) {
  return bytesOf(found(await env.BUCKET.get(keyOf(env, key)), key), hash);
}

/** @param {Env} env @param {string} key */
export function keyOf(env, key) {
  const prefix = (env.PREFIX ?? "").replace(/^\/+|\/+$/g, "");
  return prefix ? `${prefix}/${key}` : key;
}

/** @template T @param {T | null} object @param {string} name */
export function found(object, name) {
  if (!object) throw new Error(`${name} is not in the bucket: publish, or check PREFIX`);
  return object;
}

/** @param {R2Object} object */
export function damaged(object) {
  return new Error(`${object.key} is damaged: run \`imprint check --repair\``);
}

/** @param {R2ObjectBody} object @param {string} [hash] */
export async function bytesOf(object, hash) {
  const bytes = new Uint8Array(await object.arrayBuffer());
  if (hash && (await sha256(bytes)) !== hash) throw damaged(object);
  return bytes;
}

/** @param {Uint8Array} bytes */
export async function sha256(bytes) {
  return hex(await crypto.subtle.digest("SHA-256", bytes));
}

/** @param {ArrayBuffer | Uint8Array} sum */
export function hex(sum) {
  return Array.from(new Uint8Array(sum), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
