// The large board: sliding tiles, swapping them to set the start or the goal, or marking cells, by pointer or keyboard.

import { announce, byId, html } from "../dom.js";
import { figure, onLanguage, words } from "../language.js";
import { DIRECTIONS, between, neighbour, opposite, push, stepsOf } from "../moves.js";
import { facesOf } from "../names.js";
import { showNotice } from "../notice.js";
import { hasSeveralBlanks, rowAndColumn, rowsOf, swapped } from "../puzzle.js";
import { BoardView, cellName } from "./board.js";
import { Gestures } from "./gestures.js";

/** @import { Slide } from "../moves.js" */

/** @type {Record<string, string | undefined>} */
export const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
/** Milliseconds that a slide takes, unless a playback sets the pace. */
const SLIDE_TIME = 120;
/** A slide of about two frames or fewer cannot be seen to move, so it jumps. */
const MIN_ANIMATION_TIME = 30;
const FLASH_TIME = 400;
/** A menu that changes this many milliseconds after a key was changed by that key. */
const KEY_ECHO = 100;
/** These use the keys themselves. */
export const FIELDS = "input:not([type=checkbox]), select, textarea, .letters, .steps";
/** The table for screen readers waits this long, so that a fast playback does not rebuild it every frame. */
const TABLE_PAUSE = 100;

export class Controls {
  #game;
  #view = new BoardView(byId("board"));
  #mode;
  #marking;
  #gestures;
  /** The cell that the keyboard is on while editing. In play, the blank into which the arrow keys slide. */
  #cursor = 0;
  /**
   * The cell that waits for a second: to be swapped with, or the blank to slide towards.
   * @type {number | undefined}
   */
  #picked;
  /** @type {number[]} */
  #pointedOut = [];
  #tableTimer = 0;
  #lastKeyTime = -Infinity;

  /**
   * @param {import("../game.js").Game} game
   * @param {import("./mode.js").Mode} mode
   * @param {import("./marking.js").Marking} marking
   */
  constructor(game, mode, marking) {
    this.#marking = marking;
    this.#game = game;
    this.#mode = mode;
    this.#gestures = new Gestures(this.#view, {
      isDragging: () => mode.name === "start" || mode.name === "goal",
      pushed: (cell, direction) => (this.#isEditing ? [] : this.#push(cell, direction).map(([from]) => from)),
      tap: (cell) => this.#tap(cell),
      swipe: (cell, direction) => this.#slide(this.#push(cell, direction)),
      drop: (cell, target) => this.#swap(cell, target),
    });
    document.addEventListener("keydown", (event) => this.#key(event));
    // Or the arrow keys would go on changing the menu.
    byId("play").addEventListener("change", ({ target, timeStamp }) => {
      if (target instanceof HTMLSelectElement && timeStamp - this.#lastKeyTime > KEY_ECHO)
        (mode.name === "enter" ? byId("entry") : this.#view.root).focus({ preventScroll: true });
    });
    let drawnMoves = game.moves;
    game.onChange((cause) => {
      if (cause !== "playback") this.setPace();
      const slides = cause === "setup" ? [] : between(drawnMoves, game.moves);
      drawnMoves = game.moves;
      this.#cursor = slides.at(-1)?.[0] ?? this.#cursor;
      this.#begin(slides);
    });
    mode.onChange(() => {
      this.#cursor = 0;
      this.#begin();
    });
    marking.onChange(() => this.#render());
    onLanguage(() => this.#render());
  }

  setPace(milliseconds = SLIDE_TIME) {
    this.#view.root.style.setProperty("--pace", `${milliseconds}ms`);
    this.#view.root.classList.toggle("animated", milliseconds > MIN_ANIMATION_TIME);
  }

  /**
   * Marks these tiles, and no others, with the way that they go.
   * @param {import("../moves.js").Step[]} steps
   */
  pointOut(steps) {
    this.#pointedOut = steps.flatMap(({ cells }) => cells);
    this.#view.mark("marked", this.#pointedOut);
    for (const { cells, direction } of steps)
      for (const cell of cells) this.#view.elementAt(cell).dataset.way = direction;
  }

  /** Draws the eye to the tiles that are pointed out. */
  flash() {
    for (const cell of this.#pointedOut) this.#view.elementAt(cell).animate({ opacity: [1, 0.4, 1] }, FLASH_TIME);
  }

  /**
   * Marks the cells of tiles that may be in the wrong place, and no others.
   * @param {number[]} cells
   */
  doubt(cells) {
    this.#view.mark("doubtful", cells);
  }

  get #isEditing() {
    return this.#mode.name === "start" || this.#showsGoal;
  }

  get #showsGoal() {
    return this.#mode.name === "goal" || this.#mode.name === "mark";
  }

  get #shown() {
    if (this.#showsGoal) return this.#game.puzzle.goal;
    return this.#mode.name === "start" ? this.#game.puzzle.start : this.#game.board;
  }

  /** @param {Slide[]} [slides] */
  #begin(slides) {
    this.#gestures.cancel();
    this.#picked = undefined;
    this.#render(slides);
  }

  /** @param {Slide[]} [slides] */
  #render(slides) {
    const { puzzle, board, moves } = this.#game;
    this.#cursor = Math.min(this.#cursor, board.length - 1);
    if (!this.#isEditing && board[this.#cursor] !== 0) this.#cursor = board.indexOf(0);
    this.#view.draw(puzzle, this.#shown, slides);
    this.#view.root.classList.toggle("editing", this.#isEditing);
    this.#view.mark("cursor", this.#isEditing || hasSeveralBlanks(board) ? [this.#cursor] : []);
    const picked = this.#picked ?? this.#marking.model;
    this.#view.mark("picked", picked === undefined ? [] : [picked]);
    const choices = this.#isEditing || picked === undefined ? [] : this.#pushesOn(picked);
    this.#view.mark(
      "choice",
      choices.map(([[, blank]]) => blank),
    );
    byId("moves-made").textContent = words.movesMade(figure(moves.length));
    clearTimeout(this.#tableTimer);
    this.#tableTimer = setTimeout(() => this.#renderTable(), TABLE_PAUSE);
  }

  #renderTable() {
    const rows = rowsOf(this.#game.size, this.#shown).map((row) =>
      html("tr", {}, ...row.map((cell) => html("td", {}, cellName(this.#game.puzzle, cell)))),
    );
    byId("board-table").replaceChildren(html("caption", {}, this.#showsGoal ? words.goal : words.board), ...rows);
  }

  /**
   * @param {number} cell
   * @param {string} direction
   */
  #push(cell, direction) {
    return push(this.#game.size, this.#game.board, cell, direction);
  }

  /**
   * Each way in which a tile can be pushed.
   * @param {number} cell
   */
  #pushesOn(cell) {
    return DIRECTIONS.map((direction) => this.#push(cell, direction)).filter((slides) => slides.length > 0);
  }

  /** @param {Slide[]} slides of one push, or none */
  #slide(slides) {
    const game = this.#game;
    if (slides.length === 0) return;
    const [{ tiles, direction }] = stepsOf(game.size, game.board, slides);
    announce(words.slide(facesOf(tiles, game.puzzle.names), direction));
    game.goTo([...game.moves, ...slides], "player");
  }

  /** @param {number} cell */
  #tap(cell) {
    if (!this.#isEditing) return this.#tapInPlay(cell);
    this.#cursor = cell;
    if (this.#mode.name === "mark") {
      this.#marking.toggle(cell);
      return this.#sayCursor();
    }
    if (this.#picked !== undefined && this.#picked !== cell) return this.#swap(this.#picked, cell);
    this.#picked = this.#picked === cell ? undefined : cell;
    this.#render();
    if (this.#picked !== undefined) announce(words.picked(cellName(this.#game.puzzle, this.#shown[cell])));
  }

  /**
   * A tile that is in line with several blanks waits for a tap on one of them.
   * @param {number} cell
   */
  #tapInPlay(cell) {
    const chosen = this.#picked === undefined ? [] : this.#pushesOn(this.#picked).filter(([[, to]]) => to === cell);
    const pushes = [...chosen, ...this.#pushesOn(cell)];
    if (pushes.length === 1) return this.#slide(pushes[0]);
    this.#picked = pushes.length > 1 && this.#picked !== cell ? cell : undefined;
    this.#cursor = cell;
    this.#render();
    if (this.#picked !== undefined) announce(words.whichBlank);
  }

  /**
   * @param {number} one
   * @param {number} other
   */
  #swap(one, other) {
    const game = this.#game;
    const shown = this.#shown;
    this.#begin();
    if (shown[one] === "=" || shown[other] === "=") return showNotice(() => words.wallStays);
    if (shown[one] === shown[other]) return;
    if (this.#showsGoal) game.amend({ ...game.puzzle, goal: swapped(shown, one, other) });
    else game.begin({ ...game.puzzle, start: swapped(shown, one, other) });
    announce(words.swapped(cellName(game.puzzle, shown[one]), cellName(game.puzzle, shown[other])));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const isChoosing = event.key === "Enter" || event.key === " ";
    if (!isChoosing) this.#lastKeyTime = event.timeStamp;
    const isInField = event.target instanceof Element && event.target.matches(FIELDS);
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    const isAway = byId("play").hidden || this.#mode.name === "enter" || this.#mode.name === "check";
    if (isAway || isInField || isShortcut) return;
    const arrow = ARROWS[event.key];
    if (!arrow && !(isChoosing && event.target === this.#view.root)) return;
    event.preventDefault();
    const { size, board } = this.#game;
    if (this.#isEditing || hasSeveralBlanks(board)) this.#view.root.focus();
    if (arrow && !this.#isEditing) {
      const from = neighbour(size, this.#cursor, opposite(arrow));
      if (from !== undefined) this.#slide(this.#push(from, arrow));
    } else if (!arrow && this.#isEditing) {
      this.#tap(this.#cursor);
    } else {
      if (arrow) this.#cursor = neighbour(size, this.#cursor, arrow) ?? this.#cursor;
      else this.#cursor = board.includes(0, this.#cursor + 1) ? board.indexOf(0, this.#cursor + 1) : board.indexOf(0);
      this.#render();
      this.#sayCursor();
    }
  }

  #sayCursor() {
    const { row, column } = rowAndColumn(this.#game.size, this.#cursor);
    announce(words.cell(row, column, cellName(this.#game.puzzle, this.#shown[this.#cursor])));
  }
}
