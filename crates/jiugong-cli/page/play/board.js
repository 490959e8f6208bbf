// A board on the screen: an element for each cell's content, which the style sheet places and animates.

import { html } from "../dom.js";
import { wholeGoal } from "../goals.js";
import { words } from "../language.js";
import { faceOf, facesOf } from "../names.js";
import { rowsOf, sameSize } from "../puzzle.js";

/** @import { Puzzle, Size } from "../puzzle.js" */
/** @import { Cell } from "../records.js" */
/** @typedef {{ element: HTMLElement, content?: Cell, cell?: number }} Tile with what it last showed, and where */

/** @type {Record<string, string>} */
export const CLASSES = { 0: "blank", "=": "wall", "?": "free" };

/**
 * @param {Puzzle} puzzle
 * @param {Cell} cell
 */
export function cellName({ names }, cell) {
  if (cell === "=") return words.wall;
  if (cell === "?") return words.freeCell;
  return String(faceOf(cell, names) || words.blank);
}

/**
 * A board in words, row by row.
 * @param {Puzzle} puzzle
 * @param {Cell[]} cells
 */
export function spoken(puzzle, cells) {
  return rowsOf(puzzle.size, cells)
    .map((row) => row.map((cell) => cellName(puzzle, cell)).join(" "))
    .join("; ");
}

/**
 * @param {HTMLElement} element that holds tiles
 * @param {Puzzle} puzzle
 */
export function setShape(element, { size, start, names }) {
  const digits = Math.max(...facesOf(start, names).map((face) => String(face).length));
  const shape = { "--columns": size.width, "--rows": size.height, "--digits": digits };
  for (const [name, value] of Object.entries(shape)) element.style.setProperty(name, String(value));
}

/**
 * Gives a tile the piece of the picture that lies at its home.
 * @param {HTMLElement} element
 * @param {Size} size
 * @param {number} home
 */
export function setPiece(element, { width, height }, home) {
  const shares = [(home % width) / (width - 1), Math.floor(home / width) / (height - 1)];
  element.style.backgroundPosition = shares.map((share) => `${100 * (share || 0)}%`).join(" ");
}

export class BoardView {
  /** @type {Puzzle | undefined} */
  #puzzle;
  /** @type {Cell[]} */
  #wholeGoal = [];
  /** @type {Tile[]} by cell */
  #tiles = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /** @param {number} cell */
  elementAt(cell) {
    return this.#tiles[cell].element;
  }

  /**
   * @param {Puzzle} puzzle
   * @param {(Cell | undefined)[]} cells a board of it, its goal, or a board that is still being entered
   * @param {import("../moves.js").Slide[]} slides that led here from the last drawing; they tell equal tiles apart
   */
  draw(puzzle, cells, slides = []) {
    const isNew = puzzle !== this.#puzzle;
    if (isNew) this.#begin(puzzle);
    const tiles = this.#tiles;
    for (const [from, to] of slides) [tiles[from], tiles[to]] = [tiles[to], tiles[from]];
    this.#rearrange(cells);
    for (const [cell, tile] of tiles.entries()) {
      if (isNew || tile.content !== cells[cell]) this.#paint(tile, cells[cell], puzzle);
      tile.element.classList.toggle("home", puzzle.goal[cell] === cells[cell]);
      if (tile.cell === cell) continue;
      tile.cell = cell;
      tile.element.style.setProperty("--column", String(cell % puzzle.size.width));
      tile.element.style.setProperty("--row", String(Math.floor(cell / puzzle.size.width)));
    }
  }

  /**
   * Gives a class to the tiles in these cells and to no others.
   * @param {string} name
   * @param {number[]} cells
   */
  mark(name, cells) {
    for (const element of this.root.querySelectorAll(`.${name}`)) element.classList.remove(name);
    for (const cell of cells) this.elementAt(cell).classList.add(name);
  }

  /**
   * The cell under a pointer, if it is over the board.
   * @param {MouseEvent} event
   */
  cellAt(event) {
    if (!this.#puzzle) return undefined;
    const { width, height } = this.#puzzle.size;
    const box = this.root.getBoundingClientRect();
    const column = Math.floor(((event.clientX - box.left - this.root.clientLeft) / this.root.clientWidth) * width);
    const row = Math.floor(((event.clientY - box.top - this.root.clientTop) / this.root.clientHeight) * height);
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : undefined;
  }

  /** @param {Puzzle} puzzle */
  #begin(puzzle) {
    if (!this.#puzzle || !sameSize(puzzle.size, this.#puzzle.size)) {
      this.#tiles = puzzle.start.map(() => ({ element: html("div", { class: "tile", "aria-hidden": "true" }) }));
      this.root.replaceChildren(...this.#tiles.map(({ element }) => element));
    }
    this.#puzzle = puzzle;
    this.#wholeGoal = wholeGoal(puzzle);
    setShape(this.root, puzzle);
  }

  /**
   * Takes each element to a cell that wants what it shows, so that a tile is seen to go there.
   * @param {(Cell | undefined)[]} cells
   */
  #rearrange(cells) {
    const tiles = this.#tiles;
    const wrong = [...tiles.keys()].filter((cell) => tiles[cell].content !== cells[cell]);
    for (const cell of wrong) {
      const other = wrong.find((each) => tiles[each].content === cells[cell] && tiles[each].content !== cells[each]);
      if (other !== undefined) [tiles[cell], tiles[other]] = [tiles[other], tiles[cell]];
    }
  }

  /**
   * @param {Tile} tile
   * @param {Cell | undefined} content
   * @param {Puzzle} puzzle
   */
  #paint(tile, content, { size, names }) {
    const { element } = tile;
    tile.content = content;
    element.hidden = content === undefined;
    if (content === undefined) return;
    element.classList.remove("piece", ...Object.values(CLASSES));
    element.classList.add(CLASSES[content] ?? "piece");
    element.dataset.tile = String(content);
    element.textContent = content === "=" ? "" : String(faceOf(content, names) || "");
    setPiece(element, size, this.#wholeGoal.indexOf(content));
  }
}

/**
 * Draws a board that is only looked at, and names it for a screen reader.
 * @param {HTMLElement} root
 * @param {Puzzle} puzzle
 * @param {"start" | "goal"} side
 */
export function drawStill(root, puzzle, side) {
  new BoardView(root).draw(puzzle, puzzle[side]);
  root.ariaLabel = `${words[side]}: ${spoken(puzzle, puzzle[side])}`;
}
