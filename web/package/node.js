// The package in Node. Tables last as long as the process.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { routesOn } from "./routes.js";

export { RequestError } from "./routes.js";

export const { solve, hint, check, scramble, trace, compare, report, estimate, audit, read, limits } = routesOn({
  memory: 1 << 30,
  readModule: () => readFile(new URL("./jiugong_wasm_bg.wasm", import.meta.url)),
  spawn(hear, fail) {
    // Some of the caller's flags, such as --input-type, would keep a worker from starting.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", hear).on("error", fail);
    return {
      post: (message) => worker.postMessage(message),
      end: () => worker.terminate(),
      hold: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    };
  },
});
