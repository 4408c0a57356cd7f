// Does an assistant's job with the official client: node assistant.mjs MODULES PDF URL TOKEN, or MODULES PDF COMMAND ARGS...
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [modules, pdf, target, ...rest] = process.argv.slice(2);
const sdk = (name) => import(pathToFileURL(`${modules}/@modelcontextprotocol/sdk/dist/esm/client/${name}.js`));
const [{ Client }, { StreamableHTTPClientTransport }, { StdioClientTransport }] = await Promise.all(["index", "streamableHttp", "stdio"].map(sdk));

const client = new Client({ name: "test", version: "1" });
await client.connect(
  target.startsWith("http")
    ? new StreamableHTTPClientTransport(new URL(target), { requestInit: { headers: { Authorization: `Bearer ${rest[0]}` } } })
    : new StdioClientTransport({ command: target, args: rest }),
);

async function call(name, args) {
  const result = await client.callTool({ name, arguments: args });
  if (result.isError) throw new Error(`${name}: ${result.content[0].text}`);
  return result.structuredContent ?? result.content[0].text;
}

const { tools } = await client.listTools();
console.log("tools:", tools.map(({ name }) => name).join(" "));

const stale = { language: "pl", status: "stale" };
for (const { key, version, texts } of (await call("list_translations", stale)).items) {
  await call("update_item", { key, version, fields: Object.fromEntries(texts.map(({ field, sourceNow }) => [field, `Po polsku: ${sourceNow}`])) });
  await call("ask_for_review", { key, reviewer: "anna@example.com" });
  console.log("translated", key);
}
console.log("left:", (await call("list_translations", stale)).total);

const file = await call("add_file", { name: "report.pdf", base64: readFileSync(pdf).toString("base64"), fields: { title: { en: "Full report" } } });
const body = { en: `## Summary\n\nAny file can be read.\n\n${file.markdownForALineOfItsOwn}` };
const advisory = await call("create_item", { kind: "advisory", fields: { id: "gate", title: { en: "Path traversal in SampleGate" }, body, cve: ["CVE-2099-20001"] } });
console.log("problems:", advisory.problems.length);
console.log(await call("preview_item", { key: advisory.key }));
console.log("asked:", (await call("ask_for_review", { key: advisory.key, reviewer: "anna@example.com" })).togetherWith.join(" "));
await client.close();
