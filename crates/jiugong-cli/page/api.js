// The server's routes, as docs/server.md describes them.

/** @import { ComparisonRow, HintRecord, Progress, ReadRecord, ScrambleRecord, SolveRecord, TraceRecord } from "./records.js" */

import { words } from "./language.js";

/**
 * @typedef {object} Answers by route
 * @property {ReadRecord} read
 * @property {ScrambleRecord} scramble
 * @property {SolveRecord} solve
 * @property {HintRecord} hint
 * @property {TraceRecord} trace
 * @property {{ rows?: ComparisonRow[] }} compare
 */
/** @typedef {{ signal?: AbortSignal, onProgress?: (progress: Progress) => void }} Watch */

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {SolveRecord} record
   */
  constructor(status, record) {
    super(record.error);
    this.status = status;
    this.record = record;
  }
}

/**
 * Aborting the signal closes the connection, which ends the search.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} fields
 * @param {Watch} [watch]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, fields, { signal, onProgress } = {}) {
  const headers = {
    "Content-Type": "application/json",
    Accept: onProgress ? "application/x-ndjson" : "application/json",
  };
  const body = JSON.stringify({ ...fields, lang: words.tag });
  const response = await fetch(`api/v1/${route}`, { method: "POST", headers, body, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece; (piece = await reader?.read()) && !piece.done;) {
    const lines = (unfinished + piece.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const record of lines.map((line) => JSON.parse(line))) {
      signal?.throwIfAborted();
      if (record.status === "invalid") throw new Refusal(response.status, record);
      if (!record.progress) return record;
      onProgress?.(record.progress);
    }
  }
  throw new TypeError("the answer was cut short");
}

/** @returns {Promise<{ time_limit: number }>} */
export async function limits() {
  return (await fetch("api/v1/limits")).json();
}
