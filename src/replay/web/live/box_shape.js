// The control for the shape of the boxes, on a board that can be cut in several ways. Few texts say which they mean.

import { byId, html } from "../dom.js";

/** @import { ShownPuzzle } from "../types.js" */

/**
 * Offers each shape of box that the puzzle's board can have, and says in which of them its givens fit.
 * @param {ShownPuzzle} shown
 */
export function showBoxShapes({ puzzle, layout: { size, houses } }) {
  const heights = Array.from({ length: size }, (_, rows) => rows).filter((rows) => rows > 1 && size % rows === 0);
  const nameOf = (/** @type {number} */ rows) => `${rows}×${size / rows}`;
  const present = Number.parseInt(puzzle.box ?? "");
  const hasBoxes = heights.includes(present) && houses.some(({ name }) => name === "box 1");
  byId("box-controls", HTMLElement).hidden = !hasBoxes || heights.length === 1;

  const select = byId("boxes", HTMLSelectElement);
  select.replaceChildren(...heights.map((rows) => html("option", { value: `${rows}x${size / rows}` }, nameOf(rows))));
  select.value = puzzle.box ?? "";
  const fitting = heights.filter((rows) => fitsBoxes(puzzle.givens, rows, size / rows));
  const names = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(fitting.map(nameOf));
  const hasAdvice = fitting.length > 0 && !fitting.includes(present);
  byId("box-advice", HTMLElement).textContent = hasAdvice ? `The givens fit ${names} boxes.` : "";
}

/**
 * Whether no box of this shape holds a digit twice.
 * @param {number[]} givens
 * @param {number} rows
 * @param {number} columns
 */
function fitsBoxes(givens, rows, columns) {
  const size = rows * columns;
  const boxOf = (/** @type {number} */ cell) => [Math.floor(cell / size / rows), Math.floor((cell % size) / columns)];
  const placed = givens.flatMap((digit, cell) => (digit === 0 ? [] : [`${digit} in ${boxOf(cell)}`]));
  return new Set(placed).size === placed.length;
}
