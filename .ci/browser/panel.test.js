// What a panel says beside its grid: it is about the grid that is shown, in the puzzle's own terms, and can be read.

import assert from "node:assert/strict";
import { test } from "node:test";
import { arena, captions, ESCARGOT, generated, scratchFile, seek, traceAddress, traceOf, visit } from "./browser.js";

const LEARNER = "sat:engine=textbook";
const PHONE = { width: 375, height: 667 };

const firstSearch = async (page) => (await traceOf(page)).searches[0];

const lit = (page, selector) =>
  page
    .locator(".panel .cell")
    .evaluateAll((cells, selector) => [...cells.keys()].filter((cell) => cells[cell].matches(selector)), selector);

const cellsNamedIn = (text, size) =>
  [...text.matchAll(/r(\d+)c(\d+)/g)].map(([, row, column]) => (row - 1) * size + (column - 1));

test("logic and explain write digits as a 16x16 board does", async () => {
  const { givens } = JSON.parse(
    arena("generate", "--box", "4x4", "--givens", "230", "--seed", "1", "--format", "json"),
  );
  for (const symbols of [".123456789ABCDEFG", ".0123456789ABCDEF"]) {
    const file = scratchFile("large.txt", givens.map((digit) => symbols[digit]).join(""));
    const explained = arena("explain", file);
    await visit(traceAddress(file, "--solvers", "logic"), async (page) => {
      const { steps } = await firstSearch(page);
      const position = steps.findIndex(([, , , , placements]) => placements[0][1] > 10) + 1;
      await seek(page, position);
      const conclusion = `is ${await page.textContent(".current .digit")}.`;
      assert.match(conclusion, /is [A-G]/);
      assert.ok((await captions(page))[0].endsWith(conclusion));
      assert.ok(explained.includes(steps[position - 1][3]));
    });
  }
});

test("a long caption takes the free room, and the next one starts at its first word", () => {
  const trace = JSON.parse(arena("trace", "@easy", "--solvers", "logic", "--max-steps", "3", "--format", "json"));
  for (const step of trace.searches[0].steps) step[3] = "A long chain goes on and on. ".repeat(300);
  return visit(traceAddress("--from", scratchFile("long.json", JSON.stringify(trace))) + "#1", async (page) => {
    const caption = page.locator(".caption");
    assert.ok((await caption.boundingBox()).height > 0.6 * (await page.locator(".panel").boundingBox()).height);
    await caption.evaluate((element) => {
      element.scrollTop = 99;
      return new Promise((scrolled) => element.addEventListener("scroll", () => scrolled()));
    });
    await page.keyboard.press("ArrowRight");
    assert.equal(await caption.evaluate(({ scrollTop }) => scrollTop), 0);
  });
});

test("at the end, a learner's decisions are those on its grid, and its clauses those of the whole search", async () => {
  await visit(traceAddress(ESCARGOT, "--solvers", LEARNER), async (page) => {
    await page.keyboard.press("End");
    const decisions = await page.locator(".levels .open").evaluateAll((all) => all.map((li) => li.lastChild.data));
    assert.ok(decisions.length > 0);
    assert.deepEqual(new Set(cellsNamedIn(decisions.join(), 9)), new Set(await lit(page, ".guessed")));
  });
  await visit(traceAddress(ESCARGOT, "--solvers", LEARNER, "--max-steps", "2"), async (page) => {
    await page.keyboard.press("End");
    const { conflicts } = (await firstSearch(page)).stats;
    assert.equal(await page.locator(".levels").count(), 0);
    assert.match(await page.textContent(".learner"), new RegExp(`whole search learnt ${conflicts} clauses, 0 of them`));
  });
});

test("SAT on a killer names and lights the cage of a clause and of a helper", () =>
  visit(traceAddress(generated("killer", "3x3", "1"), "--solvers", LEARNER, "--max-steps", "3000"), async (page) => {
    const { layout, searches } = await traceOf(page);
    const [{ steps }] = searches;
    const kinds = [
      [([, , , reason]) => reason?.[0] === "clause-of", /a clause of the (\d+) cage at (r\dc\d)/],
      [([kind, literal]) => kind === "decide" && !literal.length, /helper \d+ of the (\d+) cage at (r\dc\d)/],
      [([kind, , , , owner]) => kind === "conflict" && owner, /a clause of the (\d+) cage at (r\dc\d)/],
    ];
    for (const [isOfKind, words] of kinds) {
      await seek(page, steps.findIndex(isOfKind) + 1);
      const [, sum, corner] = (await captions(page))[0].match(words);
      const cage = layout.cages.find(({ cells }) => cells.includes(cellsNamedIn(corner, 9)[0]));
      assert.deepEqual([Number(sum), await lit(page, ".because, .current, .dead-end")].flat(), [
        cage.sum,
        ...new Set([...cage.cells, ...(await lit(page, ".because:is(.deduced, .guessed)"))].sort((a, b) => a - b)),
      ]);
    }
  }));

test("a step on an implied sum states the sum, which the solution keeps, and lights its cells", () =>
  visit(traceAddress(generated("killer", "2x3", "1"), "--solvers", "candidates:implied=on"), async (page) => {
    const { layout, searches } = await traceOf(page);
    const [{ steps, solution }] = searches;
    for (const [kind, own] of [
      ["cage-sum", layout.cages],
      ["rule", layout.clues],
    ]) {
      await seek(page, steps.findLastIndex(([, , , reason]) => reason?.[0] === kind && reason[1] >= own.length) + 1);
      const [, left, total] = (await captions(page))[0].replaceAll("−", "-").match(/the implied sum (.+) = (-?\d+)/);
      const terms = left.split(/ (?=[+-])/);
      const values = terms.map((term) => (term.startsWith("-") ? -1 : 1) * solution[cellsNamedIn(term, 6)[0]]);
      assert.equal(
        values.reduce((a, b) => a + b),
        Number(total),
      );
      assert.deepEqual(await lit(page, ".because, .current"), cellsNamedIn(left, 6));
    }
  }));

test("the marks of a KenKen keep clear of its labels", () =>
  visit(traceAddress(generated("kenken", "2x3", "1"), "--solvers", "candidates"), async (page) => {
    const heightOf = async (selector) => Number(await page.locator(selector).first().getAttribute("y"));
    assert.ok((await heightOf(".marks text")) > (await heightOf(".over text")) + 5);
  }));

test("among four panels and on a phone, the LP tree shows its node's number and label, and marks a ≠ branch", () => {
  const solvers = "lp:engine=textbook,naive,dlx,candidates";
  return visit(traceAddress(ESCARGOT, "--solvers", solvers, "--max-steps", "30", "--timeout", "10m"), async (page) => {
    const { steps } = await firstSearch(page);
    const branch = steps.findIndex(([kind, literal]) => kind === "branch" && literal[1] < 0);
    const [cell, digit] = steps[branch][1];
    await seek(page, branch + 2);
    assert.equal(await page.locator(".cell").nth(cell).locator(".forbidden").textContent(), `≠${-digit}`);
    assert.equal(await page.locator(".branch-tree line.forbids").count(), 1);
    const view = page.locator(".branch-tree > div");
    for (const screen of [{ width: 1280, height: 720 }, { width: 1024, height: 768 }, PHONE]) {
      await page.setViewportSize(screen);
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
      const room = await view.boundingBox();
      for (const text of [view.locator(".current text"), view.locator(".branch").last()]) {
        const { x, y, width, height } = await text.boundingBox();
        const isInside =
          x >= room.x && x + width <= room.x + room.width && y >= room.y && y + height <= room.y + room.height;
        assert.ok(isInside && height > 10, `${await text.textContent()} on a screen ${screen.width} wide`);
      }
    }
  });
});

test("the address follows the step, and takes a number as the page writes it; N works in either case", () =>
  visit(traceAddress(ESCARGOT, "--solvers", "naive,simd", "--max-steps", "2000") + "#1,824", async (page) => {
    assert.equal(await page.inputValue("#scrubber"), "1824");
    await page.keyboard.press("ArrowRight");
    await page.waitForURL(/#1825$/);
    await page.keyboard.press("Shift+N");
    assert.equal(await page.inputValue("#scrubber"), "2001");
  }));

test("the button for the next conflict keeps the focus", () =>
  visit(traceAddress(ESCARGOT, "--solvers", LEARNER), async (page) => {
    const { steps } = await firstSearch(page);
    await page.getByRole("button", { name: "Go to the next conflict" }).click();
    await page.keyboard.press("Enter");
    const second = [...steps.keys()].filter((index) => steps[index][0] === "conflict")[1];
    assert.equal(Number(await page.inputValue("#scrubber")), second + 1);
  }));

test("a reheat is named at its step, and counted on the plot", () => {
  const trace = JSON.parse(arena("trace", "@4x4", "--solvers", "anneal", "--format", "json"));
  const [, , , grid] = trace.searches[0].steps[0];
  trace.searches[0].steps = [0.6, 0.3, 0.12, 0.6, 0.3].map((temperature, cost) => ["wander", cost, temperature, grid]);
  return visit(traceAddress("--from", scratchFile("reheated.json", JSON.stringify(trace))), async (page) => {
    for (const position of [1, 3, 4, 5]) {
      await seek(page, position);
      assert.equal((await captions(page))[0].startsWith("Reheated."), position === 4);
      assert.equal((await page.textContent(".plot figcaption")).includes("1 reheat"), position >= 4);
    }
  });
});
