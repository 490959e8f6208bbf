// The dialog in which four corners are dragged over an image: to a board's, or to crop a picture.

import { byId, find, onPress, setUsable } from "../dom.js";

/** @import { Corners } from "./pixels.js" */
/** @typedef {{ corners: Corners, size?: string }} Placing `size` is there if the user has chosen one */

/** These are shares of the image's sides. A photo may cut off a board's corner. */
const OVERHANG = 0.05;
const KEY_STEP = 0.005;
const SHIFT_KEY_STEP = 0.05;
const MAX_SIDE = 12;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/**
 * Whether the outline turns right at every corner, as it does if it is convex and clockwise.
 * @param {Corners} corners
 */
function isConvex(corners) {
  return corners.every(([x, y], index) => {
    const [nextX, nextY] = corners[(index + 1) % 4];
    const [lastX, lastY] = corners[(index + 3) % 4];
    return (nextX - x) * (lastY - y) > (nextY - y) * (lastX - x);
  });
}

export class CornerDialog {
  #dialog = find("#corners", HTMLDialogElement);
  #frame = byId("corners-frame");
  #handles = [...this.#frame.querySelectorAll("button")];
  #menus = ["width", "height"].map((side) => find(`#corners-${side}`, HTMLSelectElement));
  /** @type {Corners} */
  #corners = [];
  #isCrop = false;
  /** @type {((placing?: Placing) => void) | undefined} */
  #answer;

  constructor() {
    for (const [index, handle] of this.#handles.entries()) this.#setUpHandle(handle, index);
    for (const menu of this.#menus) {
      for (let side = 2; side <= MAX_SIDE; side++) menu.add(new Option(String(side)));
      // A size needs both sides, and most boards are square.
      menu.addEventListener("change", () => {
        for (const other of this.#menus) if (!other.value || !menu.value) other.value = menu.value;
      });
    }
    // The page's own keys would move the board behind it.
    this.#dialog.addEventListener("keydown", (event) => event.stopPropagation());
    this.#dialog.addEventListener("cancel", () => this.close());
    addEventListener("hashchange", () => this.close());
    onPress(byId("corners-cancel"), () => this.close());
    onPress(byId("corners-done"), () => {
      const [width, height] = this.#menus.map((menu) => menu.value);
      this.close({ corners: this.#corners, size: width ? `${width}x${height}` : undefined });
    });
  }

  /**
   * Gives undefined if the user cancels.
   * @param {{ address: string, width: number, height: number }} image
   * @param {Placing} placing to begin with
   * @param {string} note
   * @param {boolean} isCrop the corners then stay a rectangle within the image, and no size is asked for
   * @returns {Promise<Placing | undefined>}
   */
  ask({ address, width, height }, { corners, size }, note, isCrop = false) {
    this.close();
    this.#isCrop = isCrop;
    this.#corners = corners.map(([x, y]) => [this.#bounded(x), this.#bounded(y)]);
    for (const [index, menu] of this.#menus.entries()) menu.value = size?.split("x")[index] ?? "";
    find("#corners-image", HTMLImageElement).src = address;
    this.#frame.style.setProperty("--ratio", String(width / height));
    byId("corners-note").textContent = note;
    byId("corners-size").hidden = isCrop;
    this.#render();
    this.#dialog.showModal();
    return new Promise((resolve) => (this.#answer = resolve));
  }

  /** @param {Placing} [placing] */
  close(placing) {
    this.#dialog.close();
    this.#answer?.(placing);
    this.#answer = undefined;
  }

  /**
   * @param {HTMLElement} handle
   * @param {number} index
   */
  #setUpHandle(handle, index) {
    let grip = { clientX: 0, clientY: 0, corner: [0, 0] };
    handle.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
      grip = { clientX, clientY, corner: [...this.#corners[index]] };
      handle.setPointerCapture(pointerId);
    });
    handle.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (!handle.hasPointerCapture(pointerId)) return;
      const { width, height } = this.#frame.getBoundingClientRect();
      const [x, y] = grip.corner;
      this.#move(index, x + (clientX - grip.clientX) / width, y + (clientY - grip.clientY) / height);
    });
    handle.addEventListener("keydown", (event) => {
      const way = ARROWS[event.key];
      if (!way) return;
      event.preventDefault();
      const step = event.shiftKey ? SHIFT_KEY_STEP : KEY_STEP;
      const [x, y] = this.#corners[index];
      this.#move(index, x + step * way[0], y + step * way[1]);
    });
  }

  /** @param {number} share */
  #bounded(share) {
    const overhang = this.#isCrop ? 0 : OVERHANG;
    return Math.min(Math.max(share, -overhang), 1 + overhang);
  }

  /**
   * @param {number} index
   * @param {number} x
   * @param {number} y
   */
  #move(index, x, y) {
    const corners = this.#corners;
    corners[index] = [this.#bounded(x), this.#bounded(y)];
    if (this.#isCrop) {
      const inSameColumn = [3, 2, 1, 0][index];
      const inSameRow = [1, 0, 3, 2][index];
      corners[inSameColumn][0] = corners[index][0];
      corners[inSameRow][1] = corners[index][1];
    }
    this.#render();
  }

  #render() {
    const corners = this.#corners;
    for (const [index, [x, y]] of corners.entries())
      Object.assign(this.#handles[index].style, { left: `${100 * x}%`, top: `${100 * y}%` });
    find("polygon", SVGElement, this.#frame).setAttribute("points", corners.join(" "));
    // A crop that is turned inside out both ways is clockwise too.
    const isUpright = !this.#isCrop || corners[0][0] < corners[2][0];
    setUsable(byId("corners-done"), isConvex(corners) && isUpright);
  }
}
