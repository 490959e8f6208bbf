// Tiles that have letters. The game holds them as numbers, and the letters are put back wherever they are shown.

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Cell } from "./records.js" */
/** @typedef {string[] | undefined} Names the letters, for tile 1 first, in the order of their code points */

/**
 * A tile's letter if it has one. Anything else stays as it is.
 * @param {Cell} cell
 * @param {Names} names
 */
export function faceOf(cell, names) {
  return names?.[Number(cell) - 1] ?? cell;
}

/**
 * @param {Cell[]} cells
 * @param {Names} names
 */
export function facesOf(cells, names) {
  return cells.map((cell) => faceOf(cell, names));
}

/**
 * The puzzle with these names, if each of its tiles has one. Otherwise it has none.
 * @param {Puzzle} puzzle
 * @param {Names} names
 * @returns {Puzzle}
 */
export function withNames({ size, start, goal }, names) {
  const isNamed = names && !start.some((cell) => Number(cell) > names.length);
  return isNamed ? { size, start, goal, names } : { size, start, goal };
}

/**
 * The same faces under other names. A tile that is not among those becomes -1, which no start has.
 * @param {Cell[]} cells
 * @param {Names} from
 * @param {Names} to
 * @returns {Cell[]}
 */
export function renumbered(cells, from, to) {
  if (!from && !to) return cells;
  return cells.map((cell) => (Number(cell) > 0 ? (to ?? []).indexOf(String(faceOf(cell, from))) + 1 || -1 : cell));
}

/**
 * Whether the routes would number these letters as they stand.
 * @param {string[]} letters
 */
export function areNames(letters) {
  const point = (/** @type {number} */ index) => letters[index]?.codePointAt(0) ?? 0;
  return letters.every((letter, index) => /\p{Alphabetic}/u.test(letter) && point(index) > point(index - 1));
}
