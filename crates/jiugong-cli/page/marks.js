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
  for (const [cell, label] of goal.entries()) {
    if (marks?.numbers[label] !== "=") continue;
    tiles[tiles.indexOf(label)] = tiles[cell];
    tiles[cell] = label;
  }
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
    const isBelow = cell >= width;
    const isBeside = cell % width > 0;
    if (part === "first-row") return isBelow;
    if (part === "first-column") return isBeside;
    return part === "fringe" && isBelow && isBeside;
  });
}

/**
 * The labels of a board that shows these cells, if the puzzle has just those tiles and walls.
 * @param {Cell[]} cells
 * @param {{ goal: number[], marks?: Marks }} puzzle
 */
export function labelsOf(cells, { goal, marks }) {
  if (cells.length !== goal.length) return undefined;
  /** @type {(Cell | undefined)[]} by cell of the goal: what it shows, until its label is given out */
  const left = shownOf(goal, marks);
  const labels = [];
  for (const [cell, shown] of cells.entries()) {
    const home = left[cell] === shown ? cell : left.indexOf(shown);
    const isMovedWall = shown === "=" && home !== cell;
    if (home < 0 || shown === "?" || isMovedWall) return undefined;
    left[home] = undefined;
    labels.push(goal[home]);
  }
  return labels;
}

/**
 * The puzzle that shows this start and goal, unless they do not fit each other or have several blanks.
 * @param {Cell[]} start
 * @param {Cell[]} wanted
 * @returns {Puzzle | undefined}
 */
export function labelled(start, wanted) {
  const asked = wanted.map((cell, index) => (cell === "?" && start[index] === "=" ? "=" : cell));
  // The free cells get the tiles that the goal does not ask for, in order and with the blank last.
  const spare = [...start];
  for (const cell of asked) if (spare.includes(cell)) spare.splice(spare.indexOf(cell), 1);
  spare.sort((one, other) => (Number(one) || Infinity) - (Number(other) || Infinity));
  const filled = asked.map((cell) => (cell === "?" ? (spare.shift() ?? cell) : cell));
  if (filled.filter((cell) => cell === 0).length !== 1) return undefined;

  // A tile's label is its number wherever that can be.
  const unused = new Set(filled.keys());
  const own = [];
  for (const cell of filled) {
    const isLabel = typeof cell === "number" && unused.has(cell);
    if (isLabel) unused.delete(cell);
    own.push(isLabel ? cell : undefined);
  }
  const rest = [...unused];
  const goal = own.map((label) => label ?? rest.shift() ?? 0);
  const marks = { numbers: [...filled], free: asked.map((cell) => cell === "?") };
  for (const [cell, label] of goal.entries()) marks.numbers[label] = filled[cell];
  const labels = labelsOf(start, { goal, marks });
  return labels && settled({ start: labels, goal, marks });
}
