// Following the pointer, and finding a route in its manifest.
import { decoder, encoder, readObject } from "./bucket.js";
/** @import { Env } from "./bucket.js" */

/**
 * @typedef {{headers: string, link?: string, blob?: string, body?: string}} Answer
 * @typedef {Answer & {path: string, status: number, location?: string, markdown?: string, asset?: boolean}} Route
 * @typedef {{prefix: string, status: number, default: Answer, html?: Answer, markdown?: Answer}} Fallback
 * @typedef {{limit: number, windowSeconds: number}} Metering
 * @typedef {{thanks: string, refusal: string[], answer: string[], reasons: Record<number, string>}} Form
 * @typedef {{agents: string[], machines: string[], assistants: Record<string, string>}} Readers
 * @typedef {object} Enquiries
 * @property {string} key
 * @property {number} maxBodyBytes
 * @property {number} maxTextBytes
 * @property {Metering} perClient
 * @property {Metering[]} overall
 * @property {string} headers
 * @property {string} thanksHeaders
 * @property {Record<string, Form>} forms
 * @property {string} defaultLanguage
 * @typedef {object} Release
 * @property {string} id
 * @property {string} baseUrl
 * @property {Record<string, Record<string, string> | null> | null} headerSets
 * @property {string} negotiated
 * @property {Record<string, string>} [homes]
 * @property {Fallback[] | null} fallbacks
 * @property {Metering} [metering]
 * @property {Enquiries} [enquiries]
 * @property {Readers} [readers]
 * @property {Uint8Array} routes The manifest's lines after the first, unparsed.
 */

const FORMAT = 1;
const POLL_MS = 2000;
/** An isolate that has not looked for this long may be far behind, so its next request waits a moment. */
const IDLE_MS = 4000;
const WAIT_STEP_MS = 10;
const COLD_WAIT_MS = 20_000;
const NEWLINE = 10;

// Requests share results but never promises: one would hang if the request that made it were cancelled.
const memory = {
  /** @type {Release | undefined} */
  release: undefined,
  /** When the last read of the pointer began, and the last one that worked. */
  checkedAt: 0,
  readAt: 0,
  /** Set during a read that requests wait for. */
  catchingUp: false,
};

/**
 * Follows the pointer in the background, with one read for all requests. On any fault the last good release stays.
 * @param {Env} env
 * @param {ExecutionContext} context
 */
export async function liveRelease(env, context) {
  const now = Date.now();
  const sinceCheck = now - memory.checkedAt;
  if (sinceCheck >= POLL_MS || (!memory.release && !memory.catchingUp)) {
    memory.catchingUp ||= !memory.release || sinceCheck >= IDLE_MS;
    memory.checkedAt = now;
    context.waitUntil(refresh(env, now));
  }
  for (let waited = 0; memory.catchingUp; waited += WAIT_STEP_MS) {
    if (waited < (memory.release ? POLL_MS / 2 : COLD_WAIT_MS)) await scheduler.wait(WAIT_STEP_MS);
    else memory.catchingUp = false;
  }
  return memory.release;
}

/** @param {Env} env @param {number} startedAt */
async function refresh(env, startedAt) {
  try {
    const release = await readRelease(env);
    // A slow read must not undo a later one.
    if (startedAt >= memory.readAt) Object.assign(memory, { release, readAt: startedAt });
  } catch (error) {
    console.warn("cannot follow the pointer", String(error));
  }
  memory.catchingUp = false;
}

/** @param {Env} env @returns {Promise<Release>} */
async function readRelease(env) {
  /** @type {{format: number, release: string}} */
  const pointer = JSON.parse(decoder.decode(await readObject(env, "live.json")));
  if (pointer.format !== FORMAT || !/^[0-9a-f]{64}$/.test(pointer.release)) {
    throw new Error("live.json is damaged, or was written by a newer Imprint: run `imprint worker` and deploy again");
  }
  if (memory.release?.id === pointer.release) return memory.release;
  const bytes = await readObject(env, `releases/${pointer.release}.jsonl`, pointer.release);
  const firstRoute = bytes.indexOf(NEWLINE) + 1;
  const header = JSON.parse(decoder.decode(bytes.subarray(0, firstRoute)));
  if (header.format !== FORMAT) throw new Error("the manifest was written by a newer Imprint: run `imprint worker` and deploy again");
  return { ...header, id: pointer.release, routes: bytes.subarray(firstRoute) };
}

/**
 * Parses only the lines that it lands on: parsing all would overrun the free plan's CPU time.
 * @param {Release} release
 * @param {string} path
 */
export function findRoute({ routes }, path) {
  const wanted = encoder.encode(path);
  for (let low = 0, high = routes.length; low < high; ) {
    const end = routes.indexOf(NEWLINE, (low + high) >>> 1);
    if (end < 0) break;
    const start = routes.lastIndexOf(NEWLINE, end - 1) + 1;
    /** @type {Route} */
    const route = JSON.parse(decoder.decode(routes.subarray(start, end)));
    if (route.path === path) return route;
    if (sortsBefore(encoder.encode(route.path), wanted)) low = end + 1;
    else high = start;
  }
  return undefined;
}

/**
 * Routes are sorted by UTF-8 bytes, which is not the order of JavaScript's strings.
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
function sortsBefore(a, b) {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a[i] ?? -1) < (b[i] ?? -1);
}
