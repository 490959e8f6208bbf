// Why a pair has no solution, and the change that mends it.

import { ask } from "../api.js";
import { announce, byId, html, onPress } from "../dom.js";
import { onLanguage, words } from "../language.js";
import { GOAL_NAMES, namedGoal } from "../puzzle.js";

/**
 * Returns the function that shows an unsolvable record for the present position.
 * @param {import("../game.js").Game} game
 */
export function setUpUnsolvable(game) {
  /** @type {import("../records.js").SolveRecord | undefined} */
  let shown;

  /** @param {import("../records.js").SolveRecord} result */
  function reasons({ inversions, blank_rows, swap }) {
    if (!swap || !inversions || !blank_rows) return [words.lineReason];
    const rowsCount = game.size.width % 2 === 0;
    const [start, goal] = [0, 1].map((side) =>
      words.parity(inversions[side], rowsCount ? blank_rows[side] : undefined),
    );
    return [words.inversionsAre, rowsCount ? words.evenWidthRule : words.oddWidthRule, words.parities(start, goal)];
  }

  function render() {
    byId("unsolvable").hidden = !shown;
    if (!shown) return;
    byId("unsolvable-reason").replaceChildren(...reasons(shown).map((text) => html("p", {}, text)));
    byId("mend").textContent = shown.swap ? words.mendBySwap(...shown.swap) : words.mendByGoal;
  }

  onPress(byId("mend"), () => {
    if (!shown) return;
    const { swap, reachable_goal: goal } = shown;
    if (swap) game.set({ board: game.board.map((tile) => (swap.includes(tile) ? swap[0] + swap[1] - tile : tile)) });
    else if (goal)
      game.set({
        goal: GOAL_NAMES.includes(goal) ? namedGoal(goal, game.size) : (goal.match(/\d+/g) ?? []).map(Number),
      });
    byId("board").focus();
  });
  game.onChange(async (cause) => {
    if (cause === "setup") shown = undefined;
    render();
    // The verdict stands after a move, but its counts do not.
    const before = shown;
    const fresh = before && (await ask("solve", game.request).catch(() => undefined));
    if (fresh && shown) shown = fresh;
    render();
  });
  onLanguage(render);

  return (/** @type {import("../records.js").SolveRecord} */ result) => {
    shown = result;
    render();
    announce(words.unsolvable);
  };
}
