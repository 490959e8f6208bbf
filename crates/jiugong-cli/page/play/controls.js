// The large board: sliding tiles, or swapping them to set the start or the goal, by pointer or keyboard.

import { announce, byId, html, onPress, setUsable } from "../dom.js";
import { figure, onLanguage, words } from "../language.js";
import { movesTo, neighbour, opposite, rowsOf } from "../puzzle.js";
import { BoardView } from "./board.js";

const MODES = ["play", "start", "goal"];
/** @type {Record<string, string | undefined>} */
const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
/** Milliseconds that a slide takes, unless a playback sets the pace. */
const SLIDE_TIME = 120;
/** The table for screen readers waits this long, so that a fast playback does not rebuild it every frame. */
const TABLE_PAUSE = 100;

export class Controls {
  #game;
  #view = new BoardView(byId("board"));
  #mode = "play";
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

  /** @param {import("../game.js").Game} game */
  constructor(game) {
    this.#game = game;
    const board = this.#view.root;
    for (const mode of MODES) onPress(byId(`mode-${mode}`), () => this.setMode(mode));
    onPress(byId("undo"), () => game.takeBack());
    onPress(byId("restart"), () => game.undo(game.moves.length, "player"));
    board.addEventListener("pointerdown", (event) => this.#press(event));
    board.addEventListener("pointermove", (event) => this.#carry(event));
    board.addEventListener("pointerup", (event) => this.#drop(this.#view.cellAt(game.size, event)));
    board.addEventListener("pointercancel", () => this.#drop(undefined));
    document.addEventListener("keydown", (event) => this.#key(event));
    game.onChange((cause) => {
      if (cause !== "playback") this.setPace(SLIDE_TIME);
      if (cause !== "setup") this.#mode = "play";
      this.#picked = undefined;
      this.#render();
    });
    onLanguage(() => this.#render(true));
  }

  /** @param {string} mode */
  setMode(mode) {
    if (mode === this.#mode) return;
    [this.#mode, this.#picked] = [mode, undefined];
    this.#render();
  }

  /** @param {number} milliseconds */
  setPace(milliseconds) {
    this.#view.root.style.setProperty("--pace", `${milliseconds}ms`);
    this.#view.root.classList.toggle("animated", milliseconds > 30);
  }

  /**
   * Until the position next changes.
   * @param {number[]} tiles
   */
  pointOut(tiles) {
    this.#view.mark("marked", tiles);
  }

  get #shown() {
    return this.#mode === "goal" ? this.#game.goal : this.#game.board;
  }

  #render(keepsMarks = false) {
    const [game, isEditing] = [this.#game, this.#mode !== "play"];
    this.#cursor = Math.min(this.#cursor, game.board.length - 1);
    this.#view.draw(game.size, this.#shown, game.goal);
    this.#view.root.classList.toggle("editing", isEditing);
    this.#view.mark("cursor", isEditing ? [this.#shown[this.#cursor]] : []);
    if (!keepsMarks) this.pointOut(this.#picked === undefined ? [] : [this.#shown[this.#picked]]);
    for (const mode of MODES) byId(`mode-${mode}`).setAttribute("aria-pressed", String(mode === this.#mode));
    setUsable(byId("undo"), game.canTakeBack);
    setUsable(byId("restart"), game.moves.length > 0);
    byId("instructions").textContent = isEditing ? words.howToEdit : words.howToPlay;
    byId("moves-made").textContent = words.movesMade(figure(game.moves.length));
    clearTimeout(this.#tableTimer);
    this.#tableTimer = setTimeout(() => this.#renderTable(), TABLE_PAUSE);
  }

  #renderTable() {
    const rows = rowsOf(this.#game.size, this.#shown).map((row) =>
      html("tr", {}, ...row.map((tile) => html("td", {}, String(tile || words.blank)))),
    );
    byId("board-table").replaceChildren(html("caption", {}, this.#mode === "goal" ? words.goal : words.board), ...rows);
  }

  /** @param {string} moves */
  #slide(moves) {
    const tile = moves ? this.#game.tileFor(moves[0]) : undefined;
    if (tile === undefined) return;
    this.#game.play(moves, "player");
    announce(words.slide(tile, moves[0]));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { size, board } = this.#game;
    const cell = this.#view.cellAt(size, event);
    if (cell === undefined || event.button !== 0 || this.#drag) return;
    if (this.#mode === "play") return this.#slide(movesTo(size, board.indexOf(0), cell));
    this.#drag = { cell, x: event.clientX, y: event.clientY };
    this.#view.root.setPointerCapture(event.pointerId);
    this.#view.mark("held", [this.#shown[cell]]);
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    if (!this.#drag) return;
    const { cell, x, y } = this.#drag;
    this.#view.tiles[this.#shown[cell]].style.transform = `translate(${event.clientX - x}px, ${event.clientY - y}px)`;
  }

  /** @param {number | undefined} target */
  #drop(target) {
    if (!this.#drag) return;
    const { cell } = this.#drag;
    this.#drag = undefined;
    for (const tile of this.#view.tiles) tile.style.transform = "";
    this.#view.mark("held", []);
    if (target === cell) this.#pick(cell);
    else if (target !== undefined) this.#swap(cell, target);
  }

  /** @param {number} cell */
  #pick(cell) {
    this.#cursor = cell;
    if (this.#picked !== undefined && this.#picked !== cell) return this.#swap(this.#picked, cell);
    this.#picked = this.#picked === cell ? undefined : cell;
    this.#render();
    if (this.#picked !== undefined) announce(words.picked(String(this.#shown[cell] || words.blank)));
  }

  /**
   * @param {number} one
   * @param {number} other
   */
  #swap(one, other) {
    const tiles = [...this.#shown];
    [tiles[one], tiles[other]] = [tiles[other], tiles[one]];
    this.#game.set(this.#mode === "goal" ? { goal: tiles } : { board: tiles });
    announce(words.swapped(String(tiles[other] || words.blank), String(tiles[one] || words.blank)));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const isInField = event.target instanceof Element && event.target.matches("input, select, textarea, .letters");
    if (byId("play").hidden || isInField || event.altKey) return;
    const [arrow, { size }] = [ARROWS[event.key], this.#game];
    if (event.ctrlKey || event.metaKey) {
      if (event.key === "z") this.#game.takeBack();
    } else if (this.#mode === "play" && arrow) {
      // The arrow is the tile's direction, and a move's letter is the blank's.
      this.#slide(opposite(arrow));
      event.preventDefault();
    } else if (
      event.target === this.#view.root &&
      this.#mode !== "play" &&
      (arrow || event.key === "Enter" || event.key === " ")
    ) {
      event.preventDefault();
      if (!arrow) return this.#pick(this.#cursor);
      this.#cursor = neighbour(size, this.#cursor, arrow) ?? this.#cursor;
      this.#render();
      const tile = String(this.#shown[this.#cursor] || words.blank);
      announce(words.cell(Math.floor(this.#cursor / size.width) + 1, (this.#cursor % size.width) + 1, tile));
    }
  }
}
