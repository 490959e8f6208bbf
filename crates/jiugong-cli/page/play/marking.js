// The tools that mark walls, equal tiles and free cells on the goal.

import { announce, byId, onPress, setUsable } from "../dom.js";
import { onLanguage, word, words } from "../language.js";
import { marksOf } from "../marks.js";

const TOOLS = ["wall", "equal", "free"];

/**
 * Gives a tile a number that no other shows: its label, if it can.
 * @param {import("../records.js").Cell[]} numbers
 * @param {number} label
 */
function setApart(numbers, label) {
  numbers[label] = "?";
  const sharing = [...numbers.keys()].filter((other) => numbers[other] === label);
  const fresh = Math.max(numbers.length, ...numbers.map((number) => Number(number) + 1 || 0));
  const theirs = sharing.find((other) => !numbers.includes(other)) ?? fresh;
  for (const other of sharing) numbers[other] = theirs;
  numbers[label] = label;
}

export class Marking {
  #game;
  #mode;
  #tool = "wall";
  /**
   * The tile that those tapped next become equal to.
   * @type {number | undefined}
   */
  #model;

  /**
   * @param {import("../game.js").Game} game
   * @param {import("./mode.js").Mode} mode
   */
  constructor(game, mode) {
    this.#game = game;
    this.#mode = mode;
    for (const tool of TOOLS) {
      onPress(byId(`mark-${tool}`), () => {
        this.#tool = tool;
        this.#model = undefined;
        mode.set("mark");
        this.#render();
        byId("board").scrollIntoView({ block: "nearest" });
      });
    }
    onPress(byId("start-marking"), () => byId("mark-wall").click());
    onPress(byId("clear-marks"), () => game.set({ marks: marksOf({ goal: game.goal }) }));
    game.onChange((cause) => {
      if (cause === "setup") this.#render();
    });
    mode.onChange(() => this.#render());
    onLanguage(() => this.#render());
  }

  #render() {
    byId("mark-tools").hidden = this.#mode.name !== "mark";
    for (const tool of TOOLS) byId(`mark-${tool}`).setAttribute("aria-pressed", String(tool === this.#tool));
    byId("mark-help").textContent = word(`how-${this.#tool}`);
    setUsable(byId("clear-marks"), this.#game.marks !== undefined);
  }

  /**
   * Marks a cell of the goal, or takes its mark away.
   * @param {number} cell
   */
  toggle(cell) {
    const marks = marksOf(this.#game);
    const label = this.#game.goal[cell];
    const tool = this.#tool;
    const { numbers, free } = marks;
    if (tool === "free") free[cell] = !free[cell] && numbers[label] !== "=";
    else if (label === 0 || (tool === "equal" && numbers[label] === "=")) return announce(words.notMarkable);
    else if (tool === "wall" && numbers[label] !== "=") {
      numbers[label] = "=";
      free[cell] = false;
    } else if (tool === "wall") setApart(numbers, label);
    else if (this.#model === undefined || this.#model >= numbers.length) this.#model = label;
    else if (numbers[label] !== numbers[this.#model]) numbers[label] = numbers[this.#model];
    else {
      if (label === this.#model) this.#model = undefined;
      setApart(numbers, label);
    }
    // An unchanged puzzle would be restarted, which ends the marking.
    if (JSON.stringify(marks) !== JSON.stringify(marksOf(this.#game))) this.#game.set({ marks });
  }

  /** The tile to point out, while others are being made equal to it. */
  get model() {
    return this.#mode.name === "mark" && (this.#model ?? Infinity) < this.#game.goal.length ? this.#model : undefined;
  }
}
