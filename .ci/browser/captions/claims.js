// What each caption claims, as a test of the frames before and after its step. A caption with no entry fails.
//
// A check is given the named parts of its caption: cells and digits as numbers, and houses as lists of cells.

import assert from "node:assert/strict";

const PARTS = {
  cell: "r\\d+c\\d+",
  digit: "\\d+",
  digits: "\\d+(?:(?:,| or) \\d+)*",
  count: "[\\d,]+",
  house: "[a-z][a-z -]*?(?: \\d+)?",
  second: "[a-z][a-z -]*?(?: \\d+)?",
  rule: ".+?",
  text: ".+",
};

const sum = (digits) => digits.reduce((a, b) => a + b, 0);
const eachPair = (holds) => (digits) => digits.slice(1).every((digit, index) => holds(digits[index], digit));

/** The rules whose meaning is written out again here, by what a caption calls them. */
const MEANINGS = [
  [/^the (\d+) cage/, (digits, total) => new Set(digits).size === digits.length && sum(digits) === Number(total)],
  [/^the thermometer/, eachPair((a, b) => a < b)],
  [/^the arrow/, ([circle, ...shaft]) => circle === sum(shaft)],
  [/^the white dot/, ([a, b]) => Math.abs(a - b) === 1],
  [/^the black dot/, ([a, b]) => a === 2 * b || b === 2 * a],
  [/^the whispers/, (digits, _, size) => eachPair((a, b) => Math.abs(a - b) >= Math.ceil(size / 2))(digits)],
  [/^the renban/, (digits) => eachPair((a, b) => b === a + 1)(digits.toSorted((a, b) => a - b))],
];

/** It placed a digit that the cell still allowed, and changed no other. */
function places({ cell, digit }, { before, now }, origin) {
  assert.equal(before.digits[cell], 0);
  assert.deepEqual(now.digits, before.digits.with(cell, digit));
  assert.ok(!before.showsMarks || before.cells[cell].marks.includes(digit), "the digit was no mark");
  assert.deepEqual(now.lit("current"), [cell]);
  assert.ok(now.lit(origin).includes(cell));
}

/** It struck marks that were there, and shows them struck. */
function strikes({ cell, digits }, { before, now }) {
  const [kept, struck] = [false, true].map((is) => before.cells[cell].marks.filter((d) => digits.includes(d) === is));
  assert.deepEqual([struck, now.cells[cell].struck, now.cells[cell].marks], [digits, digits, kept]);
  assert.deepEqual(now.lit("current"), [cell]);
}

/** The digits that a cell sees in its peers. */
const seenFrom = (cell, frame, { arePeers }) => frame.digits.filter((digit, peer) => digit && arePeers(cell, peer));

function guesses(parts, scene) {
  const { cell, digit, count = 0, house } = parts;
  const { before, now, board } = scene;
  places(parts, scene, count > 0 ? "guessed" : "forced");
  scene.open.push({ cell, digit, before, solutions: scene.solutions });
  if (house) {
    assert.equal(before.places(house, digit).length, count + 1);
    assert.deepEqual(now.lit("because", "current"), house);
  } else if (before.showsMarks) {
    assert.equal(before.cells[cell].marks.length, count + 1);
  } else {
    const seen = seenFrom(cell, before, board);
    const higher = board.digits.filter((other) => other > digit && !seen.includes(other));
    assert.ok(!seen.includes(digit) && (board.isClassic ? higher.length === count : higher.length >= count));
  }
}

function backsUp({ cell, digit }, scene) {
  const guess = scene.open.pop();
  assert.deepEqual([cell, digit, scene.now.digits], [guess.cell, guess.digit, guess.before.digits]);
  assert.deepEqual(scene.now.lit("undone"), [cell]);
  return guess;
}

const refutes = (isAfterSolution) => (parts, scene) => {
  const { before, solutions } = backsUp(parts, scene);
  const { marks, struck } = scene.now.cells[parts.cell];
  assert.deepEqual([struck, marks], [[parts.digit], before.cells[parts.cell].marks.filter((d) => d !== parts.digit)]);
  assert.equal(scene.solutions > solutions, isAfterSolution);
};

/** The rule is lit, and where its meaning is known, no way to keep it is left once `fixed` is assumed. */
function rulesOut(rule, fixed, frame, { now, board }) {
  const lit = now.lit("because", "current", "dead-end");
  const cells = board.cellsOf(rule, lit);
  assert.ok(
    cells.every((cell) => lit.includes(cell)),
    `${rule} is not lit`,
  );
  assert.ok(Object.keys(fixed).every((cell) => cells.length === 0 || cells.includes(Number(cell))));
  for (const [name, holds] of MEANINGS) {
    const match = rule.match(name);
    const keepsRule = (digits) => holds(digits, match[1], frame.size);
    if (match) assert.ok(!frame.canFill(cells, board.arePeers, keepsRule, fixed), `the marks allow ${rule}`);
  }
}

function eliminatesByRule(parts, scene) {
  const { cell, digits, rule } = parts;
  strikes(parts, scene);
  if (scene.board.houses.has(rule))
    assert.ok(!canFillHouse(scene.before, scene.board.houses.get(rule), { [cell]: digits }));
  else rulesOut(rule, { [cell]: digits }, scene.before, scene);
}

const canFillHouse = (frame, house, fixed) =>
  frame.canFill(
    house,
    () => true,
    () => true,
    fixed,
  );

function hasNoDigit({ cell }, { now, board }) {
  assert.deepEqual([now.options(cell), now.lit("dead-end")], [[], [cell]]);
  if (!now.showsMarks && board.isClassic) assert.equal(new Set(seenFrom(cell, now, board)).size, now.size);
}

function hasNoPlace({ house, digit }, { now }) {
  assert.deepEqual([now.places(house, digit), now.lit("dead-end")], [[], house]);
}

function isSolved(_, { now, board }) {
  assert.deepEqual([now.digits, now.lit("clash")], [board.solution, []]);
}

function findsSolution(parts, scene) {
  isSolved(parts, scene);
  scene.solutions += 1;
}

function splits({ count = 0 }, { now }) {
  assert.equal(now.cells.filter(({ isSplit }) => isSplit).length, count);
  assert.equal(now.digits.filter((digit) => digit === 0).length, count);
}

/** The steps that claim to follow from what is drawn. Until a guess goes wrong, none may lose the solution. */
export const INFERENCES = {
  "{digit} is the only candidate left in {cell}\\."(parts, scene) {
    const { cell, digit } = parts;
    const { before, now, board } = scene;
    places(parts, scene, "deduced");
    assert.deepEqual(before.cells[cell].marks, [digit]);
    const lit = now.lit("because").map((peer) => now.digits[peer]);
    assert.deepEqual(new Set(lit), new Set(seenFrom(cell, before, board)));
  },
  "{cell} is the only place for {digit} in {house}\\."(parts, scene) {
    places(parts, scene, "deduced");
    assert.deepEqual(scene.before.places(parts.house, parts.digit), [parts.cell]);
    assert.deepEqual(scene.now.lit("because", "current"), parts.house);
  },
  "{cell} cannot be {digits}: {house} has room for .+ only where it meets {second}\\."(parts, scene) {
    const { cell, digits, house, second } = parts;
    strikes(parts, scene);
    assert.ok(second.includes(cell) && !house.includes(cell));
    for (const digit of digits) assert.ok(scene.before.places(house, digit).every((place) => second.includes(place)));
  },
  "{cell} cannot be {digits}: no way to (?:fill|satisfy) {rule} puts [\\d, or]+ there\\.": eliminatesByRule,
  "{cell} must be {digit}: a clause has only that literal left\\.": (parts, scene) => places(parts, scene, "deduced"),
  // A technique words its own step, so this checks that its pattern was there and that it names what it changes.
  "[A-Z0-9][^.]* \\(\\d+\\.\\d\\)\\. {text}"({ text }, { before, now, board }) {
    const changed = now.lit("current");
    assert.ok(changed.length > 0);
    for (const cell of changed) assert.ok(text.includes(board.nameOf(cell)), `it does not name ${board.nameOf(cell)}`);
    for (const [cell, { pattern, struck }] of now.cells.entries()) {
      for (const digit of [...pattern, ...struck]) assert.ok(before.cells[cell].marks.includes(digit));
    }
  },
};

/** The steps that claim that no solution is left. */
export const DEAD_ENDS = {
  "Dead end: no digit fits {cell}\\.": hasNoDigit,
  "Dead end: {house} has no place for {digit}\\.": hasNoPlace,
  "Dead end: the cells of {house} cannot all differ\\.": ({ house }, { now }) => assert.ok(!canFillHouse(now, house)),
  "Dead end: {rule} cannot be (?:filled|satisfied)\\.": ({ rule }, scene) => rulesOut(rule, {}, scene.now, scene),
};

const OTHER_CLAIMS = {
  "Ready\\.": (_, { now, board }) => assert.deepEqual(now.digits, board.givens),
  "Guess {digit} in {cell}, with {count} other choices? still to try\\.": guesses,
  "Try {digit} in {cell}, with no other choice left\\.": guesses,
  "Guess that {house} has its {digit} in {cell}, with {count} other places? still to try\\.": guesses,
  "Try {cell}, the last place left for {digit} in {house}\\.": guesses,
  "Back up: take {digit} out of {cell}\\.": backsUp,
  "Back up: {digit} in {cell} leads to no solution, so it is struck\\.": refutes(false),
  "Back up: {digit} in {cell} leads to no further solution, so it is struck\\.": refutes(true),
  "Restart: take back every guess\\."(_, scene) {
    assert.deepEqual(scene.now.lit("guessed", "forced"), []);
    scene.open = [];
  },
  "A solution\\..*": findsSolution,
  "Solved(?:, and proved unique,)? in .+": isSolved,
  "Out of time .+ The red cells break rules\\.": (_, { now }) => assert.notDeepEqual(now.lit("clash"), []),
  "(?:Out of time|Unsupported).+": (_, { now }) => assert.ok(now.digits.includes(0)),
  "(?:Reheated\\. )?The grid's cost is {count}, .+": ({ count }, { now }) =>
    assert.equal(now.lit("clash").length > 0, count > 0),
  "With fractions allowed, the relaxation splits {count} cells? between digits\\.": splits,
  "Fractions are allowed, yet the relaxation gives every cell one whole digit\\.": splits,
};

const CLAIMS = Object.entries({ ...INFERENCES, ...DEAD_ENDS, ...OTHER_CLAIMS }).map(([form, check]) => {
  const pattern = new RegExp(`^${form.replace(/\{([a-z]+)\}/g, (_, part) => `(?<${part}>${PARTS[part]})`)}$`);
  return { form, pattern, check };
});

/** The form of a caption, its parts, and the check of what it claims. */
export function parseCaption(caption, board) {
  const claim = CLAIMS.find(({ pattern }) => pattern.test(caption));
  assert.ok(claim, "claims.js has no check for this caption");
  const number = (text) => Number(text.replaceAll(",", ""));
  const house = (name) => board.houses.get(name) ?? assert.fail(`there is no house named ${name}`);
  const digits = (text) => text.match(/\d+/g).map(Number);
  const readers = { cell: board.cellOf, digit: number, count: number, digits, house, second: house };
  const texts = Object.entries(caption.match(claim.pattern).groups ?? {});
  return { ...claim, parts: Object.fromEntries(texts.map(([part, text]) => [part, (readers[part] ?? String)(text)])) };
}
