// Starts what hosts the live page, on a free port: `serve`, or a plain file server if SITE names a built folder.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { BINARY, grids } from "./browser.js";

export const SITE = process.env.SITE;
export const ADDRESS = SITE ? await serveFiles(SITE) : await serve();

async function serve() {
  const server = spawn(BINARY, ["serve", "--port", "0", "--timeout", "60s"], { stdio: ["ignore", "pipe", "ignore"] });
  after(() => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  return address;
}

/** The page lies in a subfolder, as it would in a teacher's web space. */
async function serveFiles(folder) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = createServer(async ({ url }, response) => {
    const name = url.endsWith("/") ? "index.html" : basename(url);
    const body = await readFile(join(folder, name)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "Content-Type": types[extname(name)] ?? "text/plain" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/course/`;
}

/** Waits until the form has done all that it was asked to. */
export const settled = (page) => page.waitForSelector('#setup[aria-busy="false"]');

export async function press(page, selector) {
  await page.click(selector);
  await settled(page);
}

export async function chooseSolvers(page, ...names) {
  for (const box of await page.locator("#solvers input:checked").elementHandles()) await box.uncheck();
  for (const name of names) await page.check(`#solvers input[value="${name}"]`);
}

export const inEditor = async (page) => (await grids(page, "#editor"))[0];

export const cell = (page, index) => page.locator("#editor .cell").nth(index);

export async function dragOver(page, first, ...others) {
  await cell(page, first).hover();
  await page.mouse.down();
  for (const index of others) await cell(page, index).hover();
  await page.mouse.up();
}
