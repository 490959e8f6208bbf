// A board on the screen: an element a tile, which the style sheet places and animates.

import { html } from "../dom.js";
import { words } from "../language.js";
import { shownOf, wantedOf } from "../marks.js";
import { rowsOf, sizeText } from "../puzzle.js";

/** @import { Cell } from "../records.js" */

/** @param {Cell} cell */
export function cellName(cell) {
  if (cell === "=") return words.wall;
  if (cell === "?") return words.freeCell;
  return String(cell || words.blank);
}

/**
 * A board in words, row by row.
 * @param {import("../puzzle.js").Size} size
 * @param {Cell[]} tiles
 */
export function spoken(size, tiles) {
  return rowsOf(size, tiles)
    .map((row) => row.map(cellName).join(" "))
    .join("; ");
}

/**
 * @param {HTMLElement} element that holds tiles
 * @param {import("../puzzle.js").Size} size
 */
export function setShape(element, { width, height }) {
  const shape = { "--columns": width, "--rows": height, "--digits": String(width * height - 1).length };
  for (const [name, value] of Object.entries(shape)) element.style.setProperty(name, String(value));
}

/**
 * Gives a tile the piece of the picture that lies at its home.
 * @param {HTMLElement} element
 * @param {import("../puzzle.js").Size} size
 * @param {number} home
 */
export function setPiece(element, { width, height }, home) {
  const shares = [(home % width) / (width - 1), Math.floor(home / width) / (height - 1)];
  element.style.backgroundPosition = shares.map((share) => `${100 * (share || 0)}%`).join(" ");
}

export class BoardView {
  #shape = "";
  /**
   * By tile: its cell when last drawn.
   * @type {number[]}
   */
  #cells = [];
  /** @type {number[] | undefined} */
  #goal;
  /**
   * By tile.
   * @type {HTMLElement[]}
   */
  tiles = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /**
   * @param {import("../puzzle.js").Size} size
   * @param {number[]} board its first cells, if it is still being entered
   * @param {number[]} goal if this is the board itself, its free cells are shown
   * @param {import("../marks.js").Marks} [marks]
   */
  draw(size, board, goal, marks) {
    if (this.#shape !== sizeText(size)) this.#rebuild(size);
    if (this.#goal !== goal) {
      for (const [home, tile] of goal.entries()) setPiece(this.tiles[tile], size, home);
    }
    this.#goal = goal;
    if (board.length < goal.length) for (const element of this.tiles) element.hidden = true;
    const wanted = wantedOf({ goal, marks });
    const shown = board === goal ? wanted : shownOf(board, marks);
    for (const [cell, tile] of board.entries()) {
      const element = this.tiles[tile];
      element.hidden = false;
      element.classList.toggle("home", wanted[cell] === shown[cell]);
      element.classList.toggle("wall", shown[cell] === "=");
      element.classList.toggle("free", shown[cell] === "?");
      const text = shown[cell] === "=" ? "" : String(shown[cell] || "");
      if (element.textContent !== text) element.textContent = text;
      if (this.#cells[tile] === cell) continue;
      this.#cells[tile] = cell;
      element.style.setProperty("--column", String(cell % size.width));
      element.style.setProperty("--row", String(Math.floor(cell / size.width)));
    }
  }

  /**
   * Gives a class to these tiles and to no others.
   * @param {string} name
   * @param {number[]} tiles
   */
  mark(name, tiles) {
    for (const element of this.root.querySelectorAll(`.${name}`)) element.classList.remove(name);
    for (const tile of tiles) this.tiles[tile].classList.add(name);
  }

  /**
   * The cell under a pointer, if it is over the board.
   * @param {import("../puzzle.js").Size} size
   * @param {PointerEvent} event
   */
  cellAt({ width, height }, event) {
    const box = this.root.getBoundingClientRect();
    const column = Math.floor(((event.clientX - box.left - this.root.clientLeft) / this.root.clientWidth) * width);
    const row = Math.floor(((event.clientY - box.top - this.root.clientTop) / this.root.clientHeight) * height);
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : undefined;
  }

  /** @param {import("../puzzle.js").Size} size */
  #rebuild(size) {
    const count = size.width * size.height;
    this.#shape = sizeText(size);
    this.#cells = [];
    this.#goal = undefined;
    this.tiles = Array.from({ length: count }, (_, tile) =>
      html("div", { class: tile ? "tile piece" : "tile blank", "data-tile": tile, "aria-hidden": "true" }),
    );
    this.root.replaceChildren(...this.tiles);
    setShape(this.root, size);
  }
}
