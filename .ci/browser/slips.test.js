// The live page forgives a slip of the hand. The same tests run against `serve` and against the static files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { arena, captions, ESCARGOT, grids, PUZZLE, SOLUTION, visit } from "./browser.js";
import { ADDRESS, cell, dragOver, inEditor, press, settled } from "./host.js";

/** The address of the live page with a puzzle in it. */
function addressOf(givens, fields = {}) {
  return `${ADDRESS}#${new URLSearchParams({ givens, with: JSON.stringify(fields) })}`;
}

const EMPTY_4X4 = ".".repeat(16);

/** Runs `work` once the page has opened the puzzle. */
const edit = (givens, fields, work, expected) =>
  visit(addressOf(givens, fields), (page) => settled(page).then(() => work(page)), expected);

/** Clicks in the text box, and pastes there from the clipboard. */
async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.click("#text");
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
  await settled(page);
}

/** The cages in the page's address, such as "r1c1 r1c2 = 3". */
async function cagesOf(page) {
  await settled(page);
  const fields = new URLSearchParams(await page.evaluate(() => location.hash.slice(1)));
  return JSON.parse(fields.get("with"))
    .rules.map(({ cage, sum }) => `${cage.join(" ")} = ${sum}`)
    .sort();
}

const marked = (page, light) =>
  page
    .locator("#editor .cell")
    .evaluateAll((cells, light) => [...cells.keys()].filter((cell) => cells[cell].classList.contains(light)), light);

const aboutSays = (page, text) => page.locator("#about", { hasText: text }).waitFor();

test("a second paste replaces the first, good or bad, unless one is typing in the box", () =>
  edit(
    EMPTY_4X4,
    {},
    async (page) => {
      for (const first of [PUZZLE, PUZZLE.slice(1)]) {
        await paste(page, first);
        await paste(page, ESCARGOT);
        assert.deepEqual([await inEditor(page), await page.textContent("#message")], [ESCARGOT, ""]);
      }
      await page.fill("#text", `${PUZZLE.slice(0, 9)}`);
      await paste(page, PUZZLE.slice(9));
      assert.equal(await inEditor(page), PUZZLE);
    },
    /status of 400/,
  ));

test("the page's own address can be pasted, with its rules", () =>
  edit("1...............", { rules: [{ cage: ["r1c1", "r1c2"], sum: 3 }] }, async (page) => {
    const address = await page.evaluate(() => location.href);
    await paste(page, PUZZLE);
    await paste(page, address);
    assert.deepEqual([await inEditor(page), await cagesOf(page)], ["1...............", ["r1c1 r1c2 = 3"]]);
    await paste(page, address.slice(0, -9));
    assert.match(await page.textContent("#message.bad"), /cut short/);
  }));

test("a saved trace can be pasted, even one longer than a request, and a wrong solution in it is refused", () =>
  edit(
    EMPTY_4X4,
    {},
    async (page) => {
      const trace = JSON.parse(arena("trace", PUZZLE, "--solvers", "naive,dlx", "--format", "json"));
      trace.searches[0].steps.unshift(
        ...Array(40_000)
          .fill([["guess", 2, 1, 2], ["backtrack"]])
          .flat(),
      );
      assert.ok(JSON.stringify(trace).length > 2 ** 20);
      await paste(page, JSON.stringify(trace));
      await page.keyboard.press("End");
      assert.deepEqual([await inEditor(page), ...(await grids(page))], [PUZZLE, SOLUTION, SOLUTION]);
      assert.equal(Number(await page.inputValue("#scrubber")), trace.searches[0].steps.length + 1);
      trace.searches.shift();
      trace.searches[0].solution[2] = 1;
      await paste(page, JSON.stringify(trace));
      assert.match(await page.textContent("#message.bad"), /the solution is wrong/);
    },
    /status of 400/,
  ));

test("Enter starts the next row, after a whole row, a short one or none", () =>
  edit(EMPTY_4X4, {}, async (page) => {
    await cell(page, 0).click();
    await page.keyboard.type("1..4\n.2\n\n3\n");
    assert.equal(await inEditor(page), "1..4.2......3...");
  }));

test("a space between numbers is no blank", () =>
  edit(".".repeat(144), { alphabet: "numbers" }, async (page) => {
    await cell(page, 0).click();
    await page.keyboard.type("12 1 5 . 11");
    assert.ok((await inEditor(page)).startsWith("1215.11."));
  }));

test("a slip with the mouse harms no cage, and cells in no cage are shown", () => {
  const rules = [
    { cage: ["r1c1", "r1c2"], sum: 3 },
    { cage: ["r2c2", "r2c3"], sum: 5 },
  ];
  return edit(EMPTY_4X4, { rules }, async (page) => {
    await page.click("#draw-cages");
    assert.equal((await marked(page, "uncaged")).length, 12);
    await cell(page, 0).click();
    await cell(page, 5).click();
    await page.keyboard.type("6\n");
    assert.deepEqual(await cagesOf(page), ["r1c1 r1c2 = 3", "r2c2 r2c3 = 6"], "one cage and then another");

    await cell(page, 0).dblclick();
    await page.click("#sum");
    await page.keyboard.type("4\n");
    assert.deepEqual(await cagesOf(page), ["r1c1 r1c2 = 4", "r2c2 r2c3 = 6"], "a double click");

    await dragOver(page, 8, 4, 5, 6);
    await page.keyboard.type("7");
    await dragOver(page, 2, 3);
    await page.keyboard.type("6");
    await press(page, "#race");
    const all = ["r1c1 r1c2 = 4", "r1c3 r1c4 = 6", "r2c1 r3c1 = 7", "r2c2 r2c3 = 6"];
    assert.deepEqual(await cagesOf(page), all, "a drag across a cage, and no Enter");
    assert.match(await page.textContent("#about"), /8 cells are in no cage\.$/);

    await dragOver(page, 3, 7);
    await cell(page, 2).click({ modifiers: ["Shift"] });
    await page.keyboard.press("Enter");
    assert.deepEqual(await cagesOf(page), all.with(1, "r1c4 r2c4 = 6"), "a change of shape");
  });
});

test("a digit that breaks a clue is marked as it is typed, and the race says why", async () => {
  const cases = [
    [[{ thermometer: ["r1c1", "r1c2", "r1c3"] }], "9", [0], "the 9 in r1c1 breaks the thermometer at r1c1"],
    [["nonconsecutive"], "12", [0, 1], "the 1 in r1c1 and the 2 in r1c2 break"],
  ];
  for (const [rules, keys, cells, words] of cases) {
    await edit(".".repeat(81), { rules }, async (page) => {
      await cell(page, 0).click();
      await page.keyboard.type(keys);
      await aboutSays(page, words);
      assert.deepEqual(await marked(page, "clash"), cells);
      await page.uncheck('#solvers [value="naive"]');
      await press(page, "#race");
      await page.keyboard.press("End");
      assert.ok((await captions(page))[0].startsWith(`No solution: ${words}`));
      await page.click("#undo");
      await page.locator("#about:not(.bad)").waitFor();
      assert.deepEqual(await marked(page, "clash"), []);
    });
  }
});

test("a race says which givens conflict, where no one clue is broken", () =>
  edit("12.....3........", {}, async (page) => {
    await page.fill("#text", "12.....3..3.....");
    await press(page, "#race");
    await page.keyboard.press("End");
    for (const caption of await captions(page))
      assert.match(caption, /conflict: the 1 in r1c1, the 2 in r1c2 and the 3/);
    assert.equal(await page.locator(".panel .clash").count(), 6);
  }));

test("a race to the first of many solutions says that there are more", () =>
  edit(EMPTY_4X4, {}, async (page) => {
    await press(page, "#race");
    assert.match(await page.textContent("#warning"), /more than one solution/);
    await page.keyboard.press("End");
    for (const caption of await captions(page)) assert.match(caption, /one of several solutions\.$/);
    const colour = await page
      .locator(".status")
      .first()
      .evaluate((badge) => getComputedStyle(badge).backgroundColor);
    assert.equal(colour, "rgb(0, 96, 156)");
  }));

test("a reload keeps the ticks and leaves nothing to undo, and a race of an earlier puzzle is marked", () =>
  edit("1.3434.221434321", {}, async (page) => {
    await page.uncheck('#solvers [value="naive"]');
    await page.fill("#more", "dlx");
    await page.selectOption("#task", "unique");
    await page.reload();
    await settled(page);
    await cell(page, 0).click();
    await page.keyboard.press("Control+z");
    assert.equal(await inEditor(page), "1.3434.221434321");
    await press(page, "#race");
    await page.keyboard.press("End");
    assert.deepEqual(await page.locator(".label").allTextContents(), ["candidatesunique", "dlxunique"]);

    const state = async () => [await page.isVisible("#stale"), await page.isEnabled("#save")];
    assert.deepEqual(await state(), [false, true]);
    await page.selectOption("#shape", "2x2");
    await press(page, "#generate");
    assert.deepEqual(await state(), [true, false]);
    await page.click("#undo");
    assert.deepEqual(await state(), [false, true]);
  }));

test("the shape of the boxes can be chosen", () =>
  edit(".".repeat(81), {}, async (page) => {
    assert.ok(await page.isHidden("#boxes"));
    const { givens } = JSON.parse(
      arena("generate", "--box", "2x6", "--givens", "110", "--seed", "1", "--format", "json"),
    );
    await paste(page, givens.map((digit) => ".123456789ABC"[digit]).join(""));
    assert.equal(await page.textContent("#box-advice"), "The givens fit 2×6 boxes.");
    await page.selectOption("#boxes", "2x6");
    await settled(page);
    assert.deepEqual([await marked(page, "clash"), await page.textContent("#about")], [[], "12×12, 110 givens."]);
  }));

test("a doubted puzzle is refused, and can be read leniently and given its rule; a draft's name raises no doubt", () =>
  edit(
    "1...............",
    { name: "A diagonal draft" },
    async (page) => {
      assert.equal(await inEditor(page), "1...............");
      await paste(page, `# Diagonal sudoku\n${"5".padEnd(81, ".")}`);
      assert.match(await page.textContent("#message.bad"), /diagonal/);
      await press(page, "#lenient");
      await press(page, '[value="falling-diagonal"]');
      assert.deepEqual(
        [await page.textContent("#about"), await page.isHidden("#lenient")],
        ["9×9, 1 given, falling-diagonal.", true],
      );
    },
    /status of 400/,
  ));
