// Plots of one number over the steps: the cost of a local search, and the depth of a long backtracking search.

import { counted, grouped } from "../dom.js";
import { isReheated } from "../steps/local_search.js";
import { canvasPlot, drawDot, highest } from "./canvas.js";

/** @import { Timeline } from "../timeline.js" */
/** @import { Chart, Pen } from "./canvas.js" */
/** @import { SideMaker } from "./plot_list.js" */

/** How many steps the plot spans at first. */
const FIRST_SPAN = 100;
/** A click this many pixels from the dot of the solution is a click on it. */
const DOT_REACH = 9;

/** @type {SideMaker} */
export function costCurve(_, timeline, seek) {
  if (!timeline.shows.has("wander")) return null;
  const costs = timeline.search.steps.map((step) => (step[0] === "wander" ? step[1] : 0));
  const reheats = costs.map((_, before) => before + 1).filter((position) => isReheated(timeline, position));
  const plain = curve(timeline, "Cost", [costs[0], ...costs], false);
  const reheatsUpTo = (/** @type {number} */ position) => reheats.filter((reheat) => reheat <= position);
  /** @type {Chart} */
  const chart = {
    ...plain,
    title(position) {
      const count = reheatsUpTo(position).length;
      return plain.title(position) + (count > 0 ? `; dashed: ${counted(count, "reheat")}` : "");
    },
    draw(pen, position, pictured) {
      for (const reheat of reheatsUpTo(position)) drawDashedLine(pen, reheat / stepsAcross(timeline, position));
      plain.draw(pen, position, pictured);
    },
  };
  return canvasPlot(chart, timeline, seek);
}

/**
 * @param {Pen} pen
 * @param {number} share How far across the plot it stands.
 */
function drawDashedLine({ context, colour, width, height }, share) {
  context.save();
  context.setLineDash([4, 3]);
  context.strokeStyle = colour("deduce");
  context.beginPath();
  context.moveTo(share * width, 0);
  context.lineTo(share * width, height);
  context.stroke();
  context.restore();
}

/** @type {SideMaker} */
export function depthCurve(_, timeline, seek) {
  if (!timeline.depth.some(Boolean)) return null;
  return canvasPlot(curve(timeline, "Depth", timeline.depth, true), timeline, seek);
}

/**
 * The steps across the plot. They double as the search goes on, so that its start can be seen too.
 * @param {Timeline} timeline
 * @param {number} position
 */
function stepsAcross(timeline, position) {
  return Math.min(FIRST_SPAN * 2 ** Math.max(Math.ceil(Math.log2(position / FIRST_SPAN)), 0), timeline.end - 1);
}

/**
 * @param {Timeline} timeline
 * @param {string} name
 * @param {ArrayLike<number>} values One for each position.
 * @param {boolean} downwards Whether it hangs from the top, as the tree does.
 * @returns {Chart}
 */
function curve(timeline, name, values, downwards) {
  const top = highest(values);
  const solved = timeline.firstSolution;
  return {
    title: (position) => `${name} (0 to ${grouped(top)}) over ${counted(stepsAcross(timeline, position), "step")}`,
    positionAt({ x, width }, position) {
      const last = stepsAcross(timeline, position);
      if (solved > 0 && solved <= position && Math.abs((solved / last) * width - x) <= DOT_REACH) return solved;
      return Math.round(Math.min(Math.max(x / width, 0), 1) * last);
    },
    draw(pen, position, pictured) {
      const { context, width, height } = pen;
      const last = stepsAcross(timeline, position);
      const y = (/** @type {number} */ value) => (downwards ? value / top : 1 - value / top) * height;
      // Each column of pixels gets the range of the values that fall in it, so a long search draws as fast as a short
      // one.
      const perColumn = Math.ceil(last / Math.max(width, 1));
      context.beginPath();
      for (let start = 0; start <= position; start += perColumn) {
        let [least, most] = [Infinity, 0];
        for (let at = start; at < start + perColumn && at <= position; at++) {
          least = Math.min(least, values[at]);
          most = Math.max(most, values[at]);
        }
        context.lineTo((start / last) * width, y(least));
        context.lineTo((start / last) * width, y(most));
      }
      context.strokeStyle = pen.colour("guess");
      context.lineWidth = perColumn > 1 ? 1.25 : 2.25;
      context.lineJoin = "round";
      context.stroke();
      if (solved > 0 && solved <= position) drawDot(pen, [(solved / last) * width, y(values[solved])], 6, "good");
      const isMarked = pictured !== null && pictured !== solved;
      if (isMarked) drawDot(pen, [(pictured / last) * width, y(values[pictured])], 3.5, "ink");
    },
  };
}
