// Redraws parts of a screen from the server, for as long as one of them says that it is waiting.
import { all, fill } from "./dom.js";

/** @param {Response} response A whole screen, whose regions replace those of the same name. */
async function redraw(response) {
  if (response.redirected) return location.replace(response.url);
  // A proxy answers like this while Imprint restarts.
  if (response.status >= 500) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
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
