// Choosing the size and the goal, scrambling, and reading pasted boards.

import { Refusal, ask } from "../api.js";
import { announce, byId, find, onPress } from "../dom.js";
import { onLanguage, words } from "../language.js";
import { PARTS, freeOf, labelled, labelsOf, marksOf, shownOf, wantedOf } from "../marks.js";
import { goalName, namedGoal, parseSize, sizeText } from "../puzzle.js";
import { explain, work } from "../work.js";
import { BoardView, spoken } from "./board.js";
import { SizeChoice } from "./size-choice.js";

/** The small picture of a larger goal would have numbers too small to read. */
const MAX_GOAL_SIDE = 10;

/**
 * @param {import("../game.js").Game} game
 * @param {import("./mode.js").Mode} mode
 */
export function setUpSetup(game, mode) {
  const goal = find("#goal", HTMLSelectElement);
  const difficulty = find("#difficulty", HTMLSelectElement);
  const pasted = find("#pasted", HTMLTextAreaElement);
  const goalView = new BoardView(byId("goal-board"));
  const choice = new SizeChoice("width", "height", scramble);
  let scrambles = 0;

  function render() {
    choice.show(game.size);
    const wanted = wantedOf(game);
    const isNamed = (/** @type {string} */ name) =>
      freeOf(name, game.size).every((isFree, cell) => wanted[cell] === "=" || isFree === (wanted[cell] === "?"));
    const whole = goalName(game) ?? "own";
    goal.value = (game.marks ? [whole, ...(whole === "standard" ? PARTS : [])].find(isNamed) : whole) ?? "own";
    goalView.draw(game.size, game.goal, game.goal, game.marks);
    goalView.root.ariaLabel = `${words.goal}: ${spoken(game.size, wanted)}`;
    goalView.root.hidden = Math.max(game.size.width, game.size.height) > MAX_GOAL_SIDE;
  }

  /** A new size comes with its scramble, as one change. */
  async function scramble() {
    const { size } = choice;
    const attempt = ++scrambles;
    const level = difficulty.value === "random" ? undefined : difficulty.value;
    const puzzle = { goal: game.goalFor(size), marks: game.marksFor(size) };
    // Free cells go as the tiles that are meant for them, so that the scramble has this puzzle's tiles.
    const fields = { size: sizeText(size), goal: shownOf(puzzle.goal, puzzle.marks), repeats: puzzle.marks && true };
    const found = await work("scramble", { ...fields, difficulty: level });
    if (!found) {
      if (attempt === scrambles) render();
      return;
    }
    game.set({ size, start: labelsOf(found.start, puzzle), ...puzzle });
    mode.set("play");
    byId("board").scrollIntoView({ block: "nearest" });
    announce(words.scrambled);
  }

  /**
   * Gives the reason if the text is not used.
   * @param {string} text
   * @param {boolean} asGoal
   */
  async function use(text, asGoal) {
    // A flat list shows no shape unless it is square, so the chosen size is tried next.
    const fields = { text, repeats: find("#paste-repeats", HTMLInputElement).checked };
    const read = await ask("read", fields).catch((error) =>
      ask("read", { ...fields, size: sizeText(game.size) }).catch(() => Promise.reject(error)),
    );
    const size = parseSize(read.size);
    const isGoal = asGoal && !read.goal;
    if (isGoal && read.size !== sizeText(game.size)) return words.goalOfOtherSize(read.size, sizeText(game.size));
    const start = isGoal ? shownOf(game.start, game.marks) : read.start;
    const present = wantedOf({ goal: game.goalFor(size), marks: game.marksFor(size) });
    const given = isGoal ? read.start : read.goal;
    let puzzle = labelled(start, given ?? present);
    if (!puzzle) {
      // The route says why the two do not fit, or else finds the goal for a start that the present one does not fit.
      const request = { size: read.size, start, goal: given, repeats: true, time_limit: 0 };
      if (start.filter((cell) => cell === 0).length > 1) return words.severalBlanks;
      puzzle = labelled(start, (await ask("hint", request)).goal ?? []);
    }
    if (puzzle) game.set({ size, ...puzzle, marks: marksOf(puzzle) });
    if (!isGoal) mode.set("play");
    byId("board").focus();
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

  goal.addEventListener("change", () => {
    const marks = { ...marksOf(game), free: freeOf(goal.value, game.size) };
    game.set({ goal: namedGoal(PARTS.includes(goal.value) ? "standard" : goal.value, game.size), marks });
  });
  for (const id of ["scramble", "mend-by-scramble", "again"]) onPress(byId(id), scramble);
  onPress(byId("paste-start"), () => readPasted(false));
  onPress(byId("paste-goal"), () => readPasted(true));
  game.onChange((cause) => {
    if (cause === "setup") render();
  });
  onLanguage(render);
}
