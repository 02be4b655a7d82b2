// Marks the givens that break a clue while the user types. The page knows only clashes and cage sums, so it asks.

import { call } from "./call_server.js";

/** @import { Editor } from "./editor.js" */

export class ClueCheck {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.isAsking = false;
  }

  /** Asks about the present puzzle. There is one question at a time, so puzzles that are typed over are skipped. */
  async update() {
    const { editor } = this;
    const { shown } = editor;
    if (this.isAsking) return;
    if (shown.layout.clues.every(({ rule }) => rule === "cage")) return editor.mark(null);
    this.isAsking = true;
    // If the server is gone, the next press of a button will say so.
    const diagnosis = await call("check", { puzzle: shown.puzzle }, new AbortController().signal).catch(() => null);
    this.isAsking = false;
    if (shown === editor.shown) editor.mark(diagnosis);
    else this.update();
  }
}
