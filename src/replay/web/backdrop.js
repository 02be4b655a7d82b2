// The parts of a grid that never change: the drawing of its rules, and the numbers of its rows and columns.

import { svg } from "./dom.js";

/** @import { Puzzle } from "./types.js" */

/** The side of a cell, in the units of the drawing. */
export const CELL = 100;
/** The height of the numbers of the rows and columns, as a share of the side of the drawing. */
const LABEL_SHARE = 0.034;
const BORDER_MARGIN = 4;
const CLUE_MARGIN = 90;

/**
 * The top left corner of a cell.
 * @param {number} size
 * @param {number} cell
 */
export function corner(size, cell) {
  return [(cell % size) * CELL, Math.floor(cell / size) * CELL];
}

/**
 * What lies under the digits and over them, and the part of the plane that holds both.
 * @param {Puzzle} puzzle
 */
export function drawBackdrop({ drawing, symbols, size }) {
  const [under, over] = new DOMParser().parseFromString(drawing, "image/svg+xml").documentElement.children;
  const [[left, right], [top, bottom]] = ["x", "y"].map((axis) => extent(over, axis, size * CELL));
  // The labels lie beyond any outside clues, and keep their size on the screen whatever the size of the board.
  const fontSize = Math.max(right - left, bottom - top) * LABEL_SHARE;
  const room = fontSize * (size > 9 ? 1.4 : 1.1);
  const labels = symbols.flatMap((_, index) => {
    const along = (index + 0.5) * CELL;
    const label = `${index + 1}`;
    return [svg("text", { x: along, y: top - room / 2 }, label), svg("text", { x: left - room / 2, y: along }, label)];
  });
  return {
    viewBox: `${left - room} ${top - room} ${right - left + room} ${bottom - top + room}`,
    under: svg("g", {}, under, svg("g", { class: "labels", "font-size": fontSize }, ...labels)),
    over,
    // Every text but the label of a cage is centred on its place.
    hasCornerLabels: over.querySelector("text:not([text-anchor])") !== null,
  };
}

/**
 * Where the drawing starts and ends along an axis. Only a side with clues outside the grid gets room for them.
 * @param {Element} over
 * @param {string} axis
 * @param {number} side The length of the grid's side.
 */
function extent(over, axis, side) {
  const places = [...over.querySelectorAll("text")].map((text) => Number(text.getAttribute(axis)));
  const margin = (/** @type {boolean} */ hasClues) => (hasClues ? CLUE_MARGIN : BORDER_MARGIN);
  return [-margin(places.some((place) => place < 0)), side + margin(places.some((place) => place > side))];
}
