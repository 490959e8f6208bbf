// The package in a browser. Bundlers find the worker and the module by these uses of `new URL`.

import { routesOn } from "./routes.js";
import * as store from "./table-store.js";

export { RequestError } from "./routes.js";

export const { solve, hint, check, scramble, trace, compare, report, estimate, audit, read, limits } = routesOn({
  // A phone's browser may close a page that takes much more than two of these.
  memory: 128 << 20,
  store,
  async readModule() {
    const response = await fetch(new URL("./jiugong_wasm_bg.wasm", import.meta.url));
    // A development server answers with its front page for a file that it cannot find.
    if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html"))
      throw new Error(`${response.url} was not found. Vite before 8 needs optimizeDeps: { exclude: ["jiugong"] }`);
    return response.arrayBuffer();
  },
  spawn(hear, fail) {
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", (event) => hear(event.data));
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      fail(new Error(event.message || "jiugong's worker could not be started"));
    });
    return { post: (message) => worker.postMessage(message), end: () => worker.terminate() };
  },
});
