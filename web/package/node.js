// The package in Node. Tables last as long as the process.

import { Worker } from "node:worker_threads";
import * as store from "./node-store.js";
import { routesOn } from "./routes.js";
import { unpack } from "./unpack.js";

export { RequestError } from "./routes.js";

/** @type {import("./pool.js").Platform<Uint8Array>["load"]} */
async function load(part) {
  const { NODE_WORKER } = await import("./embedded.js");
  return {
    bytes: await unpack(part),
    spawn(hear, fail) {
      // Some of the caller's flags, such as --input-type, would keep a worker from starting.
      const worker = new Worker(NODE_WORKER, { eval: true, execArgv: [] });
      worker.on("message", hear).on("error", fail);
      return {
        post: (message) => worker.postMessage(message),
        end: () => worker.terminate(),
        hold: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      };
    },
  };
}

export const { solve, hint, check, review, scramble, trace, compare, report, estimate, audit, read, limits } = routesOn(
  { memory: 1 << 30, load, store },
);
