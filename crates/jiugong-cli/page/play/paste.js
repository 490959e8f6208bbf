// Reading a pasted start, goal or pair.

import { Refusal, ask } from "../api.js";
import { byId, find, onPress } from "../dom.js";
import { withGoalOf } from "../goals.js";
import { words } from "../language.js";
import { facesOf, renumbered, withNames } from "../names.js";
import { fitted, parseSize, sameSize, sizeText } from "../puzzle.js";
import { keptField } from "../storage.js";
import { explain } from "../work.js";
import { beginWithCarriedGoal } from "./new-puzzle.js";

/** @import { Cell } from "../records.js" */
/** @import { Names } from "../names.js" */

/**
 * Where the two do not fit, the route's refusal says why.
 * @param {import("../puzzle.js").Size} size
 * @param {Cell[]} start
 * @param {Cell[]} goal
 * @param {Names} names
 * @param {Names} goalNames a goal that was read alone has numbers of its own
 */
async function puzzleOf(size, start, goal, names, goalNames = names) {
  const puzzle = fitted(size, start, renumbered(goal, goalNames, names));
  if (puzzle) return withNames(puzzle, names);
  const boards = { start: facesOf(start, names), goal: facesOf(goal, goalNames) };
  const record = await ask("hint", { size: sizeText(size), ...boards, repeats: true, time_limit: 0 });
  return withNames({ size, start: record.start ?? start, goal: record.goal ?? goal }, record.names);
}

/**
 * @param {import("../game.js").Game} game
 * @param {import("./mode.js").Mode} mode
 */
export function setUpPaste(game, mode) {
  const pasted = keptField(find("#pasted", HTMLTextAreaElement));
  const repeats = keptField(find("#paste-repeats", HTMLInputElement));

  /**
   * Gives the reason if the text is not used.
   * @param {string} text
   * @param {boolean} asGoal
   */
  async function use(text, asGoal) {
    // A flat list shows no shape unless it is square, so the chosen size is tried next.
    const fields = { text, repeats: repeats.checked };
    const read = await ask("read", fields).catch((error) =>
      ask("read", { ...fields, size: sizeText(game.size) }).catch(() => Promise.reject(error)),
    );
    const size = parseSize(read.size);
    if (read.goal) {
      game.begin(await puzzleOf(size, read.start, read.goal, read.names));
    } else if (asGoal) {
      if (!sameSize(size, game.size)) return words.goalOfOtherSize(read.size, sizeText(game.size));
      const { start, names } = game.puzzle;
      const hasTiles = read.start.some((cell) => Number(cell) > 0);
      if (hasTiles && Boolean(names) !== Boolean(read.names)) return words.lettersAndNumbers;
      game.amend(await puzzleOf(size, start, read.start, names, read.names));
    } else {
      const { start } = await puzzleOf(size, read.start, read.start, read.names);
      beginWithCarriedGoal(game, withGoalOf(size, start, game.puzzle, read.names));
    }
    if (read.goal || !asGoal) mode.set("play");
    byId("board").focus({ preventScroll: true });
    byId("stage").scrollIntoView({ block: "nearest" });
    return "";
  }

  /** @param {boolean} asGoal */
  async function readPasted(asGoal) {
    const text = pasted.value;
    const fault = await use(text, asGoal).catch((error) =>
      error instanceof Refusal && !error.record.isBusy
        ? words.unreadable(error.record.cause ?? "", text.trim().includes("\n") ? error.record.line : undefined)
        : explain(error),
    );
    byId("paste-error").textContent = fault;
    pasted.setAttribute("aria-invalid", String(fault !== ""));
  }

  onPress(byId("paste-start"), () => readPasted(false));
  onPress(byId("paste-goal"), () => readPasted(true));
}
