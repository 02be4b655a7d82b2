// Keeps the puzzle and the choice of solvers in the page's URL, so that they survive a reload and can be shared.
//
// `#givens=53..7…` has a character for each cell, and `&with=` holds any other fields of the puzzle's JSON.
// `&solvers=`, `&more=` and `&task=` hold the race's ticks, text box and menu, once the user has changed one of them.

/** @import { BoardJson } from "../types.js" */

/** In this base one character is enough for any digit of a board that the page takes. */
const GIVENS_BASE = 36;
const USUAL_FIELDS = { board_version: 1 };

/** A random id, which marks the entries in the browser's history that belong to the current puzzle. */
let puzzleId = Math.random();

const RACE_FIELDS = ["solvers", "more", "task"];

/** The fields of the race's form, by name. */
export const raceFields = new Map([...fieldsOf(location.hash)].filter(([name]) => RACE_FIELDS.includes(name)));

/** @param {string} address */
function fieldsOf(address) {
  return new URLSearchParams(address.slice(address.indexOf("#") + 1));
}

/**
 * Writes the puzzle, and `raceFields` as they are now.
 * @param {BoardJson} puzzle
 */
export function storeInAddress({ givens, ...fields }) {
  const line = givens.map((digit) => (digit === 0 ? "." : digit.toString(GIVENS_BASE))).join("");
  const isUsual = (/** @type {[string, unknown]} */ [name, value]) =>
    name in USUAL_FIELDS || (name === "box" && value === "3x3");
  const unusual = Object.entries(fields).filter((field) => !isUsual(field));
  const parameters = new URLSearchParams({ givens: line });
  if (unusual.length > 0) parameters.set("with", JSON.stringify(Object.fromEntries(unusual)));
  for (const [name, value] of raceFields) parameters.set(name, value);
  history.replaceState({ puzzleId, isReplay: history.state?.isReplay }, "", `#${parameters}`);
}

/** Gives the replay an entry in the history, so that Back returns from it to the form and does not leave the page. */
export function enterReplay() {
  if (!history.state?.isReplay) history.pushState({ puzzleId, isReplay: true }, "");
}

/**
 * Follows Back, Forward and a changed address.
 * @param {() => void} onSamePuzzle For a move between the form and its replay, which must not change the puzzle.
 * @param {() => void} onOtherPuzzle
 */
export function watchAddress(onSamePuzzle, onOtherPuzzle) {
  puzzleId = history.state?.puzzleId ?? puzzleId;
  addEventListener("popstate", ({ state }) => {
    if (state?.puzzleId === puzzleId) return onSamePuzzle();
    puzzleId = state?.puzzleId ?? Math.random();
    onOtherPuzzle();
  });
}

/**
 * The puzzle in an address as JSON text, which nothing has checked yet, or null if there is none.
 * @param {string} address
 */
export function puzzleInAddress(address) {
  const parameters = fieldsOf(address);
  const line = parameters.get("givens");
  if (line === null) return null;
  const givens = [...line].map((symbol) => (symbol === "." ? 0 : Number.parseInt(symbol, GIVENS_BASE)));
  try {
    return JSON.stringify({ ...USUAL_FIELDS, ...JSON.parse(parameters.get("with") ?? "{}"), givens });
  } catch {
    throw new Error("the rules in the address are damaged; was it cut short?");
  }
}
