// Solving, searching for a shorter solution, and what is known of the one in hand.

import { BackgroundHint, hintFields } from "../background.js";
import { announce, byId, onPress } from "../dom.js";
import { figure, onLanguage, words } from "../language.js";
import { advanced, readMoves } from "../moves.js";
import { showNotice } from "../notice.js";
import { fieldsOf } from "../puzzle.js";
import { transport } from "../transport.js";
import { cancelNamed, showTrouble, work } from "../work.js";

/** @import { Solution } from "../game.js" */
/** @import { Puzzle } from "../puzzle.js" */
/** @import { SolveRecord } from "../records.js" */

const LONGER_SEARCH = 30;
const SCHEMES = ["shortest", "rows", "fringe"];

/**
 * @param {Puzzle} puzzle
 * @param {Pick<SolveRecord, "slides"> & { moves?: string | null }} found
 */
function slidesOf(puzzle, { slides, moves }) {
  return slides ?? (moves ? readMoves(puzzle, moves) : undefined);
}

/** @param {SolveRecord} record */
function effortOf({ expanded = 0, seconds = 0 }) {
  return { expanded, seconds };
}

/**
 * @param {import("../game.js").Game} game
 * @param {import("./mode.js").Mode} mode
 * @param {import("./playback.js").Playback} playback
 */
export function setUpSolution(game, mode, playback) {
  const proof = new BackgroundHint();
  /** @type {Solution | undefined} */
  let seen;

  function render() {
    byId("solution").hidden = !game.solution;
    if (!game.solution) return;
    const { scheme, after, moves, lowerBound, effort, shorter, stages } = game.solution;
    for (const each of SCHEMES) byId(`by-${each}`).setAttribute("aria-pressed", String(each === scheme));
    const isProven = moves.length === lowerBound;
    const unproven = stages ? words.inStages : words.notProven;
    byId("solution-length").textContent = words.solutionOf(moves.length, figure(moves.length));
    byId("solution-proof").textContent = isProven ? words.proven : unproven;
    byId("solution-proof").classList.toggle("proven", isProven);
    byId("solution-note").textContent =
      (after.length > 0 ? words.beginsAfter(figure(after.length)) : "") +
      (playback.steps.length < moves.length ? words.grouped : "") +
      (isProven || !lowerBound ? "" : words.noneBelow(figure(lowerBound))) +
      (effort ? words.effort(figure(effort.expanded), figure(Number((1000 * effort.seconds).toPrecision(2)))) : "");
    byId("search-longer").hidden = Boolean(stages) || (shorter ?? moves).length === lowerBound;
    byId("shorter").hidden = shorter === undefined;
    byId("shorter-text").textContent = shorter === undefined ? "" : words.shorterFound(figure(shorter.length));
    byId("use-shorter").textContent = game.isOnShorter ? words.followShorter : words.useShorter;
  }

  /** A link's solution comes without a proof. */
  function proveIfNew() {
    const { solution } = game;
    if (solution === seen) return;
    seen = solution;
    proof.cancel();
    if (!solution || solution.stages || solution.lowerBound !== undefined) return;
    const puzzle = advanced(game.puzzle, solution.after);
    proof.ask(hintFields(puzzle, solution.moves), ({ plan, lower_bound = 0 }) =>
      game.improve(solution.after, { moves: slidesOf(puzzle, { moves: plan }), lowerBound: lower_bound }),
    );
  }

  /**
   * From the board as it stands, which does not move. At the goal, from where the shown solution begins.
   * @param {string} scheme one of SCHEMES
   */
  async function solve(scheme) {
    const isFromBoard = !game.isSolved;
    const after = isFromBoard ? game.moves : (game.solution?.after ?? []);
    const puzzle = advanced(game.puzzle, after);
    const result = await work("solve", { ...fieldsOf(puzzle), stages: scheme === "shortest" ? undefined : scheme });
    if (!result) return;
    if (result.status === "unsolvable") return game.setVerdict(result);
    const { plan, lowerBound } = isFromBoard ? game.outlook : { plan: undefined, lowerBound: 0 };
    let moves = slidesOf(puzzle, result);
    if (scheme === "shortest" && plan && plan.length < (moves?.length ?? Infinity)) moves = plan;
    if (!moves) return showTrouble(() => words.noneFound);
    game.show({
      scheme,
      after,
      moves,
      stages: result.stages,
      lowerBound: Math.max(result.lower_bound ?? 0, lowerBound),
      effort: effortOf(result),
    });
    announce(["solution-length", "solution-proof", "advice"].map((id) => byId(id).textContent).join(". "));
  }

  async function searchLonger() {
    const { after } = game.solution ?? { after: [] };
    const puzzle = advanced(game.puzzle, after);
    const allowed = await transport.limits().catch(() => ({ time_limit: LONGER_SEARCH }));
    /** @param {Parameters<typeof game.improve>[1]} found */
    function keep(found) {
      const before = game.solution?.shorter;
      game.improve(after, found);
      const shorter = game.solution?.shorter;
      if (!shorter || shorter === before) return;
      // Someone who has begun to follow the steps decides for themselves.
      if (game.followed !== 0) return showNotice(() => words.shorterWaits(figure(shorter.length)));
      game.takeShorter();
      showNotice(() => words.shorterTaken(figure(shorter.length)));
    }
    const fields = { ...fieldsOf(puzzle), time_limit: Math.min(LONGER_SEARCH, allowed.time_limit) };
    const best = () => game.solutions.find(({ scheme }) => scheme === "shortest");
    const lengthNow = () => (best()?.shorter ?? best()?.moves)?.length ?? Infinity;
    const lengthBefore = lengthNow();
    // Each gain is kept as it comes, since a cancelled search gives no answer.
    const result = await work("solve", fields, {
      name: "longer",
      outlivesMoves: true,
      onProgress(progress) {
        if (progress.stage !== "shortening") return progress;
        keep({ moves: slidesOf(puzzle, progress), lowerBound: progress.lower_bound });
        return { ...progress, length: lengthNow() };
      },
    });
    if (!result) return;
    keep({ moves: slidesOf(puzzle, result), lowerBound: result.lower_bound, effort: effortOf(result) });
    if (lengthNow() === lengthBefore) showNotice(() => words.noneShorter);
  }

  onPress(byId("solve"), async () => {
    playback.player.pause();
    mode.playShown();
    if (game.followed === undefined && !game.verdict) await solve(game.solution?.scheme ?? "shortest");
    for (const id of ["guide", "board"]) byId(id).scrollIntoView({ block: "nearest" });
    if (playback.next) byId("step-next").focus({ preventScroll: true });
  });
  for (const scheme of SCHEMES) {
    onPress(byId(`by-${scheme}`), () => {
      playback.player.pause();
      mode.set("play");
      cancelNamed("solve");
      const known = game.solutions.find((solution) => solution.scheme === scheme);
      if (known) game.show(known);
      else solve(scheme);
    });
  }
  onPress(byId("search-longer"), searchLonger);
  onPress(byId("use-shorter"), () => {
    game.takeShorter();
    byId("board").scrollIntoView({ block: "nearest" });
  });
  byId("solution-player").addEventListener(
    "click",
    () => playback.player.isRunning && byId("board").scrollIntoView({ block: "nearest" }),
  );
  game.onNews(() => {
    proveIfNew();
    render();
  });
  onLanguage(render);
}
