// The server's routes, as docs/server.md describes them.

/**
 * @typedef {object} Result one board's record
 * @property {"optimal" | "solved" | "unsolvable" | "limit"} status
 * @property {number} [length]
 * @property {number} [lower_bound]
 * @property {string} [moves]
 * @property {number} expanded
 * @property {number} generated
 * @property {number} seconds
 * @property {[number, number]} inversions
 * @property {[number, number]} blank_rows
 * @property {[number, number]} [swap]
 * @property {string} reachable_goal
 */
/** @typedef {Result & { plan?: string, remaining?: number, exact: boolean, best: string[] }} Hint */
/** @typedef {{ size: string, start: number[], goal: number[] | null }} Boards */
/** @typedef {{ board: number[], parent: number | null, g: number, h: number, f: number, fate: string }} TraceNode */
/** @typedef {{ node: number, bound: number | null, children: number[], open: number[], closed: number[] }} TraceStep */
/** @typedef {{ algorithm: string, nodes: TraceNode[], steps: TraceStep[], solution: number[], result: Result }} Trace */
/**
 * @typedef {object} Row one method in a comparison
 * @property {string} algorithm
 * @property {string | null} heuristic
 * @property {"optimal" | "solved" | "limit"} status
 * @property {number | null} length
 * @property {number} expanded
 * @property {number} generated
 * @property {number} stored
 * @property {number | null} branching_factor
 * @property {number} seconds
 */
/** @typedef {{ stage: string, done?: number, lower_bound?: number, length?: number, expanded?: number }} Progress */
/** @typedef {{ read: Boards, scramble: Boards, solve: Result, hint: Hint, trace: Trace, compare: { rows?: Row[] } }} Answers */
/** @typedef {{ signal?: AbortSignal, onProgress?: (progress: Progress) => void }} Watch */

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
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
  const response = await fetch(`api/v1/${route}`, { method: "POST", headers, body: JSON.stringify(fields), signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece; (piece = await reader?.read()) && !piece.done;) {
    const lines = (unfinished + piece.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const record of lines.map((line) => JSON.parse(line))) {
      signal?.throwIfAborted();
      if (record.status === "invalid") throw new Refusal(response.status, record.error);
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
