// The routes, as docs/server.md describes them, with their types.

/** @import { ComparisonRow, HintRecord, ReadRecord, ScrambleRecord, SolveRecord, TraceRecord } from "./records.js" */

import { words } from "./language.js";
import { transport } from "./transport.js";

/**
 * @typedef {object} Answers by route
 * @property {ReadRecord} read
 * @property {ReadRecord} image
 * @property {ScrambleRecord} scramble
 * @property {SolveRecord} solve
 * @property {HintRecord} hint
 * @property {TraceRecord & { text?: string }} trace
 * @property {{ rows?: ComparisonRow[] }} compare
 * @property {{ text: string, cells: string[][] }} report
 */

export class Refusal extends Error {
  /** @param {SolveRecord & { isBusy?: boolean }} record */
  constructor(record) {
    super(record.error);
    this.record = record;
  }
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} fields
 * @param {import("./transport.types.js").Watch} [watch]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, fields, watch = {}) {
  const record = await transport.send(route, { ...fields, lang: words.tag }, watch);
  watch.signal?.throwIfAborted();
  if (record.status === "invalid") throw new Refusal(/** @type {SolveRecord} */ (record));
  return /** @type {Answers[Route]} */ (record);
}
