// The line above the board, which keeps any goal but the standard one in view. While a start is filled in, it also
// shows the walls and tiles that the start is taken to have.

import { byId, onPress } from "../dom.js";
import { goalName, namedGoal } from "../goals.js";
import { onLanguage, word, words } from "../language.js";
import { isOrdinaryBoard } from "../puzzle.js";
import { drawStill } from "./board.js";

/** The small picture of a larger goal would have numbers too small to read. */
const MAX_SIDE = 5;

/**
 * @param {import("../game.js").Game} game
 * @param {import("./mode.js").Mode} mode
 * @param {import("./marking.js").Marking} marking
 */
export function setUpGoalLine(game, mode, marking) {
  const offersClearing = () => mode.name === "enter" && !isOrdinaryBoard(game.puzzle.start);

  function render() {
    const { puzzle, size } = game;
    const name = goalName(puzzle) ?? "own";
    const isOnBoard = mode.name === "goal" || mode.name === "mark";
    byId("goal-line").hidden = isOnBoard || (name === "standard" && !offersClearing());
    byId("goal-line-text").textContent = offersClearing() ? words.withMarks : words.goalIs(word(`goal-${name}`));
    byId("goal-line-offer").textContent = offersClearing() ? words.clearMarks : words.useStandard;
    byId("goal-line-board").hidden = Math.max(size.width, size.height) > MAX_SIDE;
    drawStill(byId("goal-line-board"), puzzle, "goal");
  }

  onPress(byId("goal-line-offer"), () => {
    if (offersClearing()) marking.clear();
    else game.amend({ ...game.puzzle, goal: namedGoal("standard", game.puzzle) });
    byId(mode.name === "enter" ? "entry" : "board").focus({ preventScroll: true });
  });
  game.onChange((cause) => {
    if (cause === "setup") render();
  });
  mode.onChange(render);
  onLanguage(render);
}
