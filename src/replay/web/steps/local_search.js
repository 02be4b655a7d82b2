// The step of a local search: a full grid, which may break rules.

import { grouped } from "../dom.js";

/** @import { Kind } from "./kind.js" */

/** @type {Kind<[kind: string, cost: number, temperature: number, grid: number[], broken?: number[]]>} */
export const WANDER = {
  show([, , , grid, broken], { picture }) {
    picture.fill(grid, "trial");
    picture.lightBrokenRules();
    picture.light(broken ?? [], "clash");
  },
  caption: ([, cost, temperature]) =>
    `The grid's cost is ${grouped(cost)}, at temperature ${temperature}. A solution costs 0.`,
};
