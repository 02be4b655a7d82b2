// The form around the editor. It loads a puzzle (built-in, generated, pasted or from the URL), and edits its rules.

import { byId, html } from "../dom.js";
import { puzzleInAddress, storeInAddress, watchAddress } from "./url_state.js";
import { CageTool } from "./cage_tool.js";
import { call } from "./call_server.js";
import { Editor } from "./editor.js";

/** @import { RuleJson, ShownPuzzle } from "../types.js" */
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
    this.text = byId("text", HTMLTextAreaElement);
    /** Whether the text box was changed after the grid was, and so holds the puzzle that the user means. */
    this.hasUnreadText = false;
    /** Whether the grid holds a built-in puzzle, so that no work is lost in browsing to another. */
    this.isBrowsing = true;
    this.switches = menu.switches.map((name) => html("input", { type: "checkbox", value: name }));
    this.offerSets(menu);
    this.offerGenerator(menu.generated);
    this.offerText();
    this.offerRules();
    watchAddress(
      () => storeInAddress(this.editor.shown.puzzle),
      () => this.openAddress(),
    );
    this.openAddress();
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
    for (const control of [set, number]) control.addEventListener("change", () => this.isBrowsing && pick());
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

  offerText() {
    const read = () => this.workQueue.perform((signal) => this.readText(signal));
    byId("read", HTMLButtonElement).addEventListener("click", read);
    this.text.addEventListener("input", (event) => {
      this.hasUnreadText = this.text.value.trim() !== "";
      this.isBrowsing = false;
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") read();
    });
    document.addEventListener("paste", ({ target, clipboardData }) => {
      if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement || !clipboardData) return;
      this.text.value = clipboardData.getData("text");
      this.hasUnreadText = true;
      read();
    });
  }

  offerRules() {
    byId("switches", HTMLElement).append(...this.switches.map((box) => html("label", {}, box, ` ${box.value}`)));
    for (const box of this.switches) {
      box.addEventListener("change", () => {
        const added = box.checked ? [box.value] : [];
        this.changeRules((rules) => [...rules.filter((rule) => rule !== box.value), ...added]);
      });
    }
    byId("draw-cages", HTMLButtonElement).addEventListener("click", () => {
      this.chooseTool(this.editor.tool === this.digitTool);
      this.editor.focus();
    });
  }

  /** @param {boolean} drawsCages */
  chooseTool(drawsCages) {
    this.editor.tool = drawsCages ? this.cageTool : this.digitTool;
    byId("draw-cages", HTMLButtonElement).ariaPressed = String(drawsCages);
    byId("setup", HTMLElement).classList.toggle("drawing-cages", drawsCages);
    this.cageTool.clear();
  }

  /** @param {(rules: RuleJson[]) => RuleJson[]} change */
  changeRules(change) {
    const { editor } = this;
    this.workQueue.perform(async (signal) => {
      try {
        const wanted = { ...editor.shown.puzzle, name: undefined, rules: change(editor.shown.puzzle.rules ?? []) };
        /** @type {PuzzleReply} */
        const { puzzle, layout } = await call("read", { text: JSON.stringify(wanted) }, signal);
        // The user may have typed on in the meantime.
        editor.change({ puzzle: { ...puzzle, givens: editor.shown.puzzle.givens }, layout });
      } finally {
        this.showRules();
      }
    });
  }

  /** @param {AbortSignal} signal */
  async readText(signal) {
    return this.open(await call("read", { text: this.text.value }, signal));
  }

  /**
   * Replaces the puzzle in a way that Undo reverses.
   * @param {PuzzleReply} offer
   */
  open({ puzzle, layout, remark }) {
    this.editor.change({ puzzle, layout });
    this.editor.select(0);
    this.cageTool.clear();
    return remark;
  }

  openAddress() {
    this.workQueue.perform(async (signal) => {
      try {
        const text = puzzleInAddress();
        /** @type {ShownPuzzle} */
        const { puzzle, layout } = text === null ? this.opening : await call("read", { text }, signal);
        if (JSON.stringify(puzzle) !== JSON.stringify(this.editor.shown.puzzle)) this.editor.change({ puzzle, layout });
      } catch (error) {
        const cause = error instanceof Error ? error.message : error;
        throw new Error(`the puzzle in this address cannot be read: ${cause}`);
      } finally {
        this.showRules();
      }
    });
  }

  noteChange() {
    this.hasUnreadText = false;
    this.isBrowsing = false;
    this.showRules();
    storeInAddress(this.editor.shown.puzzle);
  }

  showRules() {
    const { puzzle, layout } = this.editor.shown;
    for (const box of this.switches) box.checked = puzzle.rules?.includes(box.value) ?? false;
    byId("stated-rules", HTMLElement).textContent = layout.statement;
  }
}
