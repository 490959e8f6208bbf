import { parentPort } from "node:worker_threads";
import { listener } from "./worker.js";

/** @param {Uint8Array[]} chunks */
function join(chunks) {
  const table = new Uint8Array(new SharedArrayBuffer(chunks.reduce((bytes, chunk) => bytes + chunk.length, 0)));
  let offset = 0;
  for (const chunk of chunks) {
    table.set(chunk, offset);
    offset += chunk.length;
  }
  return table;
}

const hear = listener((message) => parentPort?.postMessage(message), {
  join,
  size: (table) => table.length,
  slice: (table, from, to) => table.subarray(from, to),
});
parentPort?.on("message", hear);
