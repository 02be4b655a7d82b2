// The self-contained page, opened from a file.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { arena, captions, grids, PUZZLE, seek, SOLUTION, visit } from "./browser.js";

const ESCARGOT = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
const folder = mkdtempSync(join(tmpdir(), "trace-"));
after(() => rmSync(folder, { recursive: true }));

function pageOf(...args) {
  const file = join(folder, "trace.html");
  writeFileSync(file, arena("trace", ...args, "--format", "html"));
  return pathToFileURL(file).href;
}

const stepsOf = (page) => page.evaluate(() => JSON.parse(document.getElementById("data").text).searches[0].steps);

const countersOf = (panel) =>
  panel
    .locator(".counters div")
    .evaluateAll((pairs) =>
      Object.fromEntries(
        pairs.map((pair) => [pair.firstChild.textContent, Number(pair.lastChild.textContent.replaceAll(",", ""))]),
      ),
    );

test("four solvers start on the givens and end on the solution", () =>
  visit(pageOf(PUZZLE, "--solvers", "naive,candidates,sat,lp"), async (page) => {
    assert.deepEqual(await grids(page), Array(4).fill(PUZZLE));
    await page.keyboard.press("End");
    assert.deepEqual(await grids(page), Array(4).fill(SOLUTION));
    assert.deepEqual(await page.locator(".status").allTextContents(), Array(4).fill("unique"));
    await page.keyboard.press("Home");
    assert.deepEqual(await grids(page), Array(4).fill(PUZZLE));
  }));

test("the other solvers end on the solution too", () =>
  visit(pageOf(PUZZLE, "--solvers", "dlx,cp,anneal,auto", "--timeout", "30s"), async (page) => {
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("End");
    assert.deepEqual(await grids(page), Array(4).fill(SOLUTION));
  }));

test("the live count of guesses reaches that of a run that nobody watches", async () => {
  for (const solver of ["naive", "candidates", "dlx"]) {
    const { stats } = JSON.parse(arena("solve", PUZZLE, "--solver", solver, "--format", "json"));
    await visit(pageOf(PUZZLE, "--solvers", solver), async (page) => {
      await page.keyboard.press("End");
      await page.keyboard.press("ArrowLeft");
      assert.equal((await countersOf(page.locator(".panel"))).guesses, stats.guesses, solver);
    });
  }
});

test("any moment shows the grid that playing the steps in order leads to", () =>
  visit(pageOf(ESCARGOT, "--solvers", "candidates:infer=locked"), async (page) => {
    let grid = [...ESCARGOT];
    const saved = [];
    const moments = (await stepsOf(page)).map(([kind, cell, digit]) => {
      if (kind === "guess") saved.push([...grid]);
      if (kind === "guess" || kind === "deduce") grid[cell] = digit;
      if (kind === "backtrack") grid = saved.pop();
      return grid.join("");
    });
    assert.ok(moments.length > 200);
    for (let position = moments.length; position > 0; position -= Math.ceil(moments.length / 40)) {
      await seek(page, position);
      assert.deepEqual(await grids(page), [moments[position - 1]], `step ${position}`);
    }
  }));

test("a guess, a dead end and a backtrack are told and drawn", () =>
  visit(pageOf(PUZZLE, "--solvers", "naive") + "#1", async (page) => {
    assert.deepEqual(await captions(page), ["Guess 1 in r1c3, with 2 other choices still to try."]);
    assert.equal(await page.locator(".cell.guessed circle").count(), 1);
    const failure = (await stepsOf(page)).findIndex(([kind]) => kind === "fail") + 1;
    await seek(page, failure);
    assert.match((await captions(page))[0], /^Dead end: no digit fits r\dc\d\.$/);
    assert.equal(await page.locator(".cell.dead-end").count(), 1);
    await page.keyboard.press("ArrowRight");
    assert.match((await captions(page))[0], /^Back up: take \d out of r\dc\d\.$/);
  }));

test("pencil marks are the digits that no peer holds", () =>
  visit(pageOf(PUZZLE, "--solvers", "candidates,naive"), async (page) => {
    assert.equal(await page.locator(".panel").first().locator(".cell").nth(2).textContent(), "124");
    assert.equal(await page.locator(".panel").last().locator(".marks").count(), 0);
  }));

test("a search of over 100,000 steps is capped, says so, stays under 5 MB and can be scrubbed", (context) => {
  const address = pageOf("@famous", "--puzzle", "4", "--solvers", "naive", "--timeout", "60s");
  assert.ok(statSync(new URL(address)).size < 5e6);
  return visit(address, async (page) => {
    assert.match(await page.locator(".cap").textContent(), /^Capped: the first 100,000 of [\d,]+ steps/);
    const milliseconds = await page.evaluate(() => {
      const [scrubber, start] = [document.getElementById("scrubber"), performance.now()];
      for (let jump = 1; jump <= 100; jump++) {
        scrubber.value = (jump * 37_813) % 100_000;
        scrubber.dispatchEvent(new Event("input"));
        document.body.getBoundingClientRect();
      }
      return (performance.now() - start) / 100;
    });
    context.diagnostic(`a jump of the scrubber takes ${milliseconds.toFixed(1)} ms`);
    await page.keyboard.press("End");
    assert.match((await grids(page))[0], /^812753649\d{72}$/);
  });
});

test("a puzzle's name stays text", () => {
  const [file, name] = [join(folder, "named.json"), "</script><b id=injected>bold</b>"];
  writeFileSync(file, JSON.stringify({ ...JSON.parse(arena("generate", "--box", "2x2", "--format", "json")), name }));
  return visit(pageOf(file, "--solvers", "naive"), async (page) => {
    assert.equal(await page.locator("h1").textContent(), name);
    assert.equal(await page.locator("#injected").count(), 0);
  });
});

test("a trace of version 1 still replays", () =>
  visit(pageOf("--from", "tests/fixtures/trace-v1.json"), async (page) => {
    const end = Number(await page.locator("#scrubber").getAttribute("max"));
    for (let position = 1; position <= end; position++) {
      await page.keyboard.press("ArrowRight");
      for (const caption of await captions(page)) assert.match(caption, /^(?!.*(undefined|NaN)).+\.$/);
    }
    assert.equal(new Set(await grids(page)).size, 1);
  }));
