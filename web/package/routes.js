// A function for each route. index.d.ts has their types.

/** @import { SolveRecord, Watch } from "./index.js" */

import { encoded, hasImages, withImagesRead } from "./images.js";
import { Pool } from "./pool.js";

/** @import { Fields } from "./images.js" */

/** Bytes, which are enough to decode any phone's photo. */
const IMAGE_MEMORY = 512 << 20;

export class RequestError extends Error {
  name = "RequestError";

  /** @param {SolveRecord} record */
  constructor(record) {
    super(record.error);
    this.record = record;
  }
}

/**
 * JSON would drop a function, write a typed array as an object, and write NaN as null, which counts as left out.
 * @param {string} name
 * @param {unknown} value
 */
function faithful(name, value) {
  if (typeof value === "function" || value instanceof AbortSignal)
    throw new TypeError(`${name} does not belong in the request; a second argument takes { signal, onProgress }`);
  if (ArrayBuffer.isView(value)) return Array.from(/** @type {Uint8Array} */ (value));
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

/** @param {Watch} watch */
function isWatch(watch) {
  if (typeof watch !== "object" || watch === null || watch instanceof AbortSignal) return false;
  if (watch.onProgress && typeof watch.onProgress !== "function") return false;
  return watch.signal === undefined || watch.signal instanceof AbortSignal;
}

/**
 * @template Table
 * @param {Pool<Table>} pool
 * @param {string} route
 * @param {Fields} request
 * @param {Watch} watch
 */
async function ask(pool, route, request, watch) {
  const record = JSON.parse(await pool.ask(route, JSON.stringify(request, faithful), watch));
  if (record.status === "invalid") throw new RequestError(record);
  return record;
}

/**
 * @template Table
 * @param {import("./pool.js").Platform<Table>} platform
 * @returns {Omit<typeof import("./index.js"), "RequestError">}
 */
export function routesOn(platform) {
  const solver = new Pool("solver", platform);
  const images = new Pool("images", { memory: IMAGE_MEMORY, load: platform.load });
  /** @param {string} name */
  const route =
    (name) =>
    async (/** @type {object} */ request = {}, /** @type {Watch} */ watch = {}) => {
      if (Object(request) !== request || Array.isArray(request))
        throw new TypeError(`${name} takes an object of fields, such as { start: "13524678." }`);
      if (!isWatch(watch))
        throw new TypeError(`${name}'s second argument is { signal, onProgress }: an AbortSignal and a function`);
      const fields = /** @type {Fields} */ (request);
      const readImage = async (/** @type {Fields} */ asked) => ask(images, "image", await encoded(asked), watch);
      if (name === "read" && "image" in fields) return readImage(fields);
      return ask(solver, name, hasImages(fields) ? await withImagesRead(fields, readImage) : fields, watch);
    };
  return {
    solve: route("solve"),
    hint: route("hint"),
    check: route("check"),
    review: route("review"),
    scramble: route("scramble"),
    trace: route("trace"),
    compare: route("compare"),
    report: route("report"),
    estimate: route("estimate"),
    audit: route("audit"),
    read: route("read"),
    limits: route("limits"),
  };
}
