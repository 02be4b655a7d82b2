// A grid on the page. It redraws only the cells that differ from the last picture.

import { CELL, corner, drawOverlay, drawUnderlay } from "./backdrop.js";
import { svg } from "./dom.js";
import { describeShares } from "./puzzle.js";

/** @import { Picture, Puzzle } from "./types.js" */

const MIDDLE = CELL / 2;
/** On a board larger than 9x9, more candidates than this are too small to read, and show as dots. */
const MOST_WRITTEN = 4;

export class Grid {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    const { size, givens } = puzzle;
    this.cells = givens.map((_, cell) => svg("g", { transform: `translate(${corner(size, cell).join(" ")})` }));
    /** What each cell shows now, in a form that is quick to compare. */
    this.shown = givens.map(() => "");
    const side = size * CELL + 8;
    const frame = { class: `grid${puzzle.cages.length > 0 ? " caged" : ""}`, viewBox: `-4 -4 ${side} ${side}` };
    this.element = svg("svg", frame, drawUnderlay(puzzle), ...this.cells, drawOverlay(puzzle));
  }

  /** @param {Picture} picture */
  show(picture) {
    this.cells.forEach((element, cell) => {
      const classes = `cell ${picture.kinds[cell]} ${picture.lights.get(cell) ?? ""}`;
      const struck = picture.struck?.cell === cell ? picture.struck.digits : [];
      const key = [classes, picture.digits[cell], picture.marks[cell], struck, picture.shares.has(cell)].join("/");
      if (key === this.shown[cell]) return;
      this.shown[cell] = key;
      element.setAttribute("class", classes);
      element.replaceChildren(...this.drawCell(picture, cell, struck));
    });
  }

  /**
   * @param {Picture} picture
   * @param {number} cell
   * @param {number[]} struck
   */
  drawCell(picture, cell, struck) {
    const [digit, kind, shares] = [picture.digits[cell], picture.kinds[cell], picture.shares.get(cell)];
    /** @type {SVGElement[]} */
    const parts = [svg("rect", { class: "paper", width: CELL, height: CELL })];
    if (shares) {
      const doubt = 1 - Math.max(...shares.map((share) => share[2]));
      const heat = { class: "heat", width: CELL, height: CELL, "fill-opacity": 0.1 + 0.75 * doubt };
      parts.push(svg("rect", heat, svg("title", {}, describeShares(this.puzzle, shares))));
    }
    if (kind === "guessed" || kind === "forced")
      parts.push(svg("circle", { class: "badge", cx: MIDDLE, cy: MIDDLE, r: 40 }));
    if (kind === "deduced") parts.push(svg("rect", { class: "badge", x: 13, y: 13, width: 74, height: 74, rx: 8 }));
    if (digit !== 0) {
      const symbol = this.symbol(digit);
      return [
        ...parts,
        svg("text", { class: symbol.length > 1 ? "digit long" : "digit", x: MIDDLE, y: MIDDLE }, symbol),
      ];
    }
    if (shares) {
      const largest = shares.toSorted((a, b) => b[2] - a[2]).slice(0, MOST_WRITTEN);
      return [
        ...parts,
        this.drawMarks(
          largest.map((share) => share[1]),
          [],
          2,
        ),
      ];
    }
    const marks = [...(picture.marks[cell] ?? []), ...struck];
    return marks.length === 0 ? parts : [...parts, this.drawCandidates(marks, struck)];
  }

  /**
   * @param {number[]} digits
   * @param {number[]} struck
   */
  drawCandidates(digits, struck) {
    const { size } = this.puzzle;
    const across = Math.ceil(Math.sqrt(size));
    if (size <= 9) return this.drawMarks(digits, struck, across, (digit) => digit - 1);
    if (digits.length <= MOST_WRITTEN) return this.drawMarks(digits, struck, 2);
    /** @type {(digits: number[], name: string) => SVGElement} */
    const dots = (digits, name) => {
      const path = digits.map((digit) => `M${spot(digit - 1, across).join(" ")}h0`).join("");
      return svg("path", { class: name, d: path, "stroke-width": 44 / across });
    };
    return svg("g", { class: "marks" }, dots(digits, "dots"), dots(struck, "dots struck"));
  }

  /**
   * Writes small digits in a square of places.
   * @param {number[]} digits
   * @param {number[]} struck
   * @param {number} across The side of the square.
   * @param {(digit: number, index: number) => number} place
   */
  drawMarks(digits, struck, across, place = (_, index) => index) {
    const written = digits.map((digit, index) => {
      const [x, y] = spot(place(digit, index), across);
      return svg("text", { x, y, class: struck.includes(digit) ? "struck" : "" }, this.symbol(digit));
    });
    return svg("g", { class: "marks", "font-size": across === 2 ? 36 : 28 }, ...written);
  }

  /** @param {number} digit */
  symbol(digit) {
    return this.puzzle.symbols[digit - 1];
  }
}

/**
 * The middle of one of the places in a cell, which are counted in reading order.
 * @param {number} place
 * @param {number} across
 */
function spot(place, across) {
  const margin = 7;
  return [place % across, Math.floor(place / across)].map(
    (index) => margin + ((index + 0.5) * (CELL - 2 * margin)) / across,
  );
}
