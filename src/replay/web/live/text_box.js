// The box into which a puzzle is pasted. It also takes the address of this page, and a saved trace.

import { byId } from "../dom.js";
import { call } from "./call_server.js";
import { puzzleInAddress } from "./url_state.js";

/** @import { Step, Trace } from "../types.js" */
/** @import { PuzzleReply } from "./puzzle_form.js" */

/** The characters of JSON that one request can hold, with room to spare. */
const LONGEST_REQUEST = 1_000_000;

export class TextBox {
  /** @param {() => void} onRead Called when the text is to be read: after a paste, or at the press of its button. */
  constructor(onRead) {
    this.element = byId("text", HTMLTextAreaElement);
    /** Whether the text was changed after the grid was, and so holds the puzzle that the user means. */
    this.isUnread = false;
    /** Whether the user has typed here since the text last made a puzzle. Only then does a paste add to the text. */
    this.isBeingTyped = false;
    /** @type {Trace | null} A trace that was pasted. It is too long to be shown in the box. */
    this.trace = null;
    byId("read", HTMLButtonElement).addEventListener("click", onRead);
    this.element.addEventListener("input", (event) => {
      this.trace = null;
      this.isUnread = this.element.value.trim() !== "";
      this.isBeingTyped = this.isUnread;
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") onRead();
    });
    document.addEventListener("paste", (event) => {
      const { target, clipboardData } = event;
      const text = clipboardData?.getData("text");
      if (!text || target instanceof HTMLInputElement || (target === this.element && this.isBeingTyped)) return;
      event.preventDefault();
      this.trace = parseTrace(text);
      this.element.value = this.trace ? "" : text;
      this.isUnread = true;
      this.isBeingTyped = false;
      onRead();
    });
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<PuzzleReply & {trace?: Trace}>}
   */
  async read(signal) {
    const typed = this.element.value;
    const stored = this.trace ?? parseTrace(typed);
    const trace = stored && (await openTrace(stored, signal));
    const text = /^\s*\S*#\S*givens=/.test(typed) ? puzzleInAddress(typed.trim()) : typed;
    const reply = trace ? { ...trace, remark: "", trace } : await call("read", { text }, signal);
    this.isBeingTyped = false;
    return reply;
  }
}

/**
 * The trace that a text holds, which nothing has checked yet, or null if it is something else.
 * @param {string} text
 * @returns {Trace | null}
 */
function parseTrace(text) {
  try {
    const value = JSON.parse(text);
    return "trace_version" in value && Array.isArray(value.searches) ? value : null;
  } catch {
    return null;
  }
}

/**
 * Has a trace checked. If it is too long for a request, its solutions are the only steps that are sent.
 * @param {Trace} stored
 * @param {AbortSignal} signal
 * @returns {Promise<Trace>}
 */
async function openTrace(stored, signal) {
  const isSolution = (/** @type {Step} */ [kind]) => kind === "solution";
  const searches =
    JSON.stringify(stored).length <= LONGEST_REQUEST
      ? stored.searches
      : stored.searches.map((search) => ({ ...search, steps: search.steps.filter(isSolution) }));
  /** @type {Trace} */
  const checked = await call("open", { ...stored, layout: undefined, searches }, signal);
  return { ...checked, searches: stored.searches };
}
