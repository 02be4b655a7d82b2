// The viewer: puts a trace on the page, with a panel for each solver.

import { byId } from "./dom.js";
import { Panel } from "./panel.js";
import { describePuzzle } from "./puzzle.js";
import { comparisonRowsAt } from "./comparison_table.js";
import { diagnosisOf } from "./search_summary.js";
import { Timeline } from "./timeline.js";

/** @import { Player } from "./player.js" */
/** @import { Diagnosis, Puzzle, Trace } from "./types.js" */

const WARNINGS = {
  multiple: "This puzzle has more than one solution, so solvers may end on different grids.",
  unsolvable: "This puzzle has no solution.",
};

/**
 * @param {Trace} trace
 * @param {Player} player
 */
export function showTrace(trace, player) {
  const { limit, searches } = trace;
  const puzzle = { ...trace.puzzle, ...trace.layout };
  const title = puzzle.name ?? "A puzzle";
  document.title = `${title} · sudoku-arena`;
  byId("title", HTMLElement).textContent = title;
  byId("subtitle", HTMLElement).textContent = `${describePuzzle(puzzle)}. Task: ${describeTask(limit)}.`;
  byId("statement", HTMLElement).textContent = puzzle.statement;
  const diagnosis = diagnosisOf(trace);
  byId("warning", HTMLElement).textContent = diagnosis ? WARNINGS[diagnosis.status] : "";

  const timelines = searches.map((search) => new Timeline(search, limit));
  const panels = showPanels(puzzle, timelines, diagnosis, player);
  byId("viewer", HTMLElement).hidden = false;

  const ends = timelines.map(({ end }) => end);
  let finished = -1;
  player.load(ends, (position) => {
    for (const panel of panels) panel.show(position);
    const finishedNow = ends.filter((end) => end <= position).length;
    if (finishedNow !== finished)
      byId("standings", HTMLElement).replaceChildren(...comparisonRowsAt(timelines, position));
    finished = finishedNow;
  });
}

/**
 * Puts the panels side by side. A button, or the key of its number, gives one of them the whole screen.
 * @param {Puzzle} puzzle
 * @param {Timeline[]} timelines
 * @param {Diagnosis | null} diagnosis
 * @param {Player} player
 */
function showPanels(puzzle, timelines, diagnosis, player) {
  const stage = byId("panels", HTMLElement);
  /** @type {Panel | null} */
  let enlarged = null;
  const enlarge = (/** @type {Panel | null} */ panel) => {
    enlarged = panel === enlarged || panels.length === 1 ? null : panel;
    stage.dataset.count = String(enlarged ? 1 : panels.length);
    for (const each of panels) each.arrange(enlarged);
  };
  const seek = (/** @type {number} */ position) => player.seek(position);
  /** @type {Panel[]} */
  const panels = timelines.map(
    (timeline, index) => new Panel(puzzle, timeline, diagnosis, seek, () => enlarge(panels[index])),
  );
  const numberKeys = panels.map((panel, index) => [index + 1, () => enlarge(panel)]);
  player.viewKeys = { ...Object.fromEntries(numberKeys), Escape: () => enlarge(null) };
  stage.replaceChildren(...panels.map((panel) => panel.element));
  enlarge(null);
  return panels;
}

/** @param {number | null} limit */
function describeTask(limit) {
  if (limit === null) return "find every solution";
  if (limit === 1) return "find one solution";
  return limit === 2 ? "solve, and look for a second solution" : `find up to ${limit} solutions`;
}
