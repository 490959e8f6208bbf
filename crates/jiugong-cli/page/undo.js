// Undo and Redo, of moves and of leaps: a restart, an edit, a scramble.

import { sameMoves } from "./moves.js";

/** @import { State } from "./game.js" */
/** @import { Slide } from "./moves.js" */
/**
 * @typedef {object} Stacks the latest last
 * @property {{ before: State, at: Slide[] }[]} leaps each is undone once the moves are back to `at`
 * @property {({ slide: Slide } | { state: State })[]} undone
 */

/** Older ones are forgotten, so that the rest fit in the tab's storage. */
const MAX_LEAPS = 100;

export class Undo {
  #game;
  #isAtWork = false;
  /** @type {(() => void)[]} */
  #listeners = [];

  /**
   * @param {import("./game.js").Game} game
   * @param {Stacks} stacks
   */
  constructor(game, stacks = { leaps: [], undone: [] }) {
    this.#game = game;
    this.stacks = stacks;
    let { puzzle, moves } = game;
    game.onChange(() => {
      const hasChanged = puzzle !== game.puzzle || !sameMoves(moves, game.moves);
      ({ puzzle, moves } = game);
      if (hasChanged && !this.#isAtWork) stacks.undone = [];
      this.#tell();
    });
    game.onLeap((before) => {
      stacks.leaps = [...stacks.leaps, { before, at: game.moves }].slice(-MAX_LEAPS);
      this.#tell();
    });
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  get canUndo() {
    return this.#game.moves.length > 0 || this.stacks.leaps.length > 0;
  }

  get canRedo() {
    return this.stacks.undone.length > 0;
  }

  /** Takes back the last move, or else the last leap. Says whether it was a leap. */
  undo() {
    const game = this.#game;
    const { leaps, undone } = this.stacks;
    const leap = leaps.at(-1);
    const slide = game.moves.at(-1);
    if (leap && (!slide || sameMoves(game.moves, leap.at))) {
      leaps.pop();
      undone.push({ state: game.state });
      this.#change(() => game.restore(leap.before));
      return true;
    }
    if (slide) {
      undone.push({ slide });
      this.#change(() => game.goTo(game.moves.slice(0, -1), "player"));
    }
    return false;
  }

  redo() {
    const game = this.#game;
    const next = this.stacks.undone.pop();
    if (!next) return;
    if ("slide" in next) return this.#change(() => game.goTo([...game.moves, next.slide], "player"));
    this.stacks.leaps.push({ before: game.state, at: next.state.moves });
    this.#change(() => game.restore(next.state));
  }

  /** @param {() => void} change one that leaves the rest of Redo in place */
  #change(change) {
    this.#isAtWork = true;
    change();
    this.#isAtWork = false;
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }
}
