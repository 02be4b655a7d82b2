// The live page, tried as a teacher would. The same tests run against `serve` and against the static files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { arena, grids, PUZZLE, scratchFile, SOLUTION, visit } from "./browser.js";
import { ADDRESS, cell, chooseSolvers, dragOver, inEditor, press, settled } from "./host.js";

/** What Chromium logs when `serve` refuses a request. */
const REFUSAL = /status of 400/;

async function typeIn(page, keys) {
  await press(page, "#empty");
  await cell(page, 0).click();
  await page.keyboard.type(keys);
}

/** Drags over cells in the mode that draws cages, and types their sum. */
async function drawCage(page, cells, sum) {
  await dragOver(page, ...cells);
  await page.keyboard.type(`${sum}\n`);
  await settled(page);
}

test("a typed puzzle is raced by two solvers, stepped back and read", () =>
  visit(ADDRESS, async (page) => {
    await typeIn(page, PUZZLE);
    assert.deepEqual(await grids(page, "#editor"), [PUZZLE]);

    await chooseSolvers(page, "candidates", "dlx");
    await press(page, "#race");
    await page.keyboard.type("+++");
    await page.waitForFunction(() => document.querySelectorAll('.panel[data-state="solved"]').length === 2);
    assert.deepEqual(await grids(page), [SOLUTION, SOLUTION]);
    assert.deepEqual(await page.locator("#standings td:nth-child(2)").allTextContents(), ["solved", "solved"]);

    // Before the result come the solution and the last of the 51 deductions.
    for (let steps = 0; steps < 3; steps++) await page.click("#back");
    for (const grid of await grids(page)) assert.match(grid, /^\d*\.\d*$/);
    await page.click("#finish");
    assert.deepEqual(await grids(page), [SOLUTION, SOLUTION]);
  }));

test("clashing givens are marked at once", () =>
  visit(ADDRESS, async (page) => {
    await typeIn(page, "7.7");
    assert.equal(await page.locator("#editor .clash").count(), 2);
    assert.equal(await page.textContent("#about"), "No solution: r1c1 and r1c3 are both 7.");
    await page.keyboard.press("Backspace");
    assert.equal(await page.locator("#editor .clash").count(), 0);
  }));

test("a pasted grid is read, and a bad one gets its message in the page", () =>
  visit(
    ADDRESS,
    async (page) => {
      await page.fill("#text", PUZZLE.match(/.{9}/g).join("\n"));
      await press(page, "#read");
      assert.deepEqual(await grids(page, "#editor"), [PUZZLE]);
      await page.fill("#text", PUZZLE.slice(1));
      await press(page, "#read");
      assert.match(await page.textContent("#message.bad"), /80/);
      assert.deepEqual(await grids(page, "#editor"), [PUZZLE]);
    },
    REFUSAL,
  ));

test("a built-in puzzle can be opened, and a killer generated and raced", () =>
  visit(ADDRESS, async (page) => {
    await page.selectOption("#set", "4x4");
    await page.waitForFunction(() => document.querySelectorAll("#editor .cell").length === 16);
    await page.selectOption("#shape", "2x3");
    await page.selectOption("#rules", "killer");
    await press(page, "#generate");
    assert.match(await page.textContent("#about"), /6×6.*cages/);
    await press(page, "#race");
    await page.keyboard.press("End");
    const [first, second] = await grids(page);
    assert.match(first, /^[1-6]{36}$/);
    assert.equal(first, second);
  }));

test("a typed puzzle survives a reload, Back and another page, and its address can be shared", () =>
  visit(ADDRESS, async (page) => {
    const isKept = async (after, expected = PUZZLE) => {
      await settled(page);
      assert.equal(await inEditor(page), expected, after);
      assert.ok(await page.isChecked('[value="anti-king"]'), after);
    };
    await typeIn(page, PUZZLE);
    await press(page, '[value="anti-king"]');
    await page.reload();
    await isKept("a reload");
    await visit(page.url(), async (other) => {
      await settled(other);
      assert.equal(await inEditor(other), PUZZLE);
    });
    await page.goto("about:blank");
    await page.goBack();
    await isKept("another page");

    await press(page, "#race");
    await cell(page, 2).click();
    await page.keyboard.type("4");
    await page.evaluate(() =>
      new Promise((done) => (addEventListener("popstate", done), history.back())).then(() => {}),
    );
    await isKept("Back from the replay", `534${PUZZLE.slice(3)}`);
  }));

test("an address that holds no puzzle gets a message", () =>
  visit(
    `${ADDRESS}#givens=123`,
    async (page) => {
      await settled(page);
      assert.match(await page.textContent("#message.bad"), /^The puzzle in this address cannot be read/);
    },
    REFUSAL,
  ));

test("Backspace takes the digit just typed and no other, and every change can be undone", () =>
  visit(ADDRESS, async (page) => {
    await page.fill("#text", PUZZLE);
    await press(page, "#read");
    await cell(page, 3).click();
    await page.keyboard.type("9");
    await page.keyboard.press("Backspace");
    assert.equal(await inEditor(page), PUZZLE);
    await page.keyboard.press("Control+z");
    assert.equal(await inEditor(page), `53.9${PUZZLE.slice(4)}`);
    await page.keyboard.press("Control+y");
    await press(page, "#empty");
    await page.click("#undo");
    assert.equal(await inEditor(page), PUZZLE);
  }));

test("the menus replace no typed work, and Race takes the puzzle in the text box", () =>
  visit(ADDRESS, async (page) => {
    await typeIn(page, "123");
    await page.selectOption("#set", "4x4");
    await page.fill("#number", "2");
    await page.selectOption("#shape", "2x2");
    await settled(page);
    assert.equal(await inEditor(page), "123".padEnd(81, "."));
    await page.fill("#text", PUZZLE);
    await press(page, "#race");
    await page.keyboard.press("End");
    assert.deepEqual(await grids(page), [SOLUTION, SOLUTION]);
  }));

test("a pasted grid with a row doubled is refused at its tenth row", () =>
  visit(
    ADDRESS,
    async (page) => {
      const [before, rows] = [await inEditor(page), PUZZLE.match(/.{9}/g)];
      await page.fill("#text", rows.toSpliced(3, 0, rows[3]).join("\n"));
      await press(page, "#read");
      assert.match(await page.textContent("#message.bad"), /the damaged text on line 10 may change it/);
      assert.equal(await inEditor(page), before);
    },
    REFUSAL,
  ));

test("f-puzzles JSON and links can be pasted, and their rules are drawn, stated and raced", () =>
  visit(ADDRESS, async (page) => {
    const rules = [{ thermometer: ["r1c1", "r1c2", "r1c3", "r1c4"] }, { sandwich: "r2c0", sum: 0 }];
    const file = scratchFile("variant.json", JSON.stringify({ givens: Array(16).fill(0), rules }));
    for (const form of ["fpuzzles", "link"]) {
      await press(page, "#empty");
      await page.fill("#text", arena("convert", file, "--to", form));
      await press(page, "#race");
      await page.keyboard.press("End");
      for (const grid of await grids(page)) assert.match(grid, /^1234\d{12}$/, form);
      for (const line of ["#stated-rules", "#statement"]) assert.match(await page.textContent(line), /thermometer/);
      // The sandwich's sum is the one text of the drawing, in the editor and in both panels.
      assert.deepEqual(await page.locator(".grid .over text").allTextContents(), ["0", "0", "0"]);
    }
  }));

test("a rule that is ticked applies to the typed puzzle", () =>
  visit(ADDRESS, async (page) => {
    await typeIn(page, PUZZLE);
    await press(page, '[value="anti-knight"]');
    assert.equal(await inEditor(page), PUZZLE);
    await press(page, "#race");
    await page.keyboard.press("End");
    assert.deepEqual(await page.locator(".status").allTextContents(), ["unsolvable", "unsolvable"]);
  }));

test("cages can be drawn, a broken one is marked, and the solvers keep their sums", () =>
  visit(ADDRESS, async (page) => {
    await page.selectOption("#shape", "2x2");
    await page.selectOption("#rules", "killer");
    await press(page, "#empty");
    await drawCage(page, [0, 1], 9);
    assert.equal(await page.locator("#editor .clash").count(), 2);
    assert.match(await page.textContent("#about"), /the 9 cage at r1c1 cannot have that sum/);
    await drawCage(page, [0], 7);
    await drawCage(page, [2, 6], 5);
    assert.equal(await page.locator("#editor .clash").count(), 0);
    await page.click("#draw-cages");
    await cell(page, 0).click();
    await page.keyboard.type("4");
    await press(page, "#race");
    await page.keyboard.press("End");
    for (const grid of await grids(page)) {
      assert.deepEqual([grid.slice(0, 2), Number(grid[2]) + Number(grid[6])], ["43", 5]);
    }
  }));

test("a long race shows its progress, can be cancelled, and leaves the page ready for the next", () =>
  visit(ADDRESS, async (page) => {
    // Only the time limit ends naive backtracking on this board.
    await page.fill("#text", JSON.stringify({ givens: Array(625).fill(0) }));
    await press(page, "#read");
    await chooseSolvers(page, "naive");
    await page.fill("#more", "naive naive naive");
    // More races are abandoned than the server has room for.
    for (let races = 0; races < 3; races++) {
      await page.click("#race");
      assert.match(await page.textContent("#message"), /^Running naive \(\d of 4\)/);
      await press(page, "#cancel");
      assert.equal(await page.textContent("#message"), "Cancelled.");
    }
    await page.fill("#more", "");
    await page.fill("#text", PUZZLE);
    await press(page, "#race");
    await page.keyboard.press("End");
    assert.deepEqual(await grids(page), [SOLUTION]);
  }));

test("the page stays where it is while one types during a replay", () =>
  visit(ADDRESS, async (page) => {
    await chooseSolvers(page, "naive");
    await press(page, "#race");
    await cell(page, 0).click();
    const before = await page.evaluate(() => scrollY);
    await page.evaluate(() => (document.getElementById("speed").value = 10));
    await page.waitForSelector('.panel[data-state="solved"]');
    await page.keyboard.type("3 5 9 ", { delay: 100 });
    assert.equal(await page.evaluate(() => scrollY), before);
  }));
