// Draws a Sudoku grid on the page as SVG. It redraws only the cells that differ from the last picture.

import { CELL, corner, drawBackdrop } from "./backdrop.js";
import { svg } from "./dom.js";
import { describeShares, hasDrawnCages } from "./puzzle.js";

/** @import { Attributes } from "./dom.js" */
/** @import { Link, Picture } from "./picture.js" */
/** @import { Candidate, Puzzle } from "./types.js" */

const MIDDLE = CELL / 2;
/** Where room is short, up to this many candidates are written large. Above 9x9, more than this show as dots. */
const MOST_WRITTEN = 4;
/** A link of a chain stops this far short of the candidates that it joins. */
const LINK_GAP = 15;
const ARROW_HEAD = 12;
/** The part of a cell that marks may use. They leave its corner to a cage's sum, and its edges to dots and letters. */
const MARK_AREAS = {
  plain: { left: 5, top: 5, side: 90 },
  clued: { left: 11, top: 11, side: 78 },
  caged: { left: 14, top: 25, side: 71 },
};

export class Grid {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    const { size, givens } = puzzle;
    this.cells = givens.map((_, cell) => svg("g", { transform: `translate(${corner(size, cell).join(" ")})` }));
    /** What each cell shows now, in a form that is quick to compare. */
    this.shown = givens.map(() => "");
    const { viewBox, under, over, hasCornerLabels } = drawBackdrop(puzzle);
    this.isCaged = hasCornerLabels || hasDrawnCages(puzzle);
    const isClued = puzzle.clues.some(({ rule, cells }) => rule !== "cage" && cells.length > 0);
    this.markArea = MARK_AREAS[this.isCaged ? "caged" : isClued ? "clued" : "plain"];
    this.chain = svg("g");
    const frame = { class: `grid${this.isCaged ? " caged" : ""}${isClued ? " clued" : ""}`, viewBox };
    this.element = svg("svg", frame, under, ...this.cells, over, this.chain);
  }

  /**
   * The cell at a point of the window, if there is one.
   * @param {number} x
   * @param {number} y
   */
  cellAt(x, y) {
    const { size } = this.puzzle;
    const point = new DOMPoint(x, y).matrixTransform(this.element.getScreenCTM()?.inverse());
    const [column, row] = [point.x, point.y].map((length) => Math.floor(length / CELL));
    return Math.min(column, row) >= 0 && Math.max(column, row) < size ? row * size + column : null;
  }

  /** @param {Picture} picture */
  show(picture) {
    for (const [cell, element] of this.cells.entries()) {
      const classes = `cell ${picture.origins[cell]} ${picture.lights.get(cell) ?? ""}`;
      const litMarks = [...(picture.litMarks.get(cell) ?? [])];
      const { digits, levels, marks, shares, forbidden } = picture;
      const parts = [digits[cell], levels[cell], marks[cell], litMarks, shares.get(cell), forbidden[cell]];
      const key = [classes, ...parts].join("/");
      if (key === this.shown[cell]) continue;
      this.shown[cell] = key;
      element.setAttribute("class", classes);
      element.replaceChildren(...this.drawCell(picture, cell));
    }
    this.chain.replaceChildren(...picture.links.map((link) => this.drawLink(picture, link)));
  }

  /**
   * @param {Picture} picture
   * @param {number} cell
   */
  drawCell(picture, cell) {
    const digit = picture.digits[cell];
    const origin = picture.origins[cell];
    const shares = picture.shares.get(cell);
    /** @type {SVGElement[]} */
    const parts = [svg("rect", { class: "paper", width: CELL, height: CELL })];
    if (shares) {
      // The smaller a cell's largest share, the more it is split between digits, and the darker it is drawn.
      const doubt = 1 - Math.max(...shares.map((share) => share[2]));
      const heat = { class: "heat", width: CELL, height: CELL, "fill-opacity": 0.1 + 0.75 * doubt };
      parts.push(svg("rect", heat, svg("title", {}, describeShares(this.puzzle, shares))));
    }
    if (origin === "guessed" || origin === "forced") {
      parts.push(svg("circle", { class: "badge", cx: MIDDLE, cy: MIDDLE, r: 40 }));
    } else if (origin === "deduced") {
      parts.push(svg("rect", { class: "badge", x: 13, y: 13, width: 74, height: 74, rx: 8 }));
    }
    if (digit !== 0) {
      const symbol = this.puzzle.symbols[digit - 1];
      parts.push(svg("text", { class: symbol.length > 1 ? "digit long" : "digit", x: MIDDLE, y: MIDDLE }, symbol));
      const level = picture.levels[cell];
      if (level > 0) parts.push(svg("text", { class: "level", x: CELL - 15, y: CELL - 16 }, String(level)));
    } else if (this.marksOf(picture, cell).length > 0) {
      parts.push(this.drawMarks(picture, cell));
    }
    if (picture.forbidden[cell].length > 0) parts.push(this.drawForbidden(picture.forbidden[cell]));
    return parts;
  }

  /**
   * The digits that branches forbid in a cell. Several are squeezed to its width.
   * @param {number[]} digits
   */
  drawForbidden(digits) {
    const label = `≠${digits.map((digit) => this.puzzle.symbols[digit - 1])}`;
    /** @type {Attributes} */
    const squeezed = label.length > 3 ? { textLength: CELL - 8, lengthAdjust: "spacingAndGlyphs" } : {};
    return svg("text", { class: "forbidden", x: CELL - 3, y: CELL - 16, ...squeezed }, label);
  }

  /**
   * The small digits of a blank: its largest shares in a relaxation, or else its candidates.
   * @param {Picture} picture
   * @param {number} cell
   */
  marksOf(picture, cell) {
    const shares = picture.shares.get(cell)?.toSorted((a, b) => b[2] - a[2]);
    if (shares) return shares.slice(0, MOST_WRITTEN).map(([, digit]) => digit);
    const lit = picture.litMarks.get(cell)?.keys() ?? [];
    return [...new Set([...(picture.marks[cell] ?? []), ...lit])].sort((a, b) => a - b);
  }

  /**
   * Where a cell's marks go. Each digit has a place of its own, unless a few large marks read better.
   * @param {Picture} picture
   * @param {number} cell
   */
  arrangeMarks(picture, cell) {
    const { size } = this.puzzle;
    const { left, top, side } = this.markArea;
    const digits = this.marksOf(picture, cell);
    const isCramped = size > 9 || (size > 4 && this.isCaged);
    const packed = picture.shares.has(cell) || (isCramped && digits.length <= MOST_WRITTEN);
    const perRow = packed ? 2 : Math.ceil(Math.sqrt(size));
    const pitch = side / perRow;
    const centre = (/** @type {number} */ digit) => {
      const place = packed ? digits.indexOf(digit) : digit - 1;
      return [left + ((place % perRow) + 0.5) * pitch, top + (Math.floor(place / perRow) + 0.5) * pitch];
    };
    return { digits, pitch, centre, asDots: perRow > 3 };
  }

  /**
   * @param {Picture} picture
   * @param {number} cell
   */
  drawMarks(picture, cell) {
    const { digits, pitch, centre, asDots } = this.arrangeMarks(picture, cell);
    const lightOf = (/** @type {number} */ digit) => picture.litMarks.get(cell)?.get(digit) ?? "";
    if (asDots) {
      const dots = [...new Set(digits.map(lightOf))].map((light) => {
        const path = digits.filter((digit) => lightOf(digit) === light).map((digit) => `M${centre(digit).join(" ")}h0`);
        return svg("path", { class: `dots ${light}`, d: path.join(""), "stroke-width": pitch * (light ? 0.9 : 0.5) });
      });
      return svg("g", { class: "marks" }, ...dots);
    }
    const written = digits.map((digit) => {
      const [x, y] = centre(digit);
      return svg("text", { x, y, class: lightOf(digit) }, this.puzzle.symbols[digit - 1]);
    });
    const widest = this.puzzle.symbols[this.puzzle.size - 1].length;
    return svg("g", { class: "marks", "font-size": pitch * (widest > 1 ? 0.8 : 1.1) }, ...written);
  }

  /**
   * An arrow from one candidate to another. It bends, so that links along one line do not hide each other.
   * @param {Picture} picture
   * @param {Link} link
   */
  drawLink(picture, [from, to, strong]) {
    const pointOf = (/** @type {Candidate} */ [cell, digit]) => {
      const [x, y] = picture.digits[cell] === 0 ? this.arrangeMarks(picture, cell).centre(digit) : [MIDDLE, MIDDLE];
      const [left, top] = corner(this.puzzle.size, cell);
      return [left + x, top + y];
    };
    const [[x1, y1], [x2, y2]] = [pointOf(from), pointOf(to)];
    const length = Math.hypot(x2 - x1, y2 - y1);
    const gap = Math.min(LINK_GAP, length / 3);
    const tip = length - gap;
    const bend = Math.min(length / 8, CELL / 3);
    const head = Math.min(ARROW_HEAD, length / 3);
    const transform = `translate(${x1} ${y1}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`;
    return svg(
      "g",
      { class: `link ${strong ? "strong" : "weak"}`, transform },
      svg("path", { class: "shaft", d: `M${gap} 0Q${length / 2} ${bend} ${tip} 0` }),
      svg("path", { d: `M${tip - head} ${-head / 3}L${tip} 0L${tip - head * 0.8} ${head * 0.7}` }),
    );
  }
}
