// Choosing solvers, racing them on the editor's puzzle, and saving the trace.

import { byId, html } from "../dom.js";
import { showTrace } from "../viewer.js";
import { enterReplay, storeInAddress } from "./url_state.js";
import { call } from "./call_server.js";

/** @import { Player } from "../player.js" */
/** @import { Trace } from "../types.js" */
/** @import { WorkQueue } from "./work_queue.js" */
/** @import { Menu } from "./live_page.js" */
/** @import { PuzzleForm } from "./puzzle_form.js" */

export class RaceForm {
  /**
   * @param {Menu} menu
   * @param {WorkQueue} workQueue
   * @param {PuzzleForm} puzzleForm
   * @param {Player} player
   */
  constructor({ solvers, most_solvers, left_out }, workQueue, puzzleForm, player) {
    this.workQueue = workQueue;
    this.puzzleForm = puzzleForm;
    this.player = player;
    this.mostSolvers = most_solvers;
    /** @type {Trace | null} */
    this.trace = null;
    /** Whether the user has gone back to work in the form since pressing Race. The page then stays where it is. */
    this.isFormInUse = false;

    this.boxes = solvers.map(({ name }) => html("input", { type: "checkbox", value: name }));
    for (const box of this.boxes.slice(0, 2)) box.checked = true;
    byId("solvers-legend", HTMLElement).append(` (up to ${most_solvers})`);
    byId("solvers", HTMLElement).append(
      ...solvers.map(({ name, summary }, index) =>
        html("label", {}, this.boxes[index], html("b", {}, name), html("span", {}, summary)),
      ),
    );
    if (left_out.length > 0) {
      const note = `This build leaves out ${new Intl.ListFormat("en-GB").format(left_out)}. The full program has them all.`;
      byId("solvers", HTMLElement).after(html("p", { id: "left-out" }, note));
    }

    byId("race", HTMLButtonElement).addEventListener("click", () => {
      this.isFormInUse = false;
      workQueue.performSlow((signal) => this.race(signal));
    });
    byId("save", HTMLButtonElement).addEventListener("click", () => this.save());
    for (const type of ["keydown", "pointerdown"]) {
      byId("setup", HTMLElement).addEventListener(type, () => (this.isFormInUse = true));
    }
  }

  /** @param {AbortSignal} signal */
  async race(signal) {
    const { puzzleForm, player } = this;
    const remark = puzzleForm.hasUnreadText ? await puzzleForm.readText(signal) : "";
    this.trace = await this.record(signal);
    byId("save", HTMLButtonElement).disabled = false;
    showTrace(this.trace, player);
    if (this.isFormInUse) return "the race is ready, below.";
    storeInAddress(puzzleForm.editor.shown.puzzle);
    enterReplay();
    byId("viewer", HTMLElement).scrollIntoView();
    byId("play", HTMLButtonElement).focus({ preventScroll: true });
    player.race(() => {
      if (!this.isFormInUse) byId("standings", HTMLElement).scrollIntoView({ block: "nearest", behavior: "smooth" });
    });
    return remark;
  }

  /**
   * Records the solvers with a call for each, so that the page can tell how far the race is.
   * @param {AbortSignal} signal
   * @returns {Promise<Trace>}
   */
  async record(signal) {
    const typed = byId("more", HTMLInputElement).value.split(/[\s,]+/);
    const solvers = [...this.boxes.filter((box) => box.checked).map((box) => box.value), ...typed].filter(Boolean);
    this.checkCount(solvers.length);
    const { puzzle } = this.puzzleForm.editor.shown;
    const unique = byId("task", HTMLSelectElement).value === "unique";
    /** @type {Trace[]} */
    const traces = [];
    for (const [index, solver] of solvers.entries()) {
      this.workQueue.say(`running ${solver} (${index + 1} of ${solvers.length})…`);
      this.workQueue.showProgress(index / solvers.length);
      traces.push(await call("race", { puzzle, solvers: [solver], unique }, signal));
    }
    const searches = traces.flatMap((trace) => trace.searches);
    // The name of a group stands for several solvers.
    this.checkCount(searches.length);
    return { ...traces[0], searches };
  }

  /** @param {number} count */
  checkCount(count) {
    if (count < 1 || count > this.mostSolvers)
      throw new Error(`choose from 1 to ${this.mostSolvers} solvers, not ${count}`);
  }

  save() {
    const href = URL.createObjectURL(new Blob([JSON.stringify(this.trace)], { type: "application/json" }));
    html("a", { href, download: "trace.json" }).click();
    this.workQueue.say("to make a page of it: sudoku-arena trace --from trace.json --out trace.html");
  }
}
