// A new start takes over what fits it of the puzzle before. The line above the board shows that, and a notice the rest.

import { goalName } from "../goals.js";
import { words } from "../language.js";
import { showNotice } from "../notice.js";
import { isOrdinaryBoard, same, sameSize } from "../puzzle.js";

/**
 * @param {import("../game.js").Game} game
 * @param {import("../puzzle.js").Puzzle} puzzle whose goal the player has not given with it
 */
export function beginWithCarriedGoal(game, puzzle) {
  const before = game.puzzle;
  const name = goalName(before);
  const hasSameGoal = sameSize(before.size, puzzle.size) && same(before.goal, puzzle.goal);
  game.begin(puzzle);
  const hasNewLetters = String(before.names) !== String(puzzle.names);
  // Unlike the alphabet, the order of characters is nobody's goal.
  if (hasNewLetters && /\p{Ideographic}/u.test(String(puzzle.names)) && goalName(puzzle))
    return showNotice(() => words.goalByCodePoints);
  if (hasSameGoal) return;
  if (!isOrdinaryBoard(before.start) && isOrdinaryBoard(puzzle.start)) showNotice(() => words.marksDropped);
  // Any other goal is in view.
  else if (name !== "standard" && goalName(puzzle) === "standard") showNotice(() => words.goalDropped);
}
