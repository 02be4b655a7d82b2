// What one solver's grid shows at a position of its timeline.

import { candidates, clashes, pictureOfGivens } from "./puzzle.js";

/** @import { Cause, Picture, Puzzle, Reason, Share, Step } from "./types.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @param {Puzzle} puzzle
 * @param {Timeline} timeline
 * @param {number} position
 */
export function pictureAt(puzzle, timeline, position) {
  if (position < timeline.end) {
    const picture = stateAt(puzzle, timeline, position);
    lightStep(picture, puzzle, timeline, position);
    return picture;
  }
  // A proof of uniqueness backtracks out of its solution, so the result returns to the moment of finding it.
  const { solution } = timeline.search;
  if (timeline.firstSolution > 0) return stateAt(puzzle, timeline, timeline.firstSolution);
  if (solution) return fillIn(pictureOfGivens(puzzle), solution, "found");
  return stateAt(puzzle, timeline, timeline.end - 1);
}

/**
 * @param {Puzzle} puzzle
 * @param {Timeline} timeline
 * @param {number} position
 */
function stateAt(puzzle, timeline, position) {
  const picture = pictureOfGivens(puzzle);
  const inForce = timeline.inForce(position);
  for (const step of inForce) {
    if (step[0] !== "guess" && step[0] !== "deduce") continue;
    picture.digits[step[1]] = step[2];
    picture.kinds[step[1]] = step[0] === "deduce" ? "deduced" : step[3] > 0 ? "guessed" : "forced";
  }
  if (keepsCandidates(timeline)) {
    const marks = (picture.marks = candidates(puzzle, picture.digits));
    for (const step of inForce) {
      if (step[0] === "eliminate") marks[step[1]] = marks[step[1]].filter((digit) => !step[2].includes(digit));
    }
  }
  if (timeline.relaxation && timeline.relaxation.position <= position) relax(picture, timeline.relaxation.shares);
  const step = timeline.step(position);
  if (step?.[0] === "solution") fillIn(picture, step[1], "found");
  if (step?.[0] === "wander") fillIn(picture, step[3], "trial");
  return picture;
}

/**
 * Pencil marks would credit naive backtracking with knowledge that it does not keep.
 * @param {Timeline} timeline
 */
function keepsCandidates({ search, shows }) {
  return search.solver !== "naive" && (shows.has("guess") || shows.has("deduce") || shows.has("eliminate"));
}

/**
 * Completes a picture from a full grid.
 * @param {Picture} picture
 * @param {number[]} grid
 * @param {string} kind
 */
function fillIn(picture, grid, kind) {
  grid.forEach((digit, cell) => {
    if (picture.digits[cell] !== digit || picture.kinds[cell] === "relaxed") picture.kinds[cell] = kind;
    picture.digits[cell] = digit;
  });
  return picture;
}

/**
 * The shares of the cells that a relaxation gives to no one digit.
 * @param {Share[]} shares
 */
export function splitCells(shares) {
  /** @type {Map<number, Share[]>} */
  const split = new Map();
  for (const share of shares) {
    if (share[2] < 1) split.set(share[0], [...(split.get(share[0]) ?? []), share]);
  }
  return split;
}

/**
 * @param {Picture} picture
 * @param {Share[]} shares
 */
function relax(picture, shares) {
  picture.shares = splitCells(shares);
  for (const [cell, digit] of shares) {
    if (picture.shares.has(cell) || picture.digits[cell] !== 0) continue;
    picture.digits[cell] = digit;
    picture.kinds[cell] = "relaxed";
  }
}

/**
 * Lights the cell that a step changes, and the cells that are its reason.
 * @param {Picture} picture
 * @param {Puzzle} puzzle
 * @param {Timeline} timeline
 * @param {number} position
 */
function lightStep(picture, puzzle, timeline, position) {
  /** @type {(cells: number[], light: string) => void} */
  const light = (cells, name) => cells.forEach((cell) => picture.lights.set(cell, name));
  const step = timeline.step(position);
  switch (step?.[0]) {
    case "guess":
      return light([step[1]], "current");
    case "deduce":
    case "eliminate":
      if (step[0] === "eliminate") picture.struck = { cell: step[1], digits: step[2] };
      light(cellsBehind(puzzle, step[3]), "because");
      return light([step[1]], "current");
    case "fail":
      return light(cellsBehind(puzzle, step[1]), "dead-end");
    case "backtrack":
      return light([undoneGuess(timeline, position)[1]], "undone");
    case "wander":
      return light(clashes(puzzle, picture.digits).flat(), "clash");
  }
}

/**
 * The guess that the backtrack at this position undoes.
 * @param {Timeline} timeline
 * @param {number} position
 */
export function undoneGuess(timeline, position) {
  return /** @type {Extract<Step, {0: "guess"}>} */ (timeline.step(timeline.guessAbove[position]));
}

/**
 * @param {Puzzle} puzzle
 * @param {Reason | Cause} why
 * @returns {number[]}
 */
function cellsBehind({ houses, cages }, why) {
  switch (why[0]) {
    case "no-digit":
      return [why[1]];
    case "hidden-single":
    case "matching":
    case "no-place":
    case "no-matching":
      return houses[why[1]].cells;
    case "locked":
      return houses[why[1]].cells.filter((cell) => houses[why[2]].cells.includes(cell));
    case "cage-sum":
      return cages[why[1]].cells;
    default:
      return [];
  }
}
