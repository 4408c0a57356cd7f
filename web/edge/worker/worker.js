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
 * @typedef {object} Release
 * @property {string} id
 * @property {Record<string, Record<string, string> | null> | null} headerSets
 * @property {string} negotiated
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
const CACHE_BYTES = 32 << 20;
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
  if (route.location) exchange.headers.set("Location", withQuery(route.location, url.search.slice(1)));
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
  const { headers, release, request } = exchange;
  let body;
  try {
    body = answer.blob ? await readBlob(exchange, answer.blob) : encoder.encode(answer.body ?? "");
  } catch (error) {
    console.error("cannot read a blob", exchange.path, String(error));
    return status === 500 ? uncached(500, UNPUBLISHED, headers) : sendFallback(exchange, 500);
  }
  for (const [name, value] of Object.entries(release.headerSets?.[answer.headers] ?? {})) headers.set(name, value);
  if (answer.link) headers.set("Link", [answer.link, headers.get("Link")].filter(Boolean).join(", "));
  headers.set("Imprint-Release", release.id);
  if (answer.blob && status === 200) {
    headers.set("ETag", `"${answer.blob}"`);
    if (matchesETag(request.headers.get("If-None-Match") ?? "", answer.blob)) {
      headers.delete("Content-Type");
      return new Response(null, { status: 304, headers });
    }
  }
  return status === 204 ? new Response(null, { status, headers }) : withBody(status, headers, body);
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
    const qualities = (elements[position] ?? []).map((parameter) => Number(/^\s*q\s*=\s*([-+.\de]+)\s*$/.exec(parameter)?.[1]));
    return { named: true, position, quality: qualities.find((q) => q >= 0 && q <= 1) ?? 1 };
  }
  return { named: false, position: 0, quality: 0 };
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

// Reading the bucket

/**
 * Follows the pointer. On any fault the last good release stays.
 * @param {Env} env
 * @param {ExecutionContext} context
 */
async function liveRelease(env, context) {
  const startedAt = Date.now();
  if (memory.release && startedAt - memory.checkedAt < POLL_MS) return memory.release;
  const refresh = readRelease(env).then(
    (release) => {
      // A slow read must not undo a later one.
      if (startedAt < memory.readAt) return;
      memory.release = release;
      memory.readAt = startedAt;
    },
    (error) => console.warn("cannot follow the pointer", String(error)),
  );
  context.waitUntil(refresh);
  await (memory.release ? Promise.race([refresh, scheduler.wait(POLL_MS / 2)]) : refresh);
  memory.checkedAt = Math.max(memory.checkedAt, startedAt);
  return memory.release;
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

/** @param {Exchange} exchange @param {string} hash */
async function readBlob(exchange, hash) {
  const body = memory.blobs.get(hash) ?? (await fetchBlob(exchange, hash));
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
  const body = await readObject(env, `blobs/${hash}`, hash);
  context.waitUntil(cache.put(key, new Response(body, { headers: { "Cache-Control": "max-age=31536000" } })));
  return body;
}

/** @param {Env} env @param {string} key @param {string} [hash] */
async function readObject(env, key, hash) {
  const prefix = (env.PREFIX ?? "").replace(/^\/+|\/+$/g, "");
  const object = await env.BUCKET.get(prefix ? `${prefix}/${key}` : key);
  if (!object) throw new Error(`${key} is not in the bucket: publish, or check PREFIX`);
  const bytes = new Uint8Array(await object.arrayBuffer());
  if (hash && (await sha256(bytes)) !== hash) throw new Error(`${key} is damaged: run \`imprint check --repair\``);
  return bytes;
}

/** @param {Uint8Array} bytes */
async function sha256(bytes) {
  const sum = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(sum, (byte) => byte.toString(16).padStart(2, "0")).join("");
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
