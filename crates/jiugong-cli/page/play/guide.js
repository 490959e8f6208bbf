// The line under the board, which says the one thing that matters now, and the marks on the tiles that it names.

import { BackgroundHint, hintFields } from "../background.js";
import { announce, byId, onPress, setUsable } from "../dom.js";
import { figure, onLanguage, words } from "../language.js";
import { shownOf } from "../marks.js";

/** @typedef {{ move: string, tiles: number[] }} Slide */
/**
 * @typedef {object} Advice
 * @property {"edit" | "plain" | "won" | "unsolvable" | "hint" | "step" | "astray"} kind
 * @property {string} text
 * @property {string} [note]
 * @property {Slide[]} [slides]
 */

/**
 * @param {Slide[]} slides alternatives
 * @param {import("../marks.js").Marks} [marks]
 */
export function instruction(slides, marks) {
  return words.instruction(slides.map(({ tiles, move }) => words.slide(shownOf(tiles, marks), move)));
}

export class Guide {
  #game;
  #mode;
  #controls;
  #playback;
  /** @type {{ moves: string[], isExact: boolean } | undefined} */
  #hint;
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
    onPress(byId("step-next"), () => player.jump(player.position + 1));
    onPress(byId("rejoin"), () => player.jump(player.position));
    onPress(byId("why"), () => byId("unsolvable").scrollIntoView({ block: "nearest" }));
    game.onChange(() => this.#forget());
    game.onNews(() => this.#render());
    mode.onChange(() => this.#render());
    onLanguage(() => this.#render());
  }

  /**
   * Until the board next changes.
   * @param {string[]} moves
   * @param {boolean} isExact
   */
  showHint(moves, isExact) {
    this.#hint = { moves, isExact };
    this.#render();
  }

  #forget() {
    const game = this.#game;
    this.#hint = undefined;
    this.#best = undefined;
    this.#rating.cancel();
    if (!game.isWon) return;
    this.#rating.ask(hintFields(game.after(""), game.moves), (best) => {
      this.#best = best;
      this.#render();
    });
  }

  #rated() {
    const made = this.#game.moves.length;
    const least = this.#best?.lower_bound;
    const most = this.#best?.plan?.length;
    if (most === undefined) return "";
    if (made === least) return words.wonInFewest;
    if (most === least) return words.fewestIs(figure(most));
    return most < made ? words.knownIs(figure(most)) : "";
  }

  /** @returns {Advice} */
  #advice() {
    const game = this.#game;
    const { next, player } = this.#playback;
    const hint = this.#hint;
    if (this.#mode.name === "mark") return { kind: "edit", text: "" };
    if (this.#mode.name !== "play") return { kind: "edit", text: "", note: words[this.#mode.help] };
    if (game.isWon) return { kind: "won", text: words.solvedIn(figure(game.moves.length)), note: this.#rated() };
    if (game.verdict) {
      const { swap, barrier } = game.verdict;
      const reason = swap ? words.swapReason(...swap) : words.lineReason;
      return { kind: "unsolvable", text: words.noSolution, note: barrier ? "" : reason };
    }
    if (hint) {
      const slides = hint.moves.map((move) => ({ move, tiles: [game.tileFor(move) ?? 0] }));
      const note = hint.isExact ? words.exactHint : words.planHint;
      return { kind: next ? "step" : "hint", text: instruction(slides, game.marks), note, slides };
    }
    if (next) {
      const stage = this.#playback.stageOf(next);
      const note = words.stepOf(figure(player.position + 1), figure(player.length)) + (stage ? ` · ${stage}` : "");
      return { kind: "step", text: instruction([next], game.marks), note, slides: [next] };
    }
    if (game.solution && !game.isSolved) return { kind: "astray", text: "", note: words.astray };
    return { kind: "plain", text: "", note: game.isSolved ? words.atGoal : words.howToPlay };
  }

  #render() {
    const { kind, text, note = "", slides = [] } = this.#advice();
    const { player } = this.#playback;
    if (text && text !== byId("advice").textContent && (kind === "won" || !player.isRunning)) announce(text);
    byId("stage").dataset.advice = kind;
    byId("advice").textContent = text;
    byId("advice-note").textContent = note;
    // The arrows keep their places at the end, where a finger may tap once too often.
    const hasArrows = kind === "step" || (kind === "won" && this.#game.solution !== undefined);
    const shown = {
      "step-back": hasArrows,
      "step-next": hasArrows,
      rejoin: kind === "astray",
      why: kind === "unsolvable",
    };
    for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
    setUsable(byId("step-back"), player.position > 0);
    setUsable(byId("step-next"), kind === "step");
    this.#controls.pointOut(slides);
  }
}
