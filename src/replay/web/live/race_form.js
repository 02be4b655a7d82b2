// Choosing solvers, racing them on the editor's puzzle, and saving the trace.

import { byId, html } from "../dom.js";
import { showTrace } from "../viewer.js";
import { enterReplay, raceFields, storeInAddress } from "./url_state.js";
import { call } from "./call_server.js";

/** @import { Player } from "../player.js" */
/** @import { BoardJson, Trace } from "../types.js" */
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
    /** The puzzle of that trace, as `identityOf` gives it. */
    this.raced = "";
    /** Whether the user has gone back to work in the form since pressing Race. The page then stays where it is. */
    this.isFormInUse = false;

    this.boxes = solvers.map(({ name }) => html("input", { type: "checkbox", value: name }));
    this.more = byId("more", HTMLInputElement);
    this.task = byId("task", HTMLSelectElement);
    this.keepChoicesInAddress();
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
      if (!puzzleForm.cageTool.finish()) return;
      this.isFormInUse = false;
      workQueue.performSlow((signal) => this.race(signal));
    });
    byId("save", HTMLButtonElement).addEventListener("click", () => this.save());
    for (const type of ["keydown", "pointerdown"]) {
      byId("setup", HTMLElement).addEventListener(type, () => (this.isFormInUse = true));
    }
    puzzleForm.onChange = () => this.markIfStale();
    puzzleForm.onTrace = (trace) => {
      this.show(trace, trace.puzzle);
      this.watch();
    };
  }

  /** Restores the ticks, the typed solvers and the task from the address, and stores each change of them there. */
  keepChoicesInAddress() {
    const ticked = raceFields.get("solvers")?.split(",");
    for (const [index, box] of this.boxes.entries()) box.checked = ticked?.includes(box.value) ?? index < 2;
    this.more.value = raceFields.get("more") ?? "";
    this.task.value = raceFields.get("task") === "unique" ? "unique" : "first";
    const store = () => {
      raceFields.set("solvers", this.ticked().join()).set("more", this.more.value).set("task", this.task.value);
      storeInAddress(this.puzzleForm.editor.shown.puzzle);
    };
    for (const control of [...this.boxes, this.more, this.task]) control.addEventListener("input", store);
  }

  ticked() {
    return this.boxes.filter((box) => box.checked).map((box) => box.value);
  }

  /** @param {AbortSignal} signal */
  async race(signal) {
    const { puzzleForm } = this;
    const remark = puzzleForm.textBox.isUnread ? await puzzleForm.readText(signal) : "";
    const { puzzle } = puzzleForm.editor.shown;
    this.show(await this.record(puzzle, signal), puzzle);
    if (this.isFormInUse) return "the race is ready, below.";
    this.watch();
    return remark;
  }

  /**
   * @param {Trace} trace
   * @param {BoardJson} puzzle Its puzzle, as the editor had it.
   */
  show(trace, puzzle) {
    showTrace(trace, this.player);
    this.trace = trace;
    this.raced = identityOf(puzzle);
    this.markIfStale();
  }

  /** A race of another puzzle than the editor's says so, and cannot be saved in its place. */
  markIfStale() {
    const isStale = this.raced !== identityOf(this.puzzleForm.editor.shown.puzzle);
    byId("stale", HTMLElement).hidden = !isStale || this.trace === null;
    byId("save", HTMLButtonElement).disabled = isStale;
  }

  /** Scrolls to the replay, and starts it. */
  watch() {
    const { puzzleForm, player } = this;
    storeInAddress(puzzleForm.editor.shown.puzzle);
    enterReplay();
    byId("viewer", HTMLElement).scrollIntoView();
    byId("play", HTMLButtonElement).focus({ preventScroll: true });
    player.race(() => {
      if (!this.isFormInUse) byId("standings", HTMLElement).scrollIntoView({ block: "nearest", behavior: "smooth" });
    });
  }

  /**
   * Records the solvers with a call for each, so that the page can tell how far the race is.
   * @param {BoardJson} puzzle
   * @param {AbortSignal} signal
   * @returns {Promise<Trace>}
   */
  async record(puzzle, signal) {
    const solvers = [...this.ticked(), ...this.more.value.split(/[\s,]+/)].filter(Boolean);
    this.checkCount(solvers.length);
    const unique = this.task.value === "unique";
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

/**
 * A text that is the same for two puzzles if only their names differ.
 * @param {BoardJson} puzzle
 */
function identityOf(puzzle) {
  return JSON.stringify({ ...puzzle, name: undefined });
}
