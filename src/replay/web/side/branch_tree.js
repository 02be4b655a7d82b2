// The tree of a branch and bound, as far as it has grown. A click on a node goes to its relaxation.

import { grouped, html, svg } from "../dom.js";
import { isPlacement, literalLabel } from "../steps/literals.js";
import { branchNodes, nodeAt, showsNodes } from "../steps/node_index.js";

/** @import { BranchNode } from "../steps/node_index.js" */
/** @import { Puzzle } from "../types.js" */
/** @import { SideMaker } from "./plot_list.js" */

/** A small tree is laid out as if it had this many leaves and levels, so that its nodes do not jump as it grows. */
const SMALLEST_TREE = 4;
/** In rems, the least room for a leaf and for a level. A tree that needs more than the panel has is scrolled. */
const LEAST_PITCH = { leaf: 1.6, level: 1.65 };
/** In rems, the room on the right for the labels of the branches. */
const LABEL_ROOM = 5.5;

const TREE_KEYS = {
  fractional: "fractional",
  infeasible: "closed",
  whole: "solution",
  forbids: "≠ branch",
};

/** @type {SideMaker} */
export function branchTree(puzzle, timeline, seek) {
  if (!showsNodes(timeline)) return null;
  const title = html("figcaption", {}, "A darker cell is more split. A purple digit is whole here, yet may be wrong.");
  const tree = svg("svg");
  const view = html("div", {}, html("div", { class: "sheet" }, tree));
  const keys = Object.entries(TREE_KEYS).map(([style, words]) => html("li", { class: style }, words));
  new ResizeObserver(() => centreCurrentNode(view)).observe(view);
  return {
    element: html("figure", { class: "branch-tree" }, title, view, html("ul", {}, ...keys)),
    show(position) {
      const grown = branchNodes(timeline).filter(({ opened }) => opened <= position);
      const { places, leaves, levels } = arrangeBranchTree(grown);
      view.style.setProperty("--width", `${leaves * LEAST_PITCH.leaf + LABEL_ROOM}rem`);
      view.style.setProperty("--height", `${levels * LEAST_PITCH.level}rem`);
      tree.style.width = `calc(100% - ${LABEL_ROOM}rem)`;
      const current = nodeAt(timeline, timeline.pictured(position) ?? 0);
      const { edges, dots, labels } = drawBranchTree(puzzle, grown, places, current, position, seek);
      // The result returns to the solution, where labels would cover the nodes that came later.
      tree.replaceChildren(edges, dots, position === timeline.end && current !== grown.at(-1) ? "" : labels);
      centreCurrentNode(view);
    },
  };
}

/**
 * Scrolls to the current node and the label of its branch, which is on its right.
 * @param {HTMLElement} view
 */
function centreCurrentNode(view) {
  const node = view.querySelector(".current")?.getBoundingClientRect();
  if (!node) return;
  const { left, top, width, height } = view.getBoundingClientRect();
  view.scrollBy(node.right - left - width / 2, node.bottom - top - height * 0.8);
}

/**
 * @param {Puzzle} puzzle
 * @param {BranchNode[]} nodes
 * @param {{x: number, y: number}[]} places
 * @param {BranchNode | undefined} current
 * @param {number} position
 * @param {(position: number) => void} seek
 */
function drawBranchTree(puzzle, nodes, places, current, position, seek) {
  const placeOf = (/** @type {BranchNode} */ node) => places[node.number - 1];
  /** @type {BranchNode[]} The current node and those above it. */
  const path = [];
  for (let node = current ?? null; node; node = node.parent) path.push(node);

  const edges = svg("g");
  const dots = svg("g");
  const labels = svg("g");
  for (const node of nodes) {
    const { x, y } = placeOf(node);
    const state = `${node.solved <= position ? node.result : "unsolved"}${node === current ? " current" : ""}`;
    const branch = node.literal === null ? "≠ solution" : literalLabel(puzzle, node.literal);
    const dot = svg("g", { class: `node ${state}` }, svg("circle", { cx: `${x}%`, cy: `${y}%` }));
    dot.append(svg("text", { x: `${x}%`, y: `${y}%`, class: node.number > 99 ? "long" : "" }, String(node.number)));
    dot.append(svg("title", {}, `Node ${grouped(node.number)}${node.parent ? `: ${branch}` : ""}`));
    dot.addEventListener("click", () => seek(node.solved));
    dots.append(dot);
    if (!node.parent) continue;

    const above = placeOf(node.parent);
    const isOpen = path.includes(node);
    const forbids = node.literal === null || !isPlacement(node.literal);
    const ends = { x1: `${above.x}%`, y1: `${above.y}%`, x2: `${x}%`, y2: `${y}%` };
    edges.append(svg("line", { class: `${isOpen ? "open" : "closed"}${forbids ? " forbids" : ""}`, ...ends }));
    if (isOpen) {
      // The search goes from left to right, so the room to the right of its path is still empty.
      labels.append(svg("text", { class: "branch", x: `${x}%`, y: `${y}%`, dx: "0.95rem" }, branch));
    }
  }
  return { edges, dots, labels };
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
  return { places, leaves, levels };
}
