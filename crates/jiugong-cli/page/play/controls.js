// The large board: sliding tiles, swapping them to set the start or the goal, or marking cells, by pointer or keyboard.

import { announce, byId, html, onPress, setUsable } from "../dom.js";
import { figure, onLanguage, words } from "../language.js";
import { shownOf, wantedOf } from "../marks.js";
import { movesTo, neighbour, opposite, played, rowsOf, stepsOf } from "../puzzle.js";
import { BoardView, cellName } from "./board.js";

/** @type {Record<string, string | undefined>} */
const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
/** Milliseconds that a slide takes, unless a playback sets the pace. */
const SLIDE_TIME = 120;
/** A slide of about two frames or fewer cannot be seen to move, so it jumps. */
const MIN_ANIMATION_TIME = 30;
/** A finger that goes further, in pixels, is scrolling. */
const TAP_REACH = 12;
/** A menu that changes this many milliseconds after a key was changed by that key. */
const KEY_ECHO = 100;
/** These use the arrow keys themselves. */
const FIELDS = "input:not([type=checkbox]), select, textarea, .letters, .steps";
/** The table for screen readers waits this long, so that a fast playback does not rebuild it every frame. */
const TABLE_PAUSE = 100;

export class Controls {
  #game;
  #view = new BoardView(byId("board"));
  #mode;
  #marking;
  /** The cell that the keyboard is on while editing. */
  #cursor = 0;
  /**
   * The cell that waits for another to be swapped with.
   * @type {number | undefined}
   */
  #picked;
  /** @type {{ cell: number, x: number, y: number } | undefined} */
  #drag;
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
    const board = this.#view.root;
    onPress(byId("undo"), () => game.takeBack());
    onPress(byId("restart"), () => game.restart());
    board.addEventListener("pointerdown", (event) => this.#press(event));
    board.addEventListener("pointermove", (event) => this.#carry(event));
    board.addEventListener("pointerup", (event) => this.#drop(this.#view.cellAt(game.size, event)));
    board.addEventListener("pointercancel", () => this.#drop(undefined));
    document.addEventListener("keydown", (event) => this.#key(event));
    // Or the arrow keys would go on changing the menu.
    byId("play").addEventListener("change", ({ target, timeStamp }) => {
      if (target instanceof HTMLSelectElement && timeStamp - this.#lastKeyTime > KEY_ECHO)
        (mode.name === "enter" ? byId("entry") : board).focus({ preventScroll: true });
    });
    const begin = () => {
      this.#drop(undefined);
      this.#picked = undefined;
      this.#render();
    };
    game.onChange((cause) => {
      if (cause !== "playback") this.setPace();
      begin();
    });
    mode.onChange(() => {
      this.doubt([]);
      begin();
    });
    onLanguage(() => this.#render());
  }

  setPace(milliseconds = SLIDE_TIME) {
    this.#view.root.style.setProperty("--pace", `${milliseconds}ms`);
    this.#view.root.classList.toggle("animated", milliseconds > MIN_ANIMATION_TIME);
  }

  /**
   * Marks these tiles, and no others, with the way that they go.
   * @param {import("./guide.js").Slide[]} slides
   */
  pointOut(slides) {
    this.#view.mark(
      "marked",
      slides.flatMap(({ tiles }) => tiles),
    );
    for (const { tiles, move } of slides) for (const tile of tiles) this.#view.tiles[tile].dataset.way = opposite(move);
  }

  /**
   * Marks tiles that may be in the wrong place, until the mode changes.
   * @param {number[]} tiles
   */
  doubt(tiles) {
    this.#view.mark("doubtful", tiles);
  }

  get #isEditing() {
    return this.#mode.name === "start" || this.#showsGoal;
  }

  get #showsGoal() {
    return this.#mode.name === "goal" || this.#mode.name === "mark";
  }

  get #shown() {
    if (this.#showsGoal) return this.#game.goal;
    return this.#mode.name === "start" ? this.#game.start : this.#game.board;
  }

  /** What each cell is called. */
  get #names() {
    return (this.#showsGoal ? wantedOf(this.#game) : shownOf(this.#shown, this.#game.marks)).map(cellName);
  }

  #render() {
    const game = this.#game;
    this.#cursor = Math.min(this.#cursor, game.board.length - 1);
    this.#view.draw(game.size, this.#shown, game.goal, game.marks);
    this.#view.root.classList.toggle("editing", this.#isEditing);
    this.#view.mark("cursor", this.#isEditing ? [this.#shown[this.#cursor]] : []);
    const picked = this.#picked === undefined ? this.#marking.model : this.#shown[this.#picked];
    this.#view.mark("picked", picked === undefined ? [] : [picked]);
    setUsable(byId("undo"), game.canTakeBack);
    setUsable(byId("restart"), game.moves !== "");
    byId("moves-made").textContent = words.movesMade(figure(game.moves.length));
    clearTimeout(this.#tableTimer);
    this.#tableTimer = setTimeout(() => this.#renderTable(), TABLE_PAUSE);
  }

  #renderTable() {
    const rows = rowsOf(this.#game.size, this.#names).map((row) =>
      html("tr", {}, ...row.map((name) => html("td", {}, name))),
    );
    byId("board-table").replaceChildren(html("caption", {}, this.#showsGoal ? words.goal : words.board), ...rows);
  }

  /** @param {string} moves all in one direction */
  #slide(moves) {
    const game = this.#game;
    if (!moves || !played(game.size, game.board, moves, game.marks)) return;
    const [{ tiles, move }] = stepsOf(game.size, game.board, moves);
    announce(words.slide(shownOf(tiles, game.marks), move));
    game.goTo(game.moves + moves, "player");
  }

  /** @param {number} cell */
  #slideFrom(cell) {
    this.#slide(movesTo(this.#game.size, this.#game.board.indexOf(0), cell));
  }

  /**
   * A finger slides a tile only when it lifts, since it may have come down to scroll.
   * @param {PointerEvent} event
   */
  #press(event) {
    const cell = this.#view.cellAt(this.#game.size, event);
    if (cell === undefined || event.button !== 0 || this.#drag) return;
    if (!this.#isEditing && event.pointerType === "mouse") return this.#slideFrom(cell);
    this.#drag = { cell, x: event.clientX, y: event.clientY };
    this.#view.root.setPointerCapture(event.pointerId);
    if (this.#isEditing) this.#view.mark("held", [this.#shown[cell]]);
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    if (!this.#drag) return;
    const right = event.clientX - this.#drag.x;
    const down = event.clientY - this.#drag.y;
    if (this.#isEditing && this.#mode.name !== "mark")
      this.#view.tiles[this.#shown[this.#drag.cell]].style.transform = `translate(${right}px, ${down}px)`;
    else if (Math.hypot(right, down) > TAP_REACH) this.#drop(undefined);
  }

  /** @param {number | undefined} target */
  #drop(target) {
    if (!this.#drag) return;
    const { cell } = this.#drag;
    this.#drag = undefined;
    for (const tile of this.#view.tiles) tile.style.transform = "";
    this.#view.mark("held", []);
    if (target === undefined) return;
    if (!this.#isEditing) this.#slideFrom(cell);
    else if (target === cell || this.#mode.name === "mark") this.#pick(cell);
    else this.#swap(cell, target);
  }

  /** @param {number} cell */
  #pick(cell) {
    this.#cursor = cell;
    if (this.#mode.name === "mark") {
      this.#marking.toggle(cell);
      this.#render();
      return this.#sayCursor();
    }
    if (this.#picked !== undefined && this.#picked !== cell) return this.#swap(this.#picked, cell);
    this.#picked = this.#picked === cell ? undefined : cell;
    this.#render();
    if (this.#picked !== undefined) announce(words.picked(this.#names[cell]));
  }

  /**
   * @param {number} one
   * @param {number} other
   */
  #swap(one, other) {
    const tiles = [...this.#shown];
    const names = this.#names;
    [tiles[one], tiles[other]] = [tiles[other], tiles[one]];
    this.#game.set({ [this.#mode.name]: tiles });
    announce(words.swapped(names[one], names[other]));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key !== "Enter" && event.key !== " ") this.#lastKeyTime = event.timeStamp;
    const isInField = event.target instanceof Element && event.target.matches(FIELDS);
    if (byId("play").hidden || this.#mode.name === "enter" || isInField || event.altKey) return;
    const arrow = ARROWS[event.key];
    const { size } = this.#game;
    if (event.ctrlKey || event.metaKey) {
      if (event.key === "z") this.#game.takeBack();
    } else if (!this.#isEditing && arrow) {
      // The arrow is the tile's direction, and a move's letter is the blank's.
      this.#slide(opposite(arrow));
      event.preventDefault();
    } else if (this.#isEditing && (arrow || (event.target === this.#view.root && ["Enter", " "].includes(event.key)))) {
      event.preventDefault();
      this.#view.root.focus();
      if (!arrow) return this.#pick(this.#cursor);
      this.#cursor = neighbour(size, this.#cursor, arrow) ?? this.#cursor;
      this.#render();
      this.#sayCursor();
    }
  }

  #sayCursor() {
    const cell = this.#cursor;
    const { width } = this.#game.size;
    announce(words.cell(Math.floor(cell / width) + 1, (cell % width) + 1, this.#names[cell]));
  }
}
