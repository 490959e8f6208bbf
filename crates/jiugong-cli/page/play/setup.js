// Choosing the size and the goal, scrambling, and reading pasted boards.

import { MAX_CELLS } from "../address.js";
import { Refusal, ask } from "../api.js";
import { announce, byId, find, onPress } from "../dom.js";
import { onLanguage, words } from "../language.js";
import { goalName, namedGoal, parseSize, sizeText } from "../puzzle.js";
import { explain, work } from "../work.js";
import { BoardView, spoken } from "./board.js";

const SIDES = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 20, 25, 32];

/**
 * The shortest solution's length for a difficulty, or undefined for any board at all. These stay within what
 * every goal allows, and what can be proven at once.
 * @param {string} difficulty
 * @param {import("../puzzle.js").Size} size
 */
function distanceFor(difficulty, { width, height }) {
  const share = { easy: 0.3, medium: 0.6, hard: 1 }[difficulty];
  const cells = width * height;
  if (share === undefined || Math.min(width, height) === 1) return undefined;
  return Math.round(share * (cells === 4 ? 6 : cells <= 16 ? 3 * cells : cells <= 25 ? 48 : Math.min(32 + cells, 100)));
}

/** @param {import("../game.js").Game} game */
export function setUpSetup(game) {
  const [width, height, goal, difficulty] = ["width", "height", "goal", "difficulty"].map((id) =>
    find(`#${id}`, HTMLSelectElement),
  );
  const pasted = find("#pasted", HTMLTextAreaElement);
  const goalView = new BoardView(byId("goal-board"));

  function render() {
    for (const [select, side] of new Map([
      [width, game.size.width],
      [height, game.size.height],
    ])) {
      const sides = [...new Set([...SIDES, side])].sort((one, other) => one - other);
      if (select.length !== sides.length || select.value !== String(side)) {
        select.replaceChildren(...sides.map((each) => new Option(String(each), String(each), false, each === side)));
      }
    }
    goal.value = goalName(game) ?? "own";
    goalView.draw(game.size, game.goal, game.goal);
    goalView.root.ariaLabel = `${words.goal}: ${spoken(game.size, game.goal)}`;
    // Numbers this small could not be read.
    goalView.root.hidden = Math.max(game.size.width, game.size.height) > 10;
  }

  /**
   * The present goal if it fits, or else its kind.
   * @param {import("../puzzle.js").Size} size
   */
  const goalFor = (size) =>
    sizeText(size) === sizeText(game.size) ? game.goal : namedGoal(goalName(game) ?? "standard", size);

  async function scramble() {
    const fields = { size: sizeText(game.size), goal: game.goal, distance: distanceFor(difficulty.value, game.size) };
    const found = await work("scramble", fields);
    if (!found) return;
    game.set({ board: found.start });
    byId("board").scrollIntoView({ block: "nearest" });
    announce(words.scrambled);
  }

  function resize() {
    // A pasted board may be long and thin, and its side then does not go with every other.
    const [across, down] = [width, height].map((select) => Number(select.value));
    const most = across * down > MAX_CELLS ? 32 : Infinity;
    const size = { width: Math.min(across, most), height: Math.min(down, most) };
    game.set({ size, board: goalFor(size), goal: goalFor(size) });
    scramble();
  }

  /** @param {boolean} asGoal */
  async function readPasted(asGoal) {
    const text = pasted.value;
    try {
      // A flat list shows no shape unless it is square, so the chosen size is tried next.
      const read = await ask("read", { text }).catch((error) =>
        ask("read", { text, size: sizeText(game.size) }).catch(() => Promise.reject(error)),
      );
      const size = parseSize(read.size);
      if (read.goal) game.set({ size, board: read.start, goal: read.goal });
      else if (!asGoal) game.set({ size, board: read.start, goal: goalFor(size) });
      else game.set({ size, board: read.size === sizeText(game.size) ? game.board : read.start, goal: read.start });
      byId("paste-error").textContent = "";
      byId("board").focus();
    } catch (error) {
      const isUnreadable = error instanceof Refusal && error.status < 500;
      byId("paste-error").textContent = isUnreadable
        ? words.unreadable(error.record.cause ?? "", text.trim().includes("\n") ? error.record.line : undefined)
        : explain(error);
    }
    pasted.setAttribute("aria-invalid", String(byId("paste-error").textContent !== ""));
  }

  width.addEventListener("change", resize);
  height.addEventListener("change", resize);
  goal.addEventListener("change", () => game.set({ goal: namedGoal(goal.value, game.size) }));
  for (const id of ["scramble", "mend-by-scramble"]) onPress(byId(id), scramble);
  onPress(byId("paste-start"), () => readPasted(false));
  onPress(byId("paste-goal"), () => readPasted(true));
  game.onChange((cause) => cause === "setup" && render());
  onLanguage(render);
}
