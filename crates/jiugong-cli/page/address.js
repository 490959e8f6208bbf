// A game in the page's address. People keep these links, so every version must go on opening;
// docs/page.md has the format.

import { labelled, meets, shownOf, wantedOf } from "./marks.js";
import { GOAL_NAMES, MAX_CELLS, goalName, namedGoal, parseSize, played, sizeText } from "./puzzle.js";

/** @import { State } from "./game.js" */

/** The version that is written. */
const VERSION = 2;
/** A link of version 1 is one of version 2 without marks, so they are read alike. */
const READABLE_VERSIONS = ["1", "2"];
/** Signs that an address would escape. */
const LETTERS = { "=": "w", "?": "f" };

/**
 * @param {string} text
 * @returns {import("./records.js").Cell[]}
 */
function readCells(text) {
  if (!/^([wf]|\d{1,9})(-([wf]|\d{1,9}))*$/.test(text)) return [];
  return text.split("-").map((cell) => {
    if (cell === "w") return "=";
    if (cell === "f") return "?";
    return Number(cell);
  });
}

/** @param {import("./records.js").Cell[]} cells */
function writeCells(cells) {
  return cells.map((cell) => (typeof cell === "number" ? cell : LETTERS[cell])).join("-");
}

/**
 * @param {string} text such as rows-r1n12-c1n9-n3
 * @param {number} length of the solution
 * @returns {import("./game.js").Staged | undefined}
 */
function readStages(text, length) {
  if (!/^(rows|fringe)(-(r\d+)*(c\d+)*n\d+)+$/.test(text)) return undefined;
  const [scheme, ...parts] = text.split("-");
  const stages = parts.map((part) => ({
    rows: numbersAfter("r", part),
    columns: numbersAfter("c", part),
    length: numbersAfter("n", part)[0],
  }));
  const total = stages.reduce((sum, stage) => sum + stage.length, 0);
  return total === length ? { scheme, stages } : undefined;
}

/**
 * @param {string} letter
 * @param {string} text such as r1r2n12, which has 1 and 2 after r
 */
function numbersAfter(letter, text) {
  const matches = text.matchAll(new RegExp(`${letter}(\\d+)`, "g"));
  return Array.from(matches, (match) => Number(match[1]));
}

/** @param {import("./game.js").Staged} staged */
function writeStages({ scheme, stages }) {
  const parts = stages.map(({ rows, columns, length }) => [
    ...rows.map((row) => `r${row}`),
    ...columns.map((column) => `c${column}`),
    `n${length}`,
  ]);
  return [scheme, ...parts.map((part) => part.join(""))].join("-");
}

/**
 * @param {URLSearchParams} fields
 * @returns {State | undefined}
 */
function readPuzzle(fields) {
  if (!/^\d+x\d+$/.test(fields.get("size") ?? "")) return undefined;
  const size = parseSize(fields.get("size") ?? "");
  const cells = size.width * size.height;
  if (!(cells >= 2 && cells <= MAX_CELLS)) return undefined;

  const start = readCells(fields.get("start") ?? "");
  const goalText = fields.get("goal") ?? "standard";
  const goal = GOAL_NAMES.includes(goalText) ? namedGoal(goalText, size) : readCells(goalText);
  if (start.length !== cells || goal.length !== cells) return undefined;
  const puzzle = labelled(start, goal);
  return puzzle && { size, ...puzzle, moves: "" };
}

/**
 * The board after some moves from the start, or undefined unless they are all legal moves.
 * @param {State} state
 * @param {string} moves
 */
function boardAfter({ size, start, marks }, moves) {
  return /^[UDLR]*$/.test(moves) ? played(size, start, moves, marks) : undefined;
}

/**
 * A link whose moves or solution are damaged still gives its puzzle.
 * @param {string} fragment the address from its # on
 * @returns {{ state?: State, view?: string, lesson?: Record<string, string>, fault?: "damagedLink" | "damagedMoves" | "newerLink" }}
 */
export function readAddress(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (fields.size === 0) return {};
  const version = fields.get("v") ?? "";
  if (!READABLE_VERSIONS.includes(version)) return { fault: Number(version) > VERSION ? "newerLink" : "damagedLink" };
  const state = readPuzzle(fields);
  if (!state) return { fault: "damagedLink" };

  const moves = fields.get("moves") ?? "";
  if (boardAfter(state, moves)) state.moves = moves;

  const after = fields.get("after") ?? "";
  const solving = fields.get("solution") ?? "";
  const end = boardAfter(state, after + solving);
  if (solving && end && meets(end, state)) {
    const staged = readStages(fields.get("stages") ?? "", solving.length);
    state.solution = { after, moves: solving, staged };
  }
  const isWhole = state.moves === moves && (state.solution?.moves ?? "") === solving;
  return {
    state,
    view: fields.get("view") ?? "play",
    lesson: Object.fromEntries(fields),
    fault: isWhole ? undefined : "damagedMoves",
  };
}

/**
 * @param {State} state
 * @param {string} view
 * @param {Record<string, string>} lesson the fields of the Learn view
 */
export function writeAddress({ size, start, goal, marks, moves, solution }, view, lesson) {
  // A name says nothing of marks.
  const name = marks ? undefined : goalName({ size, goal });
  const fields = {
    v: String(VERSION),
    size: sizeText(size),
    start: writeCells(shownOf(start, marks)),
    goal: name ?? writeCells(wantedOf({ goal, marks })),
    view: view === "play" ? "" : view,
    ...lesson,
    moves,
    after: solution?.after ?? "",
    solution: solution?.moves ?? "",
    stages: solution?.staged ? writeStages(solution.staged) : "",
  };
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== ""))}`;
}
