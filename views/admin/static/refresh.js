// Redraws parts of a screen from the server: progress while it lasts, and a review's checks.
import { all, fieldsOf, fill, on } from "./dom.js";

/**
 * @param {Response} response A whole screen, whose regions replace those of the same name.
 * @param {AbortSignal} [signal]
 */
async function redraw(response, signal) {
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  signal?.throwIfAborted();
  for (const region of all("[data-region]", HTMLElement)) {
    const next = fresh.querySelector(`[data-region="${region.dataset.region}"]`);
    if (next) fill(region, next.innerHTML);
    region.toggleAttribute("data-refresh", next?.hasAttribute("data-refresh") ?? false);
  }
}

async function poll() {
  for (let pause = 300; document.querySelector("[data-refresh]"); pause = Math.min(pause * 1.1, 2000)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    await fetch(location.href).then(redraw).catch(() => {}); // The next round tries again.
  }
}
void poll();

let checking = new AbortController();
on("change", "#review [name=change]", HTMLInputElement, async ({ form }) => {
  if (!form) return;
  checking.abort();
  const { signal } = (checking = new AbortController());
  // If this fails nothing is at risk: publishing checks again.
  await fetch("/review", { method: "POST", body: fieldsOf(form), signal })
    .then((response) => redraw(response, signal))
    .catch(() => {});
});
