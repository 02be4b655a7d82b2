// The entry point of the self-contained replay page: it shows the trace that is written into the page.

import { byId } from "./dom.js";
import { Player } from "./player.js";
import { showTrace } from "./viewer.js";

const player = new Player();
showTrace(JSON.parse(byId("data", HTMLScriptElement).text), player);

// An address ending in #120 opens at that step, so that a slide can link to a moment.
const openAtHash = () => player.seek(Number.parseInt(location.hash.slice(1)) || 0);
addEventListener("hashchange", openAtHash);
openAtHash();
