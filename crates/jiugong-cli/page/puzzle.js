// A start and its goal, in the routes' own cells: row by row, with 0 for a blank, "=" for a wall and "?" for a free cell.

/** @import { Cell } from "./records.js" */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ size: Size, start: Cell[], goal: Cell[], names?: string[] }} Puzzle with `names` if its tiles have letters */

export const MAX_CELLS = 1024;

/** @param {Size} size */
export function sizeText({ width, height }) {
  return `${width}x${height}`;
}

/**
 * @param {string} text
 * @returns {Size}
 */
export function parseSize(text) {
  const [width, height] = text.split("x").map(Number);
  return { width, height };
}

/**
 * @param {Size} one
 * @param {Size} other
 */
export function sameSize(one, other) {
  return one.width === other.width && one.height === other.height;
}

/**
 * @param {Cell[]} one
 * @param {Cell[]} other
 */
export function same(one, other) {
  return one.length === other.length && one.every((tile, cell) => tile === other[cell]);
}

/**
 * @param {Puzzle} one
 * @param {Puzzle} other
 */
export function samePuzzle(one, other) {
  const hasSameNames = String(one.names) === String(other.names);
  return hasSameNames && sameSize(one.size, other.size) && same(one.start, other.start) && same(one.goal, other.goal);
}

/**
 * @template Item
 * @param {Size} size
 * @param {Item[]} cells
 */
export function rowsOf({ width, height }, cells) {
  return Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width));
}

/**
 * Counted from 1.
 * @param {Size} size
 * @param {number} cell
 */
export function rowAndColumn({ width }, cell) {
  return { row: Math.floor(cell / width) + 1, column: (cell % width) + 1 };
}

/**
 * @param {Cell[]} cells
 * @param {number} one
 * @param {number} other
 */
export function swapped(cells, one, other) {
  return cells.with(one, cells[other]).with(other, cells[one]);
}

/**
 * @param {Cell[]} board
 * @param {Cell[]} goal
 */
export function meets(board, goal) {
  return goal.every((wanted, cell) => wanted === "?" || wanted === board[cell]);
}

/**
 * Whether it has each tile once, numbered from 1, and one blank.
 * @param {Cell[]} cells
 * @returns {cells is number[]}
 */
export function isOrdinaryBoard(cells) {
  const numbers = cells.filter((cell) => typeof cell === "number" && cell < cells.length);
  return new Set(numbers).size === cells.length;
}

/** @param {Puzzle} puzzle */
export function isOrdinary({ start, goal }) {
  return isOrdinaryBoard(start) && isOrdinaryBoard(goal);
}

/** @param {Cell[]} board */
export function hasSeveralBlanks(board) {
  return board.indexOf(0) !== board.lastIndexOf(0);
}

/**
 * What is left of some cells when the others are taken out, each once. Undefined if one of those is not there.
 * @param {Cell[]} cells
 * @param {Cell[]} taken
 */
export function without(cells, taken) {
  const left = [...cells];
  for (const cell of taken) {
    if (!left.includes(cell)) return undefined;
    left.splice(left.indexOf(cell), 1);
  }
  return left;
}

/**
 * The puzzle of this start and goal, if the start has a blank, the goal's walls and every tile that the goal asks for.
 * A free cell on a wall becomes that wall.
 * @param {Size} size
 * @param {Cell[]} start
 * @param {Cell[]} wanted
 * @returns {Puzzle | undefined}
 */
export function fitted(size, start, wanted) {
  const cells = size.width * size.height;
  if (start.length !== cells || wanted.length !== cells || !start.includes(0) || start.includes("?")) return undefined;
  const goal = wanted.map((asked, cell) => (asked === "?" && start[cell] === "=" ? "=" : asked));
  const hasSameWalls = goal.every((asked, cell) => (asked === "=") === (start[cell] === "="));
  const asked = goal.filter((cell) => cell !== "?");
  return hasSameWalls && without(start, asked) ? { size, start, goal } : undefined;
}

/**
 * For an ordinary puzzle of at least two rows and two columns. Each move is one swap, and takes the blank one cell.
 * @param {Puzzle} puzzle
 */
export function isSolvable({ size: { width }, start, goal }) {
  const homes = start.map((tile) => goal.indexOf(tile));
  const from = start.indexOf(0);
  const to = goal.indexOf(0);
  const inversions = homes.flatMap((home, cell) => homes.slice(cell).filter((later) => later < home)).length;
  return (inversions + (from % width) + (to % width) + Math.floor(from / width) + Math.floor(to / width)) % 2 === 0;
}

/**
 * The fields that name a puzzle to a route.
 * @param {Puzzle} puzzle
 */
export function fieldsOf(puzzle) {
  return { size: sizeText(puzzle.size), start: puzzle.start, goal: puzzle.goal, repeats: !isOrdinary(puzzle) };
}
