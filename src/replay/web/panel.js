// One solver's panel: its grid, caption, counters and side picture.

import { countersAt } from "./counters.js";
import { html, svg } from "./dom.js";
import { Grid } from "./grid.js";
import { momentAt, momentOfResult } from "./moment.js";
import { describeCap } from "./search_summary.js";
import { sidePicture } from "./side/plot_list.js";
import { STEP_KINDS } from "./steps/kinds.js";

/** @import { Diagnosis, Puzzle } from "./types.js" */
/** @import { Timeline } from "./timeline.js" */

/** The icons of the button that enlarges a panel: corners that point outwards, and inwards. */
const ENLARGE_ICON = "M1 5V1H5M9 1H13V5M13 9V13H9M5 13H1V9";
const SHRINK_ICON = "M1 5H5V1M9 1V5H13M13 9H9V13M5 13V9H1";

export class Panel {
  /**
   * @param {Puzzle} puzzle
   * @param {Timeline} timeline
   * @param {Diagnosis | null} diagnosis
   * @param {(position: number) => void} seek
   * @param {() => void} toggleSize
   */
  constructor(puzzle, timeline, diagnosis, seek, toggleSize) {
    this.puzzle = { ...puzzle, definitions: timeline.search.definitions };
    this.timeline = timeline;
    this.diagnosis = diagnosis;
    this.position = -1;
    this.grid = new Grid(puzzle);
    this.status = html("span", { class: "status" });
    this.caption = html("p", { class: "caption" });
    this.counters = html("dl", { class: "counters" });
    this.sidePicture = sidePicture(this.puzzle, timeline, seek);
    this.sizeButton = html("button", { class: "enlarge" });
    this.sizeButton.addEventListener("click", toggleSize);
    const { search } = timeline;
    // The options are what tells two panels apart, so they wrap and are never cut short.
    const [backend, ...options] = search.solver.split(/(?=:)/);
    const name = html("span", { class: "name" }, backend, ...options.map((option) => html("small", {}, option)));
    const heading = html("h2", {}, html("span", { class: "label" }, name, this.status), this.sizeButton);
    const text = html(
      "div",
      { class: "text" },
      html("p", { class: "cap" }, describeCap(search)),
      this.caption,
      this.counters,
    );
    const side = html("div", { class: "side" }, this.sidePicture?.element ?? "");
    const body = html("div", { class: "body" }, heading, this.grid.element, text, side);
    this.element = html("section", { class: "panel" }, body);
    /** @type {Set<HTMLElement>} A step scrolls only these back to their start, since doing so is slow. */
    this.scrolledParts = new Set();
    for (const part of [this.caption, text, side]) part.addEventListener("scroll", () => this.scrolledParts.add(part));
    this.element.classList.toggle("ambiguous", diagnosis?.status === "multiple");
  }

  /** @param {Panel | null} enlarged The panel that has the screen to itself, if one has. */
  arrange(enlarged) {
    this.element.hidden = enlarged !== null && enlarged !== this;
    this.sizeButton.title = this.sizeButton.ariaLabel = enlarged ? "Show all" : "Enlarge";
    const icon = svg("path", { d: enlarged ? SHRINK_ICON : ENLARGE_ICON });
    this.sizeButton.replaceChildren(svg("svg", { viewBox: "0 0 14 14" }, icon));
  }

  /** @param {number} wanted A position, which may lie past this search's end. */
  show(wanted) {
    const { puzzle, timeline } = this;
    const position = Math.min(wanted, timeline.end);
    if (position === this.position) return;
    this.position = position;
    const done = position === timeline.end;
    const step = timeline.step(position);
    this.element.dataset.state = done ? timeline.search.status : (step?.[0] ?? "ready");
    this.element.classList.toggle("at-dead-end", Boolean(step && STEP_KINDS[step[0]].isDeadEnd));
    this.status.textContent = done ? timeline.search.status : "";
    const { picture, caption } = done
      ? momentOfResult(puzzle, timeline, this.diagnosis)
      : momentAt(puzzle, timeline, position);
    this.grid.show(picture);
    this.caption.textContent = caption;
    this.counters.replaceChildren(...countersAt(timeline, position));
    this.sidePicture?.show(position);
    for (const part of this.scrolledParts) part.scrollTop = 0;
    this.scrolledParts.clear();
  }
}
