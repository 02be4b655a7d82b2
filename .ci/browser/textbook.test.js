// The two textbook engines: every caption of several traces, against the marks and the figure drawn beside it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { captions, ESCARGOT, generated, PUZZLE, seek, traceAddress, traceOf, visit } from "./browser.js";

const LEARNER = "sat:engine=textbook";
const BRANCHER = "lp:engine=textbook";

/** What the page shows at each step of its one search, read from the elements alone. */
function readEveryStep(page) {
  return page.evaluate(() => {
    const all = (selector, root = document) => [...root.querySelectorAll(selector)];
    const texts = (selector, root) => all(selector, root).map(({ textContent }) => textContent);
    const scrubber = document.getElementById("scrubber");
    return Array.from({ length: Number(scrubber.max) }, (_, position) => {
      scrubber.value = position;
      scrubber.dispatchEvent(new Event("input"));
      return {
        caption: texts(".caption")[0],
        cells: all(".panel .cell").map((cell) => ({
          classes: [...cell.classList],
          digit: Number(texts(".digit", cell)[0] ?? 0),
          level: Number(texts(".level", cell)[0] ?? 0),
          marks: texts(".marks text:not(.struck)", cell).map(Number),
          struck: texts(".marks .struck", cell).map(Number),
          shares: texts(".heat title", cell)[0],
        })),
        decisions: all(".levels .open").map(({ lastChild }) => lastChild.textContent),
        undone: all(".levels .undone").length,
        facts: texts(".implications .fact text"),
        implied: texts(".implications .implied text"),
        hasCut: all(".implications .cut").length > 0,
        clause: texts(".learner > .clause")[0],
        node: all(".branch-tree .current").map((node) => [texts("title", node)[0], ...node.classList])[0],
        path: texts(".branch-tree .branch"),
      };
    });
  });
}

/** A step as the page draws it, with ways to ask about its grid. */
class Drawn {
  constructor(seen, layout) {
    Object.assign(this, seen, { layout });
  }

  cell(name) {
    const [row, column] = name.match(/\d+/g).map(Number);
    return this.cells[(row - 1) * this.layout.size + column - 1];
  }

  house(name) {
    return this.layout.houses.find((house) => house.name === name).cells.map((cell) => this.cells[cell]);
  }

  /** Whether the grid bears out a label such as "r1c2≠3". A helper variable is not drawn. */
  shows(label) {
    const [, name, sign, digit] = label.match(/^(r\d+c\d+)([=≠])(\d+)$/) ?? [];
    if (!name) return /^¬?h\d+$/.test(label);
    return sign === "=" ? this.cell(name).digit === Number(digit) : !allows(this.cell(name), digit);
  }
}

const allows = (cell, digit) => cell.digit === Number(digit) || cell.marks.includes(Number(digit));
const isLit = (cell, light) => cell.classes.includes(light);

/** The labels of the facts in a sentence, such as ["r1c2≠3", "r1c2≠4"] for "r1c2 is not 3 or 4". */
function labelsIn(words) {
  const aboutCells = [...words.matchAll(/(r\d+c\d+) is (not )?(\d+(?:(?:, | or )\d+)*)/g)].flatMap(
    ([, name, not, digits]) => digits.match(/\d+/g).map((digit) => `${name}${not ? "≠" : "="}${digit}`),
  );
  const helpers = [...words.matchAll(/helper (\d+)(?: of .+?)? is (true|false)/g)];
  return [...aboutCells, ...helpers.map(([, number, value]) => `${value === "true" ? "" : "¬"}h${number}`)];
}

function opposite(label) {
  if (label.startsWith("r")) return label.replace(/[=≠]/, (sign) => (sign === "=" ? "≠" : "="));
  return label.startsWith("¬") ? label.slice(1) : `¬${label}`;
}

/** The conditions and the conclusion of the clause that is spelled out beside the grid. */
function clauseOf({ clause }, number) {
  assert.ok(clause.startsWith(`Clause ${number}: `));
  const labels = clause.split(", then ").flatMap(labelsIn);
  return { conditions: labels.slice(0, -1), conclusion: labels.at(-1) };
}

/** A cell may be forced to hold two digits just before a conflict, and only one can be drawn. */
function assertHold(now, labels) {
  const isSecondDigit = (label) => label.includes("=") && now.cell(label.split("=")[0]).digit !== 0;
  for (const label of labels) assert.ok(now.shows(label) || isSecondDigit(label), label);
}

function assertConflict(now, level) {
  assert.equal(now.decisions.length, Number(level ?? 0));
  assert.equal(now.facts.length > 0, Boolean(level));
  assertHold(now, [...now.facts, ...now.implied]);
  assert.ok(!now.hasCut);
}

function assertLearnt(now, number) {
  const { conditions, conclusion } = clauseOf(now, number);
  assert.deepEqual([...conditions, opposite(conclusion)].sort(), now.facts.toSorted());
  assert.ok(now.hasCut);
}

function assertPlaced(now, before, name, digit) {
  assert.ok(before.cell(name).marks.includes(Number(digit)));
  assert.deepEqual([now.cell(name).digit, now.cell(name).level], [Number(digit), now.decisions.length]);
}

const CONFLICT = String.raw`^Conflict (?:at level (\d+)|with no decision in force): `;
const pattern = (start, rest) => new RegExp(`${start}${rest.source}`);

/** Each form of caption, and what must then be drawn. A check is given this step, the one before, and the groups. */
const LEARNER_CAPTIONS = {
  decide: [
    /^Decide that (.+)\. This opens level (\d+)\.( No clause says that a cell has just one digit\.)?$/,
    (now, before, words, level, isSecondDigit) => {
      assert.deepEqual(now.decisions.slice(-1), labelsIn(words));
      assert.equal(now.decisions.length, Number(level));
      assert.equal(now.shows(now.decisions.at(-1)), !isSecondDigit);
    },
  ],
  nakedSingle: [
    /^(\d+) is the only candidate left in (\S+)\.$/,
    (now, before, digit, name) => {
      assertPlaced(now, before, name, digit);
      assert.equal(before.cell(name).marks.length, 1);
    },
  ],
  hiddenSingle: [
    /^(\S+) is the only place for (\d+) in (.+)\.$/,
    (now, before, name, digit, house) => {
      assertPlaced(now, before, name, digit);
      assert.equal(before.house(house).filter((cell) => allows(cell, digit)).length, 1);
    },
  ],
  unitClause: [
    /^(\S+) (must|cannot) be (\d+): (?:a clause(?: of .+)?|learnt clause (\d+)) has only that literal left\.$/,
    (now, before, name, verb, digit, number) => {
      const label = `${name}${verb === "must" ? "=" : "≠"}${digit}`;
      assert.ok(now.shows(label) && !before.shows(label));
      if (!number) return;
      const { conditions, conclusion } = clauseOf(now, number);
      assert.equal(conclusion, label);
      assertHold(before, conditions);
    },
  ],
  sameDigit: [
    pattern(CONFLICT, /(\S+) and (\S+) are both (\d+)(?:, though also (.+))?\.$/),
    (now, before, level, first, second, digit, others = "") => {
      assertConflict(now, level);
      for (const name of [first, second]) {
        const label = labelsIn(others).find((other) => other.startsWith(`${name}=`)) ?? `${name}=${digit}`;
        assert.ok(now.shows(label) && isLit(now.cell(name), "dead-end"));
      }
    },
  ],
  twoDigits: [
    pattern(CONFLICT, /(\S+) would have to be both (\d+) and (\d+)\.$/),
    (now, before, level, name, ...digits) => {
      assertConflict(now, level);
      assert.ok(digits.includes(String(now.cell(name).digit)) && isLit(now.cell(name), "dead-end"));
    },
  ],
  noDigit: [
    pattern(CONFLICT, /no digit fits (\S+)\.$/),
    (now, before, level, name) => {
      assertConflict(now, level);
      assert.deepEqual([now.cell(name).digit, now.cell(name).marks], [0, []]);
    },
  ],
  noPlace: [
    pattern(CONFLICT, /(.+) has no place for (\d+)\.$/),
    (now, before, level, house, digit) => {
      assertConflict(now, level);
      assert.ok(now.house(house).every((cell) => !allows(cell, digit) && isLit(cell, "dead-end")));
    },
  ],
  foundBefore: [
    pattern(CONFLICT, /this is a solution found before, and a clause now forbids it\.$/),
    (now) => assert.ok(now.cells.every(({ digit }) => digit !== 0)),
  ],
  falseClause: [
    pattern(CONFLICT, /(?:a clause of the .+|learnt clause \d+) has no literal left\.$/),
    (now, before, level) => assertConflict(now, level),
  ],
  learn: [
    /^Learn clause (\d+): the (\d+) facts before the cut lead to the conflict, so they cannot all hold\.$/,
    (now, before, number, count) => {
      assertLearnt(now, number);
      assert.equal(now.facts.length, Number(count));
    },
  ],
  learnUnit: [
    /^Learn clause (\d+): it cannot be that (.+)\.$/,
    (now, before, number, words) => {
      assertLearnt(now, number);
      assert.deepEqual(now.facts, labelsIn(words));
    },
  ],
  learnEmpty: [
    /^No decision is to blame, so the learnt clause is empty\./,
    (now) => assert.deepEqual(now.decisions, []),
  ],
  backjump: [
    /^(?:Go|Jump) back from level (\d+) to level (\d+)(?:, past (\d+) levels? .+?)?\. There clause (\d+) forces that (.+)\.$/,
    (now, before, from, to, skipped, number, words) => {
      assert.deepEqual([before.decisions.length, now.decisions.length], [Number(from), Number(to)]);
      assert.deepEqual([now.undone, Number(skipped ?? 0)], [from - to, from - to - 1]);
      assert.ok(now.cells.every(({ level }) => level <= to));
      const { conditions, conclusion } = clauseOf(now, number);
      assert.deepEqual([conclusion], labelsIn(words));
      assertHold(now, conditions);
    },
  ],
  solution: [/^(A solution|Solution number \d+)\./, (now) => assert.ok(now.cells.every(({ digit }) => digit !== 0))],
  restart: [
    /^(Restart: undo every decision|Undo every decision, and add a clause that forbids this solution)\./,
    (now, before, words) => {
      assert.ok(now.decisions.length === 0 && now.cells.every(({ level }) => level === 0));
      assert.equal(words.includes("solution"), /solution/i.test(before.caption));
    },
  ],
};

const NODE = String.raw`^Node (\d+)(?: forbids that solution)?\. `;
const splitCount = ({ cells }) => cells.filter(({ shares }) => shares).length;

function assertNode(now, number, result) {
  assert.ok(now.node[0].match(/\d+/)[0] === number && now.node.includes(result));
  for (const label of now.path.filter((label) => label !== "≠ solution")) assert.ok(now.shows(label), label);
}

const BRANCHER_CAPTIONS = {
  fractional: [
    pattern(NODE, /With fractions allowed, the relaxation splits (\d+) cells? between digits\.$/),
    (now, before, number, count) => {
      assertNode(now, number, "fractional");
      assert.equal(splitCount(now), Number(count));
    },
  ],
  whole: [
    pattern(NODE, /Fractions are allowed, yet the relaxation gives every cell one whole digit\.$/),
    (now, before, number) => {
      assertNode(now, number, "whole");
      assert.ok(now.cells.every(({ digit }) => digit !== 0));
    },
  ],
  infeasible: [
    pattern(NODE, /The relaxation has no solution/),
    (now, before, number) => {
      assertNode(now, number, "infeasible");
      assert.ok(splitCount(now) === 0 && !now.cells.some((cell) => isLit(cell, "relaxed")));
    },
  ],
  closed: [/^Dead end: .+ so this node is closed\.$/, (now) => assert.ok(now.node.includes("infeasible"))],
  branch: [
    /^(\S+) is (.+)\. Branch on the share nearest one half: first \1=(\d+), later \1≠\3\.$/,
    (now, before, name, shares, digit) => {
      assert.ok(now.cell(name).shares === shares && isLit(now.cell(name), "current"));
      assert.equal(now.path.at(-1), `${name}=${digit}`);
      const distances = (text) =>
        [...text.matchAll(/([\d.]+)% digit (\d+)/g)].map(([, share, of]) => [Math.abs(share - 50), of]);
      const nearest = Math.min(...now.cells.flatMap((cell) => distances(cell.shares ?? "").map(([gap]) => gap)));
      // The shares are shown to the nearest thousandth.
      assert.ok(distances(shares).find(([, of]) => of === digit)[0] <= nearest + 0.15);
    },
  ],
  otherBranch: [
    /^Take the other branch, ((\S+)≠(\d+))\.$/,
    (now, before, label, name, digit) => {
      assert.deepEqual([now.path.at(-1), now.cell(name).struck], [label, [Number(digit)]]);
      assert.ok(before.caption.includes(`${label} is still open`));
    },
  ],
  backUp: [
    /^Back up to node (\d+)\. (?:Its branch (\S+) is closed, and \S+ is still open|Both its branches are closed)/,
    (now, before, number, closed) => {
      assertNode(now, number, "fractional");
      assert.ok(splitCount(now) > 0);
      if (closed) assert.ok(before.path.includes(closed) && !now.path.includes(closed));
    },
  ],
  solution: LEARNER_CAPTIONS.solution,
};

/** Checks every step of each trace, and that every form of caption has come up. */
async function checkCaptions(forms, traces) {
  const unmet = new Set(Object.keys(forms));
  for (const args of traces) {
    await visit(traceAddress(...args, "--timeout", "10m"), async (page) => {
      const { layout } = await traceOf(page);
      const steps = (await readEveryStep(page)).map((seen) => new Drawn(seen, layout));
      for (const [before, now] of steps.slice(1).entries()) {
        const where = `${args.join(" ")}, step ${before + 1}: ${now.caption}`;
        const name = Object.keys(forms).find((name) => forms[name][0].test(now.caption));
        assert.ok(name, `no check fits ${where}`);
        unmet.delete(name);
        const [form, check] = forms[name];
        assert.doesNotThrow(() => check(now, steps[before], ...now.caption.match(form).slice(1)), where);
      }
    });
  }
  assert.deepEqual([...unmet], []);
}

test("every caption of the clause learner is true of what is drawn", () =>
  checkCaptions(LEARNER_CAPTIONS, [
    [ESCARGOT, "--solvers", LEARNER],
    [ESCARGOT, "--solvers", `${LEARNER}:first-uip=off:backjump=off`, "--max-steps", "500"],
    [ESCARGOT, "--solvers", `${LEARNER}:encoding=minimal`, "--max-steps", "500"],
    [PUZZLE, "--solvers", `${LEARNER}:encoding=extended`],
    ["@unsolvable", "--solvers", LEARNER, "--max-steps", "500"],
    [".".repeat(16), "--solvers", LEARNER, "--limit", "20"],
    [generated("killer", "2x3", "1"), "--solvers", LEARNER, "--max-steps", "500"],
  ]));

test("every caption of the branch and bound is true of what is drawn", () =>
  checkCaptions(BRANCHER_CAPTIONS, [
    [ESCARGOT, "--solvers", BRANCHER],
    [PUZZLE, "--solvers", `${BRANCHER}:model=full`],
    [".".repeat(16), "--solvers", BRANCHER, "--limit", "20"],
    [generated("killer", "2x3", "1"), "--solvers", BRANCHER, "--max-steps", "200"],
  ]));

test("links lead from a conflict to the moment when its clause prunes, and back", () =>
  visit(traceAddress(ESCARGOT, "--solvers", LEARNER), async (page) => {
    const { steps } = (await traceOf(page)).searches[0];
    await page.getByRole("button", { name: "Go to the next conflict" }).click();
    assert.match((await captions(page))[0], /^Conflict at level/);

    const learntAt = (number) => steps.findIndex((step) => step[0] === "learn" && step[1] === number) + 1;
    const isReuse = ([kind, , , reason], index) =>
      kind === "eliminate" && reason[0] === "learnt" && index > learntAt(reason[1]) + 1;
    const number = steps.find(isReuse)[3][1];
    await seek(page, learntAt(number));
    await page.getByRole("button", { name: "Prunes again" }).click();
    assert.match((await captions(page))[0], new RegExp(`learnt clause ${number} has`));
    await page.getByRole("button", { name: "Learnt at step" }).click();
    assert.match((await captions(page))[0], new RegExp(`^Learn clause ${number}:`));
  }));

test("a click on a node of the tree goes to its relaxation", () =>
  visit(traceAddress(ESCARGOT, "--solvers", BRANCHER, "--max-steps", "30", "--timeout", "10m"), async (page) => {
    await seek(page, 30);
    await page.locator(".branch-tree .node").nth(2).click();
    assert.match((await captions(page))[0], /^Node 3\. /);
  }));

test("the steps that the two lessons quote say what they quote", async () => {
  for (const name of ["sat", "lp"]) {
    const lesson = readFileSync(`docs/lessons/${name}.md`, "utf8");
    const args = lesson.match(/^sudoku-arena trace (.+engine=textbook) /m)[1].split(" ");
    const quotes = [...lesson.matchAll(/^\| (\d+) \| (.+?) \|/gm)];
    assert.ok(quotes.length > 0);
    await visit(traceAddress(...args, "--timeout", "10m"), async (page) => {
      for (const [, step, quote] of quotes) {
        await seek(page, step);
        const [caption] = await captions(page);
        assert.ok(caption.includes(quote), `${name}.md, step ${step}: ${caption}`);
      }
    });
  }
});
