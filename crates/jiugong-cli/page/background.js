// A request that nobody is waiting for. It shows no progress, and after a failure it tries again.

import { ask } from "./api.js";
import { fieldsOf } from "./puzzle.js";

/** Seconds for a board past 4x4, where a proof may be out of reach. */
const GLANCE = 0.25;
/** Milliseconds that the position must stand before the first try, and the most between two. */
const FIRST_PAUSE = 120;
const LONGEST_PAUSE = 4000;

/**
 * The fields of a quick request for a hint.
 * @param {import("./puzzle.js").Position} position
 * @param {string} [plan]
 */
export function hintFields(position, plan) {
  return {
    ...fieldsOf(position),
    plan,
    time_limit: position.board.length > (position.marks ? 12 : 16) ? GLANCE : undefined,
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
    const { signal } = (this.#controller = new AbortController());
    const retry = () => signal.aborted || this.ask(fields, onAnswer, Math.min(3 * pause, LONGEST_PAUSE));
    this.#timer = setTimeout(() => ask("hint", fields, { signal }).then(onAnswer, retry), pause);
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#controller.abort();
  }
}
