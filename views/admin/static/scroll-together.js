// Side by side, a body's two languages keep the same passage in sight.
import { surfaces } from "./surface.js";

/** @import { Surface } from "./surface.js" */

/**
 * Pairs places that say the same: every block if both texts have as many, else the headings, else only the ends.
 * @param {Surface[]} pair
 */
function matchingPlaces(pair) {
  const blocks = pair.map((surface) => surface.landmarks());
  const headings = blocks.map((landmarks) => landmarks.filter(({ isHeading }) => isHeading));
  const matching = [blocks, headings].find(([one, other]) => one?.length === other?.length);
  return pair.map(({ scroller }, i) => [0, ...(matching?.[i] ?? []).map(({ top }) => top), scroller.scrollHeight]);
}

/**
 * @param {Surface} leader
 * @param {Surface} follower
 */
function follow(leader, follower) {
  const [from = [], to = []] = matchingPlaces([leader, follower]);
  const { scrollTop, scrollHeight, clientHeight } = leader.scroller;
  // The line that is kept level moves down the pane, so that both texts reach their ends together.
  const line = (clientHeight * scrollTop) / Math.max(scrollHeight - clientHeight, 1);
  const i = Math.min(from.findLastIndex((top) => top <= scrollTop + line), from.length - 2);
  const [start = 0, end = 0] = from.slice(i);
  const [otherStart = 0, otherEnd = 0] = to.slice(i);
  follower.scroller.scrollTop = otherStart + ((otherEnd - otherStart) * (scrollTop + line - start)) / Math.max(end - start, 1) - line;
  followed.set(follower.scroller, follower.scroller.scrollTop);
}

/**
 * Where each pane was last put by this script, which must not be followed in turn.
 * @type {WeakMap<Element, number>}
 */
const followed = new WeakMap();

document.addEventListener("scroll", ({ target }) => {
  const both = [...surfaces.values()];
  const [leader, follower] = [both.find(({ scroller }) => scroller === target), both.find(({ scroller }) => scroller !== target)];
  if (leader && follower?.scroller.checkVisibility() && followed.get(leader.scroller) !== leader.scroller.scrollTop) follow(leader, follower);
}, { capture: true, passive: true });
