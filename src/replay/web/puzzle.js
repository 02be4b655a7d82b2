// What follows from a puzzle's rules: names, peers, candidates and clashes.

import { counted } from "./dom.js";

/** @import { Picture, Puzzle, Share } from "./types.js" */

/** The rules that hold data, by the key that marks each. */
const RULE_WORDS = Object.entries({
  jigsaw: "jigsaw",
  region: "extra regions",
  differ: "pairs that differ",
  cage: "cages",
});

/**
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
export function cellName({ size }, cell) {
  return `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
}

/** @type {WeakMap<Puzzle, number[][]>} */
const knownPeers = new WeakMap();

/**
 * For each cell, the cells that must differ from it.
 * @param {Puzzle} puzzle
 */
function peersOf(puzzle) {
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
 * For each blank, the digits that its pencil marks allow and that no peer holds.
 * @param {Puzzle} puzzle
 * @param {number[]} digits
 */
export function candidates(puzzle, digits) {
  const every = puzzle.symbols.map((_, index) => index + 1);
  const taken = new Uint8Array(puzzle.size + 1);
  return peersOf(puzzle).map((peers, cell) => {
    if (digits[cell] !== 0) return [];
    taken.fill(0);
    for (const peer of peers) taken[digits[peer]] = 1;
    return (puzzle.marks?.[cell] ?? every).filter((digit) => !taken[digit]);
  });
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
 * Such as "r1c1 and r1c2 are both 1", or nothing if no givens clash.
 * @param {Puzzle} puzzle
 */
export function describeClash(puzzle) {
  const [pair] = clashes(puzzle, puzzle.givens);
  if (!pair) return null;
  const [a, b] = pair;
  return `${cellName(puzzle, a)} and ${cellName(puzzle, b)} are both ${puzzle.symbols[puzzle.givens[a] - 1]}`;
}

/**
 * Such as "50% digit 2, 50% digit 6".
 * @param {Puzzle} puzzle
 * @param {Share[]} shares
 */
export function describeShares({ symbols }, shares) {
  return shares.map(([, digit, share]) => `${Math.round(share * 100)}% digit ${symbols[digit - 1]}`).join(", ");
}

/**
 * Such as "9×9, 17 givens, diagonal".
 * @param {Puzzle} puzzle
 */
export function describePuzzle({ size, givens, rules = [] }) {
  const count = givens.filter((digit) => digit !== 0).length;
  const names = rules.map((rule) => (typeof rule === "string" ? rule : RULE_WORDS.find(([key]) => key in rule)?.[1]));
  return [`${size}×${size}`, counted(count, "given"), ...new Set(names)].join(", ");
}

/**
 * The puzzle before any step, with clashing givens lit.
 * @param {Puzzle} puzzle
 * @returns {Picture}
 */
export function pictureOfGivens(puzzle) {
  return {
    digits: [...puzzle.givens],
    kinds: puzzle.givens.map((digit) => (digit === 0 ? "blank" : "given")),
    marks: puzzle.marks ?? [],
    shares: new Map(),
    lights: new Map(
      clashes(puzzle, puzzle.givens)
        .flat()
        .map((cell) => [cell, "clash"]),
    ),
    struck: null,
  };
}
