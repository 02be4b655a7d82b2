// The search tree: a node for each try, from left to right in the order made.

import { counted, grouped } from "../dom.js";
import { STEP_KINDS } from "../steps/kinds.js";
import { canvasPlot, drawDot, highest } from "./canvas.js";

/** @import { Timeline } from "../timeline.js" */
/** @import { Chart } from "./canvas.js" */
/** @import { SideMaker } from "./plot_list.js" */

/** A tree with more leaves than this is a blur, even in an enlarged panel. */
const MOST_LEAVES = 400;
const SOLUTION_RADIUS = 6;

/**
 * @typedef {object} TreeNode
 * @property {number} position The position of the step that opens it.
 * @property {TreeNode | null} parent
 * @property {number} firstLeaf
 * @property {number} lastLeaf
 * @property {{position: number, solves: boolean} | null} ending Its dead end or solution.
 */

/** @type {SideMaker} */
export function searchTree(_, timeline, seek) {
  const nodes = timeline.shows.has("guess") && growTree(timeline);
  return nodes ? canvasPlot(treeChart(timeline, nodes), timeline, seek) : null;
}

/**
 * The nodes, the root first, if there are few enough to tell apart.
 * @param {Timeline} timeline
 */
function growTree({ search, depth }) {
  /** @type {TreeNode[]} */
  const nodes = [{ position: 0, parent: null, firstLeaf: 0, lastLeaf: 0, ending: null }];
  const path = [...nodes];
  let leaf = 0;
  for (const [before, step] of search.steps.entries()) {
    const position = before + 1;
    const kind = STEP_KINDS[step[0]];
    if (kind.opensLevel?.(step)) {
      const parent = path[depth[position] - 1];
      // A node's first child goes under it. Each later child starts a new column.
      if (parent !== nodes.at(-1)) leaf += 1;
      if (leaf >= MOST_LEAVES) return null;
      const node = { position, parent, firstLeaf: leaf, lastLeaf: leaf, ending: null };
      nodes.push(node);
      path.splice(depth[position], Infinity, node);
      for (const above of path) above.lastLeaf = leaf;
    }
    const solves = step[0] === "solution";
    if (solves || kind.isDeadEnd) path[depth[position]].ending = { position, solves };
  }
  return nodes;
}

/**
 * @param {Timeline} timeline
 * @param {TreeNode[]} nodes
 * @returns {Chart}
 */
function treeChart(timeline, nodes) {
  const deepest = highest(timeline.depth);
  const leaves = nodes[0].lastLeaf + 1;
  /** @type {(node: TreeNode, box: {width: number, height: number}) => [number, number]} */
  const centre = (node, { width, height }) => [
    (((node.firstLeaf + node.lastLeaf) / 2 + 0.5) / leaves) * width,
    (timeline.depth[node.position] / deepest) * height,
  ];
  return {
    title: () => `Search tree: ${counted(leaves, "leaf", "leaves")}, ${grouped(deepest)} deep`,
    positionAt(point) {
      const distance = (/** @type {TreeNode} */ node) => {
        const [x, y] = centre(node, point);
        // The dot of a solution lies over its neighbours.
        return Math.hypot(x - point.x, y - point.y) - (node.ending?.solves ? SOLUTION_RADIUS : 0);
      };
      const nearest = nodes.reduce((best, node) => (distance(node) < distance(best) ? node : best));
      return nearest.ending?.position ?? nearest.position;
    },
    draw(pen, position, pictured) {
      const { context, colour } = pen;
      const open = new Set(timeline.inForce(pictured ?? 0));
      const grown = nodes.filter((node) => node.position <= position);
      for (const node of grown) {
        if (!node.parent) continue;
        context.strokeStyle = colour(open.has(node.position) ? "guess" : "faint");
        context.lineWidth = open.has(node.position) ? 3 : 1.25;
        context.beginPath();
        context.moveTo(...centre(node.parent, pen));
        context.lineTo(...centre(node, pen));
        context.stroke();
      }
      drawDot(pen, centre(nodes[0], pen), 3.5, "ink");
      const ended = grown.filter(({ ending }) => ending && ending.position <= position);
      const deadEndRadius = Math.min(Math.max(pen.width / leaves, 1.25), 2.5);
      for (const node of ended) if (!node.ending?.solves) drawDot(pen, centre(node, pen), deadEndRadius, "bad");
      for (const node of ended) if (node.ending?.solves) drawDot(pen, centre(node, pen), SOLUTION_RADIUS, "good");
    },
  };
}
