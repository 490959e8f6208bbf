// A drawing that can be zoomed and dragged.

import { byId, onPress } from "../dom.js";

const STEP = 1.5;
const MAX_ZOOM = 2.25;

export class Viewport {
  #host;
  #size = { width: 1, height: 1 };
  /** @type {number | "fit"} */
  #zoom = 1;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#host = host;
    onPress(byId("zoom-in"), () => this.#zoomTo(this.#scale * STEP));
    onPress(byId("zoom-out"), () => this.#zoomTo(this.#scale / STEP));
    onPress(byId("zoom-reset"), () => this.#zoomTo(1));
    onPress(byId("zoom-fit"), () => this.#zoomTo("fit"));
    // A pinch on a touchpad comes as the wheel with Ctrl.
    host.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const { x, y } = host.getBoundingClientRect();
      const factor = STEP ** Math.max(-1, Math.min(1, -event.deltaY / 50));
      this.#zoomTo(this.#scale * factor, event.clientX - x, event.clientY - y);
    });
    // A finger scrolls by itself.
    host.addEventListener("pointerdown", (event) => {
      const isOnScrollbar =
        event.target === host && (event.offsetX >= host.clientWidth || event.offsetY >= host.clientHeight);
      if (event.pointerType === "mouse" && event.button === 0 && !isOnScrollbar)
        host.setPointerCapture(event.pointerId);
    });
    host.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && host.hasPointerCapture(event.pointerId))
        host.scrollBy(-event.movementX, -event.movementY);
    });
  }

  get #smallest() {
    return Math.min(1, this.#host.offsetWidth / this.#size.width, this.#host.offsetHeight / this.#size.height);
  }

  get #scale() {
    return this.#zoom === "fit" ? this.#smallest : Math.max(this.#zoom, this.#smallest);
  }

  /**
   * @param {object} picture
   * @param {SVGElement} picture.drawing
   * @param {{ width: number, height: number }} picture.size
   * @param {{ x: number, y: number }} picture.middle the point of the drawing to put in the middle of the window
   */
  show({ drawing, size, middle: { x, y } }) {
    this.#size = size;
    this.#host.replaceChildren(drawing);
    this.#place(x, y, this.#host.clientWidth / 2, this.#host.clientHeight / 2);
  }

  /**
   * The point at `left` and `top` of the window stays where it is.
   * @param {number | "fit"} zoom
   */
  #zoomTo(zoom, left = this.#host.clientWidth / 2, top = this.#host.clientHeight / 2) {
    const margin = Math.max(0, (this.#host.clientWidth - this.#scale * this.#size.width) / 2);
    const x = (this.#host.scrollLeft + left - margin) / this.#scale;
    const y = (this.#host.scrollTop + top) / this.#scale;
    this.#zoom = zoom === "fit" ? zoom : Math.min(zoom, MAX_ZOOM);
    this.#place(x, y, left, top);
  }

  /**
   * Scrolls the point `x`, `y` of the drawing to `left` and `top` of the window.
   * @param {number} x
   * @param {number} y
   * @param {number} left
   * @param {number} top
   */
  #place(x, y, left, top) {
    const scale = this.#scale;
    for (const [side, length] of Object.entries(this.#size))
      this.#host.firstElementChild?.setAttribute(side, String(Math.floor(scale * length)));
    this.#host.scrollTo(scale * x - left, scale * y - top);
  }
}
