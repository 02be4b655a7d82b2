// The counters under a grid: counts of the steps so far, then the solver's own, which it gives only at its end.

import { grouped, html } from "./dom.js";

/** @import { Timeline } from "./timeline.js" */

/** The counters that are known before the search starts. */
const MODEL_SIZE = ["variables", "clauses", "constraints", "rows", "columns"];
/** Every backtracking search shows these, even at zero, so that its panel lines up with its neighbours. */
const SEARCH_COUNTERS = ["guesses", "deductions", "dead ends"];

/**
 * @param {Timeline} timeline
 * @param {number} position
 */
export function countersAt(timeline, position) {
  const { search, shows } = timeline;
  const done = position === timeline.end;
  const isBacktracking = shows.has("guess") || (shows.has("deduce") && "guesses" in search.stats);
  /** @type {Map<string, number | null>} */
  const counters = new Map();
  for (const name of [...(isBacktracking ? SEARCH_COUNTERS : []), ...timeline.counters.keys()]) {
    // The steps of a capped search do not add up to its totals.
    counters.set(name, done && search.capped ? null : timeline.count(name, timeline.clamp(position)));
  }
  counters.delete("solutions");
  for (const name of MODEL_SIZE.filter((name) => name in search.stats)) counters.set(name, search.stats[name]);
  for (const [name, value] of Object.entries(search.stats)) {
    if (done) counters.set(name, value);
    else if (!counters.has(name)) counters.set(name, null);
  }
  return [...counters].map(([name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, describeCount(name, value))),
  );
}

/**
 * @param {string} name
 * @param {number | null} value
 */
function describeCount(name, value) {
  if (value === null) return "–";
  return name === "integral" ? (value > 0 ? "yes" : "no") : grouped(value);
}
