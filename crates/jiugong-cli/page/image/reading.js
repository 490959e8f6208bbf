// The latest image that a start was read from, and the cells that are still in doubt. Both last as long as the tab.

import { same, sameSize, sizeText, swapped } from "../puzzle.js";
import { keptInTab } from "../storage.js";

/** @import { Cell, ReadRecord } from "../records.js" */
/** @typedef {{ address: string, width: number, height: number }} Shot */
/**
 * @typedef {object} Seen
 * @property {Shot} image
 * @property {ReadRecord} record
 * @property {string} [size] if the user has chosen one
 */

/**
 * @param {string} size
 * @param {Cell[]} start
 */
const keyOf = (size, start) => `${size} ${start}`;

export class Reading {
  #game;
  /** @type {Seen | undefined} */
  #seen;
  /** @type {Record<string, number[]>} for the start as it was read and after each correction, so that they follow Undo */
  #doubts = JSON.parse(keptInTab("doubts") || "{}");

  /** @param {import("../game.js").Game} game */
  constructor(game) {
    this.#game = game;
    this.#seen = JSON.parse(keptInTab("seen") || "null") ?? undefined;
    let before = game.puzzle;
    game.onChange(() => {
      if (before !== game.puzzle) this.#followSwap(before);
      before = game.puzzle;
    });
  }

  get #key() {
    return keyOf(sizeText(this.#game.size), this.#game.puzzle.start);
  }

  /** Undefined unless the present start comes from the image. */
  get seen() {
    return this.#key in this.#doubts ? this.#seen : undefined;
  }

  /** Cells of the present start. */
  get doubtful() {
    return this.#doubts[this.#key] ?? [];
  }

  /** Another board of the start's size in the image, which may be its goal. */
  get second() {
    const record = this.seen?.record;
    return record?.others?.find(({ size }) => size === record.size);
  }

  /** @param {Seen} seen */
  keep(seen) {
    const { size, start, doubtful = [] } = seen.record;
    this.#seen = seen;
    this.#doubts = {};
    // If the new one does not fit, the old one must not come back.
    keptInTab("seen", "");
    this.#setDoubts(keyOf(size, start), doubtful);
    keptInTab("seen", JSON.stringify(seen));
  }

  /**
   * Takes the user's word for a cell. Each tile occurs once, so the one that was there goes where this one was, and
   * is in doubt there.
   * @param {number} cell
   * @param {Cell} tile
   */
  settle(cell, tile) {
    const { puzzle } = this.#game;
    const other = puzzle.start.indexOf(tile);
    const start = swapped(puzzle.start, cell, other);
    const doubtful = [...start.keys()].filter(
      (each) => each !== cell && (each === other || this.doubtful.includes(each)),
    );
    this.#setDoubts(keyOf(sizeText(puzzle.size), start), doubtful);
    if (other !== cell) this.#game.begin({ ...puzzle, start });
  }

  /**
   * Two tiles may also be swapped under Edit start. That answers no question, so the same cells stay in doubt.
   * @param {import("../puzzle.js").Puzzle} before
   */
  #followSwap(before) {
    const { size, start } = this.#game.puzzle;
    const doubtful = this.#doubts[keyOf(sizeText(before.size), before.start)];
    if (!doubtful || this.#key in this.#doubts || !sameSize(size, before.size)) return;
    const changed = [...start.keys()].filter((cell) => start[cell] !== before.start[cell]);
    if (changed.length === 2 && same(start, swapped(before.start, changed[0], changed[1])))
      this.#setDoubts(this.#key, doubtful);
  }

  /**
   * @param {string} key
   * @param {number[]} cells
   */
  #setDoubts(key, cells) {
    this.#doubts[key] = cells;
    keptInTab("doubts", JSON.stringify(this.#doubts));
  }
}
