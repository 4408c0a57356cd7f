// A body as it was opened. Whatever has not been edited since is written back from here, byte for byte.
import { diffArrays } from "diff";
import { nodes } from "../schema.js";
import { newContext } from "./parser.js";
import { joined, partsOf, rewritePassage, standardOf } from "./passage.js";
import { readUnits, sourceNode } from "./read.js";
import { writeBlock } from "./write.js";

/** @import { Node } from "prosemirror-model" */
/** @import { Part } from "./passage.js" */
/** @import { Unit } from "./read.js" */

/** The standard spelling of a whole document. */
export function writeStandard(/** @type {Node} */ doc) {
  const parts = partsOf(doc);
  return joined(parts, parts.map(standardOf));
}

export class Original {
  /** What the last write made of each passage, since most are the same at the next. */
  #written = /** @type {Map<string, string>} */ (new Map());
  #byNode = /** @type {Map<Node, Unit>} */ (new Map());

  /**
   * @param {string} text
   * @param {import("./directive.js").Blocks} blocks
   */
  constructor(text, blocks) {
    this.text = text;
    this.context = newContext(blocks);
    /** @type {Unit[]} */
    this.units = [];
    this.doc = this.#nest(readUnits(text, this.context));
    for (const unit of this.units) if (unit.role === "whole") this.#byNode.set(unit.node, unit);
  }

  /**
   * Puts what each wrapper holds into it. One with a mistake stays source, with all that it holds.
   * @param {Unit[]} flat
   */
  #nest(flat) {
    const closed = new Set();
    const waiting = [];
    for (const unit of flat) {
      if (unit.role === "opens") waiting.push(unit);
      if (unit.role === "closes") closed.add(waiting.pop());
    }
    /** @type {{opening?: Unit, children: Node[]}[]} */
    const open = [{ children: [] }];
    const filled = (/** @type {Node[]} */ children) => (children.length ? children : [nodes.paragraph.create()]);
    for (let unit of flat) {
      if (closed.has(unit)) {
        open.push({ opening: unit, children: [] });
        this.units.push(unit);
        continue;
      }
      const { opening, children = [] } = (unit.role === "closes" && open.pop()) || {};
      if (opening?.node.type === nodes.wrapper) {
        opening.node = unit.node = nodes.wrapper.create(opening.node.attrs, filled(children));
      } else if (opening || unit.role === "opens") {
        if (opening) this.units.length = this.units.indexOf(opening);
        const { start } = opening ?? unit;
        unit = { role: "whole", start, end: unit.end, node: sourceNode(this.text.slice(start, unit.end)) };
      }
      this.units.push(unit);
      open.at(-1)?.children.push(unit.node);
    }
    return nodes.doc.create(null, filled(open[0]?.children ?? []));
  }

  /** Reads a part of the body, with the definitions of the whole. */
  read(/** @type {string} */ text, footnotes = this.context.footnotes, open = 0) {
    return readUnits(text, { ...this.context, references: { ...this.context.references }, footnotes: new Set(footnotes), open });
  }

  /** A block of text as it was typed, if it is a unit that has not changed. */
  textOf(/** @type {Node} */ block) {
    const unit = this.#byNode.get(block);
    return unit ? this.text.slice(unit.start, unit.end) : `${block.textContent}\n${block.type === nodes.paragraph ? writeBlock(block) : ""}`;
  }

  /** The Markdown of an edited document. */
  write(/** @type {Node} */ doc) {
    if (doc === this.doc) return this.text;
    const parts = this.#traced(partsOf(doc));
    if (parts.length === 0 || this.units.length === 0) return parts.length === this.units.length ? this.text : writeStandard(doc);

    const footnotes = new Set(this.context.footnotes);
    doc.descendants(({ attrs }) => void (attrs.label && footnotes.add(attrs.label)));
    const [earlier, written] = [this.#written, new Map()];
    let [result, at] = ["", 0];
    for (const passage of this.#passages(parts)) {
      const key = `${passage.start} ${passage.end} ${passage.parts.map((part) => part.origin?.start ?? standardOf(part)).join("\0")}`;
      written.set(key, earlier.get(key) ?? rewritePassage(this, passage, footnotes));
      result += this.text.slice(at, this.units[passage.start]?.start) + written.get(key);
      at = this.units[passage.end - 1]?.end ?? 0;
    }
    this.#written = written;
    return result + this.text.slice(at);
  }

  /**
   * Gives parts their origins. Undo and paste make new nodes, which are known by what they say.
   * @param {Part[]} parts
   */
  #traced(parts) {
    const unclaimed = new Map(this.#byNode);
    for (const part of parts) {
      part.origin = unclaimed.get(part.node);
      unclaimed.delete(part.node);
    }
    /** @type {Map<string, Unit[]>} */
    const bySpelling = new Map();
    for (const unit of this.units) {
      if (unit.role === "whole" && !unclaimed.has(unit.node)) continue;
      const alike = bySpelling.get(standardOf(unit)) ?? [];
      alike.push(unit);
      bySpelling.set(standardOf(unit), alike);
    }
    for (const part of parts) part.origin ??= bySpelling.get(standardOf(part))?.shift();
    // A line of colons is text only outside a wrapper, so it is looked at again if wrappers have changed.
    const rewrapped = parts.some(({ role, origin }) => role !== "whole" && !origin);
    for (const part of parts) if (rewrapped && part.node.type === nodes.paragraph && part.node.textContent.includes(":::")) delete part.origin;
    return parts;
  }

  /**
   * Finds what has changed. A neighbour on each side comes along, since it can be read differently now.
   * @param {Part[]} parts
   */
  #passages(parts) {
    const differences = diffArrays(/** @type {unknown[]} */ (this.units), parts.map(({ origin }) => origin), { maxEditLength: 1000 });
    if (!differences) return [{ start: 0, end: this.units.length, parts }];
    /** @type {{start: number, end: number, from: number, to: number}[]} */
    const ranges = [];
    let [unit, part] = [0, 0];
    for (const { added, removed, count } of differences) {
      const [start, from] = [Math.max(unit - 1, 0), Math.max(part - 1, 0)];
      if (!added) unit += count;
      if (!removed) part += count;
      if (!added && !removed) continue;
      const last = ranges.at(-1);
      const ends = { end: Math.min(unit + 1, this.units.length), to: Math.min(part + 1, parts.length) };
      if (last && start < last.end) Object.assign(last, ends);
      else ranges.push({ start, from, ...ends });
    }
    return ranges.map(({ start, end, from, to }) => ({ start, end, parts: parts.slice(from, to) }));
  }
}
