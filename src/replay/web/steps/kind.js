// The type `Kind`: what each kind of step supplies to the viewer, and the context that it is given.

/** @import { Picture } from "../picture.js" */
/** @import { Timeline } from "../timeline.js" */
/** @import { Puzzle } from "../types.js" */

/**
 * @typedef {object} Moment
 * @property {Puzzle} puzzle
 * @property {Timeline} timeline
 * @property {number} position The position that the step leads to.
 * @property {Picture} picture
 */

/**
 * @template S The step, as it is stored.
 * @typedef {object} Kind
 * @property {(step: S, moment: Moment) => string} caption
 * @property {(step: S, moment: Moment) => void} [apply] Its effect on the picture, which lasts until its level is
 * undone.
 * @property {(step: S, moment: Moment) => void} [show] What it lights or draws at its own moment only.
 * @property {(step: S, depth: number) => number} [undoesTo] How many of the `depth` open levels it leaves open.
 * @property {(step: S) => boolean} [opensLevel] Whether it starts a level, after any undoing.
 * @property {(step: S, timeline: Timeline) => string | null} [counter] The counter under the grid to which it adds one.
 * @property {boolean} [needsMarks] Whether the grid must show pencil marks for this step to make sense.
 * @property {boolean} [isDeadEnd] Whether its caption is red, and it ends a branch of the search tree.
 */

export {};
