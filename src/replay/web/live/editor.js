// The grid in which a puzzle is entered, with its undo history. A tool says what clicks and keys do in it.

import { byId, capitalised, html } from "../dom.js";
import { Grid } from "../grid.js";
import { Picture } from "../picture.js";
import { describeFault, describePuzzle } from "../puzzle.js";
import { DigitTool } from "./digit_tool.js";

/** @import { ShownPuzzle } from "../types.js" */

/**
 * @typedef {object} Tool
 * @property {number[]} chosenCells
 * @property {() => void} reset Called when the selection moves.
 * @property {(cell: number, isDragged: boolean) => void} pointAt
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
    /** @type {Record<"undo" | "redo", {shown: ShownPuzzle, selected: number}[]>} */
    this.history = { undo: [], redo: [] };
    /** @type {Tool} */
    this.tool = new DigitTool(this);
    /** @type {Grid} */
    this.grid = this.makeGrid();
    this.draw();

    this.element.addEventListener("keydown", (event) => this.press(event));
    this.element.addEventListener("pointerdown", (event) => event.button === 0 && this.point(event, false));
    this.element.addEventListener("pointermove", (event) => event.buttons === 1 && this.point(event, true));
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
    const state = this.history[direction].pop();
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
    if (hasOtherLayout) this.grid = this.makeGrid();
    this.puzzle.givens = shown.puzzle.givens;
    this.draw();
    this.onChange();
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
   * @param {boolean} isDragged
   */
  point({ clientX, clientY }, isDragged) {
    const cell = this.grid.cellAt(clientX, clientY);
    if (cell === null || (isDragged && cell === this.selected)) return;
    this.tool.pointAt(cell, isDragged);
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
    picture.light(this.tool.chosenCells, "current");
    picture.lights.set(this.selected, `${picture.lights.get(this.selected) ?? ""} selected`);
    this.grid.show(picture);
    const about = byId("about", HTMLElement);
    const fault = describeFault(puzzle);
    const name = this.shown.puzzle.name ? `${this.shown.puzzle.name}: ` : "";
    about.textContent = fault ? `No solution: ${fault}.` : capitalised(`${name}${describePuzzle(puzzle)}.`);
    about.classList.toggle("bad", fault !== null);
    byId("undo", HTMLButtonElement).disabled = this.history.undo.length === 0;
    byId("redo", HTMLButtonElement).disabled = this.history.redo.length === 0;
  }
}
