// What follows from a puzzle's rules: names, peers, clashes and broken cages.

import { counted } from "./dom.js";

/** @import { Cage, Clue, Puzzle, Share } from "./types.js" */

/**
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
export function cellName({ size }, cell) {
  return `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
}

/**
 * Such as "3" or "3, 5 or 8".
 * @param {Puzzle} puzzle
 * @param {number[]} digits
 */
export function digitNames({ symbols }, ...digits) {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(digits.map((digit) => symbols[digit - 1]));
}

/**
 * Such as "the 17 cage at r1c1".
 * @param {Puzzle} puzzle
 * @param {Cage} cage
 */
export function cageName(puzzle, { cells, sum }) {
  const hasItsCells = (/** @type {Clue} */ clue) =>
    cells.every((cell) => clue.cells.includes(cell)) && clue.cells.every((cell) => cells.includes(cell));
  // A cage with no sum may come from another rule whose digits must differ, such as a renban line.
  const clue = sum === null && puzzle.clues.find(hasItsCells);
  if (clue) return clue.name;
  return `the ${sum === null ? "" : `${sum} `}cage at ${cellName(puzzle, Math.min(...cells))}`;
}

/**
 * Whether cages are drawn. A renban line is among the `cages` too, since its digits differ.
 * @param {Puzzle} puzzle
 */
export function hasDrawnCages({ clues }) {
  return clues.some(({ rule }) => rule === "cage");
}

/** @type {WeakMap<Puzzle, number[][]>} */
const knownPeers = new WeakMap();

/**
 * For each cell, the cells that must differ from it.
 * @param {Puzzle} puzzle
 */
export function peersOf(puzzle) {
  const known = knownPeers.get(puzzle);
  if (known) return known;
  /** @type {Set<number>[]} */
  const sets = puzzle.givens.map(() => new Set());
  const groups = [...puzzle.houses, ...puzzle.cages].map((group) => group.cells).concat(puzzle.pairs);
  for (const group of groups) {
    for (const cell of group) for (const other of group) if (other !== cell) sets[cell].add(other);
  }
  const peers = sets.map((set) => [...set]);
  knownPeers.set(puzzle, peers);
  return peers;
}

/**
 * The pairs of peers that hold the same digit.
 * @param {Puzzle} puzzle
 * @param {number[]} digits
 */
export function clashes(puzzle, digits) {
  return peersOf(puzzle).flatMap((peers, cell) =>
    peers
      .filter((peer) => peer > cell && digits[cell] !== 0 && digits[peer] === digits[cell])
      .map((peer) => [cell, peer]),
  );
}

/**
 * The cells whose own marks, or clues such as "odd", do not allow their digits.
 * @param {Puzzle} puzzle
 * @param {number[]} digits
 */
export function misplacedDigits({ domains }, digits) {
  return [...digits.keys()].filter((cell) => digits[cell] !== 0 && domains?.[cell].includes(digits[cell]) === false);
}

/**
 * The cages whose blanks cannot make up their sums, even with the smallest or the largest digits that they lack.
 * @param {Puzzle} puzzle
 * @param {number[]} digits
 */
export function brokenCages({ cages, symbols }, digits) {
  return cages.filter(({ cells, sum }) => {
    if (sum === null) return false;
    const placed = cells.map((cell) => digits[cell]).filter((digit) => digit !== 0);
    const unused = symbols.map((_, index) => index + 1).filter((digit) => !placed.includes(digit));
    const blanks = cells.length - placed.length;
    const missing = sum - sumOf(placed);
    return missing < sumOf(unused.slice(0, blanks)) || missing > sumOf(unused.toReversed().slice(0, blanks));
  });
}

/**
 * Why the puzzle plainly has no solution, such as "r1c1 and r1c2 are both 1", or nothing.
 * @param {Puzzle} puzzle
 */
export function describeFault(puzzle) {
  const { size, givens, cages } = puzzle;
  const [pair] = clashes(puzzle, givens);
  if (pair)
    return `${pair.map((cell) => cellName(puzzle, cell)).join(" and ")} are both ${digitNames(puzzle, givens[pair[0]])}`;
  const [misplaced] = misplacedDigits(puzzle, givens);
  if (misplaced !== undefined)
    return `${cellName(puzzle, misplaced)} cannot be ${digitNames(puzzle, givens[misplaced])}`;
  const [broken] = brokenCages(puzzle, givens);
  if (broken) return `${cageName(puzzle, broken)} cannot have that sum`;
  // In a killer copied by hand, a mistyped sum shows in the total.
  const caged = cages.flatMap(({ cells, sum }) => (sum === null ? [] : cells));
  if (caged.length !== givens.length || new Set(caged).size !== givens.length) return null;
  const found = sumOf(cages.map(({ sum }) => sum ?? 0));
  const rowSum = (size * (size + 1)) / 2;
  const wanted = size * rowSum;
  return found === wanted ? null : `the cages add up to ${found}, and a full grid to ${wanted}`;
}

/** @param {number[]} numbers */
function sumOf(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}

/**
 * Such as "50% digit 2, 50% digit 6".
 * @param {Puzzle} puzzle
 * @param {Share[]} shares
 */
export function describeShares({ symbols }, shares) {
  return shares.map(([, digit, share]) => `${Math.round(share * 1000) / 10}% digit ${symbols[digit - 1]}`).join(", ");
}

/**
 * Such as "9×9, 17 givens, diagonal".
 * @param {Puzzle} puzzle
 */
export function describePuzzle({ size, givens, clues }) {
  const count = givens.filter((digit) => digit !== 0).length;
  const names = clues.map(({ rule }) => (rule === "cage" ? "cages" : rule));
  return [`${size}×${size}`, counted(count, "given"), ...new Set(names)].join(", ");
}
