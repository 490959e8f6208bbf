// build.js writes embedded.js. Code is all that every bundler carries along, and all that any origin may start a
// worker from, so the package has these as text.

/** The solver's WebAssembly module, as gzip in base64. */
export const MODULE: string;
/** Each is a worker's whole script. */
export const BROWSER_WORKER: string;
export const NODE_WORKER: string;
