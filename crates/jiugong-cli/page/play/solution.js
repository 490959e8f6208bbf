// Solving, searching for a shorter solution, and what is known of the one in hand.

import { BackgroundHint, hintFields } from "../background.js";
import { announce, byId, onPress } from "../dom.js";
import { figure, onLanguage, words } from "../language.js";
import { fieldsOf } from "../puzzle.js";
import { transport } from "../transport.js";
import { showTrouble, work } from "../work.js";

const LONGER_SEARCH = 30;
const SCHEMES = ["shortest", "rows", "fringe"];

/**
 * @param {import("../game.js").Game} game
 * @param {import("./mode.js").Mode} mode
 * @param {import("./playback.js").Playback} playback
 */
export function setUpSolution(game, mode, playback) {
  const proof = new BackgroundHint();
  /** @type {import("../game.js").Solution | undefined} */
  let seen;

  function render() {
    byId("solution").hidden = !game.solution;
    if (!game.solution) return;
    const { moves, lowerBound, effort, shorter, staged } = game.solution;
    for (const scheme of SCHEMES)
      byId(`by-${scheme}`).setAttribute("aria-pressed", String(scheme === (staged?.scheme ?? "shortest")));
    const isProven = moves.length === lowerBound;
    const unproven = staged ? words.inStages : words.notProven;
    byId("solution-length").textContent = words.solutionOf(moves.length, figure(moves.length));
    byId("solution-proof").textContent = isProven ? words.proven : unproven;
    byId("solution-proof").classList.toggle("proven", isProven);
    byId("solution-note").textContent =
      (playback.steps.length < moves.length ? words.grouped : "") +
      (isProven || !lowerBound ? "" : words.noneBelow(figure(lowerBound))) +
      (effort ? words.effort(figure(effort.expanded), figure(Number((1000 * effort.seconds).toPrecision(2)))) : "");
    byId("search-longer").hidden = Boolean(staged) || (shorter ?? moves).length === lowerBound;
    byId("shorter").hidden = shorter === undefined;
    byId("shorter-text").textContent = shorter === undefined ? "" : words.shorterFound(figure(shorter.length));
  }

  /** A link's solution comes without a proof. */
  function proveIfNew() {
    const { solution } = game;
    if (solution === seen) return;
    seen = solution;
    proof.cancel();
    if (!solution || solution.staged || solution.lowerBound !== undefined) return;
    proof.ask(hintFields(game.after(solution.after), solution.moves), (hint) =>
      game.improve(hint.plan ?? solution.moves, hint.lower_bound ?? 0),
    );
  }

  /** @param {string} scheme one of SCHEMES */
  async function solve(scheme) {
    const stages = scheme === "shortest" ? undefined : scheme;
    const result = await work("solve", { ...fieldsOf(game), stages });
    if (result?.status === "limit" && !result.moves) showTrouble(() => words.noneFound);
    if (result?.status === "unsolvable") game.setVerdict(result);
    if (!result?.moves) return;
    const { plan = result.moves, moves: after } = game;
    game.setSolution({
      after,
      staged: result.stages && { scheme, stages: result.stages },
      moves: !stages && plan.length < result.moves.length ? plan : result.moves,
      lowerBound: Math.max(result.lower_bound ?? 0, game.lowerBound),
      effort: { expanded: result.expanded ?? 0, seconds: result.seconds ?? 0 },
    });
    announce(["solution-length", "solution-proof", "advice"].map((id) => byId(id).textContent).join(". "));
  }

  async function searchLonger() {
    const allowed = await transport.limits().catch(() => ({ time_limit: LONGER_SEARCH }));
    const after = game.solution?.after;
    if (after === undefined) return;
    /** @param {{ moves?: string | null, lower_bound?: number }} found */
    const keep = ({ moves, lower_bound }) => {
      if (game.solution?.after === after) game.improve(moves ?? game.solution.moves, lower_bound);
    };
    const fields = { ...fieldsOf(game.after(after)), time_limit: Math.min(LONGER_SEARCH, allowed.time_limit) };
    // Each gain is kept as it comes, since a cancelled search gives no answer.
    const result = await work("solve", fields, {
      outlivesMoves: true,
      onProgress(progress) {
        if (progress.stage !== "shortening") return progress;
        keep(progress);
        return { ...progress, length: (game.solution?.shorter ?? game.solution?.moves)?.length ?? progress.length };
      },
    });
    if (!result || !game.solution) return;
    game.solution = { ...game.solution, effort: { expanded: result.expanded ?? 0, seconds: result.seconds ?? 0 } };
    keep(result);
  }

  onPress(byId("solve"), async () => {
    playback.player.pause();
    mode.playShown();
    if (game.followed === undefined && !game.verdict) await solve(game.solution?.staged?.scheme ?? "shortest");
    for (const id of ["guide", "board"]) byId(id).scrollIntoView({ block: "nearest" });
    if (playback.next) byId("step-next").focus({ preventScroll: true });
  });
  for (const scheme of SCHEMES) {
    onPress(byId(`by-${scheme}`), () => {
      playback.player.pause();
      mode.set("play");
      if (game.followed !== undefined || game.isSolved) game.restart(game.solution?.after);
      solve(scheme);
    });
  }
  onPress(byId("search-longer"), searchLonger);
  onPress(byId("use-shorter"), () => {
    game.restart(game.solution?.after);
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
