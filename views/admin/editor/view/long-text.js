// At each key a browser does some work for every block, even one that is out of sight. So while someone
// types in a long text, padding stands in for the blocks that are far away. Anything else brings them back.
import { Plugin } from "prosemirror-state";

/** @import { EditorView } from "prosemirror-view" */

const manyBlocks = 200;
/** How many windows' height stay on each side of the screen. */
const reach = 2;

const isLong = (/** @type {import("prosemirror-model").Node} */ doc) => doc.childCount > manyBlocks;

export class LongText {
  sheet = new CSSStyleSheet();
  /** How many blocks are left out above and below. It is null while all are there. */
  leftOut = /** @type {{above: number, below: number} | null} */ (null);
  /** @type {EditorView | undefined} */
  view;

  plugin = new Plugin({
    view: (view) => this.watch(view),
    props: {
      attributes: ({ doc }) => ({ class: isLong(doc) ? "long" : "" }),
      handleDOMEvents: {
        keyup: (view, { key, ctrlKey, metaKey }) => void (key.length === 1 && !ctrlKey && !metaKey && this.narrow(view)),
        // These find text, or jump to its end.
        keydown: (_, { key, ctrlKey, metaKey }) => void ((key === "F3" || ((ctrlKey || metaKey) && /^(f|g|Home|End|Arrow(Up|Down))$/.test(key))) && this.widen()),
        blur: () => this.widen(),
      },
    },
  });

  /** @param {EditorView} view */
  watch(view) {
    this.view = view;
    const listening = new AbortController();
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, this.sheet];
    document.addEventListener("scroll", () => this.nearsAnEdge() && this.widen(), { capture: true, passive: true, signal: listening.signal });
    addEventListener("beforeprint", () => this.widen(), { signal: listening.signal });
    return {
      destroy: () => {
        listening.abort();
        document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== this.sheet);
      },
    };
  }

  /** @param {EditorView} view */
  narrow({ dom, state }) {
    if (this.leftOut || !isLong(state.doc) || !state.selection.empty) return;
    const boxes = Array.from(dom.children, (block) => block.getBoundingClientRect());
    const cursor = state.selection.$from.index(0);
    const first = Math.min(boxes.findIndex(({ bottom }) => bottom > -reach * innerHeight), cursor);
    const last = Math.max(boxes.findLastIndex(({ top }) => top < (reach + 1) * innerHeight), cursor);
    const whole = dom.getBoundingClientRect();
    const [above, below] = [first, boxes.length - 1 - last];
    const text = `.ProseMirror[lang=${dom.lang}]`;
    this.holdingStill(() => this.sheet.replaceSync(`
      ${text} { padding-block: ${(boxes[first]?.top ?? 0) - whole.top}px ${whole.bottom - (boxes[last]?.bottom ?? 0)}px }
      ${text} > :is(:nth-child(-n + ${above}), :nth-last-child(-n + ${below})) { display: none }`));
    this.leftOut = { above, below };
  }

  widen() {
    if (!this.leftOut) return;
    this.holdingStill(() => this.sheet.replaceSync(""));
    this.leftOut = null;
  }

  /** Brings the blocks back if a new state has its selection among them. */
  makeRoomFor(/** @type {import("prosemirror-state").EditorState} */ { doc, selection: { $from, $to } }) {
    if (this.leftOut && ($from.index(0) < this.leftOut.above || $to.index(0) >= doc.childCount - this.leftOut.below)) this.widen();
  }

  nearsAnEdge() {
    if (!this.leftOut || !this.view) return false;
    const { children } = this.view.dom;
    const { above, below } = this.leftOut;
    const [top = 0, bottom = 0] = [children[above]?.getBoundingClientRect().top, children[children.length - 1 - below]?.getBoundingClientRect().bottom];
    return (above > 0 && top > -innerHeight / 2) || (below > 0 && bottom < innerHeight * 1.5);
  }

  /** @param {() => void} change */
  holdingStill(change) {
    if (!this.view) return;
    const { dom, state } = this.view;
    const place = () => dom.children[state.selection.$from.index(0)]?.getBoundingClientRect().top ?? 0;
    const before = place();
    change();
    dom.parentElement?.scrollBy(0, place() - before);
    scrollBy(0, place() - before);
  }
}
