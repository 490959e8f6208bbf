// The Hint button, and the count of moves remaining, which is asked for after every move.

import { ask } from "../api.js";
import { byId, find, onPress, setUsable } from "../dom.js";
import { figure, onLanguage, words } from "../language.js";
import { work } from "../work.js";

/** Seconds for a board past 4x4, where a proof may be out of reach. */
const GLANCE = 0.25;
/** Milliseconds that the position must stand before the server is asked. */
const SETTLE_TIME = 120;

/**
 * @param {import("../game.js").Game} game
 * @param {import("./controls.js").Controls} controls
 * @param {(result: import("../records.js").SolveRecord) => void} explainUnsolvable
 */
export function setUpHints(game, controls, explainUnsolvable) {
  const showsRemaining = find("#show-remaining", HTMLInputElement);
  /** @type {import("../records.js").HintRecord | undefined} */
  let known;
  let isShown = false;
  let isChecked = false;
  let background = new AbortController();
  let timer = 0;

  function remaining() {
    if (!showsRemaining.checked || game.isSolved || known?.status === "unsolvable") return "";
    const [most, least] = [game.plan?.length, game.lowerBound];
    if (most === undefined || (most !== least && !known)) return words.counting;
    return most === least ? words.remaining(figure(most)) : words.remainingBetween(figure(least), figure(most));
  }

  function render() {
    byId("remaining").textContent = remaining();
    for (const id of ["hint", "solve"]) setUsable(byId(id), !game.isSolved && known?.status !== "unsolvable");
    const slides = isShown ? (known?.best ?? []).map((move) => words.slide(game.tileFor(move) ?? 0, move)) : [];
    const advice = slides.length > 0 ? (known?.exact ? words.exactHint(slides) : words.planHint(slides[0])) : "";
    const text = game.isSolved && game.moves.length > 0 ? words.solvedIn(figure(game.moves.length)) : advice;
    if (byId("advice").textContent !== text) byId("advice").textContent = text;
  }

  /** @param {import("../records.js").HintRecord} hint */
  function learn(hint) {
    [known, isChecked] = [hint, true];
    if (hint.plan !== undefined) game.offerPlan(hint.plan, hint.lower_bound ?? 0);
    if (hint.status === "unsolvable") explainUnsolvable(hint);
    render();
  }

  const request = () => ({ ...game.request, plan: game.plan, time_limit: game.board.length > 16 ? GLANCE : undefined });

  /** Nobody is waiting for this, so a failure only leaves the count unknown. */
  function glance() {
    clearTimeout(timer);
    background.abort();
    const { signal } = (background = new AbortController());
    // A new position is always asked about, since it may have no solution.
    if (!game.isSolved && ((showsRemaining.checked && game.plan?.length !== game.lowerBound) || !isChecked)) {
      timer = setTimeout(() => ask("hint", request(), { signal }).then(learn, () => {}), SETTLE_TIME);
    }
    render();
  }

  onPress(byId("hint"), async () => {
    clearTimeout(timer);
    background.abort();
    const hint = known ?? (await work("hint", request()));
    if (!hint) return;
    isShown = true;
    learn(hint);
    controls.setMode("play");
    controls.pointOut(hint.best.map((move) => game.tileFor(move) ?? 0));
  });
  showsRemaining.addEventListener("change", () => (known ? render() : glance()));
  game.onChange((cause) => {
    // Moves cannot make a board solvable or unsolvable.
    if (cause === "setup" || known?.status !== "unsolvable") known = undefined;
    isShown = false;
    isChecked &&= cause !== "setup";
    // Whoever made the change may yet offer a plan.
    queueMicrotask(glance);
  });
  addEventListener("pagehide", () => background.abort());
  onLanguage(render);
}
