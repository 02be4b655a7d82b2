// Drawing killer cages in the editor: choose cells, type a sum, and press Enter.

import { byId } from "../dom.js";
import { cellName } from "../puzzle.js";

/** @import { RuleJson } from "../types.js" */
/** @import { Editor, Tool } from "./editor.js" */

/** @implements {Tool} */
export class CageTool {
  /**
   * @param {Editor} editor
   * @param {(change: (rules: RuleJson[]) => RuleJson[]) => void} changeRules
   */
  constructor(editor, changeRules) {
    this.editor = editor;
    this.changeRules = changeRules;
    /** @type {number[]} */
    this.chosenCells = [];
    /** Whether the sum comes from an existing cage that was just selected. Typing then replaces it. */
    this.isOldSum = false;
    this.sum = byId("sum", HTMLInputElement);
    this.sum.addEventListener("keydown", ({ key }) => key === "Enter" && this.finish(true));
    byId("set-cage", HTMLButtonElement).addEventListener("click", () => this.finish(true));
    byId("remove-cage", HTMLButtonElement).addEventListener("click", () => this.finish(false));
  }

  /** The chosen cells stay chosen when the selection moves, so that more can be added with the keyboard. */
  reset() {}

  /**
   * A click adds or removes a cell, and a drag only adds. A first click in an existing cage chooses all its cells.
   * @param {number} cell
   * @param {boolean} isDragged
   */
  pointAt(cell, isDragged) {
    const { puzzle } = this.editor;
    const index = puzzle.clues.findIndex(({ rule, cells }) => rule === "cage" && cells.includes(cell));
    const cage = puzzle.rules?.[index];
    if (typeof cage === "object" && this.chosenCells.length === 0) {
      this.chosenCells = [...puzzle.clues[index].cells];
      this.sum.value = String(cage.sum ?? "");
      this.isOldSum = true;
    } else if (!this.chosenCells.includes(cell)) {
      this.chosenCells.push(cell);
    } else if (!isDragged) {
      this.chosenCells = this.chosenCells.filter((chosen) => chosen !== cell);
    }
  }

  /** @param {string} key */
  press(key) {
    if (/^\d$/.test(key) || key === "Backspace") {
      const before = this.isOldSum ? "" : this.sum.value;
      this.sum.value = key === "Backspace" ? before.slice(0, -1) : before + key;
      this.isOldSum = false;
    } else if (key === " ") {
      this.pointAt(this.editor.selected, false);
    } else if (key === "Enter" || key === "Delete") {
      this.finish(key === "Enter");
    } else if (key === "Escape") {
      this.clear();
    } else {
      return false;
    }
    return true;
  }

  /**
   * Takes away the cages that touch the chosen cells.
   * @param {boolean} makesCage Whether the chosen cells then become a cage.
   */
  finish(makesCage) {
    if (this.chosenCells.length === 0 || (makesCage && !this.sum.reportValidity())) return;
    const cells = this.chosenCells.toSorted((a, b) => a - b).map((cell) => cellName(this.editor.puzzle, cell));
    const cage = this.sum.value === "" ? { cage: cells } : { cage: cells, sum: this.sum.valueAsNumber };
    const overlaps = (/** @type {RuleJson} */ rule) =>
      typeof rule !== "string" && rule.cage?.some((cell) => cells.includes(cell));
    this.changeRules((rules) => [...rules.filter((rule) => !overlaps(rule)), ...(makesCage ? [cage] : [])]);
    this.clear();
    this.editor.focus();
  }

  clear() {
    this.chosenCells = [];
    this.sum.value = "";
    this.editor.draw();
  }
}
