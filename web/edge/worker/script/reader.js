// Telling who a request is from, and what is kept of it.
import { encoder } from "./bucket.js";
import { prefersMarkdown } from "./negotiate.js";
import { addVisit, OTHER_PATHS } from "./tally.js";
/** @import { Exchange } from "./main.js" */
/** @import { Readers, Route } from "./release.js" */

/** It starts the User-Agent of Imprint's own checks, which are no readers. */
const OWN_AGENT = "Imprint";
const LONGEST_AGENT = 512;
const MAX_PATH_BYTES = 400;

/**
 * Never fails a request.
 * @param {Exchange} exchange
 * @param {Route | undefined} route
 * @param {number} status
 */
export function countReader(exchange, route, status) {
  const { context, env, release, request } = exchange;
  const reads = request.method === "GET" || request.method === "HEAD";
  const userAgent = request.headers.get("User-Agent") ?? "";
  if (!release.readers || !env.INBOX || !reads || route?.asset || userAgent.startsWith(OWN_AGENT)) return;
  try {
    const reader = readerOf(release.readers, userAgent);
    const visit = { day: new Date(Date.now()).toISOString().slice(0, 10), path: exchange.path, status, reader, sentBy: "" };
    if ((!route && status !== 404) || !countable(visit.path)) visit.path = OTHER_PATHS;
    else if (route?.markdown && prefersMarkdown(request.headers.get("Accept") ?? "")) visit.path = route.markdown;
    else if (route?.markdown && reader === "browser" && status < 400) visit.sentBy = senderOf(release.readers, exchange);
    addVisit(visit, env.INBOX, context);
  } catch (error) {
    console.error("cannot count a reader", String(error));
  }
}

/** @param {Readers} readers @param {string} userAgent */
function readerOf({ agents, machines }, userAgent) {
  const claim = userAgent.slice(0, LONGEST_AGENT).toLowerCase();
  const isBrowser = claim.startsWith("mozilla/") && !machines.some((word) => claim.includes(word));
  return agents.find((agent) => claim.includes(agent.toLowerCase())) ?? (isBrowser ? "browser" : "other");
}

/** @param {Readers} readers @param {Exchange} exchange */
function senderOf({ assistants }, { request, url }) {
  const hosts = [URL.parse(request.headers.get("Referer") ?? "")?.hostname, url.searchParams.get("utm_source")];
  const host = hosts.map((each) => (each ?? "").toLowerCase().replace(/^www\./, "")).find((each) => Object.hasOwn(assistants, each));
  return assistants[host ?? ""] ?? "";
}

/** @param {string} path */
function countable(path) {
  return encoder.encode(path).length <= MAX_PATH_BYTES && !/[\p{Cc}\uFFFD]/u.test(path);
}
