// Runs the Worker in workerd. It prints the address once R2 holds the bucket's files, copies them
// again for each empty line of input, and stops when the input ends. A line that names a folder moves the inbox's objects there.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { createInterface } from "node:readline";

/** @type {{nodeModules: string, workerDir: string, modules: string[], bucketDir: string, prefix: string, compatibilityDate: string}} */
const settings = JSON.parse(process.argv[2]);
const { Miniflare, Response } = createRequire(settings.nodeModules + path.sep)("miniflare");

const miniflare = new Miniflare({
  host: "127.0.0.1",
  port: 0,
  cf: false,
  outboundService: () => new Response("the Worker has no business on the network", { status: 502 }),
  handleRuntimeStdio: (/** @type {NodeJS.ReadableStream[]} */ ...streams) => streams.forEach((stream) => stream.pipe(process.stderr)),
  compatibilityDate: settings.compatibilityDate,
  modulesRoot: settings.workerDir,
  modules: settings.modules.map((name) => ({ type: "ESModule", path: path.join(settings.workerDir, name) })),
  bindings: { PREFIX: settings.prefix },
  r2Buckets: ["BUCKET", "INBOX"],
  durableObjects: { METER: { className: "Meter", useSQLite: true } },
});

/** @type {Map<string, Buffer>} */
let copied = new Map();

async function copyBucket() {
  const bucket = await miniflare.getR2Bucket("BUCKET");
  const files = new Map();
  for (const entry of await readdir(settings.bucketDir, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = path.join(entry.parentPath ?? entry.path, entry.name);
    files.set(path.posix.join(settings.prefix, ...path.relative(settings.bucketDir, file).split(path.sep)), await readFile(file));
  }
  // The pointer goes last, as in a publish.
  const keys = [...files.keys()].sort((a, b) => Number(a.endsWith("live.json")) - Number(b.endsWith("live.json")));
  for (const key of keys) {
    if (!copied.get(key)?.equals(files.get(key))) await bucket.put(key, new Uint8Array(files.get(key)));
  }
  for (const key of copied.keys()) {
    if (!files.has(key)) await bucket.delete(key);
  }
  copied = files;
  console.log((await miniflare.ready).origin);
}

/** @param {string} folder */
async function moveInbox(folder) {
  const inbox = await miniflare.getR2Bucket("INBOX");
  for (const { key } of (await inbox.list()).objects) {
    await writeFile(path.join(folder, key), new Uint8Array(await (await inbox.get(key)).arrayBuffer()));
    await inbox.delete(key);
  }
  console.log((await miniflare.ready).origin);
}

try {
  await copyBucket();
  for await (const folder of createInterface({ input: process.stdin })) await (folder ? moveInbox(folder) : copyBucket());
} finally {
  await miniflare.dispose();
}
