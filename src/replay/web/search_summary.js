// The sentences that say how a search ended, and what the replay leaves out of it.

import { capitalised, counted, duration, grouped } from "./dom.js";
import { describeFault } from "./puzzle.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { Diagnosis, Puzzle, Search, Trace } from "./types.js" */

/**
 * @param {Puzzle} puzzle
 * @param {Timeline} timeline
 * @param {Diagnosis | null} diagnosis
 */
export function describeResult(puzzle, { search, limit, shows }, diagnosis) {
  const { status, count, seconds, reason } = search;
  const time = duration(seconds);
  switch (status) {
    case "unique":
      return `Solved, and proved unique, in ${time}.`;
    case "solved":
      return `Solved in ${time}.${diagnosis?.status === "multiple" ? " This is one of several solutions." : ""}`;
    case "multiple": {
      const stoppedEarly = limit !== null && count >= limit;
      return `There are ${stoppedEarly ? "at least" : "exactly"} ${grouped(count)} solutions, found in ${time}. This is the first.`;
    }
    case "unsolvable": {
      const explained = diagnosis?.status === "unsolvable" ? diagnosis.text : null;
      const fault = describeFault(puzzle) ?? (explained ? null : reason);
      return fault ? `No solution: ${fault}.` : (explained ?? `Proved in ${time} that there is no solution.`);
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
 * What is known to be wrong with a trace's puzzle. If the trace does not say, its searches may show it.
 * @param {Trace} trace
 * @returns {Diagnosis | null}
 */
export function diagnosisOf({ diagnosis, searches }) {
  const grids = new Set(searches.flatMap(({ solution }) => (solution ? [String(solution)] : [])));
  const isMultiple = grids.size > 1 || searches.some(({ count }) => count > 1);
  return diagnosis ?? (isMultiple ? { status: "multiple", text: "", cells: [] } : null);
}

/**
 * What the replay leaves out of this search, if anything.
 * @param {Search} search
 */
export function describeCap({ capped, stride, steps, total_steps }) {
  if (capped) return `Capped: the first ${grouped(steps.length)} of ${grouped(total_steps)} steps, then the result.`;
  return stride > 1 ? `Thinned: one in ${grouped(stride)} of its ${grouped(total_steps)} steps.` : "";
}
