// The form around the editor. It loads a puzzle (built-in, generated, pasted or from the URL), and edits its rules.

import { byId, html } from "../dom.js";
import { puzzleInAddress, storeInAddress, watchAddress } from "./url_state.js";
import { showBoxShapes } from "./box_shape.js";
import { CageTool } from "./cage_tool.js";
import { call } from "./call_server.js";
import { ClueCheck } from "./clue_check.js";
import { Editor } from "./editor.js";
import { TextBox } from "./text_box.js";

/** @import { BoardJson, RuleJson, ShownPuzzle, Trace } from "../types.js" */
/** @import { WorkQueue } from "./work_queue.js" */
/** @import { Menu } from "./live_page.js" */

/** @typedef {ShownPuzzle & {remark: string}} PuzzleReply */

export class PuzzleForm {
  /**
   * @param {Menu} menu
   * @param {WorkQueue} workQueue
   */
  constructor(menu, workQueue) {
    this.workQueue = workQueue;
    this.opening = menu.opening;
    this.editor = new Editor(menu.opening, () => this.noteChange());
    this.digitTool = this.editor.tool;
    this.cageTool = new CageTool(this.editor, (change) => this.changeRules(change));
    this.clueCheck = new ClueCheck(this.editor);
    this.textBox = new TextBox(() => this.workQueue.perform((signal) => this.readText(signal)));
    /** Called after each change of the puzzle. */
    this.onChange = () => {};
    /** @type {(trace: Trace) => void} Called with a trace that was pasted, once its puzzle is in the editor. */
    this.onTrace = () => {};
    /** Whether the grid holds a built-in puzzle, so that no work is lost in browsing to another. */
    this.isBrowsing = true;
    this.switches = menu.switches.map((name) => html("input", { type: "checkbox", value: name }));
    this.offerSets(menu);
    this.offerGenerator(menu.generated);
    this.offerRules();
    watchAddress(
      () => storeInAddress(this.editor.shown.puzzle),
      () => this.openAddress((shown) => this.open({ ...shown, remark: "" })),
    );
    // The user never saw the opening puzzle, so Undo must not lead back to it.
    this.openAddress((shown) => this.editor.show(shown));
  }

  /** @param {Menu} menu */
  offerSets({ sets, opening_set }) {
    const set = byId("set", HTMLSelectElement);
    const number = byId("number", HTMLInputElement);
    set.append(...sets.map((name) => html("option", { value: name }, `@${name}`)));
    set.value = opening_set;
    const pick = () =>
      this.workQueue.perform(async (signal) => {
        const remark = this.open(await call("pick", { set: set.value, number: number.valueAsNumber || 0 }, signal));
        this.isBrowsing = true;
        return remark;
      });
    byId("pick", HTMLButtonElement).addEventListener("click", pick);
    const browse = () => this.isBrowsing && !this.textBox.isUnread && pick();
    for (const control of [set, number]) control.addEventListener("change", browse);
  }

  /** @param {string[]} kinds */
  offerGenerator(kinds) {
    const shape = byId("shape", HTMLSelectElement);
    const rules = byId("rules", HTMLSelectElement);
    rules.append(...kinds.map((name) => html("option", {}, name)));
    const generate = (/** @type {boolean} */ empty) =>
      this.workQueue.performSlow(async (signal) => {
        this.workQueue.say("generating…");
        const seed = Math.floor(Math.random() * 1e6);
        // An empty killer is for entering a printed puzzle by hand, so it comes with no cages, and with the tool that
        // draws them.
        const drawsCages = empty && rules.value === "killer";
        const kind = drawsCages ? "classic" : rules.value;
        this.open(await call("generate", { box: shape.value, rules: kind, seed, empty }, signal));
        this.chooseTool(drawsCages);
      });
    byId("generate", HTMLButtonElement).addEventListener("click", () => generate(false));
    byId("empty", HTMLButtonElement).addEventListener("click", () => generate(true));
  }

  offerRules() {
    byId("switches", HTMLElement).append(...this.switches.map((box) => html("label", {}, box, ` ${box.value}`)));
    for (const box of this.switches) {
      box.addEventListener("change", () => {
        const added = box.checked ? [box.value] : [];
        this.changeRules((rules) => [...rules.filter((rule) => rule !== box.value), ...added]);
      });
    }
    const boxes = byId("boxes", HTMLSelectElement);
    boxes.addEventListener("change", () => {
      const box = boxes.value;
      this.changeLayout((puzzle) => ({ ...puzzle, box }));
    });
    byId("draw-cages", HTMLButtonElement).addEventListener("click", () => {
      if (!this.cageTool.finish()) return;
      this.chooseTool(this.editor.tool === this.digitTool);
      this.editor.focus();
    });
  }

  /** @param {boolean} drawsCages */
  chooseTool(drawsCages) {
    this.editor.tool = drawsCages ? this.cageTool : this.digitTool;
    byId("draw-cages", HTMLButtonElement).ariaPressed = String(drawsCages);
    byId("setup", HTMLElement).classList.toggle("drawing-cages", drawsCages);
    this.cageTool.cancel();
  }

  /** @param {(rules: RuleJson[]) => RuleJson[]} change */
  changeRules(change) {
    this.changeLayout((puzzle) => ({ ...puzzle, name: undefined, rules: change(puzzle.rules ?? []) }));
  }

  /** @param {(puzzle: BoardJson) => BoardJson} change */
  changeLayout(change) {
    const { editor } = this;
    this.workQueue.perform(async (signal) => {
      try {
        const wanted = change(editor.shown.puzzle);
        /** @type {PuzzleReply} */
        const { puzzle, layout } = await call("read", { text: JSON.stringify(wanted), lenient: true }, signal);
        // The user may have typed on in the meantime.
        editor.change({ puzzle: { ...puzzle, givens: editor.shown.puzzle.givens }, layout });
      } finally {
        this.showRules();
      }
    });
  }

  /** @param {AbortSignal} signal */
  async readText(signal) {
    const reply = await this.textBox.read(signal);
    this.open(reply);
    if (reply.trace) this.onTrace(reply.trace);
    return reply.remark;
  }

  /**
   * Replaces the puzzle in a way that Undo reverses.
   * @param {PuzzleReply} offer
   */
  open({ puzzle, layout, remark }) {
    this.editor.change({ puzzle, layout });
    this.editor.select(0);
    this.cageTool.cancel();
    return remark;
  }

  /** @param {(shown: ShownPuzzle) => void} put Puts the puzzle into the editor. */
  openAddress(put) {
    this.workQueue.perform(async (signal) => {
      try {
        const text = puzzleInAddress(location.hash);
        /** @type {ShownPuzzle} */
        const { puzzle, layout } = text === null ? this.opening : await call("read", { text, lenient: true }, signal);
        if (JSON.stringify(puzzle) !== JSON.stringify(this.editor.shown.puzzle)) put({ puzzle, layout });
      } catch (error) {
        const cause = error instanceof Error ? error.message : error;
        throw new Error(`the puzzle in this address cannot be read: ${cause}`);
      } finally {
        this.showRules();
      }
    });
  }

  noteChange() {
    this.textBox.isUnread = false;
    this.isBrowsing = false;
    this.showRules();
    storeInAddress(this.editor.shown.puzzle);
    this.clueCheck.update();
    this.onChange();
  }

  showRules() {
    const { puzzle, layout } = this.editor.shown;
    for (const box of this.switches) box.checked = puzzle.rules?.includes(box.value) ?? false;
    byId("stated-rules", HTMLElement).textContent = layout.statement;
    showBoxShapes(this.editor.shown);
  }
}
