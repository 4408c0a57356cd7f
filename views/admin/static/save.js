// One request about a draft, shared by autosave and recovery.

/**
 * @typedef {object} Outcome
 * @property {"saved" | "kept" | "refused" | "signedOut" | "offline"} state
 *   After "kept" the server has the text, but not in the draft. After "offline" it is not known whether the save landed.
 * @property {number} [status]
 * @property {string} [error]
 * @property {string} [kept] Where to decide on the kept text.
 * @property {string[]} [conflicts] The only fields that were not saved.
 * @property {number} [seen] The last revision that the form held all of.
 * @property {boolean} [behind] Whether the draft has changed underneath the form.
 * @property {Record<string, string>} [regions] HTML by region name.
 */

const timeout = 20_000;

/**
 * @param {string} address
 * @param {URLSearchParams | Blob} body
 * @param {RequestInit} [options]
 * @returns {Promise<Outcome>}
 */
export async function post(address, body, options = {}) {
  try {
    const headers = { Accept: "application/json", "Content-Type": "application/x-www-form-urlencoded" };
    const response = await fetch(address, { method: "POST", body, headers, signal: AbortSignal.timeout(timeout), ...options });
    const answer = { ...(await response.json()), status: response.status };
    if (response.ok) return { ...answer, state: "saved" };
    if (answer.kept) return { ...answer, state: "kept" };
    if (response.status === 401) return { ...answer, state: "signedOut" };
    return { ...answer, state: response.status < 500 ? "refused" : "offline" };
  } catch {
    return { state: "offline" };
  }
}

/**
 * @param {string} action
 * @param {string} body The form's fields.
 * @param {string} acked The same at the last acknowledged save. The server merges only the difference.
 * @param {{seen?: string, resent: boolean}} about
 */
export function save(action, body, acked, { seen = "", resent }) {
  // Reading a long form into URLSearchParams and writing it out again would hold up typing.
  return post(action, new Blob([body, "&_acked=", encodeURIComponent(acked), "&_seen=", seen, resent ? "&_resent=" : ""]));
}

/**
 * What the draft has of a form after a save. A field in conflict stays as it was last acknowledged.
 * @param {string} body
 * @param {string} acked
 * @param {Outcome} outcome
 */
export function acknowledged(body, acked, { state, conflicts }) {
  if (state === "saved") return body;
  if (!conflicts) return acked;
  const fields = new URLSearchParams(body);
  const before = new URLSearchParams(acked);
  for (const name of conflicts) {
    fields.delete(name);
    for (const value of before.getAll(name)) fields.append(name, value);
  }
  return fields.toString();
}
