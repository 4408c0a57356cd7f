// Imprint's edge as a Cloudflare Worker. `imprint worker` replaces this file.
//
// It answers from R2 as `imprint edge` does from any bucket; change the two together.
// Compression is left to Cloudflare.
import { DurableObject } from "cloudflare:workers";

/**
 * @typedef {{BUCKET: R2Bucket, METER: DurableObjectNamespace<Meter>, PREFIX?: string}} Env
 * @typedef {{headers: string, link?: string, blob?: string, body?: string}} Answer
 * @typedef {Answer & {path: string, status: number, location?: string, markdown?: string, asset?: boolean}} Route
 * @typedef {{prefix: string, status: number, default: Answer, html?: Answer, markdown?: Answer}} Fallback
 * @typedef {{limit: number, windowSeconds: number}} Metering
 * @typedef {{offset: number, length: number}} Span
 * @typedef {object} Release
 * @property {string} id
 * @property {Record<string, Record<string, string> | null> | null} headerSets
 * @property {string} negotiated
 * @property {Record<string, string>} [homes]
 * @property {Fallback[] | null} fallbacks
 * @property {Metering} [metering]
 * @property {Uint8Array} routes The manifest's lines after the first, unparsed.
 * @typedef {object} Exchange
 * @property {Request} request
 * @property {URL} url
 * @property {string} path
 * @property {Release} release
 * @property {Headers} headers What the meter adds to any answer.
 * @property {Env} env
 * @property {ExecutionContext} context
 */

const FORMAT = 1;
const POLL_MS = 2000;
/** An isolate that has not looked for this long may be far behind, so its next request waits a moment. */
const IDLE_MS = 4000;
const WAIT_STEP_MS = 10;
const COLD_WAIT_MS = 20_000;
const CACHE_BYTES = 32 << 20;
/** Past this size a blob is streamed, and never kept. */
const LARGE_BYTES = 2 << 20;
const MAX_VERDICTS = 1000;
const METER_SHARDS = 16;
const CLIENTS_PER_SHARD = 100_000 / METER_SHARDS;
const NEWLINE = 10;
const UNPUBLISHED = `{"error":{"code":"internal_error","message":"No release is available. The site has not been published yet, or its storage cannot be read.","hint":"Try again in a minute."}}\n`;
const HEALTHY = `{"status":"ok"}\n`;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

// Requests share results but never promises: one would hang if the request that made it were cancelled.
const memory = {
  /** @type {Release | undefined} */
  release: undefined,
  /** When the last read of the pointer began, and the last one that worked. */
  checkedAt: 0,
  readAt: 0,
  /** Set during a read that requests wait for. */
  catchingUp: false,
  /** @type {Map<string, boolean>} Whether a large blob was sound, by its hash and R2's version of it. */
  verdicts: new Map(),
  /** @type {Map<string, Uint8Array>} Verified blobs, the least recently used first. */
  blobs: new Map(),
  blobBytes: 0,
};

/** @satisfies {ExportedHandler<Env>} */
export default {
  async fetch(request, env, context) {
    const url = new URL(request.url);
    const path = decodePath(url.pathname);
    if (path === "/healthz") return uncached(200, HEALTHY);
    const release = await liveRelease(env, context);
    if (path === "/readyz") return release ? uncached(200, HEALTHY) : uncached(503, UNPUBLISHED);
    if (!release) return uncached(500, UNPUBLISHED);

    const exchange = { request, url, path, release, headers: new Headers(), env, context };
    const route = findRoute(release, path);
    if (release.metering && !route?.asset && !(await admit(exchange, release.metering))) return sendFallback(exchange, 429);
    if (request.method === "OPTIONS") return sendFallback(exchange, 204);
    if (request.method !== "GET" && request.method !== "HEAD") return sendFallback(exchange, 405);
    return route ? sendRoute(exchange, route) : sendFallback(exchange, 404);
  },
};

// Answering

/** @param {Exchange} exchange @param {Route} route */
function sendRoute(exchange, route) {
  const { request, release, url } = exchange;
  const mirror = route.markdown && prefersMarkdown(request.headers.get("Accept") ?? "") && findRoute(release, route.markdown);
  const home = route.path === "/" && preferredHome(request.headers.get("Accept-Language") ?? "", release.homes ?? {});
  if (route.location) exchange.headers.set("Location", withQuery(home || route.location, url.search.slice(1)));
  return send(exchange, route.status, mirror ? { ...mirror, headers: release.negotiated } : route);
}

/** @param {Exchange} exchange @param {number} status @returns {Promise<Response>} */
async function sendFallback(exchange, status) {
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
async function send(exchange, status, answer) {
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
  const size = blob ? sizeOf(blob) : (memory.blobs.get(hash)?.length ?? found(await env.BUCKET.head(keyOf(env, `blobs/${hash}`)), hash).size);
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
function uncached(status, body, headers = new Headers()) {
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

/**
 * Bytes that are not UTF-8 become U+FFFD, so such a path finds its error document.
 * @param {string} path
 */
function decodePath(path) {
  const keepingMarks = new TextDecoder("utf-8", { fatal: false, ignoreBOM: true });
  return path.replace(/(%[0-9a-f]{2})+/gi, (run) =>
    keepingMarks.decode(Uint8Array.from(run.slice(1).split("%"), (hex) => parseInt(hex, 16))),
  );
}

// Negotiation

/**
 * What a list header says of the first token that it names.
 * @param {string} header
 * @param {...string} tokens
 */
function find(header, ...tokens) {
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
function preferredHome(acceptLanguage, homes) {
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
function prefersMarkdown(accept) {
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
function matchesETag(ifNoneMatch, blob) {
  return ifNoneMatch.split(",").some((tag) => tag.trim() === "*" || tag.trim().replace(/^(W\/)?"*|"/g, "") === blob);
}

/**
 * Reads a single range. HTTP lets a server answer any other with the whole. An empty span cannot be satisfied.
 * @param {Request} request
 * @param {string} hash
 * @param {number} size
 * @returns {Span | undefined}
 */
function wantedSpan({ headers }, hash, size) {
  const [, from = "", to = ""] = /^bytes=(\d{0,15})-(\d{0,15})$/i.exec(headers.get("Range") ?? "") ?? [];
  const ifRange = headers.get("If-Range");
  if (!(from + to) || (ifRange && ifRange !== `"${hash}"`) || (from && to && Number(to) < Number(from))) return undefined;
  const offset = from ? Number(from) : Math.max(size - Number(to), 0);
  const end = from && to ? Math.min(Number(to) + 1, size) : size;
  return { offset, length: Math.max(end - offset, 0) };
}

// Reading the bucket

/**
 * Follows the pointer in the background, with one read for all requests. On any fault the last good release stays.
 * @param {Env} env
 * @param {ExecutionContext} context
 */
async function liveRelease(env, context) {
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
function findRoute({ routes }, path) {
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

/** @param {Uint8Array | R2Object} blob */
function sizeOf(blob) {
  return blob instanceof Uint8Array ? blob.length : blob.size;
}

/**
 * Gives a blob's verified bytes or, if it is large, its unread object.
 * @param {Exchange} exchange
 * @param {string} hash
 */
async function readBlob(exchange, hash) {
  const body = memory.blobs.get(hash) ?? (await fetchBlob(exchange, hash));
  if (!(body instanceof Uint8Array)) return body;
  if (!memory.blobs.delete(hash)) memory.blobBytes += body.length;
  memory.blobs.set(hash, body);
  for (const [oldest, dropped] of memory.blobs) {
    if (memory.blobBytes <= CACHE_BYTES) break;
    memory.blobs.delete(oldest);
    memory.blobBytes -= dropped.length;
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

/** @param {Env} env @param {string} key @param {string} [hash] */
async function readObject(env, key, hash) {
  return bytesOf(found(await env.BUCKET.get(keyOf(env, key)), key), hash);
}

/** @param {Env} env @param {string} key */
function keyOf(env, key) {
  const prefix = (env.PREFIX ?? "").replace(/^\/+|\/+$/g, "");
  return prefix ? `${prefix}/${key}` : key;
}

/** @template T @param {T | null} object @param {string} name */
function found(object, name) {
  if (!object) throw new Error(`${name} is not in the bucket: publish, or check PREFIX`);
  return object;
}

/** @param {R2Object} object */
function damaged(object) {
  return new Error(`${object.key} is damaged: run \`imprint check --repair\``);
}

/** @param {R2ObjectBody} object @param {string} [hash] */
async function bytesOf(object, hash) {
  const bytes = new Uint8Array(await object.arrayBuffer());
  if (hash && (await sha256(bytes)) !== hash) throw damaged(object);
  return bytes;
}

/** @param {Uint8Array} bytes */
async function sha256(bytes) {
  return hex(await crypto.subtle.digest("SHA-256", bytes));
}

/** @param {ArrayBuffer} sum */
function hex(sum) {
  return Array.from(new Uint8Array(sum), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Streaming

/**
 * Hashing costs CPU time, so an isolate reads each large blob through only once.
 * @param {string} hash
 * @param {R2Object} object
 * @returns {boolean} Whether it is known to be sound. One known not to be is refused.
 */
function knownSound(hash, object) {
  const sound = memory.verdicts.get(hash + object.version);
  if (sound === false) throw damaged(object);
  return sound === true;
}

/** @param {string} hash @param {R2Object} object @param {ArrayBuffer} sum */
function judge(hash, object, sum) {
  if (memory.verdicts.size >= MAX_VERDICTS) memory.verdicts.clear();
  memory.verdicts.set(hash + object.version, hex(sum) === hash);
  knownSound(hash, object);
}

/**
 * Holds the last piece back until the hash is known to match, so that a damaged blob never arrives whole.
 * @param {Exchange} exchange
 * @param {string} hash
 * @param {R2ObjectBody} object
 */
function streamWhole({ path }, hash, object) {
  if (knownSound(hash, object)) return object.body;
  const digest = new crypto.DigestStream("SHA-256");
  const hasher = digest.getWriter();
  let left = object.size;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const checker = new TransformStream({
    async transform(piece, controller) {
      await hasher.write(piece);
      left -= piece.length;
      if (left === 0) {
        await hasher.close();
        judge(hash, object, await digest.digest);
      }
      controller.enqueue(piece);
    },
  });
  const { readable, writable } = new FixedLengthStream(object.size);
  object.body.pipeThrough(checker).pipeTo(writable).catch((error) => console.error("cannot stream a blob", path, String(error)));
  return readable;
}

/**
 * First reads the blob through, because a part cannot be checked by itself.
 * @param {Exchange} exchange
 * @param {string} hash
 * @param {R2ObjectBody} object
 * @param {Span} span
 */
async function streamPart({ env }, hash, object, span) {
  if (span.length === 0 || knownSound(hash, object)) {
    await object.body.cancel();
  } else {
    const digest = new crypto.DigestStream("SHA-256");
    await object.body.pipeTo(digest);
    judge(hash, object, await digest.digest);
  }
  return span.length === 0 ? null : found(await env.BUCKET.get(object.key, { range: span }), hash).body;
}

// Metering

/**
 * Counts a request. A meter that is down lets it in, uncounted.
 * @param {Exchange} exchange
 * @param {Metering} policy
 */
async function admit({ request, env, headers }, policy) {
  try {
    const client = clientOf(request.headers.get("CF-Connecting-IP") ?? "");
    const shard = encoder.encode(client).reduce((sum, byte) => (sum * 31 + byte) % 65521, 0) % METER_SHARDS;
    const { refused, remaining, reset } = await env.METER.getByName(String(shard)).count(client, policy.limit, policy.windowSeconds);
    headers.set("RateLimit", `limit=${policy.limit}, remaining=${remaining}, reset=${reset}`);
    headers.set("RateLimit-Policy", `${policy.limit};w=${policy.windowSeconds}`);
    if (refused) headers.set("Retry-After", String(reset));
    return !refused;
  } catch (error) {
    console.error("cannot reach the meter", String(error));
    return true;
  }
}

/**
 * An IPv4 address, or an IPv6 /64, since one subscriber holds a whole /64.
 * @param {string} address
 */
function clientOf(address) {
  if (address.includes(".") || !address.includes(":")) return address.slice(address.lastIndexOf(":") + 1);
  const [head = [], tail = []] = address.split("::").map((part) => part.split(":").filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail];
  return groups.slice(0, 4).map((group) => parseInt(group, 16)).join(":");
}

/**
 * Counts some of the clients, each in a window that opens with its first request. When full it
 * forgets the oldest window: a flood of addresses can win extra requests, but no storage.
 * @extends {DurableObject<Env>}
 */
export class Meter extends DurableObject {
  /** @param {DurableObjectState} state @param {Env} env */
  constructor(state, env) {
    super(state, env);
    state.storage.sql.exec(`
      CREATE TABLE IF NOT EXISTS windows (age INTEGER PRIMARY KEY, client TEXT NOT NULL UNIQUE, ends INTEGER NOT NULL, used INTEGER NOT NULL)`);
  }

  /**
   * Nothing is awaited between the read and the write, so the count is exact.
   * @param {string} client
   * @param {number} limit
   * @param {number} windowSeconds
   */
  async count(client, limit, windowSeconds) {
    const { storage } = this.ctx;
    const now = Date.now();
    const [open] = storage.sql.exec("SELECT ends, used FROM windows WHERE client = ? AND ends > ?", client, now).toArray();
    const ends = Number(open?.ends ?? now + windowSeconds * 1000);
    const refused = Number(open?.used ?? 0) >= limit;
    const used = Number(open?.used ?? 0) + (refused ? 0 : 1);
    if (!open) {
      storage.sql.exec("INSERT OR REPLACE INTO windows (client, ends, used) VALUES (?, ?, ?)", client, ends, used);
      storage.sql.exec("DELETE FROM windows WHERE age <= last_insert_rowid() - ?", CLIENTS_PER_SHARD);
      if ((await storage.getAlarm()) === null) await storage.setAlarm(ends);
    } else if (!refused) {
      storage.sql.exec("UPDATE windows SET used = ? WHERE client = ?", used, client);
    }
    // Rounded up, so that a client that waits this long is let in.
    return { refused, remaining: Math.max(limit - used, 0), reset: Math.ceil((ends - now) / 1000) };
  }

  /**
   * Forgets the addresses whose windows have closed.
   * @override
   */
  async alarm() {
    const { storage } = this.ctx;
    storage.sql.exec("DELETE FROM windows WHERE ends <= ?", Date.now());
    const { last } = storage.sql.exec("SELECT max(ends) AS last FROM windows").one();
    if (last) await storage.setAlarm(Number(last));
  }
}
