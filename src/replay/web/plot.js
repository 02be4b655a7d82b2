// The plot that grows beside a grid: a small search as a tree, a long one by its depth, a local search by its cost.

import { counted, grouped, html } from "./dom.js";

/** @import { Timeline } from "./timeline.js" */

/** A tree with more dead ends than this is a blur. */
const MOST_LEAVES = 80;
const FIRST_SPAN = 100;
const MARGIN = 7;

/**
 * @typedef {object} Pen
 * @property {CanvasRenderingContext2D} context
 * @property {number} width
 * @property {number} height
 * @property {(name: string) => string} colour
 *
 * @typedef {object} Chart
 * @property {(position: number) => string} title
 * @property {(pen: Pen, position: number) => void} draw
 * @property {(share: number, position: number) => number} positionAt The position shown this far across the plot.
 */

/**
 * The plot for a search, if its steps make one.
 * @param {Timeline} timeline
 * @param {(position: number) => void} seek
 */
export function makePlot(timeline, seek) {
  const chart = chartFor(timeline);
  if (!chart) return null;
  const canvas = html("canvas");
  const title = html("figcaption");
  let position = 0;
  let box = { width: 0, height: 0 };
  const redraw = () => {
    const context = canvas.getContext("2d");
    if (!context) return;
    [canvas.width, canvas.height] = [box.width * devicePixelRatio, box.height * devicePixelRatio];
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(MARGIN, MARGIN);
    const style = getComputedStyle(document.documentElement);
    const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
    chart.draw({ context, width: box.width - 2 * MARGIN, height: box.height - 2 * MARGIN, colour }, position);
  };
  new ResizeObserver(([{ contentRect }]) => {
    box = contentRect;
    // Drawing sizes the canvas, which inside this callback would be a resize loop.
    requestAnimationFrame(redraw);
  }).observe(canvas);
  canvas.addEventListener("click", ({ offsetX }) => {
    const share = (offsetX - MARGIN) / (box.width - 2 * MARGIN);
    seek(chart.positionAt(Math.min(Math.max(share, 0), 1), position));
  });
  return {
    element: html("figure", { class: "plot" }, title, html("div", {}, canvas)),
    /** @param {number} now */
    show(now) {
      position = timeline.clamp(now);
      title.textContent = chart.title(position);
      redraw();
    },
  };
}

/** @param {Timeline} timeline */
function chartFor(timeline) {
  if (timeline.shows.has("wander")) {
    const costs = timeline.search.steps.map((step) => (step[0] === "wander" ? step[1] : 0));
    return curve(timeline, "Cost", [costs[0], ...costs], false);
  }
  if (!timeline.shows.has("guess")) return null;
  return tree(timeline) ?? curve(timeline, "Depth", timeline.depth, true);
}

/** @param {ArrayLike<number>} values */
function highest(values) {
  return Array.from(values).reduce((a, b) => Math.max(a, b), 1);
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
  /** The steps across the plot. They double as the search goes on, so that its start can be seen too. */
  const span = (/** @type {number} */ position) =>
    Math.min(FIRST_SPAN * 2 ** Math.max(Math.ceil(Math.log2(position / FIRST_SPAN)), 0), timeline.end - 1);
  return {
    title: (position) => `${name} (0 to ${grouped(top)}) over ${counted(span(position), "step")}`,
    positionAt: (share, position) => Math.round(share * span(position)),
    draw({ context, width, height, colour }, position) {
      const last = span(position);
      const y = (/** @type {number} */ value) => (downwards ? value / top : 1 - value / top) * height;
      // Each column of pixels gets the range of the values that fall in it, so a long search draws as fast as a short one.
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
      Object.assign(context, {
        strokeStyle: colour("guess"),
        lineWidth: perColumn > 1 ? 1.25 : 2.25,
        lineJoin: "round",
      });
      context.stroke();
      const solved = timeline.firstSolution;
      if (solved > 0 && solved <= position) dot(context, (solved / last) * width, y(values[solved]), 6, colour("good"));
      dot(context, (position / last) * width, y(values[position]), 3.5, colour("ink"));
    },
  };
}

/**
 * A node for each try, left to right in the order made, if there are few enough to tell apart.
 * @param {Timeline} timeline
 * @returns {Chart | null}
 */
function tree(timeline) {
  const root = { position: 0, parent: 0, first: 0, last: 0, ending: "", endsAt: 0 };
  const nodes = new Map([[0, root]]);
  const path = [root];
  let [leaf, newest] = [0, root];
  for (const [before, [kind]] of timeline.search.steps.entries()) {
    const [position, node] = [before + 1, path[path.length - 1]];
    if (kind === "guess") {
      // A try straight after its parent's goes under it; any other starts a new column.
      if (node !== newest) leaf += 1;
      if (leaf >= MOST_LEAVES) return null;
      newest = { ...root, position, parent: node.position, first: leaf, ending: "" };
      nodes.set(position, newest);
      path.push(newest);
      for (const above of path) above.last = leaf;
    }
    if (kind === "backtrack") path.pop();
    if (kind === "fail" || kind === "solution") Object.assign(node, { ending: kind, endsAt: position });
  }
  const deepest = highest(timeline.depth);
  const all = [...nodes.values()];
  return {
    title: () => `Search tree, ${grouped(deepest)} deep`,
    positionAt: (share) => all.findLast((node) => node.first <= share * (leaf + 1))?.position ?? 0,
    draw({ context, width, height, colour }, position) {
      /** @type {(node: typeof root) => [number, number]} */
      const at = (node) => [
        (((node.first + node.last) / 2 + 0.5) / (leaf + 1)) * width,
        (timeline.depth[node.position] / deepest) * height,
      ];
      const open = new Set(timeline.inForce(position));
      const grown = all.filter((node) => node.position <= position);
      for (const node of grown.slice(1)) {
        const isOpen = open.has(timeline.search.steps[node.position - 1]);
        Object.assign(context, { strokeStyle: colour(isOpen ? "guess" : "faint"), lineWidth: isOpen ? 3 : 1.25 });
        context.beginPath();
        context.moveTo(...at(nodes.get(node.parent) ?? root));
        context.lineTo(...at(node));
        context.stroke();
      }
      dot(context, ...at(root), 3.5, colour("ink"));
      for (const node of grown.filter(({ ending, endsAt }) => ending && endsAt <= position)) {
        if (node.ending === "fail") dot(context, ...at(node), 2.5, colour("bad"));
        else dot(context, ...at(node), 6, colour("good"));
      }
    },
  };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} colour
 */
function dot(context, x, y, radius, colour) {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}
