// Taking the contact form: who may send it, how often, and storing it.
import { send } from "./answer.js";
import { blankEnquiry, readEnquiry, refusalPage } from "./enquiry-form.js";
import { newObjectName, seal } from "./inbox.js";
import { clientOf } from "./meter.js";
/** @import { Env } from "./bucket.js" */
/** @import { Enquiry } from "./enquiry-form.js" */
/** @import { Exchange } from "./main.js" */
/** @import { Enquiries, Form, Metering } from "./release.js" */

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
  const own = await allowance(env, "enquirers", clientOf(request), rules.perClient);
  // What fell into the trap is counted apart, so that it cannot use up what people may send.
  const all = own.refused ? own : await allowance(env, "enquiries", enquiry.trap ? "trapped" : "people", rules.overall);
  if (all.refused) {
    await own.giveBack();
    headers.set("Retry-After", String(all.reset));
    return 429;
  }
  try {
    if (!env.INBOX) throw new Error("this Worker has no INBOX binding: run `imprint worker` and deploy again");
    const sealed = await seal(rules.key, JSON.stringify({ receivedAt: new Date(Date.now()).toISOString(), ...enquiry }));
    await env.INBOX.put(newObjectName("enquiry-"), sealed);
    return 200;
  } catch (error) {
    console.error("cannot store an enquiry", String(error));
    await own.giveBack();
    await all.giveBack();
    return 503;
  }
}

/**
 * Counts one enquiry. A meter that is down lets it in, uncounted.
 * @param {Env} env
 * @param {string} meterName
 * @param {string} client
 * @param {Metering} policy
 */
async function allowance(env, meterName, client, policy) {
  /** @param {unknown} error */
  const report = (error) => console.error("cannot reach the meter", String(error));
  try {
    const meter = env.METER.getByName(meterName);
    const { refused, reset } = await meter.count(client, policy.limit, policy.windowSeconds);
    return { refused, reset, giveBack: async () => refused || (await meter.giveBack(client).catch(report)) };
  } catch (error) {
    report(error);
    return { refused: false, reset: 0, giveBack: async () => {} };
  }
}
