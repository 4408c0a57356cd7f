// The entry: which answer a request gets. `imprint edge` answers alike; change the two together.
import { sendFallback, sendRoute, uncached, UNPUBLISHED } from "./answer.js";
import { takeEnquiry } from "./enquiry.js";
import { admit } from "./meter.js";
import { countReader } from "./reader.js";
import { findRoute, liveRelease } from "./release.js";
/** @import { Env } from "./bucket.js" */
/** @import { Release, Route } from "./release.js" */

/**
 * @typedef {object} Exchange One request on its way.
 * @property {Request} request
 * @property {URL} url
 * @property {string} path
 * @property {Release} release
 * @property {Headers} headers What is added to any answer.
 * @property {Env} env
 * @property {ExecutionContext} context
 */

const HEALTHY = `{"status":"ok"}\n`;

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
    if (path === "/enquiry" && request.method === "POST") {
      exchange.headers.set("Imprint-Inbox", env.INBOX ? "yes" : "no");
      // The form has limits of its own, whose refusals keep the visitor's text.
      if (release.enquiries) return takeEnquiry(exchange, release.enquiries);
    }
    const route = findRoute(release, path);
    const response = await answerRequest(exchange, route);
    countReader(exchange, route, response.status);
    return response;
  },
};

/** @param {Exchange} exchange @param {Route | undefined} route */
async function answerRequest(exchange, route) {
  const { release, request } = exchange;
  if (release.metering && !route?.asset && !(await admit(exchange, release.metering))) return sendFallback(exchange, 429);
  if (request.method === "OPTIONS") return sendFallback(exchange, 204);
  if (request.method !== "GET" && request.method !== "HEAD") return sendFallback(exchange, 405);
  return route ? sendRoute(exchange, route) : sendFallback(exchange, 404);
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
