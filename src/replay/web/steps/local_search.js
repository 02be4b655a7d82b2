// The step of a local search: a full grid, which may break rules.

import { grouped } from "../dom.js";

/** @import { Kind } from "./kind.js" */
/** @import { Timeline } from "../timeline.js" */

/** @type {Kind<[kind: string, cost: number, temperature: number, grid: number[], broken?: number[]]>} */
export const WANDER = {
  show([, , , grid, broken], { picture }) {
    picture.fill(grid, "trial");
    picture.lightBrokenRules();
    picture.light(broken ?? [], "clash");
  },
  caption([, cost, temperature], { timeline, position }) {
    const start = isReheated(timeline, position) ? "Reheated. " : "";
    return `${start}The grid's cost is ${grouped(cost)}, at temperature ${temperature}. A solution costs 0.`;
  },
};

/**
 * Whether the temperature has risen since the step before.
 * @param {Timeline} timeline
 * @param {number} position
 */
export function isReheated(timeline, position) {
  const [before, now] = [timeline.step(position - 1), timeline.step(position)];
  return before?.[0] === "wander" && now?.[0] === "wander" && now[2] > before[2];
}
