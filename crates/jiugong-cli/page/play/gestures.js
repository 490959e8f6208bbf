// Tells a tap, a swipe, a drag and a scroll apart, and lets the tiles follow the pointer meanwhile.

/**
 * @typedef {object} Handler
 * @property {() => boolean} isDragging whether a tile can be carried to another cell
 * @property {(cell: number, direction: string) => number[]} pushed the cells whose tiles a swipe would slide
 * @property {(cell: number) => void} tap
 * @property {(cell: number, direction: string) => void} swipe
 * @property {(cell: number, target: number) => void} drop
 */
/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {number} cell
 * @property {number} x
 * @property {number} y
 * @property {boolean} isTap so far
 * @property {string} [direction] of a swipe
 * @property {number} [scrolledTo] the finger's height, once a swipe has turned out to be a scroll
 */

/** All in pixels. A finger that goes further is not tapping. */
const TAP_REACH = 12;
/** A finger's direction is settled here, which is before a browser begins to scroll. */
const AIMING_REACH = 6;
/** A finger that goes up or down further than this, and than two tiles, meant to scroll. */
const SWIPE_REACH = 150;

/** @type {Record<string, [number, number]>} */
const VECTORS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };

/**
 * @param {number} right
 * @param {number} down
 */
function directionOf(right, down) {
  if (Math.abs(right) > Math.abs(down)) return right > 0 ? "R" : "L";
  return down > 0 ? "D" : "U";
}

/**
 * How far the pointer has gone in a direction.
 * @param {Press} press
 * @param {PointerEvent} event
 * @param {string} direction
 */
function progress({ x, y }, { clientX, clientY }, direction) {
  const [right, down] = VECTORS[direction];
  return right * (clientX - x) + down * (clientY - y);
}

export class Gestures {
  #view;
  #handler;
  /** @type {Press | undefined} */
  #press;
  /** @type {HTMLElement[]} */
  #held = [];

  /**
   * @param {import("./board.js").BoardView} view
   * @param {Handler} handler
   */
  constructor(view, handler) {
    this.#view = view;
    this.#handler = handler;
    const { root } = view;
    root.addEventListener("pointerdown", (event) => this.#begin(event));
    root.addEventListener("pointermove", (event) => this.#move(event));
    root.addEventListener("pointerup", (event) => this.#end(event));
    root.addEventListener("pointercancel", () => this.cancel());
    // The browser scrolls, unless the finger has set off the way that its tile can go.
    const keepFromScrolling = (/** @type {TouchEvent} */ event) => {
      if (this.#press?.direction && event.cancelable) event.preventDefault();
    };
    root.addEventListener("touchmove", keepFromScrolling, { passive: false });
  }

  cancel() {
    this.#press = undefined;
    this.#hold([], 0, 0);
  }

  /**
   * A finger acts only when it lifts, since it may have come down to scroll or to zoom.
   * @param {PointerEvent} event
   */
  #begin(event) {
    if (!event.isPrimary) return this.cancel();
    const cell = this.#view.cellAt(event);
    if (cell === undefined || event.button !== 0) return;
    if (event.pointerType === "mouse" && !this.#handler.isDragging()) return this.#handler.tap(cell);
    this.#press = { pointer: event.pointerId, cell, x: event.clientX, y: event.clientY, isTap: true };
    this.#view.root.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.pointer !== event.pointerId) return;
    const right = event.clientX - press.x;
    const down = event.clientY - press.y;
    const distance = Math.hypot(right, down);
    if (this.#handler.isDragging()) return this.#hold([press.cell], right, down);
    const aim = directionOf(right, down);
    if (press.isTap && distance > AIMING_REACH)
      press.direction = this.#handler.pushed(press.cell, aim).length > 0 ? aim : undefined;
    press.isTap &&= distance <= TAP_REACH;
    if (!press.direction) return;

    const side = this.#view.elementAt(press.cell).offsetWidth;
    if (press.scrolledTo !== undefined || Math.abs(down) > Math.max(SWIPE_REACH, 2 * side)) {
      scrollBy(0, (press.scrolledTo ?? event.screenY) - event.screenY);
      press.scrolledTo = event.screenY;
      return this.#hold([], 0, 0);
    }
    const length = Math.min(Math.max(progress(press, event, press.direction), 0), side);
    const [across, along] = VECTORS[press.direction];
    this.#hold(this.#handler.pushed(press.cell, press.direction), length * across, length * along);
  }

  /** @param {PointerEvent} event */
  #end(event) {
    const press = this.#press;
    if (press?.pointer !== event.pointerId) return;
    this.cancel();
    const { cell, direction } = press;
    if (this.#handler.isDragging()) {
      const target = this.#view.cellAt(event);
      if (target === cell) this.#handler.tap(cell);
      else if (target !== undefined) this.#handler.drop(cell, target);
    } else if (press.isTap) {
      this.#handler.tap(cell);
    } else if (direction && press.scrolledTo === undefined && progress(press, event, direction) > TAP_REACH) {
      this.#handler.swipe(cell, direction);
    }
  }

  /**
   * Shifts the tiles in these cells, and lets go of any others.
   * @param {number[]} cells
   * @param {number} right
   * @param {number} down
   */
  #hold(cells, right, down) {
    for (const element of this.#held) element.style.transform = "";
    this.#held = cells.map((cell) => this.#view.elementAt(cell));
    for (const element of this.#held) element.style.transform = `translate(${right}px, ${down}px)`;
    this.#view.mark("held", cells);
  }
}
