// Reading the contact form, and giving it back after a refusal.
import { encoder } from "./bucket.js";
import { joinBytes } from "./inbox.js";
/** @import { Enquiries, Form } from "./release.js" */

/**
 * @typedef {object} Enquiry
 * @property {string} language
 * @property {string} name
 * @property {string} email
 * @property {string} service
 * @property {{question: string, answer: string}[]} answers
 * @property {string} message
 * @property {string} trap
 */

const FORM_TYPE = "application/x-www-form-urlencoded";
const MAX_QUESTIONS = 500;
/** It is lenient, but needs a dot in the domain. The ranges leave out "@", spaces and control characters, and after the "@" dots. */
const EMAIL = /^[!-?A-\u{10FFFF}]{1,64}@[!-\-/-?A-\u{10FFFF}]{1,63}(\.[!-\-/-?A-\u{10FFFF}]{1,63}){1,8}$/u;

/** @returns {Enquiry} */
export function blankEnquiry(language = "") {
  return { language, name: "", email: "", service: "", answers: [], message: "", trap: "" };
}

/**
 * Returns what it could read, with 200 or the status of a refusal.
 * @param {Request} request
 * @param {Enquiries} rules
 */
export async function readEnquiry(request, rules) {
  const unreadable = { enquiry: blankEnquiry(), status: 400 };
  if (request.headers.get("Content-Type")?.split(";")[0]?.trim().toLowerCase() !== FORM_TYPE) return unreadable;
  const body = await readAtMost(request, rules.maxBodyBytes + 1).catch(() => undefined);
  if (!body) return unreadable;
  if (body.length > rules.maxBodyBytes) {
    // The form sends its language first.
    const language = /^language=(\w+)&/.exec(String.fromCharCode(...body.subarray(0, 32)))?.[1];
    return { enquiry: blankEnquiry(language), status: 413 };
  }
  const fields = parseForm(body);
  if (!fields) return unreadable;
  const { enquiry, textBytes } = enquiryOf(fields);
  if (textBytes > rules.maxTextBytes) return { enquiry, status: 413 };
  return { enquiry, status: enquiry.name && EMAIL.test(enquiry.email) ? 200 : 422 };
}

/** @param {Request} request @param {number} limit */
async function readAtMost(request, limit) {
  const chunks = [];
  let length = 0;
  for await (const chunk of request.body ?? []) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= limit) break;
  }
  return joinBytes(...chunks);
}

/**
 * Refuses text that is not UTF-8, which would be stored misread.
 * @param {Uint8Array} body
 */
function parseForm(body) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(body);
    decodeURIComponent(text);
    return new URLSearchParams(text);
  } catch {
    return undefined;
  }
}

/** @param {URLSearchParams} fields */
function enquiryOf(fields) {
  const firsts = new Map([...fields].reverse());
  let textBytes = 0;
  /** @param {string} name */
  const text = (name) => {
    const value = trimBlanks(firsts.get(name)?.replaceAll("\r\n", "\n") ?? "");
    if (value) textBytes += encoder.encode(value).length;
    return value;
  };
  const enquiry = { ...blankEnquiry(text("language")), name: text("name"), email: text("email"), service: text("service"), message: text("message"), trap: text("website") };
  for (let n = 1; n <= MAX_QUESTIONS; n++) {
    const [question, answer] = [text(`question${n}`), text(`answer${n}`)];
    if (question || answer) enquiry.answers.push({ question, answer });
  }
  return { enquiry, textBytes };
}

/**
 * Uses no pattern for the end, which would take quadratic time over a long run of spaces.
 * @param {string} text
 */
function trimBlanks(text) {
  let end = text.length;
  while (end > 0 && " \t\n".includes(text.charAt(end - 1))) end--;
  return text.slice(0, end).replace(/^[ \t\n]+/, "");
}

/**
 * Gives the visitor their form back, with all that they typed.
 * @param {Form} form
 * @param {number} status
 * @param {Enquiry} enquiry
 */
export function refusalPage(form, status, { name, email, service, message, answers }) {
  const filledAnswers = answers.map((answer, i) => fillBlanks(form.answer, escapeEach({ ...answer, number: String(i + 1) })));
  const texts = escapeEach({ reason: form.reasons[status] ?? "", name, email, service, message });
  return fillBlanks(form.refusal, { ...texts, answers: filledAnswers.join("") });
}

/** @param {Record<string, string>} texts */
function escapeEach(texts) {
  /** @param {string} text */
  const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&#34;").replaceAll("'", "&#39;");
  return Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, escaped(text)]));
}

/** @param {string[]} blanks @param {Record<string, string>} values */
function fillBlanks(blanks, values) {
  return blanks.map((piece, i) => (i % 2 === 1 ? (values[piece] ?? "") : piece)).join("");
}
