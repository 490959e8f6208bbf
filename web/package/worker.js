// What a worker does on any platform: it answers one request at a time, and reports progress and new tables.

import * as images from "./jiugong_image_wasm.js";
import { Engine, initSync } from "./jiugong_wasm.js";

/**
 * @template Table
 * @typedef {{ part: import("./pool.js").Part, module: WebAssembly.Module, memory: number, tables: Map<string, Table> }
 *   | { route: string, body: string }
 *   | { name: string, table: Table }} ToWorker
 */
/**
 * @template Table
 * @typedef {{ answer: string, bytes: number } | { progress: import("./records.js").Progress } | { name: string, table: Table }} FromWorker
 */
/**
 * How a table is held: in a way that can pass between threads without a copy.
 * @template Table
 * @typedef {object} Holder
 * @property {(chunks: Uint8Array<ArrayBuffer>[]) => Table} join
 * @property {(table: Table) => number} size
 * @property {(table: Table, from: number, to: number) => Uint8Array} slice
 */

/** The least milliseconds between reports, other than those that begin a stage or bring a solution. */
const REPORT_PAUSE = 50;

/**
 * Returns the function that takes the pool's messages.
 * @template Table
 * @param {(message: FromWorker<Table>) => void} post
 * @param {Holder<Table>} holder
 */
export function listener(post, holder) {
  /** @type {Map<string, Table>} */
  let tables;
  /** @type {Pick<Engine, "answer">} */
  let engine;
  /** @type {WebAssembly.Memory} */
  let memory;
  let last = { stage: "", time: 0 };
  const named = (/** @type {string} */ name) => /** @type {Table} */ (tables.get(name));

  const host = {
    size: (/** @type {string} */ name) => (tables.has(name) ? holder.size(named(name)) : undefined),
    /** @type {(name: string, offset: number, into: Uint8Array) => void} */
    read: (name, offset, into) => into.set(holder.slice(named(name), offset, offset + into.length)),
    /** @type {(name: string, chunks: Uint8Array<ArrayBuffer>[]) => void} */
    save(name, chunks) {
      tables.set(name, holder.join(chunks));
      post({ name, table: named(name) });
    },
    /** @param {string} text */
    report(text) {
      const progress = JSON.parse(text);
      if (progress.stage === last.stage && !progress.moves && performance.now() < last.time + REPORT_PAUSE) return;
      last = { stage: progress.stage, time: performance.now() };
      post({ progress });
    },
  };

  return (/** @type {ToWorker<Table>} */ message) => {
    if ("module" in message && message.part === "images") {
      ({ memory } = images.initSync({ module: message.module }));
      engine = { answer: (_, body) => images.answer(body, message.memory) };
    } else if ("module" in message) {
      ({ memory } = initSync({ module: message.module }));
      tables = message.tables;
      engine = new Engine(host, message.memory);
    } else if ("table" in message) {
      tables.set(message.name, message.table);
    } else {
      last.stage = "";
      post({ answer: engine.answer(message.route, message.body), bytes: memory.buffer.byteLength });
    }
  };
}
