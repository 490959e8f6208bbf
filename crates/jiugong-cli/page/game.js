// The puzzle, the moves made on it and its solution, each kept apart so that no change to one loses another.

import { meets, settled } from "./marks.js";
import { between, goalName, namedGoal, neighbour, placeOn, played, same, sizeText } from "./puzzle.js";

/** @import { Marks } from "./marks.js" */
/** @import { Position, Size } from "./puzzle.js" */
/** @typedef {"setup" | "player" | "playback"} Cause */
/**
 * @typedef {object} Solution
 * @property {string} after the moves from the start to where it begins
 * @property {string} moves
 * @property {number} [lowerBound] unknown for one that came in a link
 * @property {{ expanded: number, seconds: number }} [effort]
 * @property {string} [shorter] another from the same board, which waits because this one is being followed
 * @property {Staged} [staged] if it goes in stages; it then gives way to no shorter one
 */
/** @typedef {{ scheme: string, stages: { rows: number[], columns: number[], length: number }[] }} Staged */
/** @typedef {{ size: Size, start: number[], goal: number[], marks?: Marks, moves: string, solution?: Solution }} State */

export class Game {
  /** @type {((cause: Cause) => void)[]} */
  #listeners = [];
  /** @type {(() => void)[]} */
  #newsListeners = [];
  /**
   * What Undo goes back to, once the moves are down to `at`.
   * @type {{ state: State, at: string }[]}
   */
  #earlier = [];
  /**
   * A way from the board to the goal, kept true through every move so that hints never go in circles.
   * @type {string | undefined}
   */
  plan;
  /** No way from the board to the goal is shorter. */
  lowerBound = 0;
  /**
   * How many moves of the solution lead to the board, if it lies on the solution.
   * @type {number | undefined}
   */
  followed;
  /**
   * Why the start cannot reach the goal, once that is known.
   * @type {import("./records.js").SolveRecord | undefined}
   */
  verdict;

  /** @param {State} state */
  constructor(state) {
    this.size = state.size;
    this.start = state.start;
    this.goal = state.goal;
    this.marks = state.marks;
    this.board = state.start;
    this.moves = "";
    this.solution = state.solution;
    this.#goTo(unwound(state).moves);
  }

  /** @param {(cause: Cause) => void} listener hears when the puzzle or the board changes */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** @param {() => void} listener hears that too, and when more becomes known about them */
  onNews(listener) {
    this.#newsListeners.push(listener);
  }

  /** @returns {State} */
  get state() {
    const { size, start, goal, marks, moves, solution } = this;
    return { size, start, goal, marks, moves, solution };
  }

  get isSolved() {
    return meets(this.board, this);
  }

  get isWon() {
    return this.isSolved && !meets(this.start, this);
  }

  get canTakeBack() {
    return this.moves !== "" || this.#earlier.length > 0;
  }

  /**
   * What the Learn view searches: the board, unless that has only come from playing a solution through.
   * @returns {Position}
   */
  get lesson() {
    if (this.solution && this.followed !== undefined) return this.after(this.solution.after);
    return this.after(this.isWon ? "" : this.moves);
  }

  /**
   * @param {string} moves legal ones, from the start
   * @returns {Position}
   */
  after(moves) {
    return {
      size: this.size,
      board: played(this.size, this.start, moves) ?? this.start,
      goal: this.goal,
      marks: this.marks,
    };
  }

  /** @param {State} state */
  isPuzzleOf({ size, start, goal, marks }) {
    const isAlike = sizeText(size) === sizeText(this.size) && JSON.stringify(marks) === JSON.stringify(this.marks);
    return isAlike && same(start, this.start) && same(goal, this.goal);
  }

  /**
   * The present goal if it fits, or else its kind.
   * @param {Size} size
   */
  goalFor(size) {
    return sizeText(size) === sizeText(this.size) ? this.goal : namedGoal(goalName(this) ?? "standard", size);
  }

  /**
   * The present marks, if they fit.
   * @param {Size} size
   */
  marksFor(size) {
    return sizeText(size) === sizeText(this.size) ? this.marks : undefined;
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
   * Begins another puzzle.
   * @param {{ size?: Size, start?: number[], goal?: number[], marks?: Marks }} puzzle
   */
  set({ size = this.size, start = this.start, goal = this.goal, marks = this.marksFor(size) }) {
    const state = { size, ...settled({ start, goal, marks }), moves: "" };
    if (this.isPuzzleOf(state)) this.restart();
    else this.open(state);
  }

  /** @param {State} state */
  open(state) {
    if (!this.isPuzzleOf(state)) this.#earlier.push({ state: this.state, at: "" });
    this.#restore(state);
  }

  /** @param {string} at the moves to keep */
  restart(at = "") {
    if (this.moves !== at) this.#earlier.push({ state: this.state, at });
    this.goTo(at, "player");
  }

  /** Undoes the last move, or else the last restart, edit or scramble. */
  takeBack() {
    const hasNoMoveToUndo = this.moves === "" || this.moves === this.#earlier.at(-1)?.at;
    const earlier = hasNoMoveToUndo ? this.#earlier.pop() : undefined;
    if (earlier) this.#restore(earlier.state);
    else this.goTo(this.moves.slice(0, -1), "player");
  }

  /**
   * @param {string} moves legal ones, from the start
   * @param {Cause} cause
   */
  goTo(moves, cause) {
    this.#goTo(moves);
    for (const listener of this.#listeners) listener(cause);
    this.#tell();
  }

  /**
   * @param {string} plan from the present board
   * @param {number} lowerBound
   */
  offerPlan(plan, lowerBound) {
    const { solution, followed } = this;
    this.#takePlan(plan, lowerBound);
    if (solution && followed !== undefined)
      this.improve(solution.moves.slice(0, followed) + plan, followed === 0 ? lowerBound : undefined);
    else this.#tell();
  }

  /** @param {Solution} solution */
  setSolution(solution) {
    this.solution = solution;
    this.#goTo(this.moves);
    this.#tell();
  }

  /**
   * Keeps the better of what is known and what is given. The board stays as it is.
   * @param {string} moves from where the solution begins
   * @param {number} [lowerBound]
   */
  improve(moves, lowerBound) {
    if (!this.solution) return;
    const better = { ...this.solution };
    if (lowerBound !== undefined) better.lowerBound = Math.max(better.lowerBound ?? 0, lowerBound);
    if (!better.staged && moves.length < (better.shorter ?? better.moves).length) better.shorter = moves;
    this.setSolution(better);
  }

  /** @param {import("./records.js").SolveRecord} verdict */
  setVerdict(verdict) {
    this.verdict = verdict;
    this.#tell();
  }

  #tell() {
    for (const listener of this.#newsListeners) listener();
  }

  /** @param {State} state */
  #restore(state) {
    if (this.isPuzzleOf(state)) {
      this.solution = state.solution ?? this.solution;
      return this.goTo(state.moves, "player");
    }
    this.size = state.size;
    this.start = state.start;
    this.goal = state.goal;
    this.marks = state.marks;
    this.solution = state.solution;
    this.board = state.start;
    this.moves = "";
    this.plan = undefined;
    this.lowerBound = 0;
    this.verdict = undefined;
    this.goTo(unwound(state).moves, "setup");
  }

  /**
   * @param {string} plan
   * @param {number} lowerBound
   */
  #takePlan(plan, lowerBound) {
    this.lowerBound = Math.max(this.lowerBound, lowerBound);
    if (this.plan === undefined || plan.length < this.plan.length) this.plan = plan;
  }

  /** @param {string} moves */
  #goTo(moves) {
    const way = between(this.moves, moves);
    if (this.plan !== undefined) this.plan = between(way, this.plan);
    this.lowerBound = Math.max(0, this.lowerBound - way.length);
    this.board = played(this.size, this.board, way) ?? this.board;
    this.moves = moves;
    this.followed = undefined;
    if (!this.solution) return;

    const { after, shorter, lowerBound = 0 } = this.solution;
    if (shorter !== undefined && (after + shorter).startsWith(moves))
      this.solution = { ...this.solution, moves: shorter, shorter: undefined };
    else if (shorter !== undefined) this.#takePlan(between(moves, after + shorter), 0);
    const { moves: solving } = this.solution;
    const isOnPath = moves.length >= after.length && (after + solving).startsWith(moves);
    this.followed = isOnPath
      ? moves.length - after.length
      : placeOn(this.size, this.after(after).board, solving, this.board);
    if (this.followed !== undefined) this.#takePlan(solving.slice(this.followed), lowerBound - this.followed);
    else this.#takePlan(between(moves, after + solving), lowerBound - between(after, moves).length);
  }
}

/**
 * Whoever comes back to a solution that was played to its end wants the puzzle, not the goal.
 * @param {State} state
 */
function unwound(state) {
  const { size, start, moves, solution } = state;
  return solution && meets(played(size, start, moves) ?? [], state) ? { ...state, moves: solution.after } : state;
}
