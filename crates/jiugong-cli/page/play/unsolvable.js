// Why a pair has no solution, and the change that mends it.

import { BackgroundHint, hintFields } from "../background.js";
import { byId, html, onPress } from "../dom.js";
import { WHOLE_GOALS, ordinaryGoal } from "../goals.js";
import { onLanguage, words } from "../language.js";
import { facesOf } from "../names.js";
import { same, swapped } from "../puzzle.js";
import { cellName } from "./board.js";

/**
 * @param {import("../game.js").Game} game
 * @param {import("./mode.js").Mode} mode
 */
export function setUpUnsolvable(game, mode) {
  const recount = new BackgroundHint();

  /** @param {import("../records.js").SolveRecord} result */
  function reasons({ inversions, blank_rows, swap, barrier }) {
    if (barrier) {
      const place = words.place(barrier.row ?? 0, barrier.column ?? 0);
      return [words.barriers[barrier.kind](place, cellName(game.puzzle, barrier.tile ?? 0))];
    }
    if (!swap || !inversions || !blank_rows) return [words.lineReason];
    const rowsCount = game.size.width % 2 === 0;
    const start = words.parity(inversions[0], rowsCount ? blank_rows[0] : undefined);
    const goal = words.parity(inversions[1], rowsCount ? blank_rows[1] : undefined);
    const { names } = game.puzzle;
    const counted = words.inversionsAre + (names ? words.space + words.lettersRise(names.join(" < ")) : "");
    return [counted, rowsCount ? words.evenWidthRule : words.oddWidthRule, words.parities(start, goal)];
  }

  /** Every second swap of an edit is unsolvable, so nothing is said until the edit is over. */
  function render() {
    const { verdict } = game;
    byId("unsolvable").hidden = !verdict || mode.name !== "play";
    if (!verdict) return;
    byId("unsolvable-reason").replaceChildren(...reasons(verdict).map((text) => html("p", {}, text)));
    byId("mend").hidden = Boolean(verdict.barrier);
    const pair = verdict.swap && facesOf(verdict.swap, game.puzzle.names);
    byId("mend").textContent = pair ? words.mendBySwap(pair) : words.mendByGoal;
  }

  onPress(byId("mend"), () => {
    const { swap, reachable_goal: goal } = game.verdict ?? {};
    const { size, start } = game.puzzle;
    if (swap) {
      game.amend({ ...game.puzzle, start: swapped(start, start.indexOf(swap[0]), start.indexOf(swap[1])) });
    } else if (goal) {
      const cells = WHOLE_GOALS.includes(goal) ? ordinaryGoal(goal, size) : (goal.match(/\d+/g) ?? []).map(Number);
      game.amend({ ...game.puzzle, goal: cells });
    }
    byId("board").focus();
  });
  game.onNews(() => {
    recount.cancel();
    // The verdict may have come for a board some moves on, whose counts are not the start's.
    if (game.verdict?.start && !same(game.verdict.start, game.puzzle.start))
      recount.ask(hintFields(game.puzzle), (verdict) => game.setVerdict(verdict));
    render();
  });
  mode.onChange(render);
  onLanguage(render);
}
