// The self-contained page, opened from a file.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { arena, captions, ESCARGOT, grids, PUZZLE, scratchFile, seek, SOLUTION } from "./browser.js";
import { traceAddress, traceOf, visit } from "./browser.js";

const stepsOf = async (page) => (await traceOf(page)).searches[0].steps;

const countersOf = (panel) =>
  panel
    .locator(".counters div")
    .evaluateAll((pairs) =>
      Object.fromEntries(
        pairs.map((pair) => [pair.firstChild.textContent, Number(pair.lastChild.textContent.replaceAll(",", ""))]),
      ),
    );

test("four solvers start on the givens and end on the solution", () =>
  visit(traceAddress(PUZZLE, "--solvers", "naive,candidates,sat,lp"), async (page) => {
    assert.deepEqual(await grids(page), Array(4).fill(PUZZLE));
    await page.keyboard.press("End");
    assert.deepEqual(await grids(page), Array(4).fill(SOLUTION));
    assert.deepEqual(await page.locator(".status").allTextContents(), Array(4).fill("unique"));
    await page.keyboard.press("Home");
    assert.deepEqual(await grids(page), Array(4).fill(PUZZLE));
  }));

test("the other solvers end on the solution too", () =>
  visit(traceAddress(PUZZLE, "--solvers", "dlx,cp,anneal,auto", "--timeout", "30s"), async (page) => {
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("End");
    assert.deepEqual(await grids(page), Array(4).fill(SOLUTION));
  }));

test("the live count of guesses reaches that of a run that nobody watches", async () => {
  for (const solver of ["naive", "candidates", "dlx"]) {
    const { stats } = JSON.parse(arena("solve", PUZZLE, "--solver", solver, "--format", "json"));
    await visit(traceAddress(PUZZLE, "--solvers", solver), async (page) => {
      await page.keyboard.press("End");
      await page.keyboard.press("ArrowLeft");
      assert.equal((await countersOf(page.locator(".panel"))).guesses, stats.guesses, solver);
    });
  }
});

test("any moment shows the grid that playing the steps in order leads to", () =>
  visit(traceAddress(ESCARGOT, "--solvers", "candidates:infer=locked"), async (page) => {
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
  visit(traceAddress(PUZZLE, "--solvers", "naive") + "#1", async (page) => {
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
  visit(traceAddress(PUZZLE, "--solvers", "candidates,naive"), async (page) => {
    assert.equal(await page.locator(".panel").first().locator(".cell").nth(2).textContent(), "124");
    assert.equal(await page.locator(".panel").last().locator(".marks").count(), 0);
  }));

test("a search of over 100,000 steps is capped, says so, stays under 5 MB and can be scrubbed", (context) => {
  const address = traceAddress("@famous", "--puzzle", "4", "--solvers", "naive", "--timeout", "60s");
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
  const name = "</script><b id=injected>bold</b>";
  const file = scratchFile("named.json", JSON.stringify({ givens: Array(16).fill(0), name }));
  return visit(traceAddress(file, "--solvers", "naive"), async (page) => {
    assert.equal(await page.locator("h1").textContent(), name);
    assert.equal(await page.locator("#injected").count(), 0);
  });
});

test("a trace of version 1 still replays", () =>
  visit(traceAddress("--from", "tests/fixtures/trace-v1.json"), async (page) => {
    const end = Number(await page.locator("#scrubber").getAttribute("max"));
    for (let position = 1; position <= end; position++) {
      await page.keyboard.press("ArrowRight");
      for (const caption of await captions(page)) assert.match(caption, /^(?!.*(undefined|NaN)).+\.$/);
    }
    assert.equal(new Set(await grids(page)).size, 1);
  }));

test("a single that the marks do not bear out is not called one", () => {
  const trace = JSON.parse(arena("trace", ESCARGOT, "--solvers", "dlx", "--format", "json"));
  trace.searches[0].steps = [
    ["deduce", 1, 6, ["naked-single"]],
    ["deduce", 2, 2, ["hidden-single", 0]],
  ];
  return visit(traceAddress("--from", scratchFile("stored.json", JSON.stringify(trace))), async (page) => {
    for (const position of [1, 2]) {
      await seek(page, position);
      assert.match((await captions(page))[0], /ruled out more than the marks show/);
    }
  });
});

test("the replay keeps its keys after any of its controls is clicked", () =>
  visit(traceAddress(ESCARGOT, "--solvers", "naive", "--max-steps", "5000"), async (page) => {
    const position = async () => Number(await page.inputValue("#scrubber"));
    for (const control of ["#speed", "#scrubber", "#finish", "#start", ".plot canvas"]) {
      await page.click(control);
      const [before, speed] = [await position(), await page.inputValue("#speed")];
      await page.keyboard.press(before > 0 ? "PageUp" : "PageDown");
      assert.equal(Math.abs((await position()) - before), 1, control);
      assert.equal(await page.inputValue("#speed"), speed, control);
      await page.keyboard.press("Home");
      await page.keyboard.press("Space");
      assert.equal(await page.textContent("#play"), "Pause", control);
      await page.keyboard.press("Space");
      assert.equal(await page.textContent("#play"), "Play", control);
    }
  }));

test("a click on the dot of the solution goes to that step, in the tree and on the curve", async () => {
  for (const [solver, plot] of [
    ["candidates", /^Search tree/],
    ["naive", /^Depth/],
  ]) {
    await visit(traceAddress(ESCARGOT, "--solvers", solver, "--max-steps", "30000"), async (page) => {
      await page.keyboard.press("End");
      assert.match(await page.textContent(".plot figcaption"), plot);
      const dot = await page.waitForFunction(() => {
        const canvas = document.querySelector(".plot canvas");
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const isGreen = (pixel) => data.slice(4 * pixel, 4 * pixel + 4).join() === "0,120,90,255";
        const green = [...Array(data.length / 4).keys()].filter(
          (pixel) => data[4 * pixel + 1] === 120 && isGreen(pixel),
        );
        const middle = green[green.length >> 1];
        return middle && { x: middle % canvas.width, y: Math.floor(middle / canvas.width) };
      });
      await page.click(".plot canvas", { position: await dot.jsonValue() });
      assert.match((await captions(page))[0], /^A solution/, solver);
    });
  }
});

test("the page of the candidates lesson has its three trees, each tall enough to read", () => {
  const ladder = "candidates:infer=naked,candidates,candidates:infer=locked";
  return visit(traceAddress("@hard", "--solvers", ladder), async (page) => {
    await page.keyboard.press("End");
    assert.equal(await page.locator("figcaption", { hasText: "Search tree" }).count(), 3);
    for (const tree of await page.locator("canvas").all()) assert.ok((await tree.boundingBox()).height >= 130);
  });
});

test("a local search that runs out of time ends with what it breaks in red", async () => {
  // Each rule can be kept alone, but the first row would come to 11, and each bulb would be below the other.
  const cages = [
    { cage: ["r1c1", "r1c2"], sum: 5 },
    { cage: ["r1c3", "r1c4"], sum: 6 },
  ];
  const opposed = [{ thermometer: ["r1c1", "r2c3"] }, { thermometer: ["r2c3", "r1c1"] }];
  for (const rules of [cages, opposed]) {
    const file = scratchFile("impossible.json", JSON.stringify({ givens: Array(16).fill(0), rules }));
    await visit(traceAddress(file, "--solvers", "anneal", "--timeout", "1s"), async (page) => {
      await page.keyboard.press("End");
      assert.match((await grids(page))[0], /^\d{16}$/);
      assert.ok((await page.locator(".cell.clash").count()) >= 2);
      assert.match((await captions(page))[0], /^Out of time.*The red cells break rules\.$/);
    });
  }
});

test("a search that stopped at its limit claims only as many solutions at least", async () => {
  for (const [limit, claim] of [
    ["2", /at least 2 solutions/],
    ["all", /exactly 288 solutions/],
  ]) {
    await visit(traceAddress(".".repeat(16), "--solvers", "dlx", "--limit", limit), async (page) => {
      await page.keyboard.press("End");
      assert.match((await captions(page))[0], claim);
    });
  }
});

test("no solution and a solution have badges of different colours", async () => {
  const colours = new Set();
  for (const puzzle of [PUZZLE, `55${".".repeat(79)}`]) {
    await visit(traceAddress(puzzle, "--solvers", "dlx"), async (page) => {
      await page.keyboard.press("End");
      colours.add(await page.locator(".status").evaluate((badge) => getComputedStyle(badge).backgroundColor));
    });
  }
  assert.equal(colours.size, 2);
});
