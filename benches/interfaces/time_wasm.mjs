// Prints the seconds that each round of one call takes in the WebAssembly module. `interfaces.rs` gives the arguments.

import { readFileSync } from "node:fs";
import { join } from "node:path";

const [site, call, request, rounds] = process.argv.slice(2);
// Node.js would take the file's name for that of a script, and not of a module.
const source = readFileSync(join(site, "solvers.js")).toString("base64");
const { initSync, answer } = await import(`data:text/javascript;base64,${source}`);
initSync({ module: readFileSync(join(site, "solvers_bg.wasm")) });

for (let round = 0; round < Number(rounds); round++) {
  const start = performance.now();
  answer(call, request);
  console.log((performance.now() - start) / 1000);
}
