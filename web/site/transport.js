// In the static site this takes the place of the page's transport.js: the routes run in workers, not on a server.

import * as solver from "./package/browser.js";

/** @type {import("./transport.types.js").Transport} */
export const transport = {
  failure: "solverFailed",
  limits: solver.limits,
  send: (route, fields, watch) =>
    solver[route === "image" ? "read" : route](/** @type {never} */ (fields), watch).catch((error) =>
      error instanceof solver.RequestError ? error.record : Promise.reject(error),
    ),
};

// Without one, as on plain HTTP or in a private window, the site only needs the network.
navigator.serviceWorker?.register(new URL("service-worker.js", import.meta.url)).catch(() => {});
