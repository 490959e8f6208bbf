// An image cut into cells, each reduced to a few mean colours.

/** @typedef {{ width: number, height: number, data: ArrayLike<number> }} Pixels four bytes each, as in ImageData */
/**
 * A part of an image, in shares of its sides: its size, and how far it lies from the middle.
 * @typedef {{ across: number, down: number, right?: number, below?: number }} Window
 */

/** A cell becomes this many squares each way. */
const GRID = 6;

/**
 * Returns the function that cuts the image. `inner` is the share of a cell's side that is looked at.
 * @param {Pixels} pixels
 */
export function cutter({ width, height, data }) {
  // A summed-area table gives the mean of any box at once.
  const stride = 3 * (width + 1);
  const sums = new Float64Array(stride * (height + 1));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let colour = 0; colour < 3; colour++) {
        const at = (y + 1) * stride + 3 * (x + 1) + colour;
        sums[at] = data[4 * (y * width + x) + colour] + sums[at - 3] + sums[at - stride] - sums[at - stride - 3];
      }
    }
  }

  /** @type {(size: import("../puzzle.js").Size, window: Window, inner: number) => number[][]} */
  return (size, { across, down, right = 0, below = 0 }, inner) => {
    /** @type {(index: number, cells: number, share: number, shift: number, pixels: number) => number[]} */
    const edges = (index, cells, share, shift, pixels) =>
      Array.from({ length: GRID + 1 }, (_, line) =>
        Math.round(pixels * (0.5 + shift + share * ((index + 0.5 + inner * (line / GRID - 0.5)) / cells - 0.5))),
      );
    return Array.from({ length: size.width * size.height }, (_, cell) => {
      const xs = edges(cell % size.width, size.width, across, right, width);
      const ys = edges(Math.floor(cell / size.width), size.height, down, below, height);
      /** @type {number[]} */
      const colours = [];
      for (let row = 0; row < GRID; row++) {
        for (let column = 0; column < GRID; column++) {
          const top = ys[row] * stride;
          const bottom = ys[row + 1] * stride;
          const left = 3 * xs[column];
          const end = 3 * xs[column + 1];
          const area = (xs[column + 1] - xs[column]) * (ys[row + 1] - ys[row]);
          for (let at = 0; at < 3; at++)
            colours.push(
              (sums[bottom + end + at] - sums[bottom + left + at] - sums[top + end + at] + sums[top + left + at]) /
                area,
            );
        }
      }
      return colours;
    });
  };
}
