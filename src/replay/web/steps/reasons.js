// The reasons for a deduction and the causes of a dead end: the words for each, and the cells that it lights.

import { grouped } from "../dom.js";
import { cellName, digitNames, peersOf } from "../puzzle.js";
import { learntClauses } from "./clause_index.js";
import { cellsTiedTo, constraintOf } from "./definitions.js";
import { cellsOfLiteral } from "./literals.js";

/** @import { Picture } from "../picture.js" */
/** @import { Timeline } from "../timeline.js" */
/** @import { Puzzle, Step } from "../types.js" */

/**
 * @typedef {object} Reason
 * @property {(reason: Step, puzzle: Puzzle, digits: string) => string} strikes Why a cell cannot hold `digits`.
 * @property {(reason: Step, puzzle: Puzzle, cell: string, digit: string) => string} [places] A sentence for placing a
 *   digit, if there is a better one than that no other digit is possible.
 * @property {(reason: Step, picture: Picture, cell: number, timeline: Timeline) => number[]} cells The cells that make
 *   it true of `cell`.
 * @property {(reason: Step, picture: Picture, cell: number, digit: number) => boolean} [isVisible] Whether the marks
 *   bear it out. They do not if the solver struck candidates without a step, as `dlx` does in some stored traces.
 */

/** @type {Record<string, Reason>} */
export const REASONS = {
  "naked-single": {
    strikes: () => "it has one candidate left",
    places: (_, __, cell, digit) => `${digit} is the only candidate left in ${cell}.`,
    cells: (_, picture, cell) => blockingPeers(picture, cell),
    isVisible: (_, { marksBefore }, cell) => marksBefore[cell]?.length === 1,
  },
  "hidden-single": {
    strikes: ([, house], { houses }) => `it is the only place for a digit in ${houses[house].name}`,
    places: ([, house], { houses }, cell, digit) => `${cell} is the only place for ${digit} in ${houses[house].name}.`,
    cells: ([, house], { puzzle }) => puzzle.houses[house].cells,
    isVisible: ([, house], { puzzle, marksBefore }, cell, digit) =>
      puzzle.houses[house].cells.every((other) => other === cell || !marksBefore[other]?.includes(digit)),
  },
  locked: {
    strikes: ([, house, other], { houses }, digits) =>
      `${houses[house].name} has room for ${digits} only where it meets ${houses[other].name}`,
    cells: ([, house, other], { puzzle: { houses } }) =>
      houses[house].cells.filter((cell) => houses[other].cells.includes(cell)),
  },
  matching: {
    strikes: ([, house], { houses }, digits) => `no way to fill ${houses[house].name} puts ${digits} there`,
    cells: ([, house], { puzzle }) => puzzle.houses[house].cells,
  },
  "cage-sum": {
    strikes: ([, cage], puzzle, digits) =>
      `no way to fill ${constraintOf(puzzle, ["cage", cage]).name} puts ${digits} there`,
    cells: ([, cage], { puzzle }) => constraintOf(puzzle, ["cage", cage]).cells,
  },
  rule: {
    strikes: ([, rule], puzzle, digits) =>
      `no way to satisfy ${constraintOf(puzzle, ["rule", rule]).name} puts ${digits} there`,
    cells: ([, rule], { puzzle }, cell) => cellsTiedTo(cell, constraintOf(puzzle, ["rule", rule])),
  },
  "unit-clause": {
    strikes: () => "a clause has only that literal left",
    cells: () => [],
  },
  "clause-of": {
    strikes: ([, owner], puzzle) => `a clause of ${constraintOf(puzzle, owner).name} has only that literal left`,
    cells: ([, owner], { puzzle }, cell) => cellsTiedTo(cell, constraintOf(puzzle, owner)),
  },
  learnt: {
    strikes: ([, number]) => `learnt clause ${grouped(number)} has only that literal left`,
    cells: ([, number], { puzzle }, _, timeline) =>
      (learntClauses(timeline).get(number)?.literals ?? []).flatMap((literal) => cellsOfLiteral(puzzle, literal)),
  },
};

/**
 * @typedef {object} Cause
 * @property {(cause: Step, puzzle: Puzzle) => string} describe
 * @property {(cause: Step, picture: Picture) => void} show
 */

/** @type {Record<string, Cause>} */
export const CAUSES = {
  "no-digit": {
    describe: ([, cell], puzzle) => `no digit fits ${cellName(puzzle, cell)}`,
    show([, cell], picture) {
      const { puzzle, marks } = picture;
      const peers = blockingPeers(picture, cell);
      // A search that keeps no marks tests the cell's own clues only now, so they rule out what no peer does.
      const clues = marks.length === 0 && peers.length < puzzle.size ? puzzle.clues : [];
      picture.light([...peers, ...clues.flatMap((clue) => cellsTiedTo(cell, clue))], "because");
      picture.light([cell], "dead-end");
    },
  },
  "no-place": {
    describe: ([, house, digit], puzzle) =>
      `${puzzle.houses[house].name} has no place for ${digitNames(puzzle, digit)}`,
    show: ([, house], picture) => picture.light(picture.puzzle.houses[house].cells, "dead-end"),
  },
  "no-matching": {
    describe: ([, house], { houses }) => `the cells of ${houses[house].name} cannot all differ`,
    show: ([, house], picture) => picture.light(picture.puzzle.houses[house].cells, "dead-end"),
  },
  "cage-sum": {
    describe: ([, cage], puzzle) => `${constraintOf(puzzle, ["cage", cage]).name} cannot be filled`,
    show: ([, cage], picture) => picture.light(constraintOf(picture.puzzle, ["cage", cage]).cells, "dead-end"),
  },
  rule: {
    describe: ([, rule], puzzle) => `${constraintOf(puzzle, ["rule", rule]).name} cannot be satisfied`,
    show: ([, rule], picture) => picture.light(constraintOf(picture.puzzle, ["rule", rule]).cells, "dead-end"),
  },
  "empty-clause": {
    describe: () => "a clause has no literal left",
    show() {},
  },
  infeasible: {
    describe: () => "what has no solution in fractions has none in whole digits, so this node is closed",
    show() {},
  },
};

/**
 * For each digit that a cell sees, one peer that holds it.
 * @param {Picture} picture
 * @param {number} cell
 */
function blockingPeers({ puzzle, digits }, cell) {
  const filled = peersOf(puzzle)[cell].filter((peer) => digits[peer] !== 0);
  return filled.filter((peer) => filled.find((first) => digits[first] === digits[peer]) === peer);
}
