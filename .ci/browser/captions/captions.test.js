// Every caption of several traces for each backend, checked against the digits and marks that the page draws.
// The two textbook engines have `textbook.test.js`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { arena, ESCARGOT, generated, scratchFile, traceAddress, traceOf, visit } from "../browser.js";
import { DEAD_ENDS, INFERENCES, parseCaption } from "./claims.js";
import { readFrames } from "./frames.js";

const STEPS = "250";
const BACKENDS = JSON.parse(arena("solvers", "--format", "json")).solvers.map(({ name }) => name);
const OPTIONS = [
  "candidates:infer=none",
  "candidates:infer=locked:restarts=luby:restart-unit=2",
  "candidates:infer=all-different",
];

const VARIANTS = readFileSync(new URL("variants.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");

/** Each has one solution. */
const PUZZLES = [
  ["a hard classic", ESCARGOT],
  ["a killer", generated("killer", "2x3", "1")],
  ...VARIANTS.map((line, index) => [JSON.parse(line).name, scratchFile(`variant-${index}.json`, line)]),
];

/** What the checks need to know of the puzzle. */
function describeBoard({ puzzle, layout }) {
  const { size, houses, cages, pairs, clues } = layout;
  const groups = [...houses, ...cages].map(({ cells }) => cells).concat(pairs);
  const peers = new Set(groups.flatMap((group) => group.flatMap((a) => group.map((b) => `${a} ${b}`))));
  const nameOf = (cell) => `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
  const named = [
    ...cages.map(({ cells, sum }) => ({ name: `the ${sum} cage at ${nameOf(Math.min(...cells))}`, cells })),
    ...clues,
  ];
  return {
    givens: puzzle.givens,
    isClassic: !puzzle.rules?.length,
    digits: layout.symbols.map(Number),
    houses: new Map(houses.map(({ name, cells }) => [name, cells.toSorted((a, b) => a - b)])),
    arePeers: (a, b) => a !== b && peers.has(`${a} ${b}`),
    nameOf,
    cellOf: (name) => puzzle.givens.findIndex((_, cell) => nameOf(cell) === name),
    /** Two rules may start in one cell and so share a name. The one that is meant is then the one that is lit. */
    cellsOf(rule, lit) {
      const namesakes = named.filter(({ name }) => name === rule).map(({ cells }) => cells);
      return namesakes.find((cells) => cells.every((cell) => lit.includes(cell))) ?? namesakes[0] ?? [];
    },
  };
}

/** Checks each caption, and gives the forms that it met. */
function checkCaptions(frames, board) {
  const scene = { board, open: [], solutions: 0 };
  return frames.map((now, position) => {
    const before = frames[position - 1];
    try {
      const { form, parts, check } = parseCaption(now.caption, board);
      const wasOnCourse =
        scene.solutions === 0 && board.solution && before?.showsMarks && before.allows(board.solution);
      check(parts, Object.assign(scene, { before, now }));
      if (wasOnCourse && form in INFERENCES) assert.ok(now.allows(board.solution), "it loses the solution");
      if (wasOnCourse) assert.ok(!(form in DEAD_ENDS), "the solution is still possible");
      return form;
    } catch (cause) {
      throw new Error(`step ${position}, "${now.caption}": ${cause.message}`, { cause });
    }
  });
}

const formsMet = new Set();

for (const [title, puzzle] of PUZZLES) {
  const { solution } = JSON.parse(arena("solve", puzzle, "--format", "json"));
  for (const solver of [...BACKENDS, ...OPTIONS]) {
    test(`the captions of ${solver} on ${title} are true`, () => {
      // A short limit ends a local search before it has solved a hard puzzle, which is a case to check as well.
      const timeout = solver === "anneal" ? "300ms" : "60s";
      const address = traceAddress(puzzle, "--solvers", solver, "--max-steps", STEPS, "--timeout", timeout);
      return visit(address, async (page) => {
        const [trace, frames] = [await traceOf(page), await readFrames(page)];
        for (const form of checkCaptions(frames, { ...describeBoard(trace), solution })) formsMet.add(form);
      });
    });
  }
}

test("the traces held every kind of inference", () => {
  assert.deepEqual(
    Object.keys(INFERENCES).filter((form) => !formsMet.has(form)),
    [],
  );
});
