// The static files, which run the solvers as WebAssembly. `.ci/wasm` builds them and names their folder in SITE.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { arena, generated, grids, PUZZLE, SOLUTION, visit } from "../browser.js";
import { ADDRESS, chooseSolvers, press, SITE } from "../host.js";

test("the download is under 3 MB compressed", (context) => {
  const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  const bytes = sizes.reduce((a, b) => a + b);
  context.diagnostic(`${sizes.length} files, ${bytes} bytes with gzip`);
  assert.ok(bytes < 3e6);
});

test("four solvers race on a killer to the grid that `solve` gives", () =>
  visit(ADDRESS, async (page) => {
    const killer = generated("killer", "3x3", "1");
    const solution = JSON.parse(arena("solve", killer, "--format", "json")).solution.join("");
    await page.fill("#text", readFileSync(killer, "utf8"));
    await chooseSolvers(page, "candidates", "sat", "dlx", "auto");
    await press(page, "#race");
    await page.keyboard.press("End");
    assert.deepEqual(await grids(page), Array(4).fill(solution));
  }));

test("every solver on the menu runs in the browser", () =>
  visit(ADDRESS, async (page) => {
    for (const name of await page.locator("#solvers b").allTextContents()) {
      await page.fill("#text", PUZZLE);
      await chooseSolvers(page, name);
      await press(page, "#race");
      assert.equal(await page.textContent("#message"), "", name);
      await page.keyboard.press("End");
      assert.deepEqual([await page.textContent(".name"), ...(await grids(page))], [name, SOLUTION]);
    }
  }));

test("every kind of puzzle on the menu is generated in the browser", () =>
  visit(ADDRESS, async (page) => {
    await page.selectOption("#shape", "2x2");
    for (const kind of await page.locator("#rules option").allTextContents()) {
      await page.selectOption("#rules", kind);
      await press(page, "#generate");
      // Some rules allow no 4x4 grid, which is a refusal and not a breakdown.
      assert.doesNotMatch(await page.textContent("#message"), /broke down/, kind);
    }
  }));
