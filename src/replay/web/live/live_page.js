// The entry point of the live page: a form for the puzzle and one for the race, above the viewer.

import { byId } from "../dom.js";
import { Player } from "../player.js";
import { WorkQueue } from "./work_queue.js";
import { PuzzleForm } from "./puzzle_form.js";
import { RaceForm } from "./race_form.js";

/** @import { ShownPuzzle } from "../types.js" */

/**
 * @typedef {object} Menu
 * @property {ShownPuzzle} opening The puzzle that the page opens with, unless its address holds one.
 * @property {string} opening_set The set whose first puzzle that is.
 * @property {string[]} sets
 * @property {string[]} switches The rules that need no data.
 * @property {string[]} generated The rules that the generator takes.
 * @property {{name: string, summary: string}[]} solvers
 * @property {string[]} left_out The solvers that this build lacks.
 * @property {number} most_solvers
 */

/** @type {Menu} */
const menu = JSON.parse(byId("data", HTMLScriptElement).text);
const workQueue = new WorkQueue();
new RaceForm(menu, workQueue, new PuzzleForm(menu, workQueue), new Player());

// Keys pressed in the form are the form's, not the replay's.
byId("setup", HTMLElement).addEventListener("keydown", (event) => event.stopPropagation());
