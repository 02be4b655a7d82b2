// The step of a human technique: it lights its pattern and draws its chain.

import { capitalised } from "../dom.js";

/** @import { Kind } from "./kind.js" */
/** @import { Link } from "../picture.js" */
/** @import { Candidate } from "../types.js" */

/**
 * @typedef {[kind: string, name: string, rating: number, text: string, placements: Candidate[],
 *   eliminations: Candidate[], cells: number[], candidates: Candidate[], links: Link[]]} TechniqueStep
 */

/**
 * Names the fields of a step, which is stored as an array.
 * @param {TechniqueStep} step
 */
function techniqueFields([, name, rating, text, placements, eliminations, cells, candidates, links]) {
  return { name, rating, text, placements, eliminations, cells, candidates, links };
}

/** @type {Kind<TechniqueStep>} */
export const TECHNIQUE = {
  needsMarks: true,
  counter: () => "deductions",
  apply(step, { picture }) {
    const { placements, eliminations } = techniqueFields(step);
    for (const [cell, digit] of placements) picture.place(cell, digit, "deduced");
    for (const [cell, digit] of eliminations) picture.strike(cell, [digit]);
  },
  show(step, { picture }) {
    const { placements, eliminations, cells, candidates, links } = techniqueFields(step);
    const linked = links.flatMap(([from, to]) => [from, to]);
    for (const [cell, digit] of [...candidates, ...linked]) picture.lightMarks(cell, [digit], "pattern");
    for (const [cell, digit] of eliminations) picture.lightMarks(cell, [digit], "struck");
    const changed = [...placements, ...eliminations].map(([cell]) => cell);
    picture.light(cells, "because");
    picture.light(changed, "current");
    picture.links = links;
  },
  caption(step) {
    const { name, rating, text } = techniqueFields(step);
    return `${capitalised(name)} (${rating.toFixed(1)}). ${text}`;
  },
};
