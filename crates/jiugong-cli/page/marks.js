// Walls, equal tiles and free cells. The game keeps a label for every tile, as on an ordinary board, and marks say what
// each label shows. The routes and the links get only what is shown.

/** @import { Cell } from "./records.js" */
/**
 * @typedef {object} Marks
 * @property {Cell[]} numbers by label: the number that it shows, or "=" for a wall
 * @property {boolean[]} free by cell: whether anything may end there
 */
/** @typedef {{ start: number[], goal: number[], marks?: Marks }} Puzzle */

export const PARTS = ["first-row", "first-column", "fringe"];

/**
 * @param {number[]} labels
 * @param {Marks} [marks]
 */
export function shownOf(labels, marks) {
  return labels.map((label) => marks?.numbers[label] ?? label);
}

/**
 * @param {{ goal: number[], marks?: Marks }} puzzle
 * @returns {Cell[]}
 */
export function wantedOf({ goal, marks }) {
  return shownOf(goal, marks).map((shown, cell) => (marks?.free[cell] && shown !== "=" ? "?" : shown));
}

/**
 * @param {number[]} board
 * @param {{ goal: number[], marks?: Marks }} puzzle
 */
export function meets(board, puzzle) {
  const shown = shownOf(board, puzzle.marks);
  return board.length > 0 && wantedOf(puzzle).every((wanted, cell) => wanted === "?" || wanted === shown[cell]);
}

/**
 * A copy that can be changed.
 * @param {{ goal: number[], marks?: Marks }} puzzle
 * @returns {Marks}
 */
export function marksOf({ goal, marks }) {
  return marks ? structuredClone(marks) : { numbers: [...goal.keys()], free: goal.map(() => false) };
}

/**
 * With the start's walls where the goal has them, and without marks that mark nothing.
 * @param {Puzzle} puzzle
 * @returns {Puzzle}
 */
export function settled({ start, goal, marks }) {
  const tiles = [...start];
  for (const [cell, label] of goal.entries())
    if (marks?.numbers[label] === "=") [tiles[tiles.indexOf(label)], tiles[cell]] = [tiles[cell], label];
  const isPlain = marks?.numbers.every((number, label) => number === label) && !marks.free.includes(true);
  return { start: tiles, goal, marks: isPlain ? undefined : marks };
}

/**
 * Which cells a named part of the goal leaves free.
 * @param {string} part one of PARTS; any other name leaves none
 * @param {import("./puzzle.js").Size} size
 */
export function freeOf(part, { width, height }) {
  return Array.from({ length: width * height }, (_, cell) => {
    const [isBelow, isBeside] = [cell >= width, cell % width > 0];
    return [isBelow, isBeside, isBelow && isBeside][PARTS.indexOf(part)] ?? false;
  });
}

/**
 * The labels of a board that shows these cells, if the puzzle has just those tiles and walls.
 * @param {Cell[]} cells
 * @param {{ goal: number[], marks?: Marks }} puzzle
 */
export function labelsOf(cells, { goal, marks }) {
  const left = shownOf(goal, marks);
  const labels = cells.map((shown, cell) => {
    const home = left[cell] === shown ? cell : shown === "=" ? -1 : left.indexOf(shown);
    left[home] = "?";
    return shown === "?" ? undefined : goal[home];
  });
  return labels.length === goal.length && labels.every((label) => label !== undefined) ? labels : undefined;
}

/**
 * The puzzle that shows this start and goal, unless they do not fit each other or have several blanks.
 * @param {Cell[]} start
 * @param {Cell[]} wanted
 * @returns {Puzzle | undefined}
 */
export function labelled(start, wanted) {
  const asked = wanted.map((cell, index) => (cell === "?" && start[index] === "=" ? "=" : cell));
  const spare = [...start];
  for (const cell of asked) if (spare.includes(cell)) spare.splice(spare.indexOf(cell), 1);
  spare.sort((one, other) => (Number(one) || Infinity) - (Number(other) || Infinity));
  const filled = asked.map((cell) => (cell === "?" ? (spare.shift() ?? cell) : cell));
  if (filled.filter((cell) => cell === 0).length !== 1) return undefined;

  // A tile's label is its number wherever that can be.
  const unused = new Set(filled.keys());
  const own = filled.map((cell) => (typeof cell === "number" && unused.delete(cell) ? cell : undefined));
  const rest = [...unused];
  const goal = own.map((label) => label ?? rest.shift() ?? 0);
  const marks = { numbers: [...filled], free: asked.map((cell) => cell === "?") };
  goal.forEach((label, cell) => (marks.numbers[label] = filled[cell]));
  const labels = labelsOf(start, { goal, marks });
  return labels && settled({ start: labels, goal, marks });
}
