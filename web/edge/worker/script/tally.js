// Gathering counts in the isolate's memory, and handing them in.
import { newObjectName } from "./inbox.js";

/** @typedef {{day: string, path: string, status: number, reader: string, sentBy: string}} Visit */

export const OTHER_PATHS = "(other)";
/** One write covers this long. The runtime lets work outlive its request by 30 s. */
const GATHER_MS = 20_000;
/** After this, the request that was to hand the counts in is taken to be gone. */
const GATHER_PATIENCE_MS = 35_000;
/** Past these, a new row loses its path. They also bound the CPU time of a write. */
const MAX_ROWS = 5000;
const MAX_MISSING_ROWS = 500;
const MAX_PATHLESS_ROWS = 2000;

const tally = {
  /** @type {Map<string, Visit & {count: number}>} */
  rows: new Map(),
  missingRows: 0,
  /** When a request last undertook to hand them in, or 0 once it has. */
  undertakenAt: 0,
  /**
   * It keeps its name and its bytes until a write is acknowledged: one that failed may have landed.
   * @type {{name: string, body: string} | undefined}
   */
  unsent: undefined,
};

/** @param {Visit} visit @param {R2Bucket} inbox @param {ExecutionContext} context */
export function addVisit(visit, inbox, context) {
  const row = tally.rows.get(JSON.stringify(visit)) ?? newRow(visit);
  row.count++;
  if (Date.now() - tally.undertakenAt < GATHER_PATIENCE_MS) return;
  tally.undertakenAt = Date.now();
  context.waitUntil(scheduler.wait(GATHER_MS).then(() => handIn(inbox)));
}

/** @param {Visit} visit */
function newRow(visit) {
  const missing = visit.status === 404;
  if (tally.rows.size >= MAX_ROWS || (missing && tally.missingRows >= MAX_MISSING_ROWS)) visit.path = OTHER_PATHS;
  else if (missing) tally.missingRows++;
  const key = JSON.stringify(visit);
  const row = tally.rows.get(key) ?? { ...visit, count: 0 };
  if (tally.rows.size < MAX_ROWS + MAX_PATHLESS_ROWS) tally.rows.set(key, row);
  return row;
}

/** @param {R2Bucket} inbox */
async function handIn(inbox) {
  tally.undertakenAt = 0;
  try {
    await sendUnsent(inbox);
    if (tally.unsent || tally.rows.size === 0) return;
    tally.unsent = { name: newObjectName("counts-"), body: JSON.stringify({ counts: [...tally.rows.values()] }) };
    tally.rows.clear();
    tally.missingRows = 0;
    await sendUnsent(inbox);
  } catch (error) {
    console.warn("cannot hand in the counts of readers, which are kept for the next try", String(error));
  }
}

/** @param {R2Bucket} inbox */
async function sendUnsent(inbox) {
  const { unsent } = tally;
  if (!unsent) return;
  await inbox.put(unsent.name, unsent.body);
  if (tally.unsent === unsent) tally.unsent = undefined;
}
