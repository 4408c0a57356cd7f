// Runs a WebAuthn ceremony, then posts its answer as an ordinary form.
import { on } from "./dom.js";

/** @param {ArrayBuffer | null | undefined} buffer */
function base64url(buffer) {
  if (!buffer) return undefined;
  return btoa(String.fromCharCode(...new Uint8Array(buffer))).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * A password manager's extension hands back a look-alike of a credential, whose toJSON may be missing or throw.
 * @param {PublicKeyCredential} credential
 */
function answerOf(credential) {
  const response = /** @type {Partial<AuthenticatorAttestationResponse & AuthenticatorAssertionResponse>} */ (credential.response);
  return JSON.stringify({
    id: credential.id,
    rawId: base64url(credential.rawId),
    type: credential.type,
    response: {
      clientDataJSON: base64url(response.clientDataJSON),
      attestationObject: base64url(response.attestationObject),
      authenticatorData: base64url(response.authenticatorData),
      signature: base64url(response.signature),
      userHandle: base64url(response.userHandle),
      transports: transportsOf(response),
    },
  });
}

/** @param {Partial<AuthenticatorAttestationResponse>} response */
function transportsOf(response) {
  try {
    return response.getTransports?.();
  } catch {
    return undefined; // They are only a hint.
  }
}

on("submit", "[data-passkey]", HTMLFormElement, async (form, event) => {
  event.preventDefault();
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const alert = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));
  const say = (/** @type {string | undefined} */ textContent) => Object.assign(alert, { textContent, hidden: false });
  const creating = form.dataset.passkey === "create";
  try {
    const response = await fetch(`${form.action}/options`, { method: "POST", headers: { Accept: "application/json" } });
    if (creating && (response.status === 401 || response.status === 403)) {
      // The server asks for the password, then shows this step again.
      form.action += "/new";
      return form.submit();
    }
    const { key, options, error } = await response.json();
    if (!response.ok) return say(error);
    const credential = creating
      ? await navigator.credentials.create({ publicKey: PublicKeyCredential.parseCreationOptionsFromJSON(options) })
      : await navigator.credentials.get({ publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(options) });
    field("key").value = key;
    field("answer").value = answerOf(/** @type {PublicKeyCredential} */ (credential));
    form.submit();
  } catch (error) {
    say(error instanceof Error && error.name === "InvalidStateError" ? alert.dataset.twice : alert.dataset.unused);
  }
});
