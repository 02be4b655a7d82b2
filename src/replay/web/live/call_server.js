// Carries the page's calls to the server of `sudoku-arena serve`.

/** @import { Call } from "./work_queue.js" */

/** @type {Call} */
export async function call(name, request, signal) {
  const headers = { "Content-Type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify(request), signal };
  const response = await fetch(`/api/${name}`, options).catch(() => {
    throw new Error("the server does not answer; is `sudoku-arena serve` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
