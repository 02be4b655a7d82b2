// A plot on a canvas, which is redrawn when it changes size and which goes to a moment when clicked.

import { html } from "../dom.js";

/** @import { Timeline } from "../timeline.js" */
/** @import { SidePicture } from "./plot_list.js" */

const PLOT_MARGIN = 7;

/**
 * @typedef {object} Pen
 * @property {CanvasRenderingContext2D} context
 * @property {number} width
 * @property {number} height
 * @property {(name: string) => string} colour A colour of the style sheet, such as "guess".
 *
 * @typedef {object} Chart
 * @property {(position: number) => string} title
 * @property {(pen: Pen, position: number, pictured: number | null) => void} draw It draws the steps up to `position`,
 *   and marks the one that the grid shows.
 * @property {(point: {x: number, y: number, width: number, height: number}, position: number) => number} positionAt
 *   The position that is drawn at a point, while the plot shows `position`.
 */

/**
 * @param {Chart} chart
 * @param {Timeline} timeline
 * @param {(position: number) => void} seek
 * @returns {SidePicture}
 */
export function canvasPlot(chart, timeline, seek) {
  const canvas = html("canvas");
  const title = html("figcaption");
  let position = 0;
  let box = { width: 0, height: 0 };
  const inner = () => ({ width: box.width - 2 * PLOT_MARGIN, height: box.height - 2 * PLOT_MARGIN });
  let isStale = false;
  const draw = () => {
    isStale = false;
    const context = canvas.getContext("2d");
    if (!context) return;
    [canvas.width, canvas.height] = [box.width * devicePixelRatio, box.height * devicePixelRatio];
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(PLOT_MARGIN, PLOT_MARGIN);
    const style = getComputedStyle(document.documentElement);
    const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
    chart.draw({ context, ...inner(), colour }, timeline.clamp(position), timeline.pictured(position));
  };
  // However many steps pass before the next frame, the plot is drawn once.
  const redraw = () => {
    if (!isStale) requestAnimationFrame(draw);
    isStale = true;
  };
  new ResizeObserver(([{ contentRect }]) => {
    box = contentRect;
    redraw();
  }).observe(canvas);
  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const point = { x: offsetX - PLOT_MARGIN, y: offsetY - PLOT_MARGIN, ...inner() };
    seek(chart.positionAt(point, timeline.clamp(position)));
  });
  return {
    element: html("figure", { class: "plot" }, title, html("div", {}, canvas)),
    show(now) {
      position = now;
      title.textContent = chart.title(timeline.clamp(position)) + (timeline.search.capped ? " (kept steps only)" : "");
      redraw();
    },
  };
}

/**
 * @param {Pen} pen
 * @param {number[]} centre
 * @param {number} radius
 * @param {string} colourName
 */
export function drawDot({ context, colour }, [x, y], radius, colourName) {
  context.fillStyle = colour(colourName);
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/**
 * The largest of some values, and at least 1.
 * @param {ArrayLike<number>} values
 */
export function highest(values) {
  return Array.from(values).reduce((a, b) => Math.max(a, b), 1);
}
