// Keeps the puzzle in the page's URL, so that it survives a reload and can be shared.
//
// `#givens=53..7…` has a character for each cell, and `&with=` holds any other fields of the puzzle's JSON.

/** @import { BoardJson } from "../types.js" */

/** In this base one character is enough for any digit of a board that the page takes. */
const GIVENS_BASE = 36;
const USUAL_FIELDS = { board_version: 1 };

/** A random id, which marks the entries in the browser's history that belong to the current puzzle. */
let puzzleId = Math.random();

/** @param {BoardJson} puzzle */
export function storeInAddress({ givens, ...fields }) {
  const line = givens.map((digit) => (digit === 0 ? "." : digit.toString(GIVENS_BASE))).join("");
  const isUsual = (/** @type {[string, unknown]} */ [name, value]) =>
    name in USUAL_FIELDS || (name === "box" && value === "3x3");
  const unusual = Object.entries(fields).filter((field) => !isUsual(field));
  const parameters = new URLSearchParams({ givens: line });
  if (unusual.length > 0) parameters.set("with", JSON.stringify(Object.fromEntries(unusual)));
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

/** The puzzle in the address as JSON text, which nothing has checked yet, or null if there is none. */
export function puzzleInAddress() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const line = parameters.get("givens");
  if (line === null) return null;
  const givens = [...line].map((symbol) => (symbol === "." ? 0 : Number.parseInt(symbol, GIVENS_BASE)));
  return JSON.stringify({ ...USUAL_FIELDS, ...JSON.parse(parameters.get("with") ?? "{}"), givens });
}
