// How the page reaches the routes. transport.js does it by HTTP, and the static site has one of its own.

import type { Progress } from "./records.js";

export type Route = "read" | "image" | "scramble" | "solve" | "hint" | "trace" | "compare" | "report";

export interface Watch {
  /** Aborting it ends the search. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface Transport {
  /** Gives the route's record, which may be an `invalid` one. `isBusy` says that a later try may succeed. Images are blobs. */
  send(route: Route, fields: object, watch: Watch): Promise<object & { status?: string; isBusy?: boolean }>;
  limits(): Promise<{ time_limit: number }>;
  /** The key of the words for a `send` that fails. */
  failure: "unreachable" | "solverFailed";
}
