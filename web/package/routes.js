// A function for each route. index.d.ts has their types.

/** @import { SolveRecord, Watch } from "./index.js" */

import { Pool } from "./pool.js";

export class RequestError extends Error {
  name = "RequestError";

  /** @param {SolveRecord} record */
  constructor(record) {
    super(record.error);
    this.record = record;
  }
}

/**
 * JSON would write a typed array as an object, and NaN as null, which counts as a field left out.
 * @param {string} _
 * @param {unknown} value
 */
function faithful(_, value) {
  if (ArrayBuffer.isView(value)) return Array.from(/** @type {Uint8Array} */ (value));
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

/**
 * @template Table
 * @param {import("./pool.js").Platform<Table>} platform
 * @returns {Omit<typeof import("./index.js"), "RequestError">}
 */
export function routesOn(platform) {
  const pool = new Pool(platform);
  /** @param {string} name */
  const route =
    (name) =>
    async (request = {}, /** @type {Watch} */ watch = {}) => {
      if (Object(request) !== request || Array.isArray(request))
        throw new TypeError(`${name} takes an object of fields, such as { start: "13524678." }`);
      const record = JSON.parse(await pool.ask(name, JSON.stringify(request, faithful), watch));
      if (record.status === "invalid") throw new RequestError(record);
      return record;
    };
  return {
    solve: route("solve"),
    hint: route("hint"),
    scramble: route("scramble"),
    trace: route("trace"),
    compare: route("compare"),
    read: route("read"),
    limits: route("limits"),
  };
}
