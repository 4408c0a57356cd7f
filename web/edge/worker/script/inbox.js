// Adding objects to the inbox, and sealing an enquiry for it: HPKE (RFC 9180) in base mode,
// with X25519, HKDF-SHA256 and AES-256-GCM.
import { encoder, hex } from "./bucket.js";

const SEALING_INFO = "imprint enquiry 1";
const KEM_SUITE = "KEM\x00\x20";
const HPKE_SUITE = "HPKE\x00\x20\x00\x01\x00\x02";

/** @typedef {Uint8Array | string} Bytes */

/** @param {string} prefix */
export function newObjectName(prefix) {
  return prefix + hex(crypto.getRandomValues(new Uint8Array(16)));
}

/**
 * Returns the encapsulated key, then the ciphertext.
 * @param {string} publicKey In base64.
 * @param {string} text
 */
export async function seal(publicKey, text) {
  const { subtle } = crypto;
  const curve = { name: "X25519" };
  const recipient = Uint8Array.from(atob(publicKey), (character) => character.charCodeAt(0));
  const own = /** @type {CryptoKeyPair} */ (await subtle.generateKey(curve, true, ["deriveBits"]));
  const encapsulated = new Uint8Array(/** @type {ArrayBuffer} */ (await subtle.exportKey("raw", own.publicKey)));
  const exchange = { ...curve, public: await subtle.importKey("raw", recipient, curve, true, []) };
  const agreed = new Uint8Array(await subtle.deriveBits(exchange, own.privateKey, 256));

  const noSalt = new Uint8Array(32);
  const extracted = await labeledExtract(KEM_SUITE, noSalt, "eae_prk", agreed);
  const shared = await labeledExpand(KEM_SUITE, extracted, "shared_secret", joinBytes(encapsulated, recipient), 32);
  const noKeyId = await labeledExtract(HPKE_SUITE, noSalt, "psk_id_hash", "");
  const schedule = joinBytes("\x00", noKeyId, await labeledExtract(HPKE_SUITE, noSalt, "info_hash", SEALING_INFO));
  const secret = await labeledExtract(HPKE_SUITE, shared, "secret", "");
  const key = await subtle.importKey("raw", await labeledExpand(HPKE_SUITE, secret, "key", schedule, 32), "AES-GCM", false, ["encrypt"]);
  const iv = await labeledExpand(HPKE_SUITE, secret, "base_nonce", schedule, 12);
  return joinBytes(encapsulated, new Uint8Array(await subtle.encrypt({ name: "AES-GCM", iv }, key, encoder.encode(text))));
}

/** @param {string} suite @param {Uint8Array} salt @param {string} label @param {Bytes} material */
function labeledExtract(suite, salt, label, material) {
  return hmac(salt, joinBytes("HPKE-v1", suite, label, material));
}

/**
 * Needs one block of HKDF only, since no length here is over 32.
 * @param {string} suite
 * @param {Uint8Array} key
 * @param {string} label
 * @param {Uint8Array} info
 * @param {number} length
 */
async function labeledExpand(suite, key, label, info, length) {
  const block = await hmac(key, joinBytes(Uint8Array.of(0, length), "HPKE-v1", suite, label, info, "\x01"));
  return block.slice(0, length);
}

/** @param {Uint8Array} key @param {Uint8Array} message */
async function hmac(key, message) {
  const imported = await crypto.subtle.importKey("raw", key, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", imported, message));
}

/** @param {Bytes[]} parts */
export function joinBytes(...parts) {
  const pieces = parts.map((part) => (typeof part === "string" ? encoder.encode(part) : part));
  const joined = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    joined.set(piece, offset);
    offset += piece.length;
  }
  return joined;
}
