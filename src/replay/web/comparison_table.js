// The comparison table, which gains a solver's figures when its replay ends.

import { duration, grouped, html } from "./dom.js";

/** @import { Timeline } from "./timeline.js" */

const ANSWERS = ["unique", "multiple", "solved", "unsolvable"];

/**
 * The table's rows at a position.
 * @param {Timeline[]} timelines
 * @param {number} position
 */
export function comparisonRowsAt(timelines, position) {
  const answered = timelines.map(({ search }) => search).filter(({ status }) => ANSWERS.includes(status));
  const best = Math.min(...answered.map(({ seconds }) => seconds));
  return timelines.map(({ search, end }) => {
    const { solver, status, seconds, stats, total_steps } = search;
    const ratio = answered.includes(search) && best > 0 ? `${grouped(Number((seconds / best).toPrecision(2)))}×` : "–";
    const time = status === "unsupported" ? "–" : duration(seconds);
    const figures = [status, time, ratio, "guesses" in stats ? grouped(stats.guesses) : "–", grouped(total_steps)];
    const cells = figures.map((figure) => html("td", {}, position >= end ? figure : "…"));
    return html("tr", {}, html("th", { scope: "row" }, solver), ...cells);
  });
}
