// Solving, and playing the solution back on the board.

import { limits } from "../api.js";
import { announce, byId, find, html, onPress } from "../dom.js";
import { figure, onLanguage, words } from "../language.js";
import { Player } from "../player.js";
import { work } from "../work.js";

const STEP_TIME = 380;
const LONGER_SEARCH = 30;
/** Of a longer solution, this many letters around the present one are shown. */
const LETTERS_SHOWN = 1200;

/**
 * @typedef {object} Solution
 * @property {import("../records.js").SolveRecord} result
 * @property {string} moves
 * @property {object} request the position that it is for
 * @property {number} base how many moves the game had then
 */

/**
 * Returns the function that pauses the playback.
 * @param {import("../game.js").Game} game
 * @param {import("./controls.js").Controls} controls
 * @param {(result: import("../records.js").SolveRecord) => void} explainUnsolvable
 */
export function setUpSolution(game, controls, explainUnsolvable) {
  /** @type {Solution | undefined} */
  let solution;

  const player = new Player(byId("solution-player"), STEP_TIME, (position) => {
    if (!solution) return;
    const made = game.moves.length - solution.base;
    controls.setPace(player.isRunning ? Math.min(0.8 * player.pace, 300) : 120);
    const tile = game.tileFor(solution.moves[made] ?? "");
    if (position === made + 1 && tile && !player.isRunning) announce(words.slide(tile, solution.moves[made]));
    if (position > made) game.play(solution.moves.slice(made, position), "playback");
    else game.undo(made - position, "playback");
    game.offerPlan(solution.moves.slice(position), (solution.result.lower_bound ?? 0) - position);
  });

  /** @param {string} moves */
  function renderLetters(moves) {
    const at = player.position;
    const from = Math.floor(at / LETTERS_SHOWN) * LETTERS_SHOWN;
    const [box, next] = [byId("solution-moves"), html("mark", {}, moves.slice(at, at + 1))];
    const done = html("span", { class: "done" }, (from > 0 ? "…" : "") + moves.slice(from, at));
    box.replaceChildren(
      done,
      next,
      moves.slice(at + 1, from + LETTERS_SHOWN) + (moves.length > from + LETTERS_SHOWN ? "…" : ""),
    );
    box.scrollTop = next.offsetTop - box.clientHeight / 2;
  }

  function render() {
    byId("solution").hidden = !solution;
    if (!solution) return;
    const { result, moves } = solution;
    const isProven = moves.length === result.lower_bound;
    byId("solution-length").textContent = words.solutionOf(moves.length, figure(moves.length));
    byId("solution-proof").textContent = isProven ? words.proven : words.notProven;
    byId("solution-proof").classList.toggle("proven", isProven);
    const bound = isProven ? "" : words.noneBelow(figure(result.lower_bound ?? 0));
    byId("solution-note").textContent =
      bound + words.effort(figure(result.expanded ?? 0), figure(Number((1000 * (result.seconds ?? 0)).toPrecision(2))));
    byId("search-longer").hidden = isProven;
    renderLetters(moves);
  }

  /** @param {Solution} found */
  function adopt(found) {
    solution = undefined;
    game.undo(game.moves.length - found.base, "playback");
    solution = found;
    game.offerPlan(found.moves, found.result.lower_bound ?? 0);
    controls.setMode("play");
    player.show(0, found.moves.length);
    render();
    announce(`${byId("solution-length").textContent}, ${byId("solution-proof").textContent}`);
    find("#solution .run", HTMLElement).focus({ preventScroll: true });
    for (const id of ["solution-player", "board"]) byId(id).scrollIntoView({ block: "nearest" });
  }

  onPress(
    find("#solution .run", HTMLElement),
    () => player.isRunning && byId("board").scrollIntoView({ block: "nearest" }),
  );
  onPress(byId("solve"), async () => {
    player.pause();
    const { request, plan } = game;
    const result = await work("solve", request);
    if (result?.status === "unsolvable") {
      explainUnsolvable(result);
      byId("unsolvable").scrollIntoView({ block: "nearest" });
    } else if (result?.moves) {
      adopt({
        result,
        moves: plan && plan.length < result.moves.length ? plan : result.moves,
        request,
        base: game.moves.length,
      });
    }
  });
  onPress(byId("search-longer"), async () => {
    player.pause();
    const earlier = solution;
    const allowed = await limits().catch(() => ({ time_limit: LONGER_SEARCH }));
    const result =
      earlier &&
      (await work("solve", { ...earlier.request, time_limit: Math.min(LONGER_SEARCH, allowed.time_limit) }, true));
    if (!result?.moves || !earlier || solution !== earlier) return;
    result.lower_bound = Math.max(result.lower_bound ?? 0, earlier.result.lower_bound ?? 0);
    adopt({ ...earlier, result, moves: result.moves.length < earlier.moves.length ? result.moves : earlier.moves });
  });
  onPress(byId("copy-moves"), async () => {
    await navigator.clipboard.writeText(solution?.moves ?? "").then(
      () => (byId("copy-moves").textContent = words.copied),
      () => getSelection()?.selectAllChildren(byId("solution-moves")),
    );
    setTimeout(() => (byId("copy-moves").textContent = words.copyMoves), 1500);
  });

  game.onChange((cause) => {
    if (solution && cause !== "playback") {
      // Whoever follows the solution by hand keeps it.
      const made = game.moves.slice(solution.base).join("");
      if (cause === "setup" || game.moves.length < solution.base || !solution.moves.startsWith(made))
        solution = undefined;
      player.show(solution ? made.length : 0, solution?.moves.length ?? 0);
    }
    render();
  });
  onLanguage(render);
  return () => player.pause();
}
