// A request that nobody is waiting for. It shows no progress, and after a failure it tries again.

import { ask } from "./api.js";
import { writeMoves } from "./moves.js";
import { fieldsOf, isOrdinary } from "./puzzle.js";

/** The most cells for which a proof is quick enough to wait for, on an ordinary board and on a general one. */
const MAX_QUICK_CELLS = 16;
const MAX_QUICK_GENERAL_CELLS = 12;
/** Seconds for a larger board, where a proof may be out of reach. */
const TIME_LIMIT = 0.25;
/** Milliseconds that the position must stand before the first try, and the most between two. */
const FIRST_PAUSE = 120;
const MAX_PAUSE = 4000;

/**
 * The fields of a quick request for a hint.
 * @param {import("./puzzle.js").Puzzle} puzzle
 * @param {import("./moves.js").Slide[]} [plan]
 */
export function hintFields(puzzle, plan) {
  const maxCells = isOrdinary(puzzle) ? MAX_QUICK_CELLS : MAX_QUICK_GENERAL_CELLS;
  return {
    ...fieldsOf(puzzle),
    plan: plan && writeMoves(puzzle, plan),
    time_limit: puzzle.start.length > maxCells ? TIME_LIMIT : undefined,
  };
}

export class BackgroundHint {
  #controller = new AbortController();
  #timer = 0;

  /**
   * Takes the place of this object's last request.
   * @param {object} fields
   * @param {(hint: import("./records.js").HintRecord) => void} onAnswer
   */
  ask(fields, onAnswer, pause = FIRST_PAUSE) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const retry = () => {
      if (!signal.aborted) this.ask(fields, onAnswer, Math.min(3 * pause, MAX_PAUSE));
    };
    this.#timer = setTimeout(() => ask("hint", fields, { signal }).then(onAnswer, retry), pause);
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#controller.abort();
  }
}
