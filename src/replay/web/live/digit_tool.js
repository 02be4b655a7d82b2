// Typing givens into the editor.

/** @import { Editor, Tool } from "./editor.js" */

const BLANK_KEYS = [".", " ", "0"];

/** @implements {Tool} */
export class DigitTool {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** The keys typed into the selected cell, since a digit such as 12 takes two. */
    this.typed = "";
    /** Whether typing has just moved the selection on, so that Backspace means the cell before it. */
    this.hasAdvanced = false;
    /** @type {number[]} */
    this.chosenCells = [];
    this.showsUncagedCells = false;
    /** Whether the last key ended a number such as 12, so that a space after it is no blank. */
    this.hasEndedNumber = false;
  }

  reset() {
    this.typed = "";
    this.hasAdvanced = false;
    this.hasEndedNumber = false;
  }

  pointAt() {}

  cancel() {}

  /** @param {string} key */
  press(key) {
    const { editor } = this;
    const symbols = editor.puzzle.symbols.map((symbol) => symbol.toUpperCase());
    const typed = this.typed + key.toUpperCase();
    if (key === " " && this.hasEndedNumber) {
      this.hasEndedNumber = false;
    } else if (symbols.includes(typed)) {
      editor.write(symbols.indexOf(typed) + 1);
      // The selection moves on once no further key could belong to the same digit.
      if (symbols.some((symbol) => symbol !== typed && symbol.startsWith(typed))) this.typed = typed;
      else this.advance(key);
    } else if (this.typed && (key === " " || symbols.includes(key))) {
      this.advance(key);
      if (key !== " ") this.press(key);
    } else if (BLANK_KEYS.includes(key)) {
      editor.write(0);
      this.advance(key);
    } else if (key === "Backspace" || key === "Delete") {
      const meansPrevious = this.hasAdvanced || (editor.puzzle.givens[editor.selected] === 0 && editor.selected > 0);
      editor.select(editor.selected - Number(key === "Backspace" && meansPrevious));
      editor.write(0);
    } else if (key === "Enter") {
      this.startRow();
    } else {
      return false;
    }
    return true;
  }

  /** @param {string} key The key that ends the cell. */
  advance(key) {
    const { editor } = this;
    editor.select(editor.selected + 1);
    this.hasAdvanced = true;
    this.hasEndedNumber = key !== " " && editor.puzzle.symbols.some((symbol) => symbol.length > 1);
  }

  /** Goes to the start of the next row, unless typing a whole row has just led there. */
  startRow() {
    const { selected, puzzle } = this.editor;
    const column = selected % puzzle.size;
    this.editor.select(this.hasAdvanced && column === 0 ? selected : selected - column + puzzle.size);
  }
}
