// The tools that mark walls, equal tiles, blanks and free cells on the goal.

import { byId, onPress, setUsable } from "../dom.js";
import { onLanguage, word, words } from "../language.js";
import { Marks } from "../marks.js";
import { showNotice } from "../notice.js";
import { isOrdinary, samePuzzle } from "../puzzle.js";
import { outlastReload } from "../storage.js";

const TOOLS = ["wall", "equal", "blank", "free"];

export class Marking {
  #game;
  #mode;
  /** @type {string} */
  #tool = outlastReload("tool", () => this.#tool) ?? "wall";
  /**
   * The cell whose tile those tapped next become equal to.
   * @type {number | undefined}
   */
  #model;
  /**
   * The game before the present marks were made.
   * @type {import("../game.js").State | undefined}
   */
  #original = outlastReload("unmarked", () => this.#original);
  #onChange = () => {};

  /**
   * @param {import("../game.js").Game} game
   * @param {import("./mode.js").Mode} mode
   */
  constructor(game, mode) {
    this.#game = game;
    this.#mode = mode;
    for (const tool of TOOLS) onPress(byId(`mark-${tool}`), () => this.#take(tool));
    onPress(byId("start-marking"), () => {
      mode.set("mark");
      this.#take("wall");
      byId("mark-wall").focus({ preventScroll: true });
      byId("stage").scrollIntoView({ block: "nearest" });
    });
    onPress(byId("end-marking"), () => {
      mode.set("play");
      byId("board").focus({ preventScroll: true });
    });
    for (const button of document.querySelectorAll(".clear-marks")) onPress(button, () => this.clear());
    game.onChange((cause) => {
      if (cause === "setup") this.#render();
    });
    onLanguage(() => this.#render());
  }

  /** @param {() => void} listener hears when `model` may have changed */
  onChange(listener) {
    this.#onChange = listener;
  }

  /** The cell to point out, while others are being made equal to its tile. */
  get model() {
    const isTile = this.#model !== undefined && Number(this.#game.puzzle.goal[this.#model]) > 0;
    return this.#mode.name === "mark" && isTile ? this.#model : undefined;
  }

  /**
   * Marks a cell of the goal, or takes its mark away.
   * @param {number} cell
   */
  toggle(cell) {
    const { goal } = this.#game.puzzle;
    const { model } = this;
    const marks = this.#marks();
    if (this.#tool === "free") {
      if (goal[cell] === "=") return showNotice(() => words.wallStays);
      marks.toggleFree(cell);
    } else if (marks.holdsLastBlank(cell)) {
      return showNotice(() => words.blankNeeded);
    } else if (this.#tool !== "equal") {
      marks.toggle(cell, this.#tool === "wall" ? "=" : 0);
    } else if (!(Number(goal[cell]) > 0)) {
      return showNotice(() => words.onlyTiles);
    } else if (model === undefined || model === cell) {
      this.#model = model === cell ? undefined : cell;
    } else {
      marks.toggle(cell, goal[model]);
    }
    this.#apply(marks);
  }

  clear() {
    const marks = this.#marks();
    marks.clear();
    this.#model = undefined;
    this.#apply(marks);
  }

  /** @param {string} tool */
  #take(tool) {
    this.#tool = tool;
    this.#model = undefined;
    this.#render();
    this.#onChange();
  }

  #marks() {
    const { puzzle, state } = this.#game;
    const isMarked = this.#original && !samePuzzle(this.#original.puzzle, puzzle);
    if (!this.#original || !isMarked || !Marks.lead(this.#original.puzzle, puzzle)) this.#original = state;
    return new Marks(this.#original.puzzle, puzzle);
  }

  /** @param {Marks} marks */
  #apply({ puzzle }) {
    const game = this.#game;
    const original = this.#original;
    const losesLetters = game.puzzle.names && !puzzle.names;
    if (samePuzzle(puzzle, game.puzzle)) this.#onChange();
    else if (original && samePuzzle(puzzle, original.puzzle)) game.open(original);
    else game.amend(puzzle);
    if (losesLetters) showNotice(() => words.lettersDropped);
  }

  #render() {
    for (const tool of TOOLS) byId(`mark-${tool}`).setAttribute("aria-pressed", String(tool === this.#tool));
    byId("mark-help").textContent = word(`how-${this.#tool}`);
    for (const button of document.querySelectorAll(".clear-marks")) setUsable(button, !isOrdinary(this.#game.puzzle));
  }
}
