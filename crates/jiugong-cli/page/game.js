// The position that both views show, and the moves that led to it.

import { neighbour, opposite, same, sizeText } from "./puzzle.js";

/** @typedef {import("./puzzle.js").Position} Position */
/** @typedef {"setup" | "player" | "playback"} Cause */

export class Game {
  /** @type {((cause: Cause) => void)[]} */
  #listeners = [];
  /** @type {string[]} */
  moves = [];
  /**
   * A way from the board to the goal, kept true through every move so that hints never go in circles.
   * @type {string | undefined}
   */
  plan;
  /** No way from the board to the goal is shorter. */
  lowerBound = 0;
  /** @type {Position[]} */
  #earlier = [];

  /** @param {Position} position */
  constructor({ size, board, goal }) {
    this.size = size;
    this.board = board;
    this.goal = goal;
  }

  /** @param {(cause: Cause) => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  get isSolved() {
    return same(this.board, this.goal);
  }

  /** The fields that name this position to the server. */
  get request() {
    return { size: sizeText(this.size), start: [...this.board], goal: this.goal };
  }

  /** @param {Partial<Position>} position */
  set({ size = this.size, board = this.board, goal = this.goal }) {
    if (!same(board, this.board) || !same(goal, this.goal))
      this.#earlier.push({ size: this.size, board: this.board, goal: this.goal });
    this.#begin({ size, board, goal });
  }

  get canTakeBack() {
    return this.moves.length > 0 || this.#earlier.length > 0;
  }

  /** Undoes the last move, or else the last edit or scramble. */
  takeBack() {
    const earlier = this.moves.length === 0 ? this.#earlier.pop() : undefined;
    if (earlier) this.#begin(earlier);
    else this.undo(1, "player");
  }

  /** @param {Position} position */
  #begin({ size, board, goal }) {
    Object.assign(this, { size, board: [...board], goal: [...goal], moves: [], plan: undefined, lowerBound: 0 });
    for (const listener of this.#listeners) listener("setup");
  }

  /**
   * The tile that a move would slide, if it is legal.
   * @param {string} move
   */
  tileFor(move) {
    const cell = neighbour(this.size, this.board.indexOf(0), move);
    return cell === undefined ? undefined : this.board[cell];
  }

  /**
   * Makes the moves that are legal.
   * @param {string} moves
   * @param {Cause} cause
   */
  play(moves, cause) {
    const before = this.moves.length;
    for (const move of moves) if (this.#slide(move)) this.moves.push(move);
    if (this.moves.length > before) for (const listener of this.#listeners) listener(cause);
  }

  /**
   * @param {number} count
   * @param {Cause} cause
   */
  undo(count, cause) {
    const undone = this.moves.splice(Math.max(0, this.moves.length - count)).reverse();
    for (const move of undone) this.#slide(opposite(move));
    if (undone.length > 0) for (const listener of this.#listeners) listener(cause);
  }

  /**
   * @param {string} plan from the present board
   * @param {number} lowerBound
   */
  offerPlan(plan, lowerBound) {
    this.lowerBound = Math.max(this.lowerBound, lowerBound);
    if (this.plan === undefined || plan.length < this.plan.length) this.plan = plan;
  }

  /** @param {string} move */
  #slide(move) {
    const blank = this.board.indexOf(0);
    const cell = neighbour(this.size, blank, move);
    if (cell === undefined) return false;
    [this.board[blank], this.board[cell]] = [this.board[cell], 0];
    if (this.plan !== undefined) this.plan = this.plan[0] === move ? this.plan.slice(1) : opposite(move) + this.plan;
    this.lowerBound = Math.max(0, this.lowerBound - 1);
    return true;
  }
}
