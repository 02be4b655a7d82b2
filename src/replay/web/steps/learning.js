// The steps of a clause learner: decisions, conflicts, learnt clauses and restarts.

import { counted, grouped } from "../dom.js";
import { cellName, digitNames } from "../puzzle.js";
import { learntClauses } from "./clause_index.js";
import { constraintOf } from "./definitions.js";
import { cellsOfLiteral, describeLiterals, isChoice, isPlacement, lightFacts, negated } from "./literals.js";

/** @import { Owner } from "../types.js" */
/** @import { Kind, Moment } from "./kind.js" */
/** @import { Choice, Literal } from "./literals.js" */

/** @typedef {[literal: Literal, level: number, causes: number[], learnt?: number]} Implication */
/** @typedef {[kind: string, graph: Implication[], causes: number[], learnt?: number, owner?: Owner]} ConflictStep */

/** @type {Kind<[kind: string, literal: Literal, level: number]>} */
export const DECIDE = {
  needsMarks: true,
  opensLevel: () => true,
  counter: () => "decisions",
  apply([, literal, level], { picture }) {
    picture.level = level;
    if (!isChoice(literal)) return;
    const [cell, digit] = literal;
    if (digit < 0) picture.strike(cell, [-digit]);
    else if (picture.digits[cell] === 0) picture.place(cell, digit, "guessed");
  },
  show: ([, literal], { picture }) => lightFacts(picture, [literal], "current"),
  caption([, literal, level], { puzzle, picture }) {
    // The minimal encoding does not say that a cell has only one digit.
    const isSecond = isChoice(literal) && literal[1] > 0 && picture.digits[literal[0]] !== literal[1];
    const remark = isSecond ? " No clause says that a cell has just one digit." : "";
    return `Decide that ${describeLiterals(puzzle, [literal])}. This opens level ${grouped(level)}.${remark}`;
  },
};

/** @type {Kind<ConflictStep>} */
export const CONFLICT = {
  needsMarks: true,
  isDeadEnd: true,
  counter: () => "conflicts",
  // A forced digit that already clashes has no step of its own, and appears with the conflict that it is part of.
  apply([, graph], { picture }) {
    for (const [cell, digit] of graph.map(([literal]) => literal).filter(isChoice)) {
      if (digit > 0 && picture.digits[cell] === 0) picture.place(cell, digit, "deduced");
    }
  },
  show(step, moment) {
    const facts = step[1].map(([literal]) => literal);
    lightFacts(moment.picture, facts.filter(isPlacement), "because");
    moment.picture.light(explainConflict(step, moment).cells, "dead-end");
  },
  caption(step, moment) {
    const level = moment.timeline.depth[moment.position];
    const when = level > 0 ? `at level ${grouped(level)}` : "with no decision in force";
    return `Conflict ${when}: ${explainConflict(step, moment).words}.`;
  },
};

/**
 * What the false clause says, as far as the grid shows it, and the cells that it is about.
 * @param {ConflictStep} step
 * @param {Moment} moment
 * @returns {{words: string, cells: number[]}}
 */
function explainConflict([, graph, causes, learnt, owner], moment) {
  const facts = causes.map((cause) => graph[cause][0]);
  const choices = facts.filter(isChoice);
  const cells = facts.flatMap((fact) => cellsOfLiteral(moment.puzzle, fact));
  if (typeof learnt === "number") return { words: `learnt clause ${grouped(learnt)} has no literal left`, cells };
  const isAboutCells = choices.length > 0 && choices.length === facts.length;
  const explained = isAboutCells && (explainClash(choices, moment) ?? explainLack(choices, moment));
  if (explained) return explained;
  if (!owner) return { words: "a clause of the formula has no literal left", cells };
  const constraint = constraintOf(moment.puzzle, owner);
  return { words: `a clause of ${constraint.name} has no literal left`, cells: [...cells, ...constraint.cells] };
}

/**
 * Explains a conflict between placed digits, or returns null if it is no simple clash.
 * @param {Choice[]} facts
 * @param {Moment} moment
 */
function explainClash(facts, { puzzle, timeline, position, picture }) {
  if (!facts.every(isPlacement)) return null;
  const cells = facts.map(([cell]) => cell).sort((a, b) => a - b);
  const isFoundAgain = timeline.search.steps
    .slice(0, position)
    .some(([kind, grid]) => kind === "solution" && String(grid) === String(picture.digits));
  if (isFoundAgain) return { words: "this is a solution found before, and a clause now forbids it", cells: [] };
  if (facts.length !== 2) return null;
  const [first, second] = cells.map((cell) => cellName(puzzle, cell));
  const [low, high] = facts.map(([, digit]) => digit).sort((a, b) => a - b);
  if (first === second) {
    return {
      words: `${first} would have to be both ${digitNames(puzzle, low)} and ${digitNames(puzzle, high)}`,
      cells,
    };
  }
  if (low !== high) return null;
  // A cell can be forced to two digits before the learner notices, and the grid shows the first.
  const others = cells.map((cell) => /** @type {Choice} */ ([cell, picture.digits[cell]])).filter(([, d]) => d !== low);
  const though = others.length > 0 ? `, though also ${describeLiterals(puzzle, others)}` : "";
  return { words: `${first} and ${second} are both ${digitNames(puzzle, low)}${though}`, cells };
}

/**
 * Explains a conflict between struck candidates: a cell with no digit, or a house with no place for a digit.
 * @param {Choice[]} facts
 * @param {Moment} moment
 */
function explainLack(facts, { puzzle, picture: { digits, marks } }) {
  if (facts.some(isPlacement)) return null;
  const [[cell, lacked]] = facts;
  if (facts.every(([other]) => other === cell) && digits[cell] === 0 && marks[cell].length === 0) {
    return { words: `no digit fits ${cellName(puzzle, cell)}`, cells: [cell] };
  }
  const hasRoom = (/** @type {number} */ other) => digits[other] === -lacked || marks[other].includes(-lacked);
  const house = puzzle.houses.find(
    ({ cells }) => facts.every(([other, digit]) => digit === lacked && cells.includes(other)) && !cells.some(hasRoom),
  );
  return house && { words: `${house.name} has no place for ${digitNames(puzzle, -lacked)}`, cells: house.cells };
}

/** @type {Kind<[kind: string, number: number, clause: Literal[]]>} */
export const LEARN = {
  show([, , clause], { picture }) {
    lightFacts(picture, clause, "because");
    lightFacts(picture, clause.slice(0, 1), "current");
  },
  caption([, number, clause], { puzzle, timeline, position }) {
    if (clause.length === 0) {
      const further = timeline.count("solutions", position) > 0 ? "further " : "";
      return `No decision is to blame, so the learnt clause is empty. That proves that there is no ${further}solution.`;
    }
    const start = `Learn clause ${grouped(number)}`;
    if (clause.length === 1) return `${start}: it cannot be that ${describeLiterals(puzzle, clause.map(negated))}.`;
    return `${start}: the ${counted(clause.length, "fact")} before the cut lead to the conflict, so they cannot all hold.`;
  },
};

/**
 * The caption of a backjump that undoes decisions.
 * @param {number} level The level that it returns to.
 * @param {Moment} moment
 */
export function describeJump(level, { puzzle, timeline, position }) {
  const from = timeline.depth[position - 1];
  const jump = `${from - level > 1 ? "Jump" : "Go"} back from level ${grouped(from)} to level ${grouped(level)}`;
  const [kind, number, clause] = timeline.step(position - 1) ?? [];
  if (kind !== "learn" || clause.length === 0) return `${jump}.`;
  const skipped = from - level - 1;
  const why = skipped > 0 ? `, past ${counted(skipped, "level")} that the clause does not need` : "";
  return `${jump}${why}. There clause ${grouped(number)} forces that ${describeLiterals(puzzle, [clause[0]])}.`;
}

/** @type {Kind<[kind: string]>} */
export const RESTART = {
  undoesTo: () => 0,
  caption(_, { timeline, position }) {
    if (timeline.shows.has("guess")) return "Restart: take back every guess.";
    const kept = [...learntClauses(timeline).values()].some((clause) => clause.position < position);
    const keeping = kept ? " The learnt clauses stay." : "";
    if (timeline.step(position - 1)?.[0] !== "solution") return `Restart: undo every decision.${keeping}`;
    return `Undo every decision, and add a clause that forbids this solution.${keeping}`;
  },
};
