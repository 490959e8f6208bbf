// A board on the screen: an element a tile, which the style sheet places and animates.

import { html } from "../dom.js";
import { words } from "../language.js";
import { rowsOf, sizeText } from "../puzzle.js";

/**
 * A board in words, row by row.
 * @param {import("../puzzle.js").Size} size
 * @param {number[]} tiles
 */
export function spoken(size, tiles) {
  return rowsOf(size, tiles)
    .map((row) => row.map((tile) => tile || words.blank).join(" "))
    .join("; ");
}

export class BoardView {
  #shape = "";
  /**
   * By tile: its cell when last drawn.
   * @type {number[]}
   */
  #cells = [];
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
   * @param {number[]} board
   * @param {number[]} goal
   */
  draw(size, board, goal) {
    if (this.#shape !== sizeText(size)) this.#rebuild(size);
    board.forEach((tile, cell) => {
      const element = this.tiles[tile];
      element.classList.toggle("home", goal[cell] === tile);
      if (this.#cells[tile] === cell) return;
      this.#cells[tile] = cell;
      element.style.setProperty("--column", String(cell % size.width));
      element.style.setProperty("--row", String(Math.floor(cell / size.width)));
    });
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
    [this.#shape, this.#cells] = [sizeText(size), []];
    this.tiles = Array.from({ length: count }, (_, tile) =>
      html(
        "div",
        { class: tile ? "tile" : "tile blank", "data-tile": tile, "aria-hidden": "true" },
        tile ? String(tile) : "",
      ),
    );
    this.root.replaceChildren(...this.tiles);
    const sizes = { "--columns": size.width, "--rows": size.height, "--digits": String(count - 1).length };
    for (const [name, value] of Object.entries(sizes)) this.root.style.setProperty(name, String(value));
  }
}
