// Moves. A slide is the cell that a tile leaves and the blank's that it enters, as in a record's `slides`.
// A letter is a direction: U, D, L or R. In text it is the blank's, which is opposite to the tile's.

import { hasSeveralBlanks } from "./puzzle.js";

/** @import { Puzzle, Size } from "./puzzle.js" */
/** @import { Cell } from "./records.js" */
/** @typedef {[from: number, to: number]} Slide */

export const DIRECTIONS = ["U", "D", "L", "R"];

/** @param {string} direction */
export function opposite(direction) {
  return "URLD"["DLRU".indexOf(direction)];
}

/**
 * The cell next to another, or undefined off the board.
 * @param {Size} size
 * @param {number} cell
 * @param {string} direction
 */
export function neighbour({ width, height }, cell, direction) {
  const row = Math.floor(cell / width) + Number(direction === "D") - Number(direction === "U");
  const column = (cell % width) + Number(direction === "R") - Number(direction === "L");
  return row >= 0 && row < height && column >= 0 && column < width ? row * width + column : undefined;
}

/**
 * The direction in which the tile goes.
 * @param {Size} size
 * @param {Slide} slide
 */
export function directionOf({ width }, [from, to]) {
  if (Math.abs(to - from) === width) return to > from ? "D" : "U";
  return to > from ? "R" : "L";
}

/**
 * The slides that a push on a tile makes, the one into the blank first. None if a wall or the edge comes before a blank.
 * @param {Size} size
 * @param {Cell[]} board
 * @param {number} cell
 * @param {string} direction
 */
export function push(size, board, cell, direction) {
  /** @type {Slide[]} */
  const slides = [];
  for (let from = cell; board[from] !== 0;) {
    const to = neighbour(size, from, direction);
    if (to === undefined || board[from] === "=") return [];
    slides.unshift([from, to]);
    from = to;
  }
  return slides;
}

/**
 * The board after some slides, or undefined unless each takes a tile into a blank next to it.
 * @param {Size} size
 * @param {Cell[]} board
 * @param {Slide[]} slides
 */
export function played(size, board, slides) {
  const cells = [...board];
  for (const [from, to] of slides) {
    const isTile = Number(cells[from]) > 0;
    if (!isTile || cells[to] !== 0 || neighbour(size, from, directionOf(size, [from, to])) !== to) return undefined;
    cells[to] = cells[from];
    cells[from] = 0;
  }
  return cells;
}

/**
 * The same puzzle, from the board that some legal slides lead to.
 * @param {Puzzle} puzzle
 * @param {Slide[]} slides
 * @returns {Puzzle}
 */
export function advanced(puzzle, slides) {
  return { ...puzzle, start: played(puzzle.size, puzzle.start, slides) ?? puzzle.start };
}

/**
 * As the routes write moves: the blank's letters, or with several blanks "4>1 5>4".
 * @param {Puzzle} puzzle
 * @param {Slide[]} slides
 */
export function writeMoves({ size, start }, slides) {
  if (hasSeveralBlanks(start)) return slides.map((slide) => slide.join(">")).join(" ");
  return slides.map((slide) => opposite(directionOf(size, slide))).join("");
}

/**
 * Undefined unless the text is of that form, and all its moves are legal from the start.
 * @param {Puzzle} puzzle
 * @param {string} text
 */
export function readMoves({ size, start }, text) {
  /** @type {Slide[]} */
  const slides = [];
  if (hasSeveralBlanks(start)) {
    for (const pair of text ? text.split(" ") : []) {
      const [, from, to] = pair.match(/^(\d+)>(\d+)$/) ?? [];
      slides.push([Number(from), Number(to)]);
    }
  } else {
    let blank = start.indexOf(0);
    for (const letter of text) {
      const from = DIRECTIONS.includes(letter) ? neighbour(size, blank, letter) : undefined;
      if (from === undefined) return undefined;
      slides.push([from, blank]);
      blank = from;
    }
  }
  return played(size, start, slides) && slides;
}

/**
 * How many slides two paths have in common before they part.
 * @param {Slide[]} one
 * @param {Slide[]} other
 */
export function sharedMoves(one, other) {
  const most = Math.min(one.length, other.length);
  let shared = 0;
  while (shared < most && one[shared][0] === other[shared][0] && one[shared][1] === other[shared][1]) shared++;
  return shared;
}

/**
 * @param {Slide[]} one
 * @param {Slide[]} other
 */
export function sameMoves(one, other) {
  return one.length === other.length && sharedMoves(one, other) === one.length;
}

/**
 * The slides from the end of one path to the end of another that begins at the same board.
 * @param {Slide[]} from
 * @param {Slide[]} to
 * @returns {Slide[]}
 */
export function between(from, to) {
  const shared = sharedMoves(from, to);
  const back = from.slice(shared).map(([left, entered]) => /** @type {Slide} */ ([entered, left]));
  return [...back.reverse(), ...to.slice(shared)];
}

/**
 * How many of the slides lead from `start` to `board`, if it lies on their way. Where they pass it twice, the most.
 * @param {Cell[]} start
 * @param {Slide[]} slides legal ones
 * @param {Cell[]} board
 */
export function placeOn(start, slides, board) {
  const cells = [...start];
  let misplaced = cells.filter((tile, cell) => tile !== 0 && tile !== board[cell]).length;
  let place = misplaced === 0 ? 0 : undefined;
  for (const [made, [from, to]] of slides.entries()) {
    misplaced += Number(cells[from] === board[from]) - Number(cells[from] === board[to]);
    cells[to] = cells[from];
    cells[from] = 0;
    if (misplaced === 0) place = made + 1;
  }
  return place;
}

/**
 * The slides that one push of a finger makes.
 * @typedef {object} Step
 * @property {string} direction the tiles'
 * @property {Cell[]} tiles from the blank outwards
 * @property {number[]} cells where those stand before the step
 * @property {number} end the number of slides up to its last
 */

/**
 * @param {Size} size
 * @param {Cell[]} start
 * @param {Slide[]} slides legal ones
 * @param {number[]} breaks counts of slides after which a step ends in any case
 */
export function stepsOf(size, start, slides, breaks = []) {
  /** @type {Step[]} */
  const steps = [];
  const board = [...start];
  for (const [made, [from, to]] of slides.entries()) {
    const direction = directionOf(size, [from, to]);
    let step = steps.at(-1);
    if (step?.direction !== direction || step.cells.at(-1) !== to || breaks.includes(made)) {
      step = { direction, tiles: [], cells: [], end: made };
      steps.push(step);
    }
    step.tiles.push(board[from]);
    step.cells.push(from);
    step.end++;
    board[to] = board[from];
    board[from] = 0;
  }
  return steps;
}
