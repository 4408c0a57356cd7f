// Streaming large blobs, with their hashes still checked.
import { damaged, found, hex } from "./bucket.js";
/** @import { Exchange } from "./main.js" */
/** @import { Span } from "./negotiate.js" */

const MAX_VERDICTS = 1000;

/** @type {Map<string, boolean>} Whether a large blob was sound, by its hash and R2's version of it. */
const verdicts = new Map();

/**
 * Hashing costs CPU time, so an isolate reads each large blob through only once.
 * @param {string} hash
 * @param {R2Object} object
 * @returns {boolean} Whether it is known to be sound. One known not to be is refused.
 */
function knownSound(hash, object) {
  const sound = verdicts.get(hash + object.version);
  if (sound === false) throw damaged(object);
  return sound === true;
}

/** @param {string} hash @param {R2Object} object @param {ArrayBuffer} sum */
function judge(hash, object, sum) {
  if (verdicts.size >= MAX_VERDICTS) verdicts.clear();
  verdicts.set(hash + object.version, hex(sum) === hash);
  knownSound(hash, object);
}

/**
 * Holds the last piece back until the hash is known to match, so that a damaged blob never arrives whole.
 * @param {Exchange} exchange
 * @param {string} hash
 * @param {R2ObjectBody} object
 */
export function streamWhole({ path }, hash, object) {
  if (knownSound(hash, object)) return object.body;
  const digest = new crypto.DigestStream("SHA-256");
  const hasher = digest.getWriter();
  let left = object.size;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const checker = new TransformStream({
    async transform(piece, controller) {
      await hasher.write(piece);
      left -= piece.length;
      if (left === 0) {
        await hasher.close();
        judge(hash, object, await digest.digest);
      }
      controller.enqueue(piece);
    },
  });
  const { readable, writable } = new FixedLengthStream(object.size);
  object.body.pipeThrough(checker).pipeTo(writable).catch((error) => console.error("cannot stream a blob", path, String(error)));
  return readable;
}

/**
 * First reads the blob through, because a part cannot be checked by itself.
 * @param {Exchange} exchange
 * @param {string} hash
 * @param {R2ObjectBody} object
 * @param {Span} span
 */
export async function streamPart({ env }, hash, object, span) {
  if (span.length === 0 || knownSound(hash, object)) {
    await object.body.cancel();
  } else {
    const digest = new crypto.DigestStream("SHA-256");
    await object.body.pipeTo(digest);
    judge(hash, object, await digest.digest);
  }
  return span.length === 0 ? null : found(await env.BUCKET.get(object.key, { range: span }), hash).body;
}
