// A pair of menus for a width and a height.

import { find } from "../dom.js";
import { MAX_CELLS } from "../puzzle.js";

const SIDES = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 20, 25, 32];

export class SizeChoice {
  #menus;

  /**
   * @param {string} widthId
   * @param {string} heightId
   * @param {() => unknown} onChange
   */
  constructor(widthId, heightId, onChange) {
    this.#menus = [widthId, heightId].map((id) => find(`#${id}`, HTMLSelectElement));
    for (const menu of this.#menus) menu.addEventListener("change", onChange);
  }

  get size() {
    // A pasted board may be long and thin, and its side then does not go with every other.
    const [width, height] = this.#menus.map((menu) => Number(menu.value));
    const most = width * height > MAX_CELLS ? Math.sqrt(MAX_CELLS) : Infinity;
    return { width: Math.min(width, most), height: Math.min(height, most) };
  }

  /** @param {import("../puzzle.js").Size} size */
  show({ width, height }) {
    for (const [index, side] of [width, height].entries()) {
      const menu = this.#menus[index];
      const sides = [...new Set([...SIDES, side])].sort((one, other) => one - other);
      if (menu.length !== sides.length || menu.value !== String(side))
        menu.replaceChildren(...sides.map((each) => new Option(String(each), String(each), false, each === side)));
    }
  }
}
