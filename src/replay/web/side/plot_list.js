// The list of the pictures that can stand beside a grid. A search gets the first that suits it.

import { branchTree } from "./branch_tree.js";
import { costCurve, depthCurve } from "./curve.js";
import { learnerFigure } from "./learner.js";
import { noPlotNote } from "./no_plot_note.js";
import { searchTree } from "./search_tree.js";

/** @import { Timeline } from "../timeline.js" */
/** @import { Puzzle } from "../types.js" */

/**
 * @typedef {object} SidePicture
 * @property {HTMLElement} element
 * @property {(position: number) => void} show At the result, it describes the grid that is shown there.
 */

/**
 * Makes a picture for a search, or nothing if the search does not suit it.
 * @typedef {(puzzle: Puzzle, timeline: Timeline, seek: (position: number) => void) => SidePicture | null} SideMaker
 */

/** @type {SideMaker[]} */
const SIDE_MAKERS = [costCurve, learnerFigure, branchTree, searchTree, depthCurve, noPlotNote];

/** @type {SideMaker} */
export function sidePicture(puzzle, timeline, seek) {
  for (const make of SIDE_MAKERS) {
    const picture = make(puzzle, timeline, seek);
    if (picture) return picture;
  }
  return null;
}
