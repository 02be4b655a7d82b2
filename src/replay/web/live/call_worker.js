// Carries the page's calls to a Web Worker that runs the solvers as WebAssembly. It stands in for `call_server.js`.

/** @import { Call } from "./work_queue.js" */

/** @type {Worker | null} The worker of the last call, if it can be used again. */
let idleWorker = null;

/** @type {Call} */
export async function call(name, request, signal) {
  signal.throwIfAborted();
  if (location.protocol === "file:") throw new Error("a browser runs this page's solvers only from a web server");
  const worker = idleWorker ?? new Worker("worker.js", { type: "module" });
  idleWorker = null;
  try {
    /** @type {{reply?: string, refusal?: string, crash?: string}} */
    const { reply, refusal, crash } = await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => reject(new Error("the solvers could not be loaded; is worker.js beside this page?"));
      signal.addEventListener("abort", () => reject(signal.reason));
      worker.postMessage({ name, request: JSON.stringify(request) });
    });
    if (crash) throw new Error(`the solvers broke down: ${crash}`);
    keepIdle(worker);
    if (reply === undefined) throw new Error(refusal);
    return JSON.parse(reply);
  } finally {
    // Nothing else stops WebAssembly in mid-search, and after a panic its memory cannot be trusted.
    if (idleWorker !== worker) worker.terminate();
  }
}

/**
 * Two calls at once have a worker each, and only one of those is kept.
 * @param {Worker} worker
 */
function keepIdle(worker) {
  idleWorker?.terminate();
  idleWorker = worker;
}
