// Choosing the size and the goal, and scrambling.

import { announce, byId, find, onPress } from "../dom.js";
import { goalName, namedGoal, resized, wholeGoal } from "../goals.js";
import { onLanguage, words } from "../language.js";
import { fieldsOf, meets } from "../puzzle.js";
import { keptField } from "../storage.js";
import { work } from "../work.js";
import { drawStill } from "./board.js";
import { beginWithCarriedGoal } from "./new-puzzle.js";
import { SizeChoice } from "./size-choice.js";

/** The small picture of a larger goal would have numbers too small to read. */
const MAX_GOAL_SIDE = 10;
/** A scramble may happen to meet a goal that has free cells or equal tiles. With some goals, every one does. */
const MAX_DRAWS = 5;

/**
 * @param {import("../game.js").Game} game
 * @param {import("./mode.js").Mode} mode
 */
export function setUpSetup(game, mode) {
  const goal = find("#goal", HTMLSelectElement);
  const difficulty = keptField(find("#difficulty", HTMLSelectElement));
  const choice = new SizeChoice("width", "height", scramble);
  let scrambles = 0;

  function render() {
    choice.show(game.size);
    goal.value = goalName(game.puzzle) ?? "own";
    drawStill(byId("goal-board"), game.puzzle, "goal");
    byId("goal-board").hidden = Math.max(game.size.width, game.size.height) > MAX_GOAL_SIDE;
  }

  /** @param {import("../puzzle.js").Puzzle} model */
  async function drawStart(model) {
    // Free cells go as the tiles that are meant for them, so that the scramble has this puzzle's tiles.
    const fields = { ...fieldsOf({ ...model, goal: wholeGoal(model) }), start: undefined };
    const level = difficulty.value === "random" ? undefined : difficulty.value;
    for (let draws = 1; ; draws++) {
      const found = await work("scramble", { ...fields, difficulty: level });
      if (!found || !meets(found.start, model.goal) || draws === MAX_DRAWS) return found?.start;
    }
  }

  /** A new size comes with its scramble, as one change. */
  async function scramble() {
    const attempt = ++scrambles;
    const model = resized(choice.size, game.puzzle);
    const start = await drawStart(model);
    if (!start) {
      if (attempt === scrambles) render();
      return;
    }
    beginWithCarriedGoal(game, { ...model, start });
    mode.set("play");
    byId("stage").scrollIntoView({ block: "nearest" });
    announce(words.scrambled);
  }

  goal.addEventListener("change", () => game.amend({ ...game.puzzle, goal: namedGoal(goal.value, game.puzzle) }));
  for (const id of ["scramble", "mend-by-scramble", "again"]) onPress(byId(id), scramble);
  game.onChange((cause) => {
    if (cause === "setup") render();
  });
  onLanguage(render);
}
