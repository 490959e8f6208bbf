// The package in Node. Tables last as long as the process.

import { Buffer } from "node:buffer";
import { Worker } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import * as store from "./node-store.js";
import { routesOn } from "./routes.js";

export { RequestError } from "./routes.js";

/** @type {import("./pool.js").Platform<Uint8Array>["load"]} */
async function load(part) {
  const { NODE_WORKER } = await import("./embedded.js");
  const { MODULE } = await (part === "images" ? import("./embedded-images.js") : import("./embedded.js"));
  return {
    // The browsers' way works here too, but takes six times as long.
    bytes: gunzipSync(Buffer.from(MODULE, "base64")),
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
