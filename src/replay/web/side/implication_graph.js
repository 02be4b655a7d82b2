// The implication graph of one conflict. Facts of earlier levels stand on the left, and the conflict's own level runs
// from top to bottom. The cut goes round what follows from the facts that the learnt clause negates.

import { grouped, svg } from "../dom.js";
import { describeLiterals, isPlacement, literalLabel } from "../steps/literals.js";

/** @import { ConflictStep } from "../steps/learning.js" */
/** @import { Literal } from "../steps/literals.js" */
/** @import { Puzzle } from "../types.js" */

/** Lengths in the figure's own units, of which the text is 14 high. */
const GRAPH = { nodeWidth: 72, nodeHeight: 18, factPitch: 21, rowPitch: 31, columnPitch: 88, factsX: 94, cutX: 150 };
const FEWEST_COLUMNS = 4;
/** A graph with few rows spreads them out, up to this distance between rows and this total height. */
const SPREAD = { rowPitch: 60, height: 270 };

/**
 * @typedef {object} GraphNode
 * @property {Literal | null} literal The conflict itself has none.
 * @property {number} level
 * @property {GraphNode[]} causes A fact before the cut has none.
 * @property {number} [learnt] The learnt clause that forces it.
 * @property {number} row The length of the longest path to it.
 * @property {number} x
 * @property {number} y
 */

/**
 * @param {Puzzle} puzzle
 * @param {ConflictStep} conflict A conflict above level 0.
 * @param {Literal[]} decisions The decisions in force at the conflict.
 * @param {boolean} showsCut
 */
export function drawImplications(puzzle, conflict, decisions, showsCut) {
  const nodes = foldGraph(conflict);
  const earlier = nodes.filter(({ row }) => row === 0).sort((a, b) => a.level - b.level);
  const top = earlier.pop();
  if (!top) return svg("svg");
  const { width, height } = arrangeGraph(nodes, top, earlier);
  const isDecision = (/** @type {GraphNode} */ node) => decisions.some((each) => String(each) === String(node.literal));

  const arrows = nodes.map((node) =>
    svg("g", {}, ...node.causes.map((cause) => drawArrow(cause, node, earlier.includes(cause)))),
  );
  const boxes = nodes.map((node, index) => {
    const box = drawGraphNode(puzzle, node, isDecision(node));
    box.addEventListener("mouseenter", () => arrows[index].classList.add("traced"));
    box.addEventListener("mouseleave", () => arrows[index].classList.remove("traced"));
    return box;
  });
  const levels = earlier
    .filter((node, index) => node.level !== earlier[index - 1]?.level)
    .map(({ level, y }) => svg("text", { class: "remark", x: 0, y }, `level ${grouped(level)}`));
  const role = isDecision(top) ? ", its decision" : showsCut ? ", first UIP" : "";
  const topLevel = { class: "remark", x: top.x + GRAPH.nodeWidth / 2 + 6, y: top.y };
  levels.push(svg("text", topLevel, `level ${grouped(top.level)}${role}`));

  const cutY = top.y + GRAPH.nodeHeight / 2 + 8;
  const cut = [
    svg("path", { class: "cut", d: `M${GRAPH.cutX} ${height}V${cutY}H${width}` }),
    svg("text", { class: "cut-name", x: GRAPH.cutX + 8, y: height - 9 }, "the cut"),
  ];
  const frame = { class: showsCut ? "implications with-cut" : "implications", viewBox: `0 0 ${width} ${height}` };
  const figure = svg("svg", frame, ...arrows, ...(showsCut ? cut : []), ...boxes, ...levels);
  // A large graph scrolls rather than shrink until it cannot be read.
  figure.style.minHeight = `${height / 20}rem`;
  figure.style.maxHeight = `${height / 10}rem`;
  return figure;
}

/**
 * The nodes to draw, with the conflict last. Most of a graph is candidates that a placed digit strikes, and helper
 * variables. Past the cut those are left out, and their causes point straight to their effects.
 * @param {ConflictStep} conflict
 */
function foldGraph([, graph, lastCauses, lastLearnt]) {
  /** @type {GraphNode[]} */
  const nodes = [];
  /** @type {GraphNode[][]} For each node of the step, the drawn nodes that stand for it. */
  const standIns = [];
  const gather = (/** @type {number[]} */ causes) => [...new Set(causes.flatMap((cause) => standIns[cause]))];
  /** @type {(literal: Literal | null, level: number, causes: GraphNode[], learnt?: number) => GraphNode} */
  const add = (literal, level, causes, learnt) => {
    const row = Math.max(-1, ...causes.map((cause) => cause.row)) + 1;
    nodes.push({ literal, level, causes, learnt, row, x: 0, y: 0 });
    return nodes[nodes.length - 1];
  };
  for (const [literal, level, causes, learnt] of graph) {
    const isDrawn = causes.length === 0 || isPlacement(literal) || typeof learnt === "number";
    standIns.push(isDrawn ? [add(literal, level, gather(causes), learnt)] : gather(causes));
  }
  add(null, 0, gather(lastCauses), lastLearnt);
  return nodes;
}

/**
 * Gives each node its place, and returns the size of the whole.
 * @param {GraphNode[]} nodes
 * @param {GraphNode} top The latest fact before the cut.
 * @param {GraphNode[]} earlier The other facts before the cut, which this sorts as they are drawn.
 */
function arrangeGraph(nodes, top, earlier) {
  const { nodeHeight, factPitch, rowPitch, columnPitch, factsX, cutX } = GRAPH;
  const depth = nodes[nodes.length - 1].row;
  const rows = Array.from({ length: depth }, (_, index) => nodes.filter(({ row }) => row === index + 1));
  const room = Math.max(FEWEST_COLUMNS, ...rows.map((row) => row.length)) * columnPitch + 40;
  const margin = nodeHeight / 2 + 2;
  const middle = cutX + room / 2;
  const spread = Math.min((depth + 0.3) * SPREAD.rowPitch, SPREAD.height);
  const span = Math.max((depth + 0.3) * rowPitch, (earlier.length - 1) * factPitch, spread);

  const firstUse = (/** @type {GraphNode} */ fact) => rows.findIndex((row) => row.some((n) => n.causes.includes(fact)));
  earlier.sort((a, b) => a.level - b.level || firstUse(a) - firstUse(b));
  const pitch = Math.min(span / Math.max(earlier.length - 1, 1), rowPitch);
  for (const [index, fact] of earlier.entries()) {
    [fact.x, fact.y] = [factsX, margin + span / 2 + (index - (earlier.length - 1) / 2) * pitch];
  }

  [top.x, top.y] = [middle, margin];
  // A node goes under the middle of its causes, so that few arrows cross.
  const meanCauseX = (/** @type {GraphNode} */ { causes }) =>
    causes.reduce((sum, { x }) => sum + Math.max(x, cutX), 0) / causes.length;
  for (const [index, row] of rows.entries()) {
    const step = Math.min(room / row.length, 1.6 * columnPitch);
    for (const [place, node] of row.sort((a, b) => meanCauseX(a) - meanCauseX(b)).entries()) {
      node.x = middle + (place - (row.length - 1) / 2) * step;
      node.y = margin + (span * (index + 1.3)) / (depth + 0.3);
    }
  }
  return { width: cutX + room, height: span + 2 * margin };
}

/**
 * @param {GraphNode} from
 * @param {GraphNode} to
 * @param {boolean} isFromTheLeft
 */
function drawArrow(from, to, isFromTheLeft) {
  const [halfWidth, halfHeight] = [GRAPH.nodeWidth / 2, GRAPH.nodeHeight / 2];
  if (isFromTheLeft) {
    const [start, end] = [from.x + halfWidth, to.x - halfWidth];
    const line = `M${start} ${from.y}C${start + 50} ${from.y} ${end - 50} ${to.y} ${end} ${to.y}`;
    return svg("path", { class: "arrow earlier", d: `${line}m-5 -3l5 3l-5 3` });
  }
  const lean = Math.min(Math.max((from.x - to.x) / 4, 8 - halfWidth), halfWidth - 8);
  const [x1, y1, x2, y2] = [from.x - lean, from.y + halfHeight, to.x + lean, to.y - halfHeight];
  // An arrow that skips rows swings out, so as not to hide behind the nodes between.
  const skipsRows = to.row - from.row > 1;
  const swing = skipsRows && Math.abs(x1 - x2) < GRAPH.nodeWidth ? GRAPH.nodeWidth * 1.3 : 0;
  const [bendX, bendY] = [(x1 + x2) / 2 + swing, (y1 + y2) / 2];
  const heading = Math.atan2(y2 - bendY, x2 - bendX);
  const barb = (/** @type {number} */ turn) =>
    `${x2 - 6 * Math.cos(heading + turn)} ${y2 - 6 * Math.sin(heading + turn)}`;
  const d = `M${x1} ${y1}Q${bendX} ${bendY} ${x2} ${y2}M${barb(0.5)}L${x2} ${y2}L${barb(-0.5)}`;
  return svg("path", { class: skipsRows ? "arrow long" : "arrow", d });
}

/**
 * @param {Puzzle} puzzle
 * @param {GraphNode} node
 * @param {boolean} isDecision
 */
function drawGraphNode(puzzle, { literal, causes, learnt, x, y }, isDecision) {
  const { nodeWidth: width, nodeHeight: height } = GRAPH;
  const kind = literal === null ? "conflict" : causes.length === 0 ? "fact" : "implied";
  const label = literal === null ? "conflict" : literalLabel(puzzle, literal);
  const reasons = describeLiterals(
    puzzle,
    causes.flatMap((cause) => (cause.literal === null ? [] : [cause.literal])),
  );
  const isLearnt = typeof learnt === "number";
  const because = `${label}, because ${reasons}${isLearnt ? `, by clause ${grouped(learnt)}` : ""}`;
  return svg(
    "g",
    {
      class: `node ${kind}${isDecision ? " decision" : ""}${isLearnt ? " learnt" : ""}`,
      transform: `translate(${x} ${y})`,
    },
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: isDecision ? height / 2 : 3 }),
    svg("text", label.length > 8 ? { textLength: width - 6, lengthAdjust: "spacingAndGlyphs" } : {}, label),
    svg("title", {}, causes.length === 0 && literal !== null ? describeLiterals(puzzle, [literal]) : because),
  );
}
