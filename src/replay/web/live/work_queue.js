// Runs the form's requests one at a time, and shows their progress, their outcome and the Cancel button.

import { byId, capitalised } from "../dom.js";

/** @typedef {"read" | "pick" | "generate" | "check" | "race" | "open"} CallName */

/**
 * Makes a call, and throws its message if it is refused.
 * @typedef {(name: CallName, request: object, signal: AbortSignal) => Promise<any>} Call
 */

/** @typedef {(signal: AbortSignal) => Promise<string | void>} Work It may give a remark to show. */

const CLOCK_INTERVAL_MS = 200;

export class WorkQueue {
  constructor() {
    this.form = byId("setup", HTMLElement);
    this.message = byId("message", HTMLElement);
    this.progress = byId("progress", HTMLElement);
    this.queue = Promise.resolve();
    this.unfinished = 0;
    /** It ends the slow work that is running or waiting, if there is any. */
    this.slowWork = new AbortController();
    byId("cancel", HTMLButtonElement).addEventListener("click", () => this.slowWork.abort());
  }

  /**
   * Queues work after what was asked for earlier. Any slow work that is still under way is cancelled first.
   * @param {Work} work
   */
  perform(work, controller = new AbortController()) {
    this.slowWork.abort();
    this.countUnfinished(1);
    this.queue = this.queue.then(async () => {
      try {
        this.say((await work(controller.signal)) ?? "");
      } catch (error) {
        if (controller.signal.aborted) this.say("cancelled.");
        else this.say(error instanceof Error ? error.message : String(error), true);
      }
      this.countUnfinished(-1);
    });
  }

  /**
   * Does work that may take seconds, beside a clock and the Cancel button.
   * @param {Work} work
   */
  performSlow(work) {
    const controller = new AbortController();
    this.perform(async (signal) => {
      const start = performance.now();
      const tick = () =>
        (byId("clock", HTMLElement).textContent = `${((performance.now() - start) / 1000).toFixed(1)} s`);
      const clock = setInterval(tick, CLOCK_INTERVAL_MS);
      tick();
      this.showProgress(null);
      this.progress.hidden = false;
      try {
        return await work(signal);
      } finally {
        clearInterval(clock);
        this.progress.hidden = true;
      }
    }, controller);
    this.slowWork = controller;
  }

  /** @param {number | null} share How much of the slow work is done, if that is known. */
  showProgress(share) {
    const bar = byId("bar", HTMLProgressElement);
    if (share === null) bar.removeAttribute("value");
    else bar.value = share;
  }

  /** @param {string} text */
  say(text, isError = false) {
    this.message.textContent = capitalised(text);
    this.message.classList.toggle("bad", isError);
  }

  /** @param {number} change */
  countUnfinished(change) {
    this.unfinished += change;
    this.form.ariaBusy = String(this.unfinished > 0);
  }
}
