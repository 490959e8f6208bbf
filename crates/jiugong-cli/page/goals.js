// The goals that have names, and the goal that a new start gets.

import { neighbour } from "./moves.js";
import { renumbered, withNames } from "./names.js";
import { fitted, same, sameSize, without } from "./puzzle.js";

/** @import { Puzzle, Size } from "./puzzle.js" */
/** @import { Cell } from "./records.js" */

export const WHOLE_GOALS = ["standard", "blank-first", "snail"];
/** These ask for only some cells of the standard goal. */
const PARTS = ["first-row", "first-column", "fringe"];

/**
 * The ordinary board of a named goal. For a part, that is the standard one.
 * @param {string} name
 * @param {Size} size
 * @returns {number[]}
 */
export function ordinaryGoal(name, size) {
  const cells = size.width * size.height;
  if (name === "snail") return snail(size);
  return Array.from({ length: cells }, (_, cell) => (name === "blank-first" ? cell : (cell + 1) % cells));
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
 * Orders tiles by their numbers, with the blanks last, or first for that goal.
 * @param {string} name
 * @returns {(one: Cell, other: Cell) => number}
 */
function rising(name) {
  const rank = (/** @type {Cell} */ tile) =>
    tile === 0 && name !== "blank-first" ? Number.MAX_SAFE_INTEGER : Number(tile);
  return (one, other) => rank(one) - rank(other);
}

/**
 * @param {string} name
 * @param {Size} size
 * @param {number} cell
 */
function asksFor(name, { width }, cell) {
  const isInFirstRow = cell < width;
  const isInFirstColumn = cell % width === 0;
  if (name === "first-row") return isInFirstRow;
  if (name === "first-column") return isInFirstColumn;
  return name !== "fringe" || isInFirstRow || isInFirstColumn;
}

/**
 * The start's own tiles, in a named goal's order around the start's walls.
 * @param {string} name
 * @param {{ size: Size, start: Cell[] }} puzzle
 */
export function namedGoal(name, { size, start }) {
  const numbers = ordinaryGoal(name, size);
  const order = rising(name);
  const cells = [...start.keys()].filter((cell) => start[cell] !== "=");
  const tiles = cells.map((cell) => start[cell]).sort(order);
  cells.sort((one, other) => order(numbers[one], numbers[other]));
  const goal = [...start];
  for (const [place, cell] of cells.entries()) goal[cell] = asksFor(name, size, cell) ? tiles[place] : "?";
  return goal;
}

/** @param {Puzzle} puzzle */
export function goalName(puzzle) {
  return [...WHOLE_GOALS, ...PARTS].find((name) => same(namedGoal(name, puzzle), puzzle.goal));
}

/**
 * The goal with its free cells filled by the tiles that it does not ask for.
 * @param {Puzzle} puzzle
 * @param {Cell[]} liked where those tiles should go, if they can
 */
export function wholeGoal(puzzle, liked = likeliestWhole(puzzle)) {
  const asked = puzzle.goal.filter((cell) => cell !== "?");
  const spare = (without(puzzle.start, asked) ?? []).sort(rising("standard"));
  const whole = [...puzzle.goal];
  for (const [cell, tile] of liked.entries()) {
    if (whole[cell] === "?" && spare.includes(tile)) [whole[cell]] = spare.splice(spare.indexOf(tile), 1);
  }
  return whole.map((cell) => (cell === "?" ? (spare.shift() ?? cell) : cell));
}

/**
 * The named goal of which this one is a part, if there is one.
 * @param {Puzzle} puzzle
 */
function likeliestWhole(puzzle) {
  const wholes = WHOLE_GOALS.map((name) => namedGoal(name, puzzle));
  return wholes.find((whole) => puzzle.goal.every((asked, cell) => asked === "?" || asked === whole[cell])) ?? [];
}

/**
 * A new start with the present goal if that fits it. Otherwise it gets the goal of the same name, or the standard one.
 * @param {Size} size
 * @param {Cell[]} start
 * @param {Puzzle} present
 * @param {string[]} [names] the start's
 */
export function withGoalOf(size, start, present, names) {
  const kept = sameSize(size, present.size) && fitted(size, start, renumbered(present.goal, present.names, names));
  return withNames(kept || { size, start, goal: namedGoal(goalName(present) ?? "standard", { size, start }) }, names);
}

/**
 * The puzzle from which a scramble or an entry of this size takes its tiles and its goal.
 * @param {Size} size
 * @param {Puzzle} present
 */
export function resized(size, present) {
  return sameSize(size, present.size) ? present : withGoalOf(size, ordinaryGoal("standard", size), present);
}
