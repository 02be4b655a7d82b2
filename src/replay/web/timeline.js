// An index of one search, so that any moment of it can be shown at once.
//
// Position 0 is the untouched puzzle, position n follows step n, and one more position shows the result.
//
// The steps in force at a moment form a chain: each points to the step in force before it, and a
// backtrack returns to the step before its guess. Showing a moment walks one chain, which is never
// longer than the grid has candidates, however long the search was.

/** @import { Search, Share, Step } from "./types.js" */

export class Timeline {
  /** @param {Search} search */
  constructor(search) {
    this.search = search;
    /** The position of the result. */
    this.end = search.steps.length + 1;
    const column = () => new Uint32Array(this.end);
    /** For each position, that of the latest step in force; 0 for none. */
    this.latest = column();
    /** For a backtrack, the position of the guess that it undoes. For a guess, that of the guess above it. */
    this.guessAbove = column();
    this.depth = column();
    this.guesses = column();
    this.deductions = column();
    this.deadEnds = column();
    this.solutions = column();
    /** @type {Set<Step[0]>} The kinds of step that this solver shows. */
    this.shows = new Set();
    /** @type {{position: number, shares: Share[]} | null} */
    this.relaxation = null;

    /** @type {number[]} */
    const open = [];
    search.steps.forEach((step, before) => this.index(step, before, open));
    this.firstSolution = this.solutions.indexOf(1);
  }

  /**
   * @param {Step} step
   * @param {number} before The position before the step.
   * @param {number[]} open The positions of the guesses not yet undone.
   */
  index(step, before, open) {
    const [kind] = step;
    const now = before + 1;
    this.shows.add(kind);
    if (kind === "backtrack") {
      const guess = open.pop() ?? 1;
      this.guessAbove[now] = guess;
      this.latest[now] = this.latest[guess - 1];
    } else {
      this.latest[now] = kind === "guess" || kind === "deduce" || kind === "eliminate" ? now : this.latest[before];
    }
    if (kind === "guess") {
      this.guessAbove[now] = open.at(-1) ?? 0;
      open.push(now);
    }
    if (step[0] === "relaxation") this.relaxation ??= { position: now, shares: step[1] };
    this.depth[now] = open.length;
    this.guesses[now] = this.guesses[before] + Number(step[0] === "guess" && step[3] > 0);
    this.deductions[now] = this.deductions[before] + Number(kind === "deduce" || kind === "eliminate");
    this.deadEnds[now] = this.deadEnds[before] + Number(kind === "fail");
    this.solutions[now] = this.solutions[before] + Number(kind === "solution");
  }

  /**
   * The step that leads to a position. The start and the result have none.
   * @param {number} position
   * @returns {Step | undefined}
   */
  step(position) {
    return this.search.steps[position - 1];
  }

  /**
   * The guesses, deductions and eliminations in force at a position.
   * @param {number} position
   */
  inForce(position) {
    const steps = [];
    for (let at = this.latest[position]; at > 0; at = this.latest[at - 1]) steps.push(this.search.steps[at - 1]);
    return steps;
  }

  /**
   * The last position with a step, at or before this one.
   * @param {number} position
   */
  clamp(position) {
    return Math.min(position, this.end - 1);
  }
}
