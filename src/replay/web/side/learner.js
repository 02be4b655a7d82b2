// The picture beside a clause learner: its decisions by level, then the conflict or the learnt clause of the moment.

import { counted, grouped, html } from "../dom.js";
import { clauseUsedBy, learntClauses } from "../steps/clause_index.js";
import { constraintOfHelper } from "../steps/definitions.js";
import { describeClause, isChoice, literalLabel } from "../steps/literals.js";
import { drawImplications } from "./implication_graph.js";

/** @import { LearntClause } from "../steps/clause_index.js" */
/** @import { ConflictStep } from "../steps/learning.js" */
/** @import { Literal } from "../steps/literals.js" */
/** @import { Timeline } from "../timeline.js" */
/** @import { Puzzle } from "../types.js" */
/** @import { SideMaker } from "./plot_list.js" */

/** The steps that deal with one conflict, in their order. */
const ANALYSIS = ["conflict", "learn", "backjump"];
/** A deep search shows only its latest levels. */
const MOST_LEVELS_SHOWN = 12;
const MOST_CLAUSES_SHOWN = 3;

const GRAPH_LEGEND = {
  arrows:
    "Each fact is forced by those that point to it, and by what holds at level 0. " +
    "An arrow stands for the candidates that are struck on the way.",
  cut:
    "Within the conflict's level, every path to the conflict passes through the top fact: " +
    "it is a unique implication point (UIP). The first UIP is the one nearest the conflict.",
};

/** @type {SideMaker} */
export function learnerFigure(puzzle, timeline, seek) {
  return timeline.shows.has("decide") || timeline.shows.has("conflict")
    ? new LearnerFigure(puzzle, timeline, seek)
    : null;
}

class LearnerFigure {
  /**
   * @param {Puzzle} puzzle
   * @param {Timeline} timeline
   * @param {(position: number) => void} seek
   */
  constructor(puzzle, timeline, seek) {
    this.puzzle = puzzle;
    this.timeline = timeline;
    this.seek = seek;
    this.clauses = learntClauses(timeline);
    this.conflicts = timeline.search.steps.flatMap(([kind], before) => (kind === "conflict" ? [before + 1] : []));
    /** @type {number | undefined} */
    this.nextConflict = undefined;
    // This button outlasts every step, so that it keeps the focus and can be pressed again and again.
    this.nextButton = html("button", { class: "jump next" }, "Go to the next conflict");
    this.nextButton.addEventListener("click", () => this.nextConflict && seek(this.nextConflict));
    this.content = html("div", { class: "learner" });
    this.element = html("figure", { class: "learning", tabindex: -1 }, this.nextButton, this.content);
  }

  /** @param {number} position */
  show(position) {
    const hadFocus = this.element.contains(document.activeElement);
    this.content.replaceChildren(...(position < this.timeline.end ? this.step(position) : this.result()));
    this.nextConflict = this.conflicts.find((conflict) => conflict > position);
    this.nextButton.hidden = this.nextConflict === undefined;
    const keepsFocus = document.activeElement === this.nextButton && !this.nextButton.hidden;
    if (hadFocus && !keepsFocus) this.element.focus({ preventScroll: true });
  }

  /** @param {number} position */
  step(position) {
    const stage = ANALYSIS.indexOf(this.timeline.step(position)?.[0] ?? "");
    const isAnalysis = stage >= 0 && this.timeline.step(position - stage)?.[0] === "conflict";
    return [
      this.levels(position),
      ...(isAnalysis ? this.analysis(position - stage, stage) : this.clauseList(position)),
    ];
  }

  /** The decisions behind the grid that the result shows, and what the whole search learnt. */
  result() {
    const { timeline } = this;
    const { capped, stats } = timeline.search;
    const pictured = timeline.pictured(timeline.end);
    const remark = (/** @type {string} */ text) => html("p", { class: "remark" }, text);
    const unseen = remark("The decisions that led to this grid came after the steps that were kept.");
    const total = counted(capped ? (stats.conflicts ?? 0) : this.clauses.size, "clause");
    const kept = capped ? `, ${grouped(this.clauses.size)} of them in the steps that were kept` : "";
    return [pictured === null ? unseen : this.levels(pictured), remark(`The whole search learnt ${total}${kept}.`)];
  }

  /**
   * The literals that are decided at a position, the earliest first.
   * @param {number} position
   * @returns {Literal[]}
   */
  decisions(position) {
    const steps = this.timeline.inForce(position).map((at) => this.timeline.search.steps[at - 1]);
    return steps.filter(([kind]) => kind === "decide").map(([, literal]) => literal);
  }

  /**
   * The list of the decisions in force. Any that this step undoes are shown struck out.
   * @param {number} position
   */
  levels(position) {
    const { timeline, puzzle } = this;
    const decisions = this.decisions(timeline.undone[position] ? position - 1 : position);
    const items = decisions.map((literal, index) => {
      const attributes = { class: index < timeline.depth[position] ? "open" : "undone" };
      return html("li", attributes, html("small", {}, grouped(index + 1)), literalLabel(puzzle, literal));
    });
    const start = items.length === 0 ? "Level 0: no decision is in force." : "Decisions, by level:";
    const gap = items.length > MOST_LEVELS_SHOWN ? " …" : "";
    return html("ul", { class: "levels" }, html("li", {}, start + gap), ...items.slice(-MOST_LEVELS_SHOWN));
  }

  /**
   * The graph of a conflict, and from the next step on its cut and its clause.
   * @param {number} position The position of the conflict.
   * @param {number} stage How many steps ago that was.
   */
  analysis(position, stage) {
    const { timeline, puzzle } = this;
    if (timeline.depth[position] === 0) return this.clauseList(position);
    const conflict = /** @type {ConflictStep} */ (timeline.step(position));
    const graph = drawImplications(puzzle, conflict, this.decisions(position), stage > 0);
    const clause = stage > 0 && this.clauses.get(timeline.step(position + 1)?.[1]);
    const legend = [stage > 0 ? GRAPH_LEGEND.cut : GRAPH_LEGEND.arrows, ...this.describeHelpers(conflict)];
    return [
      clause ? this.clause(clause, position + stage) : html("p", { class: "clause" }, "The implication graph:"),
      html("div", { class: "graph" }, graph, html("p", { class: "remark" }, legend.join(" "))),
      html("p", { class: "remark no-room" }, "Enlarge this panel to see the graph."),
    ];
  }

  /**
   * A sentence for each helper variable that a conflict's graph draws.
   * @param {ConflictStep} conflict
   */
  describeHelpers([, graph]) {
    const drawn = graph.filter(([, , causes, learnt]) => causes.length === 0 || typeof learnt === "number");
    return drawn.flatMap(([literal]) => {
      if (isChoice(literal)) return [];
      const owner = constraintOfHelper(this.puzzle, literal)?.name ?? "a rule";
      return [`h${Math.abs(literal)} is a helper variable in the encoding of ${owner}.`];
    });
  }

  /**
   * The clause that this step uses, or else the latest ones.
   * @param {number} position
   */
  clauseList(position) {
    const step = this.timeline.step(position);
    const use = step && clauseUsedBy(step);
    const used = use && this.clauses.get(use.number);
    const learnt = [...this.clauses.values()].filter((clause) => clause.position <= position);
    const count = counted(learnt.length, "clause");
    const summary = html("p", { class: "remark" }, `The small number on a digit is its level. ${count} learnt so far.`);
    if (used) return [summary, this.clause(used, position, use.forced ?? undefined)];
    const latest = learnt.slice(-MOST_CLAUSES_SHOWN).reverse();
    return [summary, html("div", { class: "store" }, ...latest.map((clause) => this.clause(clause, position)))];
  }

  /**
   * A clause in words, with links to where it was learnt and where it next prunes.
   * @param {LearntClause} clause
   * @param {number} position
   * @param {Literal} forced The literal to give as its conclusion.
   */
  clause({ number, literals, position: learntAt, reuses }, position, forced = literals[0]) {
    const words =
      literals.length > 0 ? describeClause(this.puzzle, literals, forced) : "it is empty, so it cannot hold";
    const reuse = reuses.find((at) => at > position);
    return html(
      "p",
      { class: "clause" },
      html("b", {}, `Clause ${grouped(number)}: `),
      html("span", {}, `${words}.`),
      " ",
      position > learntAt + 1 ? this.link(`Learnt at step ${grouped(learntAt)}`, learntAt) : "",
      " ",
      reuse ? this.link(`Prunes again at step ${grouped(reuse)}`, reuse) : "",
    );
  }

  /**
   * @param {string} text
   * @param {number} position
   */
  link(text, position) {
    const button = html("button", { class: "jump" }, text);
    button.addEventListener("click", () => this.seek(position));
    return button;
  }
}
