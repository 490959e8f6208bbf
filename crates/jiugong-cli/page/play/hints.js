// The Hint button, and the count of moves remaining, which is asked for after every move.

import { BackgroundHint, hintFields } from "../background.js";
import { byId, find, onPress } from "../dom.js";
import { figure, onLanguage, words } from "../language.js";
import { showTrouble, work } from "../work.js";

/**
 * @param {import("../game.js").Game} game
 * @param {import("./mode.js").Mode} mode
 * @param {import("./guide.js").Guide} guide
 */
export function setUpHints(game, mode, guide) {
  const showsRemaining = find("#show-remaining", HTMLInputElement);
  const background = new BackgroundHint();
  /** @type {import("../records.js").HintRecord | undefined} for the present board */
  let known;

  /** A search gives nothing better than the solution that is being followed. */
  const isCounted = () => known !== undefined || game.followed !== undefined;

  function remaining() {
    if (!showsRemaining.checked || game.isSolved || game.verdict || mode.name !== "play") return "";
    const most = game.plan?.length;
    const least = game.lowerBound;
    if (most === undefined && known) return "";
    if (most === undefined || (most !== least && !isCounted())) return words.counting;
    return most === least ? words.remaining(figure(most)) : words.remainingBetween(figure(least), figure(most));
  }

  function render() {
    byId("remaining").textContent = remaining();
    const isOver = game.isSolved && !(game.isWon && mode.name === "start");
    for (const id of ["hint", "solve"]) byId(id).hidden = isOver;
    byId("again").hidden = !isOver;
  }

  /** @param {import("../records.js").HintRecord} hint */
  function learn(hint) {
    known = hint;
    if (hint.status === "unsolvable") game.setVerdict(hint);
    else if (hint.plan !== undefined) game.offerPlan(hint.plan, hint.lower_bound ?? 0);
  }

  function count() {
    background.cancel();
    const isWanted = showsRemaining.checked && game.plan?.length !== game.lowerBound && !isCounted();
    // A new puzzle is always asked about, since it may have no solution.
    if (!game.isSolved && !game.verdict && (isWanted || game.plan === undefined))
      background.ask(hintFields(game, game.plan), learn);
    render();
  }

  onPress(byId("hint"), async () => {
    mode.playShown();
    if (!isCounted() && !game.verdict) {
      background.cancel();
      const hint = await work("hint", hintFields(game, game.plan));
      if (!hint) return count();
      learn(hint);
    }
    if (game.plan) guide.showHint(known?.exact ? known.best : [game.plan[0]], game.plan.length === game.lowerBound);
    else if (!game.verdict) showTrouble(() => words.noneFound);
    byId("guide").scrollIntoView({ block: "nearest" });
  });
  showsRemaining.addEventListener("change", count);
  game.onChange(() => {
    known = undefined;
    count();
  });
  game.onNews(() => (game.followed === undefined ? render() : count()));
  mode.onChange(render);
  onLanguage(render);
}
