// An index of the clauses that a search learns: when each was learnt, and when it came into play.

/** @import { Timeline } from "../timeline.js" */
/** @import { Step } from "../types.js" */
/** @import { Literal } from "./literals.js" */

/**
 * @typedef {object} LearntClause
 * @property {number} number
 * @property {Literal[]} literals The first is the one that it forces when it is learnt.
 * @property {number} position The position of the step that learns it.
 * @property {number[]} reuses The positions at which it prunes, after the jump back that follows its own conflict.
 */

/** @type {WeakMap<Timeline, Map<number, LearntClause>>} */
const knownClauses = new WeakMap();

/**
 * The learnt clauses, by number.
 * @param {Timeline} timeline
 */
export function learntClauses(timeline) {
  const known = knownClauses.get(timeline);
  if (known) return known;
  /** @type {Map<number, LearntClause>} */
  const clauses = new Map();
  for (const [before, step] of timeline.search.steps.entries()) {
    const position = before + 1;
    if (step[0] === "learn") clauses.set(step[1], { number: step[1], literals: step[2], position, reuses: [] });
    const used = clauses.get(clauseUsedBy(step)?.number ?? 0);
    // The two steps after a clause is learnt are the jump back, and the literal that it forces there.
    if (used && position > used.position + 2) used.reuses.push(position);
  }
  knownClauses.set(timeline, clauses);
  return clauses;
}

/**
 * The learnt clause that a step rests on, if any, and the literal that it forces. In a conflict it forces none.
 * @param {Step} step
 * @returns {{number: number, forced: Literal | null} | null}
 */
export function clauseUsedBy(step) {
  const [kind] = step;
  if (kind === "conflict") {
    const [, , , learnt] = step;
    return typeof learnt === "number" ? { number: learnt, forced: null } : null;
  }
  const [, cell, digits, reason] = step;
  if ((kind !== "deduce" && kind !== "eliminate") || reason[0] !== "learnt") return null;
  return { number: reason[1], forced: [cell, kind === "deduce" ? digits : -digits[0]] };
}
