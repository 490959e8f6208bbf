// The line under the board, which says the one thing that matters now. The marks on the tiles and the arrow beside it
// come from the same advice, so they cannot name different moves.

import { BackgroundHint, hintFields } from "../background.js";
import { announce, byId, onPress, setUsable } from "../dom.js";
import { goalName, namedGoal } from "../goals.js";
import { figure, onLanguage, words } from "../language.js";
import { stepsOf } from "../moves.js";
import { facesOf } from "../names.js";
import { hasSeveralBlanks, isOrdinary, isSolvable, rowAndColumn } from "../puzzle.js";

/** @import { Step } from "../moves.js" */
/**
 * @typedef {object} Advice
 * @property {"edit" | "plain" | "won" | "unsolvable" | "hint" | "step" | "astray"} kind
 * @property {string} text
 * @property {string} [note]
 * @property {Step[]} [steps] the solution's next, or a hint's alternatives
 */

/**
 * @param {Step[]} steps alternatives
 * @param {import("../puzzle.js").Puzzle} puzzle
 */
export function instruction(steps, { size, start, names }) {
  const phrases = steps.map(({ tiles, cells, direction }) => {
    const phrase = words.slide(facesOf(tiles, names), direction);
    // Only with several blanks can two equal tiles go the same way.
    const pushed = tiles[tiles.length - 1];
    if (!hasSeveralBlanks(start) || start.indexOf(pushed) === start.lastIndexOf(pushed)) return phrase;
    const { row, column } = rowAndColumn(size, cells[cells.length - 1]);
    return words.from(phrase, words.place(row, column));
  });
  return words.instruction(phrases);
}

export class Guide {
  #game;
  #mode;
  #controls;
  #playback;
  #rating = new BackgroundHint();
  /**
   * What is known of the start, to compare a win with.
   * @type {import("../records.js").HintRecord | undefined}
   */
  #best;

  /**
   * @param {import("../game.js").Game} game
   * @param {import("./mode.js").Mode} mode
   * @param {import("./controls.js").Controls} controls
   * @param {import("./playback.js").Playback} playback
   */
  constructor(game, mode, controls, playback) {
    this.#game = game;
    this.#mode = mode;
    this.#controls = controls;
    this.#playback = playback;
    const { player } = playback;
    onPress(byId("step-back"), () => player.jump(player.position - 1));
    onPress(byId("step-next"), () => {
      const [step] = this.#advice().steps ?? [];
      player.pause();
      controls.setPace();
      game.seek(step.end);
    });
    onPress(byId("rejoin"), () => player.jump(player.position));
    onPress(byId("why"), () => byId("unsolvable").scrollIntoView({ block: "nearest" }));
    game.onChange(() => this.#rate());
    game.onNews(() => this.#render());
    mode.onChange(() => this.#render());
    onLanguage(() => this.#render());
  }

  /** Says and shows the advice once more. */
  repeat() {
    announce(this.#advice().text);
    this.#controls.flash();
    byId("guide").scrollIntoView({ block: "nearest" });
  }

  #rate() {
    const game = this.#game;
    this.#best = undefined;
    this.#rating.cancel();
    if (!game.isWon) return;
    this.#rating.ask(hintFields(game.puzzle, game.moves), (best) => {
      this.#best = best;
      this.#render();
    });
  }

  #rated() {
    const made = this.#game.moves.length;
    const least = this.#best?.lower_bound;
    const most = this.#best?.remaining;
    if (most === undefined) return "";
    if (made === least) return words.wonInFewest;
    if (most === least) return words.fewestIs(figure(most));
    return most < made ? words.knownIs(figure(most)) : "";
  }

  /**
   * The likeliest way out. A goal that is left from another puzzle is likelier than two tiles in the wrong places.
   * @param {import("../records.js").SolveRecord} verdict
   */
  #remedy({ swap, barrier }) {
    const { puzzle } = this.#game;
    if (barrier) return isOrdinary(puzzle) ? "" : words.marksReason;
    if (!swap) return words.lineReason;
    const standard = { ...puzzle, goal: namedGoal("standard", puzzle) };
    if (goalName(puzzle) !== "standard" && isSolvable(standard)) return words.goalReason;
    return words.swapReason(facesOf(swap, puzzle.names));
  }

  /** @returns {Advice} */
  #advice() {
    const game = this.#game;
    const { next, player } = this.#playback;
    const { hint } = game.outlook;
    if (this.#mode.name === "mark") return { kind: "edit", text: "" };
    if (this.#mode.name !== "play") return { kind: "edit", text: "", note: words.howToEdit };
    if (game.isWon) return { kind: "won", text: words.solvedIn(figure(game.moves.length)), note: this.#rated() };
    if (game.verdict) return { kind: "unsolvable", text: words.noSolution, note: this.#remedy(game.verdict) };
    if (next) {
      const stage = this.#playback.stageOf(next);
      const note = words.stepOf(figure(player.position + 1), figure(player.length)) + (stage ? ` · ${stage}` : "");
      return { kind: "step", text: instruction([next], game.puzzle), note, steps: [next] };
    }
    if (hint) {
      const steps = hint.slides.flatMap((slide) => stepsOf(game.size, game.board, [slide]));
      const note = hint.isExact ? words.exactHint : words.planHint;
      return { kind: "hint", text: instruction(steps, game.puzzle), note, steps };
    }
    if (game.isSolved) return { kind: "plain", text: "", note: words.atGoal };
    if (game.solution) return { kind: "astray", text: "", note: words.astray };
    return { kind: "plain", text: "", note: hasSeveralBlanks(game.board) ? words.howToPlayBlanks : words.howToPlay };
  }

  #render() {
    const { kind, text, note = "", steps = [] } = this.#advice();
    const { player } = this.#playback;
    if (text && text !== byId("advice").textContent && (kind === "won" || !player.isRunning)) announce(text);
    byId("stage").dataset.advice = kind;
    byId("advice").textContent = text;
    byId("advice-note").textContent = note;
    // The arrows keep their places at the end, where a finger may tap once too often.
    const hasArrows = kind === "step" || (kind === "won" && this.#game.followed !== undefined);
    const shown = {
      "step-back": hasArrows,
      "step-next": hasArrows,
      rejoin: kind === "astray",
      why: kind === "unsolvable",
    };
    for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
    setUsable(byId("step-back"), player.position > 0);
    setUsable(byId("step-next"), kind === "step");
    this.#controls.pointOut(steps);
  }
}
