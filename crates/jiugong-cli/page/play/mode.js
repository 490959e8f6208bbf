// What a touch on the large board does: slide, enter a position, swap tiles of the start or the goal, mark cells, or
// check a start against the image that it was read from.

import { byId, onPress } from "../dom.js";
import { outlastReload } from "../storage.js";

/** @typedef {"play" | "enter" | "start" | "goal" | "mark" | "check"} Name */

/** @type {Name[]} */
const NAMES = ["play", "enter", "start", "goal"];

export class Mode {
  #game;
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {Name} */
  name = outlastReload("mode", () => this.name) ?? "play";

  /** @param {import("../game.js").Game} game */
  constructor(game) {
    this.#game = game;
    for (const name of NAMES) onPress(byId(`mode-${name}`), () => this.set(name));
    game.onChange((cause) => {
      if (cause !== "setup") this.set("play");
    });
    addEventListener("hashchange", () => this.set("play"));
    this.#render();
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  get showsStart() {
    return this.name === "start" || this.name === "check";
  }

  /** @param {Name} name */
  set(name) {
    if (name === this.name) return;
    this.name = name;
    this.#render();
    for (const listener of this.#listeners) listener();
  }

  /** Goes on to play from the board that is in sight. */
  playShown() {
    if (this.showsStart) this.#game.restart();
    this.set("play");
  }

  #render() {
    byId("stage").dataset.mode = this.name;
    for (const name of NAMES) byId(`mode-${name}`).setAttribute("aria-pressed", String(name === this.name));
  }
}
