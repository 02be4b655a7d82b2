// The entry point of the self-contained replay page: it shows the trace that is written into the page.

import { byId } from "./dom.js";
import { Player } from "./player.js";
import { showTrace } from "./viewer.js";

/** Browsers refuse many changes of address in a short time, so it changes only once the replay has rested this long. */
const ADDRESS_DELAY_MS = 300;

/** An address ending in #1824 or #1,824 names that step, so that a slide can link to a moment. */
function stepInAddress() {
  return Number.parseInt(location.hash.slice(1).replace(/,|%2C|%20/gi, "")) || 0;
}

let addressTimer = 0;
const player = new Player((position) => {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    if (position !== stepInAddress()) history.replaceState(null, "", `#${position}`);
  }, ADDRESS_DELAY_MS);
});
showTrace(JSON.parse(byId("data", HTMLScriptElement).text), player);
addEventListener("hashchange", () => player.seek(stepInAddress()));
player.seek(stepInAddress());
