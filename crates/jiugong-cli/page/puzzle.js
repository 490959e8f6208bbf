// The rules of the puzzle. Cells go row by row, the blank is 0, and a move's letter names the blank's direction.

/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ size: Size, board: number[], goal: number[] }} Position */

export const GOAL_NAMES = ["standard", "blank-first", "snail"];

/** @param {string} move */
export function opposite(move) {
  return "URLD"["DLRU".indexOf(move)];
}

/**
 * The cell one move from another, or undefined off the board.
 * @param {Size} size
 * @param {number} cell
 * @param {string} move
 */
export function neighbour({ width, height }, cell, move) {
  const row = Math.floor(cell / width) + Number(move === "D") - Number(move === "U");
  const column = (cell % width) + Number(move === "R") - Number(move === "L");
  return row >= 0 && row < height && column >= 0 && column < width ? row * width + column : undefined;
}

/**
 * The moves that take the blank straight to a cell: none unless they share a row or a column.
 * @param {Size} size
 * @param {number} blank
 * @param {number} cell
 */
export function movesTo({ width }, blank, cell) {
  const down = Math.floor(cell / width) - Math.floor(blank / width);
  const right = (cell % width) - (blank % width);
  if (down !== 0 && right !== 0) return "";
  return (down > 0 ? "D" : down < 0 ? "U" : right > 0 ? "R" : "L").repeat(Math.abs(down + right));
}

/**
 * @param {string} name one of GOAL_NAMES
 * @param {Size} size
 * @returns {number[]}
 */
export function namedGoal(name, size) {
  const cells = size.width * size.height;
  if (name !== "snail")
    return Array.from({ length: cells }, (_, cell) => (name === "standard" ? (cell + 1) % cells : cell));
  const tiles = Array.from({ length: cells }, () => 0);
  for (let tile = 1, cell = 0, turns = 0; tile < cells; tile++) {
    tiles[cell] = tile;
    let next;
    while ((next = neighbour(size, cell, "RDLU"[turns % 4])) === undefined || tiles[next] !== 0) turns++;
    cell = next;
  }
  return tiles;
}

/**
 * @param {number[]} one
 * @param {number[]} other
 */
export function same(one, other) {
  return one.length === other.length && one.every((tile, cell) => tile === other[cell]);
}

/** @param {Position} position */
export function goalName({ size, goal }) {
  return GOAL_NAMES.find((name) => same(namedGoal(name, size), goal));
}

/** @param {Size} size */
export function sizeText({ width, height }) {
  return `${width}x${height}`;
}

/**
 * @param {string} text
 * @returns {Size}
 */
export function parseSize(text) {
  const [width, height] = text.split("x").map(Number);
  return { width, height };
}

/**
 * @param {Size} size
 * @param {number[]} tiles
 */
export function rowsOf({ width, height }, tiles) {
  return Array.from({ length: height }, (_, row) => tiles.slice(row * width, (row + 1) * width));
}
