// An index of one search, so that any moment of it can be shown at once.
//
// Position 0 is the untouched puzzle, position n follows step n, and one more position shows the result.
//
// A step is "in force" if it changes the picture and has not been undone. Those steps form a chain: each points to the
// step in force before it, and undoing a level returns to the step before the one that opened it. Showing a moment
// walks one chain, which is about as long as the grid has candidates, however long the search was.

import { STEP_KINDS } from "./steps/kinds.js";

/** @import { Search, Step } from "./types.js" */

export class Timeline {
  /**
   * @param {Search} search
   * @param {number | null} limit The number of solutions at which it was told to stop.
   */
  constructor(search, limit) {
    this.search = search;
    this.limit = limit;
    /** The position of the result. */
    this.end = search.steps.length + 1;
    /** For each position, the position of the latest step in force; 0 for none. */
    this.latest = new Uint32Array(this.end);
    /** For each position, the position of the latest step in force before its own step, after any undoing. */
    this.earlier = new Uint32Array(this.end);
    /** For a step that undoes levels, the position of the step that opened the outermost of them. */
    this.undone = new Uint32Array(this.end);
    /** For each position, the number of open levels. */
    this.depth = new Uint32Array(this.end);
    /** @type {Map<string, Uint32Array>} The value of each counter at each position. */
    this.counters = new Map();
    /** The kinds of step that this solver shows. */
    this.shows = new Set(search.steps.map(([kind]) => kind));
    /** Pencil marks would credit naive backtracking with knowledge that it does not keep. */
    this.showsMarks = search.solver !== "naive" && [...this.shows].some((kind) => STEP_KINDS[kind].needsMarks);

    /** @type {number[]} */
    const open = [];
    for (const [before, step] of search.steps.entries()) this.index(step, before + 1, open);
    this.firstSolution = this.counters.get("solutions")?.indexOf(1) ?? -1;
  }

  /**
   * @param {Step} step
   * @param {number} position The position that it leads to.
   * @param {number[]} open The positions of the steps that opened the levels not yet undone.
   */
  index(step, position, open) {
    const kind = STEP_KINDS[step[0]];
    const [undone] = kind.undoesTo ? open.splice(kind.undoesTo(step, open.length)) : [];
    this.undone[position] = undone ?? 0;
    this.earlier[position] = undone ? this.earlier[undone] : this.latest[position - 1];
    this.latest[position] = kind.apply ? position : this.earlier[position];
    if (kind.opensLevel?.(step)) open.push(position);
    this.depth[position] = open.length;

    const counter = kind.counter?.(step, this);
    if (counter && !this.counters.has(counter)) this.counters.set(counter, new Uint32Array(this.end));
    for (const [name, counts] of this.counters) counts[position] = counts[position - 1] + Number(name === counter);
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
   * The positions of the steps in force at a position, the earliest first.
   * @param {number} position
   */
  inForce(position) {
    const positions = [];
    for (let at = this.latest[position]; at > 0; at = this.earlier[at]) positions.push(at);
    return positions.reverse();
  }

  /**
   * @param {string} counter
   * @param {number} position
   */
  count(counter, position) {
    return this.counters.get(counter)?.[position] ?? 0;
  }

  /**
   * The position whose grid is shown at this one. A proof of uniqueness backtracks out of its solution, so the result
   * returns to the moment of finding it. There is none if that moment is not among the steps kept.
   * @param {number} position
   */
  pictured(position) {
    if (position < this.end) return position;
    if (this.firstSolution > 0) return this.firstSolution;
    return this.search.solution ? null : this.end - 1;
  }

  /**
   * The last position with a step, at or before this one.
   * @param {number} position
   */
  clamp(position) {
    return Math.min(position, this.end - 1);
  }
}
