// The puzzle, the moves made on it and its solutions, each kept apart so that no change to one loses another.

import { advanced, between, placeOn, played, sameMoves, sharedMoves } from "./moves.js";
import { meets, samePuzzle } from "./puzzle.js";

/** @import { Slide } from "./moves.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @typedef {"setup" | "player" | "playback"} Cause */
/** @typedef {{ rows: number[], columns: number[], length: number }} Stage */
/**
 * @typedef {object} Solution
 * @property {string} scheme "shortest", or how it goes in stages: "rows" or "fringe"
 * @property {Slide[]} after the moves from the start to where it begins
 * @property {Slide[]} moves
 * @property {Stage[]} [stages]
 * @property {number} [lowerBound] unknown for one that came in a link
 * @property {{ expanded: number, seconds: number }} [effort]
 * @property {Slide[]} [shorter] another from the same board, which waits until the player takes it
 */
/**
 * @typedef {object} State
 * @property {Puzzle} puzzle
 * @property {Slide[]} moves
 * @property {Solution[]} solutions at most one of each scheme, and first the one that is shown
 */
/**
 * What is known of the board as it stands.
 * @typedef {object} Outlook
 * @property {Slide[]} [plan] a way to the goal, kept true through every move so that hints never go in circles
 * @property {number} lowerBound no way to the goal is shorter
 * @property {boolean} [isSearched] whether a search has begun from this very board
 * @property {Slide[]} [best] every first move of a shortest way, if that is known
 * @property {{ slides: Slide[], isExact: boolean }} [hint] the moves that the player has been told to choose from
 */

export class Game {
  /** @type {((cause: Cause) => void)[]} */
  #listeners = [];
  /** @type {(() => void)[]} */
  #newsListeners = [];
  /** @type {((before: State) => void)[]} */
  #leapListeners = [];
  /** @type {Outlook} */
  outlook = { lowerBound: 0 };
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

  /**
   * @param {State} state
   * @param {Outlook} [outlook]
   */
  constructor({ puzzle, moves, solutions }, outlook) {
    this.puzzle = puzzle;
    this.moves = moves;
    this.solutions = solutions;
    this.board = advanced(puzzle, moves).start;
    this.outlook = outlook ?? this.outlook;
    this.#findPlace();
  }

  /** @param {(cause: Cause) => void} listener hears when the puzzle or the board changes */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** @param {() => void} listener hears that too, and when more becomes known about them */
  onNews(listener) {
    this.#newsListeners.push(listener);
  }

  /** @param {(before: State) => void} listener hears of a change that taking back moves would not undo */
  onLeap(listener) {
    this.#leapListeners.push(listener);
  }

  /** Tells the listeners of the game as it was made. */
  announce() {
    for (const listener of this.#listeners) listener("setup");
    this.#tell();
  }

  /** @returns {State} */
  get state() {
    return { puzzle: this.puzzle, moves: this.moves, solutions: this.solutions };
  }

  get size() {
    return this.puzzle.size;
  }

  /** The one that is shown. */
  get solution() {
    return this.solutions.at(0);
  }

  get isSolved() {
    return meets(this.board, this.puzzle.goal);
  }

  get isWon() {
    return this.isSolved && !meets(this.puzzle.start, this.puzzle.goal);
  }

  /**
   * The puzzle that is left, from the board as it stands.
   * @returns {Puzzle}
   */
  get position() {
    return { ...this.puzzle, start: this.board };
  }

  /** What the Learn view searches: the board, unless that has only come from playing a solution through. */
  get lesson() {
    if (this.solution && this.followed !== undefined) return advanced(this.puzzle, this.solution.after);
    return this.isWon ? this.puzzle : this.position;
  }

  /**
   * Begins a puzzle at its start.
   * @param {Puzzle} puzzle
   */
  begin(puzzle) {
    this.open({ puzzle, moves: [], solutions: [] });
  }

  /**
   * Corrects the puzzle. The moves stay if they can still be made, since someone may have made them on a real one.
   * @param {Puzzle} puzzle
   */
  amend(puzzle) {
    const moves = played(puzzle.size, puzzle.start, this.moves) ? this.moves : [];
    this.open({ puzzle, moves, solutions: [] });
  }

  /**
   * Leaps to another state.
   * @param {State} state
   * @param {Cause} [cause] if it has the same puzzle
   */
  open(state, cause) {
    const before = this.state;
    this.restore(state, cause);
    const isSame =
      before.puzzle === this.puzzle && sameMoves(before.moves, this.moves) && before.solutions[0] === this.solution;
    if (!isSame) for (const listener of this.#leapListeners) listener(before);
  }

  /**
   * The same for Undo and Redo, which keep their own account. What has been found for the puzzle since is not lost.
   * @param {State} state
   * @param {Cause} cause
   */
  restore({ puzzle, moves, solutions }, cause = "player") {
    if (samePuzzle(puzzle, this.puzzle)) {
      const shortest = this.#solutionOf("shortest");
      const others = this.solutions.filter(({ scheme }) => !solutions.some((each) => each.scheme === scheme));
      this.solutions = [...solutions, ...others];
      if (shortest) this.#improve(shortest.after, shortest.shorter ?? shortest.moves, shortest.lowerBound);
      return this.goTo(moves, cause);
    }
    this.puzzle = puzzle;
    this.solutions = solutions;
    this.board = puzzle.start;
    this.moves = [];
    this.outlook = { lowerBound: 0 };
    this.verdict = undefined;
    this.goTo(moves, "setup");
  }

  restart() {
    this.begin(this.puzzle);
  }

  /**
   * @param {Slide[]} moves legal ones, from the start
   * @param {Cause} cause
   */
  goTo(moves, cause) {
    const way = between(this.moves, moves);
    const { plan, lowerBound } = this.outlook;
    this.outlook = { plan: plan && between(way, plan), lowerBound: Math.max(0, lowerBound - way.length) };
    this.board = played(this.size, this.board, way) ?? this.board;
    this.moves = moves;
    this.#findPlace();
    for (const listener of this.#listeners) listener(cause);
    this.#tell();
  }

  /**
   * Goes to the board after so many moves of the solution. A player who has joined it by a way of their own keeps
   * those moves, for as long as they lead there.
   * @param {number} made
   */
  seek(made) {
    const { solution, followed, moves } = this;
    if (!solution) return;
    if (followed !== undefined) {
      if (made >= followed) return this.goTo([...moves, ...solution.moves.slice(followed, made)], "playback");
      const back = solution.moves.slice(made, followed);
      if (sameMoves(moves.slice(-back.length), back)) return this.goTo(moves.slice(0, -back.length), "playback");
    }
    this.open({ ...this.state, moves: [...solution.after, ...solution.moves.slice(0, made)] }, "playback");
  }

  /**
   * Shows a solution, in place of any other of its scheme. The board stays as it is.
   * @param {Solution} solution
   */
  show(solution) {
    this.solutions = [solution, ...this.solutions.filter(({ scheme }) => scheme !== solution.scheme)];
    this.outlook.hint = undefined;
    this.#findPlace();
    this.#tell();
  }

  /**
   * Notes what a search has found for the shortest solution. Neither the board nor the steps change.
   * @param {Slide[]} after the moves to where the search began
   * @param {{ moves?: Slide[], lowerBound?: number, effort?: Solution["effort"] }} found
   */
  improve(after, { moves, lowerBound, effort }) {
    this.#improve(after, moves, lowerBound, effort);
    this.#findPlace();
    this.#tell();
  }

  /** Whether the shown solution has a shorter one waiting, on which the board lies. */
  get isOnShorter() {
    const { solution } = this;
    return solution?.shorter !== undefined && this.#placeOn({ ...solution, moves: solution.shorter }) !== undefined;
  }

  /** Unless the board lies on the shorter solution, it goes back to where that begins. */
  takeShorter() {
    const { solution, puzzle } = this;
    if (!solution?.shorter) return;
    const taken = { ...solution, moves: solution.shorter, shorter: undefined };
    if (this.isOnShorter && !this.isSolved) this.show(taken);
    else this.open({ puzzle, moves: solution.after, solutions: [taken] });
  }

  /**
   * Notes what a search from the present board has found.
   * @param {Slide[] | undefined} plan
   * @param {number} lowerBound
   * @param {Slide[]} [best]
   */
  learn(plan, lowerBound, best) {
    this.#takePlan(plan, lowerBound);
    Object.assign(this.outlook, { isSearched: true, best });
    this.#tell();
  }

  /** It stands until the board or the solution changes. */
  giveHint() {
    const { plan = [], lowerBound, best } = this.outlook;
    this.outlook.hint = { slides: best ?? plan.slice(0, 1), isExact: plan.length === lowerBound };
    this.#tell();
  }

  /** @param {import("./records.js").SolveRecord} verdict */
  setVerdict(verdict) {
    this.verdict = verdict;
    this.#tell();
  }

  #tell() {
    for (const listener of this.#newsListeners) listener();
  }

  /** @param {string} scheme */
  #solutionOf(scheme) {
    return this.solutions.find((solution) => solution.scheme === scheme);
  }

  /**
   * @param {Slide[]} after
   * @param {Slide[]} [moves]
   * @param {number} [lowerBound]
   * @param {Solution["effort"]} [effort]
   */
  #improve(after, moves, lowerBound, effort) {
    const known = this.#solutionOf("shortest");
    if (!known || !sameMoves(known.after, after)) return;
    let better = known;
    // The effort of the search before would be taken for that of the one that found these moves.
    if (moves && moves.length < (known.shorter ?? known.moves).length) better = { ...better, shorter: moves, effort };
    if (lowerBound !== undefined && lowerBound > (known.lowerBound ?? -1)) better = { ...better, lowerBound };
    if (effort) better = { ...better, effort };
    this.solutions = this.solutions.with(this.solutions.indexOf(known), better);
  }

  /**
   * @param {Slide[] | undefined} plan
   * @param {number} lowerBound
   */
  #takePlan(plan, lowerBound) {
    const { outlook } = this;
    outlook.lowerBound = Math.max(outlook.lowerBound, lowerBound);
    if (plan && plan.length < (outlook.plan?.length ?? Infinity)) outlook.plan = plan;
  }

  /** @param {Solution} solution */
  #placeOn({ after, moves }) {
    const isOnPath = sharedMoves(this.moves, [...after, ...moves]) === this.moves.length;
    if (isOnPath && this.moves.length >= after.length) return this.moves.length - after.length;
    return placeOn(advanced(this.puzzle, after).start, moves, this.board);
  }

  /** Every solution also gives a plan and a bound: it can be followed from the board, or gone back to. */
  #findPlace() {
    this.followed = this.solution && this.#placeOn(this.solution);
    if (this.solution && this.followed !== undefined) {
      this.#takePlan(this.solution.moves.slice(this.followed), (this.solution.lowerBound ?? 0) - this.followed);
    }
    for (const { after, moves, shorter = moves, lowerBound = 0 } of this.solutions) {
      this.#takePlan(between(this.moves, [...after, ...shorter]), lowerBound - between(after, this.moves).length);
    }
  }
}
