import { listener } from "./worker.js";

// A browser may keep a blob on disk, and a worker can still read it in the middle of a search.
const hear = listener((message) => postMessage(message), {
  join: (chunks) => new Blob(chunks),
  size: (table) => table.size,
  slice: (table, from, to) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(table.slice(from, to))),
});
addEventListener("message", (event) => hear(event.data));
