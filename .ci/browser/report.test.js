// The report page, opened from a file.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { arena, visit } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "report-"));
after(() => rmSync(folder, { recursive: true }));

const file = join(folder, "report.html");
writeFileSync(file, arena("compare", "@hard", "--sample", "12", "--solvers", "candidates,dlx,sat", "--format", "html"));
const address = pathToFileURL(file).href;

test("the scatter shows any two solvers, and is saved as it is shown", () =>
  visit(address, async (page) => {
    const dots = () => page.locator("#scatter .dots").getAttribute("d");
    const choose = async (across, up) => {
      await page.selectOption("select[name=x]", across);
      await page.selectOption("select[name=y]", up);
    };
    const [drawn, first, second] = [await dots(), await page.inputValue("select[name=x]"), await page.inputValue("select[name=y]")];
    await choose(second, first);
    assert.notEqual(await dots(), drawn);
    await choose(first, second);
    assert.equal(await dots(), drawn);

    await choose("sat", "dlx");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#scatter button")]);
    const svg = readFileSync(await download.path(), "utf8");
    assert.equal(download.suggestedFilename(), "scatter.svg");
    assert.match(svg, /^<svg xmlns=.*class="x">sat<.*class="y"[^>]*>dlx</s);
    assert.equal(svg.match(/d="([^"]*)"[^>]*class="dots"/)[1].split("M").length - 1, 12);
  }));

test("the page fits a phone", () =>
  visit(address, async (page) => {
    await page.setViewportSize({ width: 360, height: 740 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }));
