// A picture: the digits, marks and highlights that a grid shows at one moment, and how a step changes them.

import { brokenCages, clashes, misplacedDigits, peersOf } from "./puzzle.js";

/** @import { Candidate, Puzzle, Share } from "./types.js" */

/** @typedef {[from: Candidate, to: Candidate, strong: boolean]} Link One inference of a chain. */

export class Picture {
  /**
   * The puzzle before any step. Any givens that already break a rule are highlighted.
   * @param {Puzzle} puzzle
   */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.digits = [...puzzle.givens];
    /** Where each digit came from, such as "given" or "guessed", as a CSS class. */
    this.origins = puzzle.givens.map((digit) => String(digit === 0 ? "blank" : "given"));
    /** The level that a clause learner has reached. Other searches stay at 0. */
    this.level = 0;
    /** The level at which each digit was placed. */
    this.levels = puzzle.givens.map(() => 0);
    /** @type {number[][]} The candidates of each blank, where they are shown. */
    this.marks = puzzle.marks ? [...puzzle.marks] : [];
    /** @type {number[][]} The candidates as they were before the latest step. */
    this.marksBefore = [];
    /** @type {Map<number, Share[]>} The cells that a relaxation splits between digits. */
    this.shares = new Map();
    /** @type {number[][]} For each cell, the digits that a branch forbids there. */
    this.forbidden = puzzle.givens.map(() => []);
    /** @type {Map<number, string>} The highlighted ("lit") cells, each with its CSS class. */
    this.lights = new Map();
    /** @type {Map<number, Map<number, string>>} The highlighted candidates' CSS classes, by cell and digit. */
    this.litMarks = new Map();
    /** @type {Link[]} */
    this.links = [];
    this.lightBrokenRules();
  }

  /**
   * @param {number} cell
   * @param {number} digit
   * @param {string} origin
   */
  place(cell, digit, origin) {
    this.digits[cell] = digit;
    this.origins[cell] = origin;
    this.levels[cell] = this.level;
  }

  /**
   * Completes the picture from a full grid.
   * @param {number[]} grid
   * @param {string} origin
   */
  fill(grid, origin) {
    for (const [cell, digit] of grid.entries()) {
      if (this.digits[cell] !== digit || this.origins[cell] === "relaxed") this.place(cell, digit, origin);
    }
  }

  /** Gives each cell its initial candidates, before any peer's digit is struck from them. */
  startMarks() {
    const every = this.puzzle.symbols.map((_, index) => index + 1);
    this.marks = this.digits.map((_, cell) => this.puzzle.domains?.[cell] ?? every);
  }

  /**
   * @param {number} cell
   * @param {number[]} digits
   */
  strike(cell, digits) {
    this.marks[cell] &&= this.marks[cell].filter((digit) => !digits.includes(digit));
  }

  /** Strikes each placed digit from its cell's peers, which a solver does without a step. */
  strikePlacedDigits() {
    const taken = new Uint8Array(this.puzzle.size + 1);
    this.marks = peersOf(this.puzzle).map((peers, cell) => {
      if (this.digits[cell] !== 0) return [];
      taken.fill(0);
      for (const peer of peers) taken[this.digits[peer]] = 1;
      return this.marks[cell].filter((digit) => !taken[digit]);
    });
  }

  rememberMarks() {
    this.strikePlacedDigits();
    this.marksBefore = [...this.marks];
  }

  /**
   * @param {number[]} cells
   * @param {"current" | "because" | "undone" | "dead-end" | "clash" | "uncaged"} light
   */
  light(cells, light) {
    for (const cell of cells) this.lights.set(cell, light);
  }

  /**
   * Draws candidates so that they stand out, even if they are no longer among the marks.
   * @param {number} cell
   * @param {number[]} digits
   * @param {"struck" | "pattern"} light
   */
  lightMarks(cell, digits, light) {
    const lit = this.litMarks.get(cell) ?? new Map();
    for (const digit of digits) lit.set(digit, light);
    this.litMarks.set(cell, lit);
  }

  /** Lights the digits that clash or that their cells do not allow, and the cages that miss their sums. */
  lightBrokenRules() {
    const { puzzle, digits } = this;
    const caged = brokenCages(puzzle, digits).flatMap(({ cells }) => cells);
    this.light([...clashes(puzzle, digits).flat(), ...misplacedDigits(puzzle, digits), ...caged], "clash");
  }
}
