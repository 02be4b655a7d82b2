// The data that the pages are given. docs/traces.md describes each field.

/** @typedef {{name: string, cells: number[]}} House */
/** @typedef {{cells: number[], sum: number | null}} Cage */

/** @typedef {{name?: string, givens: number[], rules?: (string | object)[]}} BoardJson */

/**
 * @typedef {object} Layout
 * @property {number} size
 * @property {string[]} symbols How each digit is written, from 1.
 * @property {number[][] | null} marks
 * @property {House[]} houses The rows, the columns, the boxes or regions, then the rest.
 * @property {[number, number][]} pairs
 * @property {Cage[]} cages
 */

/** @typedef {{puzzle: BoardJson, layout: Layout}} Sheet */
/** @typedef {BoardJson & Layout} Puzzle */

/**
 * @typedef {["naked-single"] | ["hidden-single", number] | ["locked", number, number] | ["matching", number]
 *   | ["cage-sum", number] | ["unit-clause"]} Reason
 * @typedef {["no-digit", number] | ["no-place", number, number] | ["no-matching", number] | ["cage-sum", number]
 *   | ["empty-clause"]} Cause
 * @typedef {[cell: number, digit: number, share: number]} Share
 * @typedef {["guess", number, number, number] | ["deduce", number, number, Reason]
 *   | ["eliminate", number, number[], Reason] | ["fail", Cause] | ["backtrack"] | ["solution", number[]]
 *   | ["relaxation", Share[]] | ["wander", number, number, number[]]} Step
 */

/**
 * @typedef {object} Search
 * @property {string} solver
 * @property {string} status
 * @property {number} count
 * @property {number[] | null} solution
 * @property {string | null} reason
 * @property {number} seconds
 * @property {Record<string, number>} stats
 * @property {number} total_steps
 * @property {boolean} capped
 * @property {number} stride
 * @property {Step[]} steps
 */

/** @typedef {Sheet & {limit: number | null, searches: Search[]}} Trace */

/**
 * What a grid shows at one moment.
 * @typedef {object} Picture
 * @property {number[]} digits
 * @property {string[]} kinds How each digit came there, as a class of the style sheet.
 * @property {number[][]} marks The candidates of each blank, where they are shown.
 * @property {Map<number, Share[]>} shares The cells that a relaxation splits between digits.
 * @property {Map<number, string>} lights The cells that the step is about, each with a class of the style sheet.
 * @property {{cell: number, digits: number[]} | null} struck The candidates that the step strikes.
 */

export {};
