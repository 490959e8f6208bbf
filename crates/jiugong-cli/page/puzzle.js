// The rules of the puzzle. Cells go row by row, the blank is 0, and a move's letter names the blank's direction.

import { shownOf, wantedOf } from "./marks.js";

/** @import { Marks } from "./marks.js" */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ size: Size, board: number[], goal: number[], marks?: Marks }} Position */

export const MAX_CELLS = 1024;
export const GOAL_NAMES = ["standard", "blank-first", "snail"];

/** @param {string} move */
export function opposite(move) {
  return "URLD"["DLRU".indexOf(move)];
}

/**
 * The cell one move from another, or undefined off the board.
 * @param {Size} size
 * @param {number} cell
 * @param {string} move
 */
export function neighbour({ width, height }, cell, move) {
  const row = Math.floor(cell / width) + Number(move === "D") - Number(move === "U");
  const column = (cell % width) + Number(move === "R") - Number(move === "L");
  return row >= 0 && row < height && column >= 0 && column < width ? row * width + column : undefined;
}

/**
 * The moves that take the blank straight to a cell: none unless they share a row or a column.
 * @param {Size} size
 * @param {number} blank
 * @param {number} cell
 */
export function movesTo({ width }, blank, cell) {
  const down = Math.floor(cell / width) - Math.floor(blank / width);
  const right = (cell % width) - (blank % width);
  if (down !== 0 && right !== 0) return "";
  if (down !== 0) return (down > 0 ? "D" : "U").repeat(Math.abs(down));
  return (right > 0 ? "R" : "L").repeat(Math.abs(right));
}

/**
 * @param {string} name one of GOAL_NAMES
 * @param {Size} size
 * @returns {number[]}
 */
export function namedGoal(name, size) {
  const cells = size.width * size.height;
  if (name === "snail") return snail(size);
  if (name === "standard") return Array.from({ length: cells }, (_, cell) => (cell + 1) % cells);
  return Array.from({ length: cells }, (_, cell) => cell);
}

/**
 * The tiles in a clockwise spiral from the top left, with the blank at its end.
 * @param {Size} size
 */
function snail(size) {
  const tiles = Array.from({ length: size.width * size.height }, () => 0);
  let cell = 0;
  let turns = 0;
  for (let tile = 1; tile < tiles.length; tile++) {
    tiles[cell] = tile;
    let next = neighbour(size, cell, "RDLU"[turns % 4]);
    while (next === undefined || tiles[next] !== 0) {
      turns++;
      next = neighbour(size, cell, "RDLU"[turns % 4]);
    }
    cell = next;
  }
  return tiles;
}

/**
 * @param {number[]} one
 * @param {number[]} other
 */
export function same(one, other) {
  return one.length === other.length && one.every((tile, cell) => tile === other[cell]);
}

/**
 * For a board of at least two rows and two columns. Each move is one swap, and takes the blank one cell.
 * @param {Position} position
 */
export function isSolvable({ size: { width }, board, goal }) {
  const homes = board.map((tile) => goal.indexOf(tile));
  const from = board.indexOf(0);
  const to = goal.indexOf(0);
  const inversions = homes.flatMap((home, cell) => homes.slice(cell).filter((later) => later < home)).length;
  return (inversions + (from % width) + (to % width) + Math.floor(from / width) + Math.floor(to / width)) % 2 === 0;
}

/** @param {{ size: Size, goal: number[] }} puzzle */
export function goalName({ size, goal }) {
  return GOAL_NAMES.find((name) => same(namedGoal(name, size), goal));
}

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
 * @template Item
 * @param {Size} size
 * @param {Item[]} tiles
 */
export function rowsOf({ width, height }, tiles) {
  return Array.from({ length: height }, (_, row) => tiles.slice(row * width, (row + 1) * width));
}

/**
 * The board after some moves, or undefined if one is not legal.
 * @param {Size} size
 * @param {number[]} board
 * @param {string} moves
 * @param {Marks} [marks]
 */
export function played(size, board, moves, marks) {
  const tiles = [...board];
  let blank = tiles.indexOf(0);
  for (const move of moves) {
    const cell = neighbour(size, blank, move);
    if (cell === undefined || marks?.numbers[tiles[cell]] === "=") return undefined;
    tiles[blank] = tiles[cell];
    tiles[cell] = 0;
    blank = cell;
  }
  return tiles;
}

/**
 * How many moves two paths have in common before they part.
 * @param {string} one
 * @param {string} other
 */
export function sharedMoves(one, other) {
  let shared = 0;
  while (shared < one.length && one[shared] === other[shared]) shared++;
  return shared;
}

/**
 * The moves from the end of one path to the end of another that begins at the same board.
 * @param {string} from
 * @param {string} to
 */
export function between(from, to) {
  const shared = sharedMoves(from, to);
  return [...from.slice(shared)].reverse().map(opposite).join("") + to.slice(shared);
}

/**
 * How many of the moves lead from `start` to `board`, if it lies on their way.
 * @param {Size} size
 * @param {number[]} start
 * @param {string} moves legal ones
 * @param {number[]} board
 */
export function placeOn(size, start, moves, board) {
  const tiles = [...start];
  let blank = tiles.indexOf(0);
  let misplaced = tiles.filter((tile, cell) => tile !== 0 && tile !== board[cell]).length;
  for (let made = 0; made < moves.length; made++) {
    if (misplaced === 0) return made;
    const cell = neighbour(size, blank, moves[made]) ?? blank;
    misplaced += Number(tiles[cell] === board[cell]) - Number(tiles[cell] === board[blank]);
    tiles[blank] = tiles[cell];
    tiles[cell] = 0;
    blank = cell;
  }
  return misplaced === 0 ? moves.length : undefined;
}

/** @typedef {{ move: string, tiles: number[], end: number }} Step its tiles in the order in which they move */

/**
 * Groups the moves that one push of a finger makes. A step's `end` counts the moves up to its last.
 * @param {Size} size
 * @param {number[]} start
 * @param {string} moves legal ones
 * @param {number[]} breaks counts of moves after which a step ends in any case
 */
export function stepsOf(size, start, moves, breaks = []) {
  /** @type {Step[]} */
  const steps = [];
  const tiles = [...start];
  let blank = tiles.indexOf(0);
  for (const [made, move] of [...moves].entries()) {
    const cell = neighbour(size, blank, move) ?? blank;
    if (move !== moves[made - 1] || breaks.includes(made)) steps.push({ move, tiles: [], end: made });
    steps[steps.length - 1].tiles.push(tiles[cell]);
    steps[steps.length - 1].end++;
    tiles[blank] = tiles[cell];
    tiles[cell] = 0;
    blank = cell;
  }
  return steps;
}

/**
 * The fields that name a position to a route.
 * @param {Position} position
 */
export function fieldsOf({ size, board, goal, marks }) {
  const start = shownOf(board, marks);
  return { size: sizeText(size), start, goal: wantedOf({ goal, marks }), repeats: marks && true };
}
