// The tree of a branch and bound, as far as it has grown. A click on a node goes to its relaxation.

import { grouped, html, svg } from "../dom.js";
import { literalLabel } from "../steps/literals.js";
import { branchNodes, nodeAt, showsNodes } from "../steps/node_index.js";

/** @import { BranchNode } from "../steps/node_index.js" */
/** @import { Puzzle } from "../types.js" */
/** @import { SideMaker } from "./plot_list.js" */

/** A small tree is laid out as if it had this many leaves and levels, so that its nodes do not jump as it grows. */
const SMALLEST_TREE = 4;
/** A tree with more leaves or levels than this has no room for a number in each node. */
const MOST_NUMBERED = { leaves: 22, levels: 14 };
/** How many of the branches above the current node are labelled. */
const MOST_LABELLED = 12;

const NODE_RESULTS = {
  fractional: "fractional: branch",
  infeasible: "no solution: closed",
  whole: "whole: a solution",
};

/** @type {SideMaker} */
export function branchTree(puzzle, timeline, seek) {
  if (!showsNodes(timeline)) return null;
  const title = html("figcaption", {}, "A darker cell is more split. A purple digit is whole here, yet may be wrong.");
  const tree = svg("svg");
  const keys = Object.entries(NODE_RESULTS).map(([result, words]) => html("li", { class: result }, words));
  return {
    element: html("figure", { class: "branch-tree" }, title, html("div", {}, tree), html("ul", {}, ...keys)),
    show(position) {
      const grown = branchNodes(timeline).filter(({ opened }) => opened <= position);
      tree.replaceChildren(...drawBranchTree(puzzle, grown, nodeAt(timeline, position), position, seek));
    },
  };
}

/**
 * @param {Puzzle} puzzle
 * @param {BranchNode[]} nodes
 * @param {BranchNode | undefined} current
 * @param {number} position
 * @param {(position: number) => void} seek
 */
function drawBranchTree(puzzle, nodes, current, position, seek) {
  const { places, isRoomy } = arrangeBranchTree(nodes);
  const placeOf = (/** @type {BranchNode} */ node) => places[node.number - 1];
  /** @type {BranchNode[]} The current node and those above it. */
  const path = [];
  for (let node = current ?? null; node; node = node.parent) path.push(node);

  const edges = svg("g");
  const dots = svg("g", { class: isRoomy ? "roomy" : "crowded" });
  const labels = svg("g");
  for (const node of nodes) {
    const { x, y } = placeOf(node);
    const state = `${node.solved <= position ? node.result : "unsolved"}${node === current ? " current" : ""}`;
    const branch = node.literal === null ? "solution forbidden" : literalLabel(puzzle, node.literal);
    const dot = svg("g", { class: `node ${state}` }, svg("circle", { cx: `${x}%`, cy: `${y}%` }));
    if (isRoomy) dot.append(svg("text", { x: `${x}%`, y: `${y}%` }, String(node.number)));
    dot.append(svg("title", {}, `Node ${grouped(node.number)}${node.parent ? `: ${branch}` : ""}`));
    dot.addEventListener("click", () => seek(node.solved));
    dots.append(dot);
    if (!node.parent) continue;

    const above = placeOf(node.parent);
    const height = path.indexOf(node);
    const ends = { x1: `${above.x}%`, y1: `${above.y}%`, x2: `${x}%`, y2: `${y}%` };
    edges.append(svg("line", { class: height >= 0 ? "open" : "closed", ...ends }));
    if (height >= 0 && height < MOST_LABELLED) {
      // The search goes from left to right, so the room to the right of its path is still empty.
      const spot = { x: `${Math.max(x, (above.x + x) / 2)}%`, y: `${(above.y + 3 * y) / 4}%`, dx: "1.1em" };
      labels.append(svg("text", { class: "branch", ...spot }, branch));
    }
  }
  return [edges, dots, labels];
}

/**
 * The place of each node, in hundredths of the width and height. Each leaf has a column, and a parent is over the
 * middle of its leaves.
 * @param {BranchNode[]} nodes
 */
function arrangeBranchTree(nodes) {
  /** @type {{first: number, last: number, depth: number}[]} The columns under each node. */
  const spans = [];
  let column = 0;
  for (const [index, node] of nodes.entries()) {
    if (index > 0 && node.parent !== nodes[index - 1]) column += 1;
    spans.push({ first: column, last: column, depth: node.parent ? spans[node.parent.number - 1].depth + 1 : 0 });
    for (let above = node.parent; above; above = above.parent) spans[above.number - 1].last = column;
  }
  const leaves = Math.max(column + 1, SMALLEST_TREE);
  const levels = spans.reduce((most, { depth }) => Math.max(most, depth + 1), SMALLEST_TREE);
  const places = spans.map(({ first, last, depth }) => ({
    x: 50 + (50 * (first + last - column)) / leaves,
    y: (100 * (depth + 0.5)) / levels,
  }));
  return { places, isRoomy: leaves <= MOST_NUMBERED.leaves && levels <= MOST_NUMBERED.levels };
}
