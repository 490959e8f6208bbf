// The Hint button, and the count of moves remaining, which is asked for after every move.

import { BackgroundHint, hintFields } from "../background.js";
import { byId, find, onPress } from "../dom.js";
import { figure, onLanguage, words } from "../language.js";
import { readMoves } from "../moves.js";
import { keptField } from "../storage.js";
import { showTrouble, work } from "../work.js";

/**
 * @param {import("../game.js").Game} game
 * @param {import("./mode.js").Mode} mode
 * @param {import("./guide.js").Guide} guide
 */
export function setUpHints(game, mode, guide) {
  const showsRemaining = keptField(find("#show-remaining", HTMLInputElement));
  const background = new BackgroundHint();

  function remaining() {
    const { solution, followed } = game;
    const { plan, lowerBound, isSearched } = game.outlook;
    if (!showsRemaining.checked || game.isSolved || game.verdict || mode.name !== "play") return "";
    if (solution && followed !== undefined) return words.remaining(figure(solution.moves.length - followed));
    if (plan?.length === lowerBound) return words.remaining(figure(lowerBound));
    if (!isSearched) return words.counting;
    return plan ? words.remainingBetween(figure(lowerBound), figure(plan.length)) : "";
  }

  function render() {
    byId("remaining").textContent = remaining();
    const isOver = game.isSolved && !(game.isWon && mode.showsStart);
    for (const id of ["hint", "solve"]) byId(id).hidden = isOver;
    byId("again").hidden = !isOver;
  }

  /** @param {import("../records.js").HintRecord} hint for the present board */
  function learn(hint) {
    if (hint.status === "unsolvable") return game.setVerdict(hint);
    const read = (/** @type {string} */ text) => readMoves(game.position, text) ?? [];
    const plan = hint.plan === undefined ? undefined : read(hint.plan);
    game.learn(plan, hint.lower_bound ?? 0, hint.exact ? hint.best.flatMap(read) : undefined);
  }

  function count() {
    const { plan, lowerBound, isSearched } = game.outlook;
    // A new puzzle is always asked about, since it may have no solution.
    const isWanted = !plan || (showsRemaining.checked && plan.length !== lowerBound);
    background.cancel();
    if (isWanted && !isSearched && !game.isSolved && !game.verdict && game.followed === undefined)
      background.ask(hintFields(game.position, plan), learn);
    render();
  }

  onPress(byId("hint"), async () => {
    mode.playShown();
    // On a solution, its next step is the hint.
    if (game.followed === undefined && !game.verdict) {
      if (!game.outlook.isSearched || !game.outlook.plan) {
        background.cancel();
        const hint = await work("hint", hintFields(game.position, game.outlook.plan));
        if (!hint) return count();
        learn(hint);
      }
      if (game.outlook.plan) game.giveHint();
      else if (!game.verdict) showTrouble(() => words.noneFound);
    }
    guide.repeat();
  });
  showsRemaining.addEventListener("change", count);
  game.onNews(count);
  mode.onChange(render);
  onLanguage(render);
}
