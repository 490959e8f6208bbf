// A game in the page's address. People keep these links, so every version must go on opening;
// docs/page.md has the format.

import { labelled, meets, shownOf, wantedOf } from "./marks.js";
import { GOAL_NAMES, MAX_CELLS, goalName, namedGoal, parseSize, played, sizeText } from "./puzzle.js";

/** @import { State } from "./game.js" */

/** Only a puzzle with marks needs the second, so other links still open in the first release. */
const VERSIONS = ["1", "2"];
/** Signs that an address would escape. */
const LETTERS = { "=": "w", "?": "f" };

/**
 * @param {string} text
 * @returns {import("./records.js").Cell[]}
 */
function readCells(text) {
  const cells = /^([wf]|\d{1,9})(-([wf]|\d{1,9}))*$/.test(text) ? text.split("-") : [];
  return cells.map((cell) => (cell === "w" ? "=" : cell === "f" ? "?" : Number(cell)));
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
  const stages = parts.map((part) => {
    const [rows, columns, [length]] = [/(?<=r)\d+/g, /(?<=c)\d+/g, /(?<=n)\d+/g].map((it) =>
      (part.match(it) ?? []).map(Number),
    );
    return { rows, columns, length };
  });
  return stages.reduce((sum, stage) => sum + stage.length, 0) === length ? { scheme, stages } : undefined;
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
  if (fields.get("v") === "2") {
    const [start, goal] = ["start", "goal"].map((name) => readCells(fields.get(name) ?? ""));
    const puzzle = start.length === cells && goal.length === cells ? labelled(start, goal) : undefined;
    return puzzle && { size, ...puzzle, moves: "" };
  }
  /** @param {string} text */
  const tiles = (text) => {
    const numbers = /^\d+(-\d+)*$/.test(text) ? text.split("-").map(Number) : [];
    return numbers.length === cells && new Set(numbers.filter((tile) => tile < cells)).size === cells
      ? numbers
      : undefined;
  };
  const goalText = fields.get("goal") ?? "standard";
  const start = tiles(fields.get("start") ?? "");
  const goal = GOAL_NAMES.includes(goalText) ? namedGoal(goalText, size) : tiles(goalText);
  return start && goal && { size, start, goal, moves: "" };
}

/**
 * A link whose moves or solution are damaged still gives its puzzle.
 * @param {string} fragment the address from its # on
 * @returns {{ state?: State, view?: string, lesson?: Record<string, string>, fault?: "damagedLink" | "damagedMoves" | "newerLink" }}
 */
export function readAddress(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (fields.size === 0) return {};
  if (!VERSIONS.includes(fields.get("v") ?? ""))
    return { fault: Number(fields.get("v")) > VERSIONS.length ? "newerLink" : "damagedLink" };
  const state = readPuzzle(fields);
  if (!state) return { fault: "damagedLink" };

  const [moves, after, solving] = ["moves", "after", "solution"].map((name) => fields.get(name) ?? "");
  const reached = (/** @type {string} */ path) =>
    (/^[UDLR]*$/.test(path) && played(state.size, state.start, path, state.marks)) || [];
  if (reached(moves).length > 0) state.moves = moves;
  const staged = readStages(fields.get("stages") ?? "", solving.length);
  if (solving && meets(reached(after + solving), state)) state.solution = { after, moves: solving, staged };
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
  const fields = {
    v: VERSIONS[marks ? 1 : 0],
    size: sizeText(size),
    start: writeCells(shownOf(start, marks)),
    goal: (!marks && goalName({ size, goal })) || writeCells(wantedOf({ goal, marks })),
    view: view === "play" ? "" : view,
    ...lesson,
    moves,
    after: solution?.after ?? "",
    solution: solution?.moves ?? "",
    stages: solution?.staged ? writeStages(solution.staged) : "",
  };
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== ""))}`;
}
