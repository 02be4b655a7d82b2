// The step of a branch and bound that fixes a variable, and the words for returning from it.

import { grouped } from "../dom.js";
import { cellName, describeShares } from "../puzzle.js";
import { isChoice, isPlacement, literalLabel, negated } from "./literals.js";
import { nodeAt } from "./node_index.js";

/** @import { Kind, Moment } from "./kind.js" */
/** @import { Literal } from "./literals.js" */

/** @typedef {[kind: string, literal: Literal, share: number, untried: number]} BranchStep */

/** @type {Kind<BranchStep>} */
export const BRANCH = {
  opensLevel: () => true,
  apply([, literal], { picture }) {
    if (!isChoice(literal)) return;
    const [cell, digit] = literal;
    if (isPlacement(literal)) picture.place(cell, digit, "guessed");
    else picture.forbidden[cell].push(-digit);
  },
  // The cell keeps its shares for this one step, since they are the reason to branch there.
  show([, literal], { picture }) {
    if (!isChoice(literal)) return;
    const [cell, digit] = literal;
    picture.place(cell, 0, "blank");
    picture.light([cell], "current");
    picture.lightMarks(cell, [Math.abs(digit)], digit > 0 ? "pattern" : "struck");
  },
  caption([, literal, , untried], { puzzle, picture }) {
    const label = literalLabel(puzzle, literal);
    if (untried === 0) return `Take the other branch, ${label}.`;
    const shares = isChoice(literal) && picture.shares.get(literal[0]);
    const split = shares ? `${cellName(puzzle, literal[0])} is ${describeShares(puzzle, shares)}. ` : "";
    return `${split}Branch on the share nearest one half: first ${label}, later ${literalLabel(puzzle, negated(literal))}.`;
  },
};

/**
 * The caption of a backjump that undoes a branch.
 * @param {BranchStep} branch
 * @param {Moment} moment
 */
export function describeReturn([, literal, , untried], { puzzle, timeline, position }) {
  const node = nodeAt(timeline, position);
  const back = node ? `Back up to node ${grouped(node.number)}` : "Back up";
  if (untried === 0) return `${back}. Both its branches are closed, so it is closed too.`;
  const [closed, open] = [literal, negated(literal)].map((each) => literalLabel(puzzle, each));
  return `${back}. Its branch ${closed} is closed, and ${open} is still open.`;
}
