// One request to save a draft, shared by autosave and recovery.

/**
 * @typedef {object} Outcome
 * @property {"saved" | "conflict" | "refused" | "signedOut" | "offline"} state
 *   After "offline" it is not known whether the save landed.
 * @property {string} [error]
 * @property {Record<string, string>} [regions] HTML by region name.
 */

const timeout = 20_000;

/**
 * @param {string} action
 * @param {string} body The form's fields.
 * @param {string} acked The same at the last acknowledged save. The server merges only the difference.
 * @returns {Promise<Outcome>}
 */
export async function save(action, body, acked) {
  const fields = new URLSearchParams(body);
  fields.set("_acked", acked);
  try {
    const response = await fetch(action, {
      method: "POST",
      body: fields,
      headers: { Accept: "application/json" },
      signal: AbortSignal.timeout(timeout),
    });
    if (response.status === 401) return { state: "signedOut" };
    const answer = await response.json();
    if (response.ok) return { ...answer, state: "saved" };
    if (response.status === 409) return { state: "conflict" };
    return { ...answer, state: response.status < 500 ? "refused" : "offline" };
  } catch {
    return { state: "offline" };
  }
}
