// A plot on a canvas, which is redrawn when it changes size and which goes to a moment when clicked.

import { html } from "../dom.js";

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
 * @property {(pen: Pen, position: number) => void} draw
 * @property {(point: {x: number, y: number, width: number, height: number}, position: number) => number} positionAt
 *   The position that is drawn at a point, while the plot shows `position`.
 */

/**
 * @param {Chart} chart
 * @param {(position: number) => void} seek
 * @returns {SidePicture}
 */
export function canvasPlot(chart, seek) {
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
    chart.draw({ context, ...inner(), colour: (name) => style.getPropertyValue(`--${name}`) }, position);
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
    seek(chart.positionAt({ x: offsetX - PLOT_MARGIN, y: offsetY - PLOT_MARGIN, ...inner() }, position));
  });
  return {
    element: html("figure", { class: "plot" }, title, html("div", {}, canvas)),
    show(now) {
      position = now;
      title.textContent = chart.title(position);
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
