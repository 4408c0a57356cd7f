// Counting each client's requests.
import { DurableObject } from "cloudflare:workers";
import { encoder } from "./bucket.js";
/** @import { Env } from "./bucket.js" */
/** @import { Exchange } from "./main.js" */
/** @import { Metering } from "./release.js" */

const METER_SHARDS = 16;
const CLIENTS_PER_SHARD = 100_000 / METER_SHARDS;

/**
 * Counts a request. A meter that is down lets it in, uncounted.
 * @param {Exchange} exchange
 * @param {Metering} policy
 */
export async function admit({ request, env, headers }, policy) {
  try {
    const client = clientOf(request);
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
 * @param {Request} request
 */
export function clientOf(request) {
  const address = request.headers.get("CF-Connecting-IP") ?? "";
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
   * Takes back a client's last count, for something that was not done after all.
   * @param {string} client
   */
  giveBack(client) {
    this.ctx.storage.sql.exec("UPDATE windows SET used = max(used - 1, 0) WHERE client = ?", client);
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
