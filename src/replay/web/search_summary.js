// The sentences that say how a search ended, and what the replay leaves out of it.

import { capitalised, counted, duration, grouped } from "./dom.js";
import { describeFault } from "./puzzle.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { Puzzle, Search } from "./types.js" */

/**
 * @param {Puzzle} puzzle
 * @param {Timeline} timeline
 */
export function describeResult(puzzle, { search, limit, shows }) {
  const { status, count, seconds, reason } = search;
  const time = duration(seconds);
  switch (status) {
    case "unique":
      return `Solved, and proved unique, in ${time}.`;
    case "solved":
      return `Solved in ${time}.`;
    case "multiple": {
      const stoppedEarly = limit !== null && count >= limit;
      return `There are ${stoppedEarly ? "at least" : "exactly"} ${grouped(count)} solutions, found in ${time}. This is the first.`;
    }
    case "unsolvable": {
      const fault = describeFault(puzzle) ?? reason;
      return fault ? `No solution: ${fault}.` : `Proved in ${time} that there is no solution.`;
    }
    case "timeout": {
      if (count > 0) return `Out of time after ${time}, with ${counted(count, "solution")} found.`;
      return `Out of time after ${time}, with no solution found.${shows.has("wander") ? " The red cells break rules." : ""}`;
    }
    default:
      return `${capitalised(status)}: ${reason ?? "it gave no reason"}.`;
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
