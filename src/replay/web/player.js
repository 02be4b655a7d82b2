// The playback controls: the clock that all the panels share, with its buttons, sliders and keys.

import { byId, grouped } from "./dom.js";

/** The settings of the speed slider, in steps a second. */
const SPEEDS = [1, 2, 4, 10, 30, 100, 300, 1000, 3000, 10000, 30000];
/** Faster than this, lit cells would strobe, so they stay dark. */
const FASTEST_LIT = 10;
/** During a race, the speed slider moves up by one setting this often. */
const SECONDS_PER_NOTCH = 3;
/** A hidden tab gets no frames, and must not leap ahead on its return. So no frame counts for longer than this. */
const LONGEST_FRAME_MS = 250;
/** The steps that an arrow key moves while Shift is held. */
const LEAP = 100;

export class Player {
  /** @param {(position: number) => void} onMove */
  constructor(onMove = () => {}) {
    this.onMove = onMove;
    this.position = 0;
    /** @type {number[]} The positions at which the searches end, in rising order. */
    this.ends = [];
    /** @type {(position: number) => void} */
    this.show = () => {};
    /** @type {number | null} The id of the pending animation frame, or null while paused. */
    this.frame = null;
    this.scrubber = byId("scrubber", HTMLInputElement);
    this.speed = byId("speed", HTMLInputElement);
    this.speed.max = String(SPEEDS.length - 1);
    this.scrubber.addEventListener("input", () => this.seek(this.scrubber.valueAsNumber));
    this.speed.addEventListener("input", () => this.label());

    /** @type {Record<string, () => void>} */
    const buttons = {
      start: () => this.seek(0),
      back: () => this.seek(this.position - 1),
      play: () => this.toggle(),
      forward: () => this.seek(this.position + 1),
      finish: () => this.seek(this.end),
    };
    for (const [id, action] of Object.entries(buttons)) byId(id, HTMLButtonElement).addEventListener("click", action);
    /** @type {Record<string, () => void>} A presenter's clicker sends Page Up and Page Down. */
    this.keys = {
      Home: buttons.start,
      ArrowLeft: buttons.back,
      PageUp: buttons.back,
      " ": buttons.play,
      ArrowRight: buttons.forward,
      PageDown: buttons.forward,
      End: buttons.finish,
      n: () => this.seek(this.ends.find((end) => end > this.position) ?? this.end),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      "-": () => this.changeSpeed(-1),
    };
    /** @type {Record<string, () => void>} The keys that the view of the present trace adds. */
    this.viewKeys = {};
    document.addEventListener("keydown", (event) => this.press(event));
  }

  get end() {
    return this.ends.at(-1) ?? 0;
  }

  get stepsPerSecond() {
    return SPEEDS[this.speed.valueAsNumber];
  }

  /**
   * Starts over on other searches.
   * @param {number[]} ends
   * @param {(position: number) => void} show
   */
  load(ends, show) {
    this.ends = ends.toSorted((a, b) => a - b);
    this.show = show;
    this.scrubber.max = String(this.end);
    this.seek(0);
  }

  /**
   * Pauses at a position.
   * @param {number} position
   */
  seek(position) {
    if (this.frame !== null) cancelAnimationFrame(this.frame);
    this.frame = null;
    this.move(position);
  }

  toggle() {
    if (this.frame === null) this.play();
    else this.seek(this.position);
  }

  /**
   * Plays slowly and then ever faster, so that even the longest search ends soon. Moving the speed slider stops that.
   * @param {() => void} atEnd
   */
  race(atEnd) {
    const start = performance.now();
    let notch = (this.speed.valueAsNumber = Number(this.speed.defaultValue));
    this.play(() => {
      if (this.frame === null) atEnd();
      if (this.speed.valueAsNumber !== notch) return;
      const due = Number(this.speed.defaultValue) + Math.floor((performance.now() - start) / 1000 / SECONDS_PER_NOTCH);
      notch = this.speed.valueAsNumber = Math.min(due, SPEEDS.length - 1);
    });
  }

  /** @param {() => void} afterFrame */
  play(afterFrame = () => {}) {
    let exactPosition = this.position === this.end ? 0 : this.position;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      exactPosition += (Math.min(now - before, LONGEST_FRAME_MS) / 1000) * this.stepsPerSecond;
      before = now;
      this.frame = exactPosition < this.end ? requestAnimationFrame(advance) : null;
      if (Math.floor(exactPosition) !== this.position) this.move(Math.floor(exactPosition));
      afterFrame();
    };
    advance();
    this.label();
  }

  /** @param {number} position */
  move(position) {
    this.position = Math.min(Math.max(position, 0), this.end);
    this.scrubber.valueAsNumber = this.position;
    this.label();
    this.show(this.position);
    this.onMove(this.position);
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed.valueAsNumber += notches;
    this.label();
  }

  label() {
    const playing = this.frame !== null;
    byId("play", HTMLButtonElement).textContent = playing ? "Pause" : "Play";
    byId("position", HTMLElement).textContent = `${grouped(this.position)} / ${grouped(this.end)}`;
    byId("rate", HTMLElement).textContent = `${grouped(this.stepsPerSecond)}/s`;
    document.body.classList.toggle("hurried", playing && this.stepsPerSecond > FASTEST_LIT);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    // These keys control the replay, whichever of its controls has the focus. Enter still presses a button.
    const { shiftKey } = event;
    const key = event.key === "N" ? "n" : event.key;
    const hidden = this.scrubber.offsetParent === null;
    if (hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    const leap = shiftKey && { ArrowLeft: -LEAP, ArrowRight: LEAP }[key];
    const actions = { ...this.keys, ...this.viewKeys };
    if (leap) this.seek(this.position + leap);
    else if (Object.hasOwn(actions, key)) actions[key]();
    else return;
    event.preventDefault();
  }
}
