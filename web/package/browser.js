// The package in a browser.

import { loadParts } from "./browser-parts.js";
import { routesOn } from "./routes.js";
import * as store from "./table-store.js";

export { RequestError } from "./routes.js";

/** @type {import("./pool.js").Platform<Blob>["load"]} */
async function load(part) {
  const { bytes, startWorker } = await loadParts(part);
  return {
    bytes,
    spawn(hear, fail) {
      const worker = startWorker();
      worker.addEventListener("message", (event) => hear(event.data));
      worker.addEventListener("error", (event) => {
        event.preventDefault();
        fail(new Error(event.message || "jiugong's worker could not be started"));
      });
      return { post: (message) => worker.postMessage(message), end: () => worker.terminate() };
    },
  };
}

export const { solve, hint, check, review, scramble, trace, compare, report, estimate, audit, read, limits } = routesOn(
  // A phone's browser may close a page that takes much more than twice this memory.
  { memory: 128 << 20, store, load },
);
