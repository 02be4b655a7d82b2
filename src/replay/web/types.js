// The JSDoc types of the data that the pages are given. docs/traces.md describes each field.

/** @typedef {{name: string, cells: number[]}} House */
/** @typedef {{cells: number[], sum: number | null}} Cage */

/**
 * @typedef {object} Clue One use of a rule.
 * @property {string} rule Such as "thermometer".
 * @property {string} name Such as "the thermometer at r1c2".
 * @property {number[]} cells
 * @property {number[][]} groups The groups of cells that it ties together, where they reach beyond its own.
 */

/** @typedef {string | {cage?: string[], sum?: number}} RuleJson */
/** @typedef {{name?: string, box?: string, givens: number[], rules?: RuleJson[]}} BoardJson */

/**
 * @typedef {object} Layout
 * @property {number} size
 * @property {string[]} symbols How each digit is written, from 1.
 * @property {number[][] | null} marks The puzzle's own pencil marks.
 * @property {number[][] | null} domains What those and clues such as "odd" leave in each cell, if not every digit.
 * @property {House[]} houses The rows, the columns, the boxes or regions, then the rest.
 * @property {[number, number][]} pairs
 * @property {Cage[]} cages
 * @property {string} statement Its rules, in sentences.
 * @property {Clue[]} clues One for each rule of the puzzle.
 * @property {string} drawing The lines and the clues, as SVG.
 */

/** @typedef {{puzzle: BoardJson, layout: Layout}} ShownPuzzle */
/** @typedef {BoardJson & Layout & {definitions?: Step[]}} Puzzle In a panel, it has the definitions of its search. */

/** @typedef {[kind: string, ...fields: any[]]} Step The file of each kind, in `steps/`, gives its fields. */
/** @typedef {[cell: number, digit: number]} Candidate */
/** @typedef {[kind: "cage" | "rule", index: number]} Owner */
/** @typedef {[cell: number, weight: number]} Term */
/** @typedef {[cell: number, digit: number, share: number]} Share */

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
 * @property {Step[]} [definitions]
 */

/** @typedef {{status: "unsolvable" | "multiple", text: string, cells: number[]}} Diagnosis */

/** @typedef {ShownPuzzle & {limit: number | null, searches: Search[], diagnosis?: Diagnosis | null}} Trace */

export {};
