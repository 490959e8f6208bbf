// Choosing the size and the goal, scrambling, and reading pasted boards.

import { Refusal, ask } from "../api.js";
import { announce, byId, find, onPress } from "../dom.js";
import { onLanguage, words } from "../language.js";
import { goalName, namedGoal, parseSize, sizeText } from "../puzzle.js";
import { explain, work } from "../work.js";
import { BoardView, spoken } from "./board.js";
import { SizeChoice } from "./size-choice.js";

/**
 * @param {import("../game.js").Game} game
 * @param {import("./mode.js").Mode} mode
 */
export function setUpSetup(game, mode) {
  const [goal, difficulty] = ["goal", "difficulty"].map((id) => find(`#${id}`, HTMLSelectElement));
  const pasted = find("#pasted", HTMLTextAreaElement);
  const goalView = new BoardView(byId("goal-board"));
  const choice = new SizeChoice("width", "height", scramble);
  let scrambles = 0;

  function render() {
    choice.show(game.size);
    goal.value = goalName(game) ?? "own";
    goalView.draw(game.size, game.goal, game.goal);
    goalView.root.ariaLabel = `${words.goal}: ${spoken(game.size, game.goal)}`;
    // Numbers this small could not be read.
    goalView.root.hidden = Math.max(game.size.width, game.size.height) > 10;
  }

  /** A new size comes with its scramble, as one change. */
  async function scramble() {
    const [{ size }, attempt] = [choice, ++scrambles];
    const level = difficulty.value === "random" ? undefined : difficulty.value;
    const found = await work("scramble", { size: sizeText(size), goal: game.goalFor(size), difficulty: level });
    if (!found) return attempt === scrambles && render();
    game.set({ size, start: found.start, goal: found.goal });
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
    const read = await ask("read", { text }).catch((error) =>
      ask("read", { text, size: sizeText(game.size) }).catch(() => Promise.reject(error)),
    );
    const size = parseSize(read.size);
    if (read.goal || !asGoal) {
      game.set({ size, start: read.start, goal: read.goal ?? game.goalFor(size) });
      mode.set("play");
    } else if (read.size === sizeText(game.size)) game.set({ goal: read.start });
    else return words.goalOfOtherSize(read.size, sizeText(game.size));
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

  goal.addEventListener("change", () => game.set({ goal: namedGoal(goal.value, game.size) }));
  for (const id of ["scramble", "mend-by-scramble", "again"]) onPress(byId(id), scramble);
  onPress(byId("paste-start"), () => readPasted(false));
  onPress(byId("paste-goal"), () => readPasted(true));
  game.onChange((cause) => cause === "setup" && render());
  onLanguage(render);
}
