// An index of the tree of a branch and bound: a node for each relaxation that it solves.

/** @import { Timeline } from "../timeline.js" */
/** @import { Literal } from "./literals.js" */

/**
 * @typedef {object} BranchNode
 * @property {number} number Counted from 1, in the order of solving.
 * @property {BranchNode | null} parent
 * @property {Literal | null} literal What its branch fixes. The root has none, nor has a node that follows a solution.
 * @property {number} opened The position of its branch, or else of its relaxation.
 * @property {number} solved The position of its relaxation.
 * @property {"fractional" | "infeasible" | "whole"} result
 */

/** @type {WeakMap<Timeline, BranchNode[]>} */
const knownNodes = new WeakMap();

/**
 * Whether a search shows every node. One that shows only its first relaxation neither branches nor meets a dead end.
 * @param {Timeline} timeline
 */
export function showsNodes({ shows }) {
  return shows.has("relaxation") && (shows.has("branch") || shows.has("fail"));
}

/**
 * The nodes, each after its parent.
 * @param {Timeline} timeline
 */
export function branchNodes(timeline) {
  const known = knownNodes.get(timeline);
  if (known) return known;
  /** @type {BranchNode[]} */
  const nodes = [];
  /** @type {BranchNode[]} The latest node at each depth of branching. */
  const latest = [];
  for (const [before, [kind]] of timeline.search.steps.entries()) {
    if (kind !== "relaxation") continue;
    const solved = before + 1;
    const depth = timeline.depth[before + 1];
    const [previous, next] = [timeline.step(solved - 1), timeline.step(solved + 1)?.[0]];
    const isBranch = previous?.[0] === "branch";
    latest[depth] = {
      number: nodes.length + 1,
      parent: latest[isBranch ? depth - 1 : depth] ?? null,
      literal: isBranch ? previous[1] : null,
      opened: isBranch ? solved - 1 : solved,
      solved,
      result: next === "fail" ? "infeasible" : next === "solution" ? "whole" : "fractional",
    };
    nodes.push(latest[depth]);
  }
  knownNodes.set(timeline, nodes);
  return nodes;
}

/**
 * The node that the search is in at a position, once it has one.
 * @param {Timeline} timeline
 * @param {number} position
 */
export function nodeAt(timeline, position) {
  const inForce = new Set(timeline.inForce(position));
  return branchNodes(timeline).findLast(({ opened }) => inForce.has(opened));
}
