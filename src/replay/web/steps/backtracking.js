// The steps of a backtracking search: guesses, what follows from them, dead ends, and backing up.

import { counted, grouped } from "../dom.js";
import { cellName, digitNames } from "../puzzle.js";
import { CAUSES, REASONS } from "./reasons.js";

/** @import { Kind, Moment } from "./kind.js" */
/** @import { Step } from "../types.js" */

/** @type {Kind<[kind: string, cell: number, digit: number, untried: number, house?: number | null]>} */
export const GUESS = {
  needsMarks: true,
  opensLevel: () => true,
  counter: ([, , , untried]) => (untried > 0 ? "guesses" : null),
  apply: ([, cell, digit, untried], { picture }) => picture.place(cell, digit, untried > 0 ? "guessed" : "forced"),
  show([, cell, , , house], { puzzle, picture }) {
    if (typeof house === "number") picture.light(puzzle.houses[house].cells, "because");
    picture.light([cell], "current");
  },
  caption([, cell, digit, untried, house], { puzzle }) {
    const where = cellName(puzzle, cell);
    const what = digitNames(puzzle, digit);
    if (typeof house === "number") {
      const { name } = puzzle.houses[house];
      if (untried === 0) return `Try ${where}, the last place left for ${what} in ${name}.`;
      return `Guess that ${name} has its ${what} in ${where}, with ${counted(untried, "other place")} still to try.`;
    }
    if (untried === 0) return `Try ${what} in ${where}, with no other choice left.`;
    return `Guess ${what} in ${where}, with ${counted(untried, "other choice")} still to try.`;
  },
};

/** @type {Kind<[kind: string, cell: number, digit: number, reason: Step]>} */
export const DEDUCE = {
  needsMarks: true,
  counter: () => "deductions",
  apply: ([, cell, digit], { picture }) => picture.place(cell, digit, "deduced"),
  show: ([, cell, , reason], moment) => lightReason(reason, cell, moment),
  caption([, cell, digit, reason], { puzzle, picture }) {
    const where = cellName(puzzle, cell);
    const what = digitNames(puzzle, digit);
    const { places, strikes, isVisible } = REASONS[reason[0]];
    if (isVisible?.(reason, picture, cell, digit) === false) {
      return `${where} must be ${what}: the solver has ruled out more than the marks show.`;
    }
    return (
      places?.(reason, puzzle, where, what) ?? `${where} must be ${what}: ${strikes(reason, puzzle, "another digit")}.`
    );
  },
};

/** @type {Kind<[kind: string, cell: number, digits: number[], reason: Step]>} */
export const ELIMINATE = {
  needsMarks: true,
  counter: () => "deductions",
  apply: ([, cell, digits], { picture }) => picture.strike(cell, digits),
  show([, cell, digits, reason], moment) {
    moment.picture.lightMarks(cell, digits, "struck");
    lightReason(reason, cell, moment);
  },
  caption([, cell, digits, reason], { puzzle }) {
    const what = digitNames(puzzle, ...digits);
    return `${cellName(puzzle, cell)} cannot be ${what}: ${REASONS[reason[0]].strikes(reason, puzzle, what)}.`;
  },
};

/**
 * @param {Step} reason
 * @param {number} cell The cell that the step changes.
 * @param {Moment} moment
 */
function lightReason(reason, cell, { picture, timeline }) {
  picture.light(REASONS[reason[0]].cells(reason, picture, cell, timeline), "because");
  picture.light([cell], "current");
}

/** @type {Kind<[kind: string, cause: Step]>} */
export const FAIL = {
  isDeadEnd: true,
  counter: () => "dead ends",
  show: ([, cause], { picture }) => CAUSES[cause[0]].show(cause, picture),
  caption: ([, cause], { puzzle }) => `Dead end: ${CAUSES[cause[0]].describe(cause, puzzle)}.`,
};

/** @type {Kind<[kind: string]>} The digit of the guess that it undoes is no longer a candidate. */
export const BACKTRACK = {
  undoesTo: (_, depth) => depth - 1,
  apply(_, moment) {
    const { cell, digit } = undoneGuess(moment);
    moment.picture.strike(cell, [digit]);
  },
  show(_, moment) {
    const { cell, digit } = undoneGuess(moment);
    moment.picture.light([cell], "undone");
    if (moment.timeline.showsMarks) moment.picture.lightMarks(cell, [digit], "struck");
  },
  caption(_, moment) {
    const { puzzle, timeline } = moment;
    const { cell, digit, ledToSolution } = undoneGuess(moment);
    const where = cellName(puzzle, cell);
    const what = digitNames(puzzle, digit);
    if (!timeline.showsMarks) return `Back up: take ${what} out of ${where}.`;
    return `Back up: ${what} in ${where} leads to no ${ledToSolution ? "further " : ""}solution, so it is struck.`;
  },
};

/** @param {Moment} moment The moment of a backtrack. */
function undoneGuess({ timeline, position }) {
  const guess = timeline.undone[position];
  const [, cell, digit] = timeline.search.steps[guess - 1];
  return { cell, digit, ledToSolution: timeline.count("solutions", position) > timeline.count("solutions", guess) };
}

/** @type {Kind<[kind: string, grid: number[]]>} */
export const SOLUTION = {
  counter: () => "solutions",
  show: ([, grid], { picture }) => picture.fill(grid, "found"),
  caption(_, { timeline, position }) {
    const count = timeline.count("solutions", position);
    const more = position < timeline.end - 1 ? " The search goes on, looking for another." : "";
    return (count === 1 ? "A solution." : `Solution number ${grouped(count)}.`) + more;
  },
};
