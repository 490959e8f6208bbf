// Buttons and a slider that go through numbered steps: a solution's or a search's.

import { find, onPress, setUsable } from "./dom.js";
import { figure, onLanguage, words } from "./language.js";
import { keptField } from "./storage.js";

/** In milliseconds. A hidden tab gets no frames, and should not leap ahead when it is shown again. */
const MAX_FRAME_TIME = 100;

export class Player {
  #root;
  #scrub;
  #speed;
  #stepTime;
  #onSeek;
  #frame = 0;
  position = 0;
  length = 0;

  /**
   * @param {HTMLElement} host
   * @param {number} stepTime milliseconds a step at normal speed
   * @param {(position: number) => void} onSeek
   */
  constructor(host, stepTime, onSeek) {
    host.append(find("#player", HTMLTemplateElement).content.cloneNode(true));
    this.#root = find(".player", HTMLElement, host);
    this.#scrub = find(".scrub", HTMLInputElement, host);
    this.#speed = keptField(Object.assign(find(".speed", HTMLSelectElement, host), { id: `${host.id}-speed` }));
    this.#stepTime = stepTime;
    this.#onSeek = onSeek;
    const jump = this.jump.bind(this);
    onPress(this.#part("first"), () => jump(0));
    onPress(this.#part("back"), () => jump(this.position - 1));
    onPress(this.#part("next"), () => jump(this.position + 1));
    onPress(this.#part("last"), () => jump(this.length));
    onPress(this.#part("run"), () => (this.isRunning ? this.pause() : this.run()));
    this.#scrub.addEventListener("input", () => jump(this.#scrub.valueAsNumber));
    onLanguage(() => this.#render());
  }

  get isRunning() {
    return this.#frame !== 0;
  }

  /** Milliseconds a step. */
  get pace() {
    return this.#stepTime / Number(this.#speed.value);
  }

  /**
   * Stands at a step, without telling the listener.
   * @param {number} position
   * @param {number} length
   */
  show(position, length) {
    this.position = position;
    this.length = length;
    this.#render();
  }

  /** @param {number} position */
  jump(position) {
    this.pause();
    this.#seek(position);
  }

  run() {
    if (this.position === this.length) this.#seek(0);
    let last = performance.now();
    // The steps that the time so far has paid for. The first one comes after half the usual wait.
    let owed = 0.5;
    /** @param {number} now */
    const tick = (now) => {
      owed += Math.max(0, Math.min(now - last, MAX_FRAME_TIME)) / this.pace;
      last = now;
      if (owed >= 1) this.#seek(Math.min(this.length, this.position + Math.floor(owed)));
      owed %= 1;
      if (this.position < this.length) this.#frame = requestAnimationFrame(tick);
      else this.pause();
    };
    this.#frame = requestAnimationFrame(tick);
    this.#render();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#render();
  }

  /** @param {string} name */
  #part(name) {
    return find(`.${name}`, HTMLElement, this.#root);
  }

  /** @param {number} position */
  #seek(position) {
    this.position = position;
    this.#render();
    this.#onSeek(position);
  }

  #render() {
    Object.assign(this.#scrub, { max: this.length, value: this.position });
    this.#part("count").textContent = `${figure(this.position)} / ${figure(this.length)}`;
    this.#root.classList.toggle("running", this.isRunning);
    const label = this.isRunning ? words.pause : words.run;
    Object.assign(this.#part("run"), { ariaLabel: label, title: label });
    for (const name of ["first", "back"]) setUsable(this.#part(name), this.position > 0);
    for (const name of ["next", "last"]) setUsable(this.#part(name), this.position < this.length);
  }
}
