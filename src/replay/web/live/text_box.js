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
    /** Whether the user has asked to take the text as it reads, whatever doubts it raises. */
    this.isLenient = false;
    this.lenientButton = byId("lenient", HTMLButtonElement);
    this.lenientButton.addEventListener("click", () => {
      this.isLenient = true;
      onRead();
    });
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
    const lenient = this.isLenient;
    this.isLenient = false;
    this.lenientButton.hidden = true;
    try {
      const reply = await readPasted(this.element.value, this.trace, lenient, signal);
      this.isBeingTyped = false;
      return reply;
    } catch (error) {
      // The refusal of a doubted puzzle names this option. The rule or the boxes that it lost can be set afterwards.
      this.lenientButton.hidden = !String(error).includes("`lenient`");
      throw error;
    }
  }
}

/**
 * @param {string} text
 * @param {Trace | null} pastedTrace
 * @param {boolean} lenient
 * @param {AbortSignal} signal
 */
async function readPasted(text, pastedTrace, lenient, signal) {
  const stored = pastedTrace ?? parseTrace(text);
  if (stored) {
    const trace = await openTrace(stored, signal);
    return { ...trace, remark: "", trace };
  }
  // The editor wrote what an address holds, so nothing in it is in doubt.
  if (/^\s*\S*#\S*givens=/.test(text))
    return call("read", { text: puzzleInAddress(text.trim()), lenient: true }, signal);
  return call("read", { text, lenient }, signal);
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
