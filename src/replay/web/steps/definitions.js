// What a search's steps refer to by number: cages, rules, the sums that it worked out, and its helper variables.

import { cageName, cellName } from "../puzzle.js";

/** @import { Owner, Puzzle, Term } from "../types.js" */

/** @typedef {{name: string, cells: number[], groups: number[][]}} Constraint */

/** Older traces do not say what their implied sums are. */
const UNKNOWN_SUM = { name: "a sum that the cages imply", cells: [], groups: [] };

/**
 * A cage or a rule. An index beyond the puzzle's own stands for a sum that the solver worked out from them.
 * @param {Puzzle} puzzle
 * @param {Owner} owner
 * @returns {Constraint}
 */
export function constraintOf(puzzle, [kind, index]) {
  const cage = kind === "cage" && puzzle.cages[index];
  if (cage) return { name: cageName(puzzle, cage), cells: cage.cells, groups: [] };
  if (kind === "rule" && puzzle.clues[index]) return puzzle.clues[index];
  const sum = puzzle.definitions?.find(
    ([what, name]) => what === "implied-sum" && name[0] === kind && name[1] === index,
  );
  if (!sum) return UNKNOWN_SUM;
  /** @type {Term[]} */
  const terms = sum[2];
  return { name: `the implied sum ${equation(puzzle, terms, sum[3])}`, cells: terms.map(([cell]) => cell), groups: [] };
}

/**
 * Such as "r1c6 − r2c9 = 2".
 * @param {Puzzle} puzzle
 * @param {Term[]} terms
 * @param {number} total
 */
function equation(puzzle, terms, total) {
  const written = terms.map(([cell, weight]) => {
    const times = Math.abs(weight) === 1 ? "" : `${Math.abs(weight)} × `;
    return `${weight < 0 ? "−" : "+"} ${times}${cellName(puzzle, cell)}`;
  });
  return `${written.join(" ").replace(/^\+ /, "")} = ${total < 0 ? "−" : ""}${Math.abs(total)}`;
}

/**
 * The cage or rule that a helper variable helps to encode, if the trace says.
 * @param {Puzzle} puzzle
 * @param {number} helper It is negative if it is false.
 */
export function constraintOfHelper(puzzle, helper) {
  const number = Math.abs(helper);
  const found = puzzle.definitions?.find(
    ([what, , first, last]) => what === "helpers" && first <= number && number <= last,
  );
  return found ? constraintOf(puzzle, found[1]) : null;
}

/**
 * The cells that a constraint ties to this one.
 * @param {number} cell
 * @param {Constraint} constraint
 */
export function cellsTiedTo(cell, { cells, groups }) {
  return [cells, ...groups].filter((group) => group.includes(cell)).flat();
}
