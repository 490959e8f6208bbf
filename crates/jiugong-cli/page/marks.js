// Marking walls, equal tiles, blanks and free cells. The goal is edited, and the start is made to fit it.

import { wholeGoal } from "./goals.js";
import { withNames } from "./names.js";
import { isOrdinary, isOrdinaryBoard, isSolvable, same, samePuzzle, swapped } from "./puzzle.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Cell } from "./records.js" */

/**
 * For each cell of a board, where its tile stands in a goal without free cells. Equal tiles that are home stay there.
 * @param {Cell[]} board
 * @param {Cell[]} goal
 */
function homesOf(board, goal) {
  const vacant = goal.map((tile, cell) => (tile === board[cell] ? undefined : tile));
  return board.map((tile, cell) => {
    const home = tile === goal[cell] ? cell : vacant.indexOf(tile);
    vacant[home] = undefined;
    return home;
  });
}

/**
 * The edits of one puzzle's marks. A wall displaces a tile of the start, and equal tiles lose their numbers. So each
 * result is made from the `original`, and not from the result before: taking a mark away then gives the original back.
 */
export class Marks {
  #original;
  /** The original's goal, and the present one, with tiles in their free cells. */
  #earlier;
  #tiles;
  #free;
  #names;

  /**
   * @param {Puzzle} original
   * @param {Puzzle} present of the same size
   */
  constructor(original, present) {
    this.#original = original;
    this.#names = original.names;
    this.#earlier = wholeGoal(original);
    this.#tiles = wholeGoal(present, this.#earlier);
    this.#free = present.goal.map((cell) => cell === "?");
  }

  /**
   * Whether marks alone make one puzzle of another.
   * @param {Puzzle} original
   * @param {Puzzle} present
   */
  static lead(original, present) {
    return original.goal.length === present.goal.length && samePuzzle(new Marks(original, present).puzzle, present);
  }

  /** @returns {Puzzle} */
  get puzzle() {
    const { size, start: before } = this.#original;
    const goal = this.#tiles.map((tile, cell) => (this.#free[cell] ? "?" : tile));
    let start = homesOf(before, this.#earlier).map((home) => this.#tiles[home]);
    for (const cell of goal.keys()) {
      if (goal[cell] !== "=" || start[cell] === "=") continue;
      const wall = start.findIndex((tile, other) => tile === "=" && goal[other] !== "=");
      start = swapped(start, cell, wall);
    }
    // Tiles that were equal can be numbered either way, and only one way has a solution.
    const twin = before.findIndex((tile, cell) => Number(tile) > 0 && before.lastIndexOf(tile) !== cell);
    const puzzle = withNames({ size, start, goal }, this.#names);
    if (twin < 0 || Math.min(size.width, size.height) === 1 || !isOrdinary(puzzle) || isSolvable(puzzle)) return puzzle;
    return { ...puzzle, start: swapped(start, twin, before.lastIndexOf(before[twin])) };
  }

  /**
   * Whether a cell is the place of the only blank.
   * @param {number} cell
   */
  holdsLastBlank(cell) {
    return this.#tiles.every((tile, other) => (tile === 0) === (other === cell));
  }

  /** @param {number} cell */
  toggleFree(cell) {
    this.#free[cell] = !this.#free[cell];
  }

  /**
   * Puts a wall, a blank or the like of another tile in a cell. If that is there already, it gets a number of its own.
   * @param {number} cell
   * @param {Cell} mark
   */
  toggle(cell, mark) {
    const tiles = this.#tiles;
    this.#free[cell] = false;
    if (tiles[cell] !== mark) {
      tiles[cell] = mark;
    } else if (Number(mark) > 0 && mark === this.#earlier[cell] && this.#earlier.lastIndexOf(mark) === cell) {
      // The number is this tile's own, so it is the others that need a new one.
      const others = [...tiles.keys()].filter((other) => other !== cell && tiles[other] === mark);
      const number = this.#unusedNumber(others[0]);
      for (const other of others) tiles[other] = number;
    } else {
      tiles[cell] = this.#unusedNumber(cell);
    }
  }

  /** Makes the puzzle an ordinary one. */
  clear() {
    this.#free.fill(false);
    const tiles = this.#tiles;
    if (isOrdinaryBoard(this.#earlier)) {
      this.#tiles = this.#earlier;
      return;
    }
    for (const [cell, tile] of tiles.entries()) {
      const keeper = tile === 0 ? tiles.lastIndexOf(0) : tiles.indexOf(tile);
      if (tile === "=" || cell !== keeper) tiles[cell] = this.#unusedNumber(cell);
    }
    const rising = tiles.toSorted((one, other) => Number(one) - Number(other));
    this.#tiles = tiles.map((tile) => rising.indexOf(tile));
    // The letters would be on other tiles.
    if (!same(tiles, this.#tiles)) this.#names = undefined;
  }

  /**
   * The number that a cell had, or else the one of its place, or else the lowest.
   * @param {number} cell
   */
  #unusedNumber(cell) {
    const numbers = [this.#earlier[cell], cell + 1, ...this.#tiles.map((_, other) => other + 1)];
    return numbers.find((number) => Number(number) > 0 && !this.#tiles.includes(number)) ?? this.#tiles.length;
  }
}
