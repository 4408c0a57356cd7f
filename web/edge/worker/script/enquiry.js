// Taking the contact form: who may send it, how often, and storing it.
import { send } from "./answer.js";
import { blankEnquiry, readEnquiry, refusalPage } from "./enquiry-form.js";
import { newObjectName, seal } from "./inbox.js";
import { clientOf } from "./meter.js";
/** @import { Env } from "./bucket.js" */
/** @import { Enquiry } from "./enquiry-form.js" */
/** @import { Exchange } from "./main.js" */
/** @import { Meter } from "./meter.js" */
/** @import { Enquiries, Form } from "./release.js" */

/** How long a visitor waits for the store before they are told to write instead. */
const INBOX_TIMEOUT_MS = 15_000;
const METER_TIMEOUT_MS = 3000;

/** @param {Exchange} exchange @param {Enquiries} rules */
export async function takeEnquiry(exchange, rules) {
  // Another site's text is not shown back, so that it cannot put words on this one.
  let { enquiry, status } = fromOwnOrigin(exchange) ? await readEnquiry(exchange.request, rules) : { enquiry: blankEnquiry(), status: 403 };
  if (!Object.hasOwn(rules.forms, enquiry.language)) enquiry.language = rules.defaultLanguage;
  const form = /** @type {Form} */ (rules.forms[enquiry.language]);
  if (status === 200) {
    const stored = storeEnquiry(exchange, rules, enquiry);
    // The second click of two makes the browser give the first up, which may be the only one to arrive.
    exchange.context.waitUntil(stored);
    status = await stored;
  }
  if (status !== 200) return send(exchange, status, { headers: rules.headers, body: refusalPage(form, status, enquiry) });
  exchange.headers.set("Location", form.thanks);
  return send(exchange, 303, { headers: rules.thanksHeaders });
}

/**
 * Needs one of two headers, as every browser sends with a form.
 * @param {Exchange} exchange
 */
function fromOwnOrigin({ request, release, url }) {
  const site = request.headers.get("Sec-Fetch-Site") || "none";
  const origin = request.headers.get("Origin") ?? "";
  return site === "same-origin" || (site === "none" && (origin === release.baseUrl || URL.parse(origin)?.host === url.host));
}

/**
 * Returns 200 once the inbox has it, or else the status of the refusal.
 * @param {Exchange} exchange
 * @param {Enquiries} rules
 * @param {Enquiry} enquiry
 */
async function storeEnquiry({ env, request, headers }, rules, enquiry) {
  const { counted, wait } = await admitEnquiry(env, clientOf(request), Boolean(enquiry.trap), rules);
  const giveBack = () => Promise.all(counted.map(([meter, client]) => meter.giveBack(client).catch(reportMeter)));
  if (wait) {
    await giveBack();
    headers.set("Retry-After", String(wait));
    return 429;
  }
  try {
    if (!env.INBOX) throw new Error("this Worker has no INBOX binding: run `imprint worker` and deploy again");
    const sealed = await seal(rules.key, JSON.stringify({ receivedAt: new Date(Date.now()).toISOString(), ...enquiry }));
    await inTime(env.INBOX.put(newObjectName("enquiry-"), sealed), INBOX_TIMEOUT_MS);
    return 200;
  } catch (error) {
    console.error("cannot store an enquiry", String(error));
    await giveBack();
    return 503;
  }
}

/**
 * Counts an enquiry against each limit until one refuses, which gives the seconds to wait. A meter that is down lets it in.
 * @param {Env} env
 * @param {string} sender
 * @param {boolean} trapped
 * @param {Enquiries} rules
 */
async function admitEnquiry(env, sender, trapped, rules) {
  // What fell into the trap is counted apart, so that it cannot use up what people may send.
  const overall = rules.overall.map((policy) => ({ name: "enquiries", client: `${trapped ? "trapped" : "people"} ${policy.windowSeconds}`, policy }));
  /** @type {[DurableObjectStub<Meter>, string][]} */
  const counted = [];
  try {
    for (const { name, client, policy } of [{ name: "enquirers", client: sender, policy: rules.perClient }, ...overall]) {
      const meter = env.METER.getByName(name);
      const { refused, reset } = await inTime(meter.count(client, policy.limit, policy.windowSeconds), METER_TIMEOUT_MS);
      if (refused) return { counted, wait: reset };
      counted.push([meter, client]);
    }
  } catch (error) {
    reportMeter(error);
  }
  return { counted, wait: 0 };
}

/** @param {unknown} error */
function reportMeter(error) {
  console.error("cannot reach the meter", String(error));
}

/** @template T @param {Promise<T>} work @param {number} ms */
async function inTime(work, ms) {
  const timer = new AbortController();
  const late = scheduler.wait(ms, { signal: timer.signal }).then(() => Promise.reject(new Error(`no answer in ${ms} ms`)));
  try {
    return await Promise.race([work, late]);
  } finally {
    timer.abort();
  }
}
