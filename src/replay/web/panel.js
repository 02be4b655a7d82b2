// One solver's column: its grid, caption, counters and plot.

import { captionAt, describeCap } from "./captions.js";
import { grouped, html } from "./dom.js";
import { Grid } from "./grid.js";
import { pictureAt, splitCells } from "./picture.js";
import { makePlot } from "./plot.js";
import { cellName, describeShares } from "./puzzle.js";

/** @import { Puzzle } from "./types.js" */
/** @import { Timeline } from "./timeline.js" */

/** The counters that are known before the search starts. */
const MODEL_SIZE = ["variables", "clauses", "constraints", "rows", "columns"];

export class Panel {
  /**
   * @param {Puzzle} puzzle
   * @param {Timeline} timeline
   * @param {(position: number) => void} seek
   */
  constructor(puzzle, timeline, seek) {
    this.puzzle = puzzle;
    this.timeline = timeline;
    this.position = -1;
    this.grid = new Grid(puzzle);
    this.status = html("span", { class: "status" });
    this.caption = html("p", { class: "caption" });
    this.counters = html("dl", { class: "counters" });
    this.plot = makePlot(timeline, seek);
    const { search } = timeline;
    const side = html(
      "div",
      { class: "side" },
      this.counters,
      this.plot?.element ?? html("p", { class: "unseen" }, describeUnseen(puzzle, timeline)),
      html("p", { class: "cap" }, describeCap(search)),
    );
    const heading = html("h2", {}, html("span", { class: "name", title: search.solver }, search.solver), this.status);
    const body = html("div", { class: "body" }, this.grid.element, this.caption, side);
    this.element = html("section", { class: "panel" }, heading, body);
  }

  /** @param {number} wanted A position, which may lie past this search's end. */
  show(wanted) {
    const { puzzle, timeline } = this;
    const position = Math.min(wanted, timeline.end);
    if (position === this.position) return;
    this.position = position;
    const done = position === timeline.end;
    this.element.dataset.state = done ? timeline.search.status : (timeline.step(position)?.[0] ?? "ready");
    this.status.textContent = done ? timeline.search.status : "";
    this.grid.show(pictureAt(puzzle, timeline, position));
    this.caption.textContent = captionAt(puzzle, timeline, position);
    const counters = countersAt(timeline, position).map(([name, value]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, describeCount(name, value))),
    );
    this.counters.replaceChildren(...counters);
    this.plot?.show(position);
  }
}

/**
 * Counts of the steps so far, then the solver's own counters, which it gives only at its end.
 * @param {Timeline} timeline
 * @param {number} position
 */
function countersAt(timeline, position) {
  const { search, shows } = timeline;
  const [at, done] = [timeline.clamp(position), position === timeline.end];
  /** @type {Map<string, number | null>} */
  const counters = new Map();
  // The steps of a capped search do not add up to its totals.
  const live = (/** @type {Uint32Array} */ counts) => (done && search.capped ? null : counts[at]);
  const searches = shows.has("guess") || (shows.has("deduce") && "guesses" in search.stats);
  if (searches) counters.set("guesses", live(timeline.guesses));
  if (searches || shows.has("deduce")) counters.set("deductions", live(timeline.deductions));
  if (searches) counters.set("dead ends", live(timeline.deadEnds));
  for (const name of MODEL_SIZE.filter((name) => name in search.stats)) counters.set(name, search.stats[name]);
  for (const [name, value] of Object.entries(search.stats)) {
    if (done) counters.set(name, value);
    else if (!counters.has(name)) counters.set(name, null);
  }
  return [...counters];
}

/**
 * @param {string} name
 * @param {number | null} value
 */
function describeCount(name, value) {
  if (value === null) return "–";
  return name === "integral" ? (value > 0 ? "yes" : "no") : grouped(value);
}

/**
 * Why a search has no plot.
 * @param {Puzzle} puzzle
 * @param {Timeline} timeline
 */
function describeUnseen(puzzle, { search, relaxation }) {
  if (search.status === "unsupported") return "";
  if (relaxation) {
    const [example] = splitCells(relaxation.shares);
    if (!example) return "The relaxation is already whole: no cell is split between digits.";
    const split = `${cellName(puzzle, example[0])} is ${describeShares(puzzle, example[1])}`;
    return `The darker a cell, the more the relaxation splits it: ${split}. A purple digit is whole there, yet may be wrong. The engine does not show its branching.`;
  }
  if ("clauses" in search.stats) {
    return "Squares are what unit propagation alone decides. The engine does not show its decisions or learnt clauses.";
  }
  if (search.stats.guesses === 0) return "It needs no guess here, so there is no search tree.";
  return search.total_steps === 0
    ? "It reported no step."
    : "This engine shows its solutions and counters, not its steps.";
}
