// Works out one solver's picture and caption at a given position of its timeline.

import { Picture } from "./picture.js";
import { describeResult } from "./search_summary.js";
import { STEP_KINDS } from "./steps/kinds.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { Diagnosis, Puzzle } from "./types.js" */

/**
 * @param {Puzzle} puzzle
 * @param {Timeline} timeline
 * @param {number} position A position before the result.
 * @returns {{picture: Picture, caption: string}}
 */
export function momentAt(puzzle, timeline, position) {
  const picture = pictureAt(puzzle, timeline, position);
  const step = timeline.step(position);
  if (!step) return { picture, caption: "Ready." };
  const kind = STEP_KINDS[step[0]];
  const moment = { puzzle, timeline, position, picture };
  kind.show?.(step, moment);
  return { picture, caption: kind.caption(step, moment) };
}

/**
 * The picture after applying every step up to `position` that has not been undone.
 * @param {Puzzle} puzzle
 * @param {Timeline} timeline
 * @param {number} position
 */
function pictureAt(puzzle, timeline, position) {
  const picture = new Picture(puzzle);
  if (timeline.showsMarks) picture.startMarks();
  for (const at of timeline.inForce(position)) {
    if (timeline.showsMarks && at === position) picture.rememberMarks();
    const step = timeline.search.steps[at - 1];
    STEP_KINDS[step[0]].apply?.(step, { puzzle, timeline, position: at, picture });
  }
  if (timeline.showsMarks) picture.strikePlacedDigits();
  return picture;
}

/**
 * @param {Puzzle} puzzle
 * @param {Timeline} timeline
 * @param {Diagnosis | null} diagnosis
 */
export function momentOfResult(puzzle, timeline, diagnosis) {
  const { solution, status } = timeline.search;
  const { picture } = momentAt(puzzle, timeline, timeline.pictured(timeline.end) ?? 0);
  if (solution) picture.fill(solution, "found");
  // The last step's highlights are cleared. Clashes stay lit, so that a grid that breaks rules is not taken for a
  // solution.
  picture.lights = new Map([...picture.lights].filter(([, light]) => light === "clash"));
  if (status === "unsolvable") picture.light(diagnosis?.cells ?? [], "clash");
  picture.litMarks.clear();
  picture.links = [];
  return { picture, caption: describeResult(puzzle, timeline, diagnosis) };
}
