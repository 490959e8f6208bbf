// A game in the page's address. People keep these links, so every version must go on opening;
// docs/page.md has the format.

import { GOAL_NAMES, MAX_CELLS, goalName, namedGoal, parseSize, played, same, sizeText } from "./puzzle.js";

/** @import { State } from "./game.js" */

const VERSION = "1";

/**
 * @param {URLSearchParams} fields
 * @returns {State | undefined}
 */
function readPuzzle(fields) {
  if (!/^\d+x\d+$/.test(fields.get("size") ?? "")) return undefined;
  const size = parseSize(fields.get("size") ?? "");
  const cells = size.width * size.height;
  if (!(cells >= 2 && cells <= MAX_CELLS)) return undefined;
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
  if (fields.get("v") !== VERSION)
    return { fault: Number(fields.get("v")) > Number(VERSION) ? "newerLink" : "damagedLink" };
  const state = readPuzzle(fields);
  if (!state) return { fault: "damagedLink" };

  const [moves, after, solving] = ["moves", "after", "solution"].map((name) => fields.get(name) ?? "");
  const reached = (/** @type {string} */ path) =>
    (/^[UDLR]*$/.test(path) && played(state.size, state.start, path)) || [];
  if (reached(moves).length > 0) state.moves = moves;
  if (solving && same(reached(after + solving), state.goal)) state.solution = { after, moves: solving };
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
export function writeAddress({ size, start, goal, moves, solution }, view, lesson) {
  const fields = {
    v: VERSION,
    size: sizeText(size),
    start: start.join("-"),
    goal: goalName({ size, goal }) ?? goal.join("-"),
    view: view === "play" ? "" : view,
    ...lesson,
    moves,
    after: solution?.after ?? "",
    solution: solution?.moves ?? "",
  };
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== ""))}`;
}
