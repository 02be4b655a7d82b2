// The step that shows a linear relaxation as a heat map.

import { counted, grouped } from "../dom.js";
import { nodeAt, showsNodes } from "./node_index.js";

/** @import { Kind } from "./kind.js" */
/** @import { Share } from "../types.js" */

/** @type {Kind<[kind: string, shares: Share[]]>} */
export const RELAXATION = {
  counter: (_, timeline) => (showsNodes(timeline) ? "nodes" : null),
  apply([, shares], { picture }) {
    for (const [cell, origin] of picture.origins.entries()) {
      if (origin === "relaxed") picture.place(cell, 0, "blank");
    }
    picture.shares = splitCells(shares);
    for (const [cell, digit] of shares) {
      if (!picture.shares.has(cell) && picture.digits[cell] === 0) picture.place(cell, digit, "relaxed");
    }
  },
  caption([, shares], { timeline, position, picture }) {
    const node = showsNodes(timeline) && nodeAt(timeline, position);
    const forbidding = node && node.parent && !node.literal ? " forbids that solution" : "";
    const start = node ? `Node ${grouped(node.number)}${forbidding}. ` : "";
    const split = splitCells(shares).size;
    if (split > 0)
      return `${start}With fractions allowed, the relaxation splits ${counted(split, "cell")} between digits.`;
    // A grid that is all givens may need no variables, and so have no shares either.
    if (shares.length === 0 && (picture.puzzle.givens.includes(0) || (node && node.result === "infeasible"))) {
      return `${start}The relaxation has no solution: not even fractions keep every rule.`;
    }
    return `${start}Fractions are allowed, yet the relaxation gives every cell one whole digit.`;
  },
};

/**
 * The shares of the cells that a relaxation gives to no one digit.
 * @param {Share[]} shares
 */
export function splitCells(shares) {
  /** @type {Map<number, Share[]>} */
  const split = new Map();
  for (const share of shares) {
    if (share[2] < 1) split.set(share[0], [...(split.get(share[0]) ?? []), share]);
  }
  return split;
}
