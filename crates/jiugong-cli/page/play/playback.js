// The solution as steps, and the player that takes the board through them.

import { byId } from "../dom.js";
import { words } from "../language.js";
import { advanced, sharedMoves, stepsOf } from "../moves.js";
import { Player } from "../player.js";

/** @import { Step } from "../moves.js" */

const STEP_TIME = 500;

export class Playback {
  #game;
  /** @type {import("../game.js").Solution | undefined} */
  #solution;
  /** @type {Step[]} */
  steps = [];
  /**
   * For each stage, the moves up to its end.
   * @type {number[]}
   */
  #stageEnds = [];

  /**
   * @param {import("../game.js").Game} game
   * @param {import("./controls.js").Controls} controls
   */
  constructor(game, controls) {
    this.#game = game;
    this.player = new Player(byId("solution-player"), STEP_TIME, (position) => {
      controls.setPace(this.player.isRunning ? Math.min(0.8 * this.player.pace, 300) : undefined);
      game.seek(this.steps[position - 1]?.end ?? 0);
    });
    game.onChange((cause) => {
      if (cause !== "playback") this.player.pause();
    });
    game.onNews(() => this.#follow());
  }

  /**
   * What is left of the step that comes next, if the board lies on the solution.
   * @returns {Step | undefined}
   */
  get next() {
    const { followed } = this.#game;
    const step = this.steps.at(this.player.position);
    if (!step || followed === undefined) return undefined;
    return { ...step, tiles: step.tiles.slice(followed - step.end), cells: step.cells.slice(followed - step.end) };
  }

  /**
   * The name of a step's stage, if the solution has stages.
   * @param {Step} step
   */
  stageOf(step) {
    const stage = this.#solution?.stages?.[this.#stageEnds.findIndex((end) => step.end <= end)];
    return stage && words.stage(stage.rows, stage.columns);
  }

  /** Off the solution, the player stays at the step where it was left. */
  #follow() {
    const { solution, followed, puzzle } = this.#game;
    if (solution !== this.#solution) {
      let end = 0;
      this.#stageEnds = solution?.stages?.map(({ length }) => (end += length)) ?? [];
      const { start } = advanced(puzzle, solution?.after ?? []);
      this.steps = stepsOf(puzzle.size, start, solution?.moves ?? [], this.#stageEnds);
    }
    this.#solution = solution;
    const made = followed ?? this.#lastShared();
    this.player.show(this.steps.findLastIndex((step) => step.end <= made) + 1, this.steps.length);
  }

  #lastShared() {
    const { moves, solution } = this.#game;
    return solution ? sharedMoves(moves, [...solution.after, ...solution.moves]) - solution.after.length : 0;
  }
}
