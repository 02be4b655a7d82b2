// The sentence that gives the reason for each step.

import { counted, duration, grouped } from "./dom.js";
import { splitCells, undoneGuess } from "./picture.js";
import { cellName, describeClash } from "./puzzle.js";

/** @import { Cause, Puzzle, Reason, Search } from "./types.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @param {Puzzle} puzzle
 * @param {Timeline} timeline
 * @param {number} position
 */
export function captionAt(puzzle, timeline, position) {
  if (position >= timeline.end) return describeResult(puzzle, timeline.search);
  const step = timeline.step(position);
  switch (step?.[0]) {
    case undefined:
      return "Ready.";
    case "guess": {
      const [cell, digit] = [cellName(puzzle, step[1]), written(puzzle, [step[2]])];
      if (step[3] === 0) return `Try ${digit} in ${cell}, with no other choice left.`;
      return `Guess ${digit} in ${cell}, with ${counted(step[3], "other choice")} still to try.`;
    }
    case "deduce":
      return describeDeduction(puzzle, cellName(puzzle, step[1]), written(puzzle, [step[2]]), step[3]);
    case "eliminate": {
      const digits = written(puzzle, step[2]);
      return `${cellName(puzzle, step[1])} cannot be ${digits}: ${describeReason(puzzle, digits, step[3])}.`;
    }
    case "fail":
      return `Dead end: ${describeCause(puzzle, step[1])}.`;
    case "backtrack": {
      const [, cell, digit] = undoneGuess(timeline, position);
      return `Back up: take ${written(puzzle, [digit])} out of ${cellName(puzzle, cell)}.`;
    }
    case "solution": {
      const count = timeline.solutions[position];
      const more = position < timeline.end - 1 ? " The search goes on, looking for another." : "";
      return (count === 1 ? "A solution." : `Solution number ${grouped(count)}.`) + more;
    }
    case "relaxation": {
      const split = splitCells(step[1]).size;
      if (split === 0) return "Fractions are allowed, yet the relaxation gives every cell one whole digit.";
      return `With fractions allowed, the relaxation splits ${counted(split, "cell")} between digits.`;
    }
    case "wander":
      return `The grid's cost is ${grouped(step[1])}, at temperature ${step[2]}. A solution costs 0.`;
  }
}

/**
 * Such as "3" or "3, 5 or 8".
 * @param {Puzzle} puzzle
 * @param {number[]} digits
 */
function written({ symbols }, digits) {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(digits.map((digit) => symbols[digit - 1]));
}

/**
 * @param {Puzzle} puzzle
 * @param {string} cell
 * @param {string} digit
 * @param {Reason} reason
 */
function describeDeduction(puzzle, cell, digit, reason) {
  if (reason[0] === "naked-single") return `${digit} is the only candidate left in ${cell}.`;
  if (reason[0] === "hidden-single")
    return `${cell} is the only place for ${digit} in ${puzzle.houses[reason[1]].name}.`;
  return `${cell} must be ${digit}: ${describeReason(puzzle, "another digit", reason)}.`;
}

/**
 * @param {Puzzle} puzzle
 * @param {string} digits What the step rules out.
 * @param {Reason} reason
 */
function describeReason(puzzle, digits, reason) {
  const { houses } = puzzle;
  switch (reason[0]) {
    case "naked-single":
      return "it has one candidate left";
    case "hidden-single":
      return `it is the only place for a digit in ${houses[reason[1]].name}`;
    case "locked":
      return `${houses[reason[1]].name} has room for ${digits} only where it meets ${houses[reason[2]].name}`;
    case "matching":
      return `no way to fill ${houses[reason[1]].name} puts ${digits} there`;
    case "cage-sum":
      return `no way to fill ${cageName(puzzle, reason[1])} puts ${digits} there`;
    case "unit-clause":
      return "a clause has only that literal left";
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {Cause} cause
 */
function describeCause(puzzle, cause) {
  switch (cause[0]) {
    case "no-digit":
      return `no digit fits ${cellName(puzzle, cause[1])}`;
    case "no-place":
      return `${puzzle.houses[cause[1]].name} has no place for ${written(puzzle, [cause[2]])}`;
    case "no-matching":
      return `the cells of ${puzzle.houses[cause[1]].name} cannot all differ`;
    case "cage-sum":
      return `${cageName(puzzle, cause[1])} cannot be filled`;
    case "empty-clause":
      return "a clause has no literal left";
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {number} index
 */
function cageName(puzzle, index) {
  const { cells, sum } = puzzle.cages[index];
  return `the ${sum === null ? "" : `${sum} `}cage at ${cellName(puzzle, Math.min(...cells))}`;
}

/**
 * @param {Puzzle} puzzle
 * @param {Search} search
 */
function describeResult(puzzle, { status, count, seconds, reason }) {
  const time = duration(seconds);
  switch (status) {
    case "unique":
      return `Solved, and proved unique, in ${time}.`;
    case "solved":
      return `Solved in ${time}.`;
    case "multiple":
      return `Found ${counted(count, "solution")} in ${time}. This is the first.`;
    case "unsolvable": {
      const clash = describeClash(puzzle);
      return clash ? `No solution: ${clash}.` : `Proved in ${time} that there is no solution.`;
    }
    case "timeout":
      return `Out of time after ${time}, with ${count === 0 ? "no solution" : counted(count, "solution")} found.`;
    default:
      return `${status === "unsupported" ? "Unsupported" : "Failed"}: ${reason ?? "it gave no reason"}.`;
  }
}

/**
 * What the replay leaves out of this search, if anything.
 * @param {Search} search
 */
export function describeCap({ capped, stride, steps, total_steps }) {
  if (capped) return `Capped: the first ${grouped(steps.length)} of ${grouped(total_steps)} steps, then the result.`;
  return stride > 1 ? `Thinned: one in ${grouped(stride)} of its ${grouped(total_steps)} steps.` : "";
}
