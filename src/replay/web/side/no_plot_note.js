// The note that stands where a search has nothing to plot, and says why.

import { html } from "../dom.js";
import { cellName, describeShares } from "../puzzle.js";
import { splitCells } from "../steps/relaxation.js";

/** @import { Puzzle, Search } from "../types.js" */
/** @import { SideMaker } from "./plot_list.js" */

/** @type {SideMaker} */
export function noPlotNote(puzzle, { search }) {
  return { element: html("p", { class: "unseen" }, describeMissingPlot(puzzle, search)), show() {} };
}

/**
 * @param {Puzzle} puzzle
 * @param {Search} search
 */
function describeMissingPlot(puzzle, search) {
  if (search.status === "unsupported") return "";
  const relaxation = search.steps.find(([kind]) => kind === "relaxation");
  if (relaxation) {
    const [example] = splitCells(relaxation[1]);
    if (!example) return "The relaxation is already whole: no cell is split between digits.";
    const split = `${cellName(puzzle, example[0])} is ${describeShares(puzzle, example[1])}`;
    return `The darker a cell, the more the relaxation splits it: ${split}. A purple digit is whole there, yet may be wrong. This engine does not show its branching; lp:engine=textbook does.`;
  }
  if ("clauses" in search.stats) {
    return "Squares are what unit propagation alone decides. This engine does not show its decisions or learnt clauses; sat:engine=textbook does.";
  }
  if (search.stats.guesses === 0) return "It made no guess, so there is no search tree.";
  return search.total_steps === 0
    ? "It reported no step."
    : "This engine shows its solutions and counters, not its steps.";
}
