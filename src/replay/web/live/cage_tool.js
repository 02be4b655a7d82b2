// Drawing killer cages in the editor: choose cells, type a sum, and press Enter or go on to the next cage.
//
// One cage at a time is in hand, as a draft. A draft never takes a cell from another cage, so no slip can harm those.

import { byId } from "../dom.js";
import { cellName } from "../puzzle.js";

/** @import { RuleJson } from "../types.js" */
/** @import { Editor, Gesture, Tool } from "./editor.js" */

/**
 * @typedef {object} Draft
 * @property {{cells: number[], sum: string} | null} original The cage that it changes, unless it is new.
 * @property {boolean} isDragged Whether the pointer was dragged over its cells.
 * @property {boolean} hasTypedSum
 */

/** @type {Draft} */
const NEW_DRAFT = { original: null, isDragged: false, hasTypedSum: false };

/** @implements {Tool} */
export class CageTool {
  /**
   * @param {Editor} editor
   * @param {(change: (rules: RuleJson[]) => RuleJson[]) => void} changeRules
   */
  constructor(editor, changeRules) {
    this.editor = editor;
    this.changeRules = changeRules;
    this.showsUncagedCells = true;
    /** @type {number[]} The cells of the draft. */
    this.chosenCells = [];
    this.draft = { ...NEW_DRAFT };
    this.sum = byId("sum", HTMLInputElement);
    this.sum.addEventListener("focus", () => this.sum.select());
    this.sum.addEventListener("input", () => (this.draft.hasTypedSum = true));
    this.sum.addEventListener("keydown", ({ key }) => key === "Enter" && this.set());
    byId("set-cage", HTMLButtonElement).addEventListener("click", () => this.set());
    byId("remove-cage", HTMLButtonElement).addEventListener("click", () => this.remove());
  }

  /** The chosen cells stay chosen when the selection moves, so that more can be added with the keyboard. */
  reset() {}

  /**
   * @param {number} cell
   * @param {Gesture} gesture
   */
  pointAt(cell, gesture) {
    const hasDraft = this.chosenCells.length > 0;
    const isFree = !this.cageAt(cell) || this.draft.original?.cells.includes(cell);
    // Clicks gather cells one by one. After a drag or a sum, a click means the next cage.
    const isGathering = !this.draft.original && !this.draft.isDragged && !this.draft.hasTypedSum;
    if (this.chosenCells.includes(cell)) {
      if (gesture === "toggle") this.chosenCells = this.chosenCells.filter((chosen) => chosen !== cell);
    } else if (hasDraft && isFree && (gesture !== "click" || isGathering)) {
      this.chosenCells.push(cell);
      this.draft.isDragged ||= gesture === "drag";
    } else if (gesture !== "drag" && this.finish()) {
      this.startDraft(cell);
    }
  }

  /**
   * The cage of the puzzle that holds a cell, if any.
   * @param {number} cell
   */
  cageAt(cell) {
    const { clues, rules } = this.editor.puzzle;
    const index = clues.findIndex(({ rule, cells }) => rule === "cage" && cells.includes(cell));
    const rule = rules?.[index];
    return typeof rule === "object" ? { cells: clues[index].cells, sum: String(rule.sum ?? "") } : null;
  }

  /** @param {number} cell */
  startDraft(cell) {
    const original = this.cageAt(cell);
    this.draft = { ...NEW_DRAFT, original };
    this.chosenCells = original ? [...original.cells] : [cell];
    this.sum.value = original?.sum ?? "";
  }

  /** @param {string} key */
  press(key) {
    if (/^\d$/.test(key) || key === "Backspace") {
      if (this.chosenCells.length === 0) this.startDraft(this.editor.selected);
      const before = this.draft.hasTypedSum ? this.sum.value : "";
      this.sum.value = key === "Backspace" ? before.slice(0, -1) : before + key;
      this.draft.hasTypedSum = true;
    } else if (key === " ") {
      this.pointAt(this.editor.selected, "toggle");
    } else if (key === "Enter") {
      this.set();
    } else if (key === "Delete") {
      this.remove();
    } else if (key === "Escape") {
      this.cancel();
    } else {
      return false;
    }
    return true;
  }

  /** Makes the draft a cage of the puzzle. Returns false, and keeps the draft, if its sum is no valid number. */
  finish() {
    const { chosenCells: cells, draft } = this;
    if (cells.length > 0 && !this.sum.reportValidity()) return false;
    const sum = this.sum.value;
    const isUnchanged = draft.original?.sum === sum && haveSameItems(draft.original.cells, cells);
    const isStrayClick = !draft.original && cells.length === 1 && sum === "";
    if (!isUnchanged && !isStrayClick) this.replaceOriginal(cells, sum);
    this.cancel();
    return true;
  }

  set() {
    if (this.finish()) this.editor.focus();
  }

  remove() {
    this.replaceOriginal([], "");
    this.cancel();
    this.editor.focus();
  }

  /**
   * @param {number[]} cells The cells of the cage that takes its place, if one does.
   * @param {string} sum
   */
  replaceOriginal(cells, sum) {
    const names = (/** @type {number[]} */ some) =>
      some.toSorted((a, b) => a - b).map((cell) => cellName(this.editor.puzzle, cell));
    const original = names(this.draft.original?.cells ?? []);
    if (original.length === 0 && cells.length === 0) return;
    const isOriginal = (/** @type {RuleJson} */ rule) =>
      typeof rule === "object" && rule.cage && haveSameItems(rule.cage, original);
    const added = cells.length === 0 ? [] : [{ cage: names(cells), sum: sum === "" ? undefined : Number(sum) }];
    this.changeRules((rules) => [...rules.filter((rule) => !isOriginal(rule)), ...added]);
  }

  cancel() {
    this.chosenCells = [];
    this.draft = { ...NEW_DRAFT };
    this.sum.value = "";
    this.editor.draw();
  }
}

/**
 * @template T
 * @param {T[]} first
 * @param {T[]} second
 */
function haveSameItems(first, second) {
  return first.length === second.length && first.every((item) => second.includes(item));
}
