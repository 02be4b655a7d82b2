// The grid in which a puzzle is entered, with its undo history. A tool says what clicks and keys do in it.

import { byId, capitalised, counted, html } from "../dom.js";
import { Grid } from "../grid.js";
import { Picture } from "../picture.js";
import { describeFault, describePuzzle, hasDrawnCages } from "../puzzle.js";
import { DigitTool } from "./digit_tool.js";

/** @import { Diagnosis, Puzzle, ShownPuzzle } from "../types.js" */

/** @typedef {"click" | "drag" | "toggle"} Gesture A toggle is a click with Shift held. */

/**
 * @typedef {object} Tool
 * @property {number[]} chosenCells
 * @property {boolean} showsUncagedCells
 * @property {() => void} reset Called when the selection moves.
 * @property {() => void} cancel Drops any unfinished work.
 * @property {(cell: number, gesture: Gesture) => void} pointAt
 * @property {(key: string) => boolean} press Returns whether the tool handled the key.
 */

export class Editor {
  /**
   * @param {ShownPuzzle} shown
   * @param {() => void} onChange
   */
  constructor(shown, onChange) {
    this.element = byId("editor", HTMLElement);
    /** The current puzzle. An edit replaces this object and never changes it, so that the history can hold it. */
    this.shown = shown;
    this.onChange = onChange;
    this.selected = 0;
    /** @type {Diagnosis | null} The givens that break a clue. */
    this.breach = null;
    /** @type {Record<"undo" | "redo", {shown: ShownPuzzle, selected: number}[]>} */
    this.history = { undo: [], redo: [] };
    /** @type {Tool} */
    this.tool = new DigitTool(this);
    /** @type {Grid} */
    this.grid = this.makeGrid();
    this.draw();

    this.element.addEventListener("keydown", (event) => this.press(event));
    this.element.addEventListener("pointerdown", (event) => {
      if (event.button === 0) this.point(event, event.shiftKey ? "toggle" : "click");
    });
    this.element.addEventListener("pointermove", (event) => event.buttons === 1 && this.point(event, "drag"));
    byId("undo", HTMLButtonElement).addEventListener("click", () => this.undoOrRedo("undo"));
    byId("redo", HTMLButtonElement).addEventListener("click", () => this.undoOrRedo("redo"));
  }

  get puzzle() {
    return this.grid.puzzle;
  }

  /**
   * Makes a change that can be undone.
   * @param {ShownPuzzle} shown
   */
  change(shown) {
    this.history.undo.push({ shown: this.shown, selected: this.selected });
    this.history.redo = [];
    this.show(shown);
  }

  /** @param {"undo" | "redo"} direction */
  undoOrRedo(direction) {
    // Unfinished work is the latest change, so it is all that Undo takes back.
    const hasUnfinishedWork = this.tool.chosenCells.length > 0;
    this.tool.cancel();
    const state = hasUnfinishedWork && direction === "undo" ? null : this.history[direction].pop();
    if (!state) return;
    this.history[direction === "undo" ? "redo" : "undo"].push({ shown: this.shown, selected: this.selected });
    this.show(state.shown);
    this.select(state.selected);
    this.focus();
  }

  /** @param {ShownPuzzle} shown */
  show(shown) {
    const hasOtherLayout = shown.layout !== this.shown.layout;
    this.shown = shown;
    if (hasOtherLayout) {
      this.grid = this.makeGrid();
      this.breach = null;
    }
    this.puzzle.givens = shown.puzzle.givens;
    this.draw();
    this.onChange();
  }

  /** @param {Diagnosis | null} breach */
  mark(breach) {
    if (breach === this.breach) return;
    this.breach = breach;
    this.draw();
  }

  makeGrid() {
    const grid = new Grid({ ...this.shown.puzzle, ...this.shown.layout });
    const { symbols, givens } = grid.puzzle;
    this.element.replaceChildren(grid.element);
    if (this.selected >= givens.length) this.selected = 0;
    /** @type {(label: string, name: string, digit: number) => HTMLElement} */
    const key = (label, name, digit) => {
      const button = html("button", { "aria-label": name }, label);
      button.addEventListener("click", () => {
        this.write(digit);
        this.select(this.selected);
        this.focus();
      });
      return button;
    };
    const keys = symbols.map((symbol, index) => key(symbol, symbol, index + 1));
    byId("keypad", HTMLElement).replaceChildren(...keys, key("×", "Clear", 0));
    return grid;
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /** @param {number} cell */
  select(cell) {
    const cells = this.puzzle.givens.length;
    this.selected = (cell + cells) % cells;
    this.tool.reset();
    this.draw();
  }

  /** @param {number} digit For the selected cell; 0 for a blank. */
  write(digit) {
    const { puzzle, layout } = this.shown;
    if (puzzle.givens[this.selected] === digit) return;
    const edited = { ...puzzle, givens: puzzle.givens.with(this.selected, digit) };
    delete edited.name;
    this.change({ puzzle: edited, layout });
  }

  /**
   * @param {PointerEvent} event
   * @param {Gesture} gesture
   */
  point({ clientX, clientY }, gesture) {
    const cell = this.grid.cellAt(clientX, clientY);
    if (cell === null || (gesture === "drag" && cell === this.selected)) return;
    this.tool.pointAt(cell, gesture);
    this.select(cell);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, shiftKey } = event;
    const { size } = this.puzzle;
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size }[key];
    if (event.ctrlKey || event.metaKey) {
      if (key.toLowerCase() === "z") this.undoOrRedo(shiftKey ? "redo" : "undo");
      else if (key === "y") this.undoOrRedo("redo");
      else return;
    } else if (event.altKey) {
      return;
    } else if (move) {
      this.select(this.selected + move);
    } else if (!this.tool.press(key)) {
      return;
    }
    event.preventDefault();
    this.draw();
  }

  draw() {
    const { puzzle } = this;
    const picture = new Picture(puzzle);
    if (this.tool.showsUncagedCells) picture.light(uncagedCells(puzzle), "uncaged");
    picture.lightBrokenRules();
    picture.light(this.breach?.cells ?? [], "clash");
    picture.light(this.tool.chosenCells, "current");
    picture.lights.set(this.selected, `${picture.lights.get(this.selected) ?? ""} selected`);
    this.grid.show(picture);
    const about = byId("about", HTMLElement);
    const fault = describeFault(puzzle);
    const complaint = fault ? `No solution: ${fault}.` : this.breach?.text;
    const name = this.shown.puzzle.name ? `${this.shown.puzzle.name}: ` : "";
    about.textContent = (complaint ?? capitalised(`${name}${describePuzzle(puzzle)}.`)) + describeCageGaps(puzzle);
    about.classList.toggle("bad", complaint !== undefined);
    byId("undo", HTMLButtonElement).disabled = this.history.undo.length === 0;
    byId("redo", HTMLButtonElement).disabled = this.history.redo.length === 0;
  }
}

/** @param {Puzzle} puzzle */
function uncagedCells(puzzle) {
  if (!hasDrawnCages(puzzle)) return [];
  const caged = new Set(puzzle.clues.flatMap(({ rule, cells }) => (rule === "cage" ? cells : [])));
  return [...puzzle.givens.keys()].filter((cell) => !caged.has(cell));
}

/**
 * What a killer that is copied by hand may still lack, as sentences that each start with a space.
 * @param {Puzzle} puzzle
 */
function describeCageGaps(puzzle) {
  const cells = uncagedCells(puzzle).length;
  const cages = puzzle.rules?.filter((rule) => typeof rule === "object" && rule.cage && !rule.sum).length ?? 0;
  const uncaged = cells > 0 ? ` ${counted(cells, "cell is", "cells are")} in no cage.` : "";
  return uncaged + (cages > 0 ? ` ${counted(cages, "cage has", "cages have")} no sum.` : "");
}
