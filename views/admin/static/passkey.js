// Runs a WebAuthn ceremony, then posts its answer as an ordinary form.
import { on } from "./dom.js";

on("submit", "[data-passkey]", HTMLFormElement, async (form, event) => {
  event.preventDefault();
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  try {
    const response = await fetch(`${form.action}/options`, { method: "POST", headers: { Accept: "application/json" } });
    const { key, options } = await response.json();
    const credential =
      form.dataset.passkey === "create"
        ? await navigator.credentials.create({ publicKey: PublicKeyCredential.parseCreationOptionsFromJSON(options) })
        : await navigator.credentials.get({ publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(options) });
    field("key").value = key;
    field("answer").value = JSON.stringify(credential);
    form.submit();
  } catch {
    form.querySelector("[role=alert]")?.removeAttribute("hidden");
  }
});
