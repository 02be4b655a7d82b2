// Puts the literals and clauses of a model into words about cells and digits.

import { cellName, digitNames } from "../puzzle.js";
import { constraintOfHelper } from "./definitions.js";

/** @import { Picture } from "../picture.js" */
/** @import { Puzzle } from "../types.js" */

/** @typedef {[cell: number, digit: number]} Choice A negative digit says that the cell does not hold it. */
/** @typedef {Choice | number} Literal A number is a helper variable, and is negative if that is false. */

/**
 * @param {Literal} literal
 * @returns {literal is Choice}
 */
export function isChoice(literal) {
  return typeof literal !== "number";
}

/**
 * Whether it says that a cell holds a digit.
 * @param {Literal} literal
 */
export function isPlacement(literal) {
  return isChoice(literal) && literal[1] > 0;
}

/**
 * @param {Literal} literal
 * @returns {Literal}
 */
export function negated(literal) {
  return isChoice(literal) ? [literal[0], -literal[1]] : -literal;
}

/**
 * Such as "r1c2=3", "r1c2≠3" or "¬h70".
 * @param {Puzzle} puzzle
 * @param {Literal} literal
 */
export function literalLabel(puzzle, literal) {
  if (!isChoice(literal)) return literal > 0 ? `h${literal}` : `¬h${-literal}`;
  const [cell, digit] = literal;
  return `${cellName(puzzle, cell)}${digit > 0 ? "=" : "≠"}${digitNames(puzzle, Math.abs(digit))}`;
}

/**
 * Such as "r1c2 is 3, r4c4 is not 5 or 6 and helper 70 of the 9 cage at r1c1 is false". The digits that one cell lacks
 * are named together.
 * @param {Puzzle} puzzle
 * @param {Literal[]} literals
 */
export function describeLiterals(puzzle, literals) {
  const choices = literals.filter(isChoice).toSorted((a, b) => a[0] - b[0] || b[1] - a[1]);
  const lackedBy = (/** @type {number} */ cell) => choices.filter(([other, digit]) => other === cell && digit < 0);
  const aboutCells = choices.map(([cell, digit]) =>
    digit > 0
      ? `${cellName(puzzle, cell)} is ${digitNames(puzzle, digit)}`
      : `${cellName(puzzle, cell)} is not ${digitNames(puzzle, ...lackedBy(cell).map(([, lacked]) => -lacked))}`,
  );
  const helpers = literals.filter((literal) => typeof literal === "number");
  const aboutHelpers = helpers.map((helper) => {
    const owner = constraintOfHelper(puzzle, helper);
    return `helper ${Math.abs(helper)}${owner ? ` of ${owner.name}` : ""} is ${helper > 0}`;
  });
  return new Intl.ListFormat("en-GB").format([...new Set(aboutCells), ...aboutHelpers]);
}

/**
 * The facts under which a clause forces the literal `forced`: the negations of its other literals.
 * @param {Literal[]} clause
 * @param {Literal} forced
 */
export function conditionsOf(clause, forced) {
  return clause.filter((literal) => String(literal) !== String(forced)).map(negated);
}

/**
 * A clause as a rule that concludes one of its literals, such as "if r1c2 is 3, then r4c4 is not 5".
 * @param {Puzzle} puzzle
 * @param {Literal[]} clause
 * @param {Literal} forced
 */
export function describeClause(puzzle, clause, forced) {
  const conditions = conditionsOf(clause, forced);
  const conclusion = describeLiterals(puzzle, [forced]);
  if (conditions.length === 0) return `${conclusion}, whatever is decided`;
  return `if ${describeLiterals(puzzle, conditions)}, then ${conclusion}`;
}

/**
 * The cell of a choice, or the cells of the cage or rule to which a helper variable belongs.
 * @param {Puzzle} puzzle
 * @param {Literal} literal
 */
export function cellsOfLiteral(puzzle, literal) {
  return isChoice(literal) ? [literal[0]] : (constraintOfHelper(puzzle, literal)?.cells ?? []);
}

/**
 * Lights the cells that some facts are about.
 * @param {Picture} picture
 * @param {Literal[]} facts
 * @param {Parameters<Picture["light"]>[1]} light
 */
export function lightFacts(picture, facts, light) {
  for (const fact of facts) picture.light(cellsOfLiteral(picture.puzzle, fact), light);
}
