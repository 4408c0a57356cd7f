// A body's toolbar, which serves both ways of writing.
import { addBlock, chooseBlock } from "./blocks.js";
import { all, on, word } from "./dom.js";
import { openFinder } from "./finder.js";
import { bodyAround } from "./surface.js";

/** What the bars that stay in sight cover of the window, for the cursor to keep clear of. */
export const margins = { top: 0, bottom: 48, left: 0, right: 0 };

const heading = document.querySelector(".heading.sticky");
const bars = new ResizeObserver(() => {
  const stuck = heading && getComputedStyle(heading).position === "sticky" ? heading.getBoundingClientRect().height : 0;
  const top = (document.querySelector(".topbar")?.getBoundingClientRect().height ?? 0) + stuck;
  document.documentElement.style.setProperty("--bars", `${top}px`);
  margins.top = top + Math.max(0, ...all(".markdown .tools", HTMLElement).map((tools) => tools.offsetHeight)) + 8;
  if (document.querySelector(".writing")) document.documentElement.style.scrollPaddingTop = `${margins.top}px`;
});
for (const bar of all(".heading.sticky, .markdown .tools", HTMLElement)) bars.observe(bar);

/**
 * @param {Element} within
 * @param {string} format
 */
export function press(within, format) {
  const body = bodyAround(within);
  if (!body) return;
  const { surface, area } = body;
  if (format === "link" || format === "file") {
    openFinder(format, area.lang, (picked) => surface.link(picked), format === "link" ? surface.linkedAddress() : "");
  } else if (format === "image") {
    openFinder(format, area.lang, ({ target }) => {
      surface.focus();
      surface.placeForBlocks()(`![](${target})`);
    });
  } else if (format === "block") {
    chooseBlock(within);
  } else {
    surface.format(format);
  }
}

/**
 * What a slash offers: the toolbar's buttons that add something, and every block.
 * @param {HTMLElement} holder
 * @returns {import("./surface.js").Choice[]}
 */
export function choicesIn(holder) {
  const blockIcon = holder.querySelector("[data-format=block] svg");
  return [
    ...all("[data-format][data-adds]", HTMLElement, holder).map(({ dataset: { format: name = "" }, ariaLabel, firstElementChild: icon }) => (
      { name, label: ariaLabel ?? "", icon, run: () => press(holder, name) }
    )),
    ...all("#blocks [data-block]", HTMLElement).map((choice) => ({
      name: choice.dataset.block ?? "",
      label: choice.firstElementChild?.textContent ?? "",
      hint: choice.lastElementChild?.textContent ?? "",
      icon: blockIcon,
      run: () => addBlock(holder, choice),
    })),
  ];
}

on("click", "[data-format]", HTMLButtonElement, (button) => press(button, button.dataset.format ?? ""));

// A click on a button leaves the cursor in the text.
on("mousedown", ".markdown .tools button", HTMLButtonElement, (_, event) => event.preventDefault());

// The toolbar is one stop for Tab, and the arrows move within it.
on("keydown", ".toolbar", HTMLElement, (toolbar, event) => {
  const buttons = all("button", HTMLButtonElement, toolbar).filter((button) => button.checkVisibility());
  const at = buttons.findIndex((button) => button === event.target);
  const to = { ArrowRight: (at + 1) % buttons.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  buttons.at(to)?.focus();
});

on("focusin", ".toolbar button", HTMLButtonElement, (focused) => {
  for (const button of all("button", HTMLButtonElement, focused.closest(".toolbar") ?? focused)) button.tabIndex = button === focused ? 0 : -1;
});

on("keydown", ".markdown .tools", HTMLElement, (tools, event) => {
  if (event.key !== "Escape" && !(event.key === "Enter" && event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  bodyAround(tools)?.surface.focus();
});

// In a body, Ctrl+K makes a link. Anywhere else it searches.
on("keydown", ".markdown", HTMLElement, (holder, event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== "k") return;
  event.preventDefault();
  press(holder, "link");
});

/**
 * Says something of a body, such as how an upload is going, where it stays in sight.
 * @param {Element} holder
 * @param {Node[]} notes
 */
export function tell(holder, ...notes) {
  const status = holder.querySelector(".tools-status");
  const close = Object.assign(document.createElement("button"), { type: "button", className: "button small plain", textContent: word("close") });
  close.addEventListener("click", () => status?.replaceChildren());
  status?.replaceChildren(...notes, close);
}
