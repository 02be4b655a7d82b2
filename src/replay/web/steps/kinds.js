// The table of all kinds of step, by name. All that the viewer knows of a kind is in its `Kind`.

import { BACKJUMP } from "./backjump.js";
import { BRANCH } from "./branching.js";
import { CONFLICT, DECIDE, LEARN, RESTART } from "./learning.js";
import { RELAXATION } from "./relaxation.js";
import { BACKTRACK, DEDUCE, ELIMINATE, FAIL, GUESS, SOLUTION } from "./backtracking.js";
import { TECHNIQUE } from "./technique.js";
import { WANDER } from "./local_search.js";

/** @import { Kind } from "./kind.js" */

/** @type {Record<string, Kind<any>>} */
export const STEP_KINDS = {
  guess: GUESS,
  deduce: DEDUCE,
  eliminate: ELIMINATE,
  fail: FAIL,
  backtrack: BACKTRACK,
  solution: SOLUTION,
  relaxation: RELAXATION,
  wander: WANDER,
  technique: TECHNIQUE,
  decide: DECIDE,
  conflict: CONFLICT,
  learn: LEARN,
  backjump: BACKJUMP,
  restart: RESTART,
  branch: BRANCH,
};
