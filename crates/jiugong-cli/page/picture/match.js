// Finds which piece of a picture lies in each cell of a screenshot.

import { isSolvable, sizeText } from "../puzzle.js";
import { cheapestAssignment } from "./assignment.js";
import { cutter } from "./patches.js";

/** @import { Size } from "../puzzle.js" */
/** @import { Pixels, Window } from "./patches.js" */
/**
 * How a screenshot lies over the picture. The first four are the board's window in it.
 * @typedef {{ across: number, down: number, right: number, below: number, pieceShare: number, gain: number }} Fit
 */
/**
 * @typedef {object} Match
 * @property {Size} size
 * @property {Window} window the part of the picture that the board shows
 * @property {Fit} fit
 * @property {number[]} homes by cell: where its piece belongs. The blank's is the missing piece's place.
 * @property {number} blank its cell
 * @property {number[][]} costs by cell and piece
 * @property {number} error the mean cost of the matched cells
 * @property {number} misfit the same as a share of what chance would give
 */

const MAX_CELLS = 144;
/** Besides the chosen size, every board with these sides is tried. */
const SIDES = [3, 4, 5, 6];
/** The first guesses. A frame takes a share of the screenshot, and gaps may shrink a piece to a share of its cell. */
const FITS = [1, 0.97, 0.94, 0.91].map((share) => ({
  across: share,
  down: share,
  right: 0,
  below: 0,
  pieceShare: 0.96,
  gain: 1,
}));
/** @type {[keyof Fit, number][]} */
const FIT_STEPS = [
  ["gain", 0.03],
  ["across", 0.006],
  ["down", 0.006],
  ["right", 0.003],
  ["below", 0.003],
  ["pieceShare", 0.03],
];
/** So many of the best first guesses are refined. */
const FINALISTS = 4;
/** The edges of a cell may be a gap, a border or a shadow. */
const INNER = 0.76;
/** A larger difference in one colour, as under a printed number, counts no more. */
const MAX_DIFFERENCE = 60;
const WORST_MISFIT = 0.3;

/** @param {number[]} numbers */
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/**
 * @param {number[]} one
 * @param {number[]} other
 */
function difference(one, other) {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += Math.min((one[at] - other[at]) ** 2, MAX_DIFFERENCE ** 2);
  return sum / one.length;
}

/**
 * One cell is the blank and one piece is missing, so each side gets a stand-in that takes one of the other's.
 * @param {number[][]} cells
 * @param {number[][]} pieces
 * @param {number} usualGap the piece that is taken to be missing where several look alike
 */
function assign(cells, pieces, usualGap) {
  const costs = cells.map((cell) => pieces.map((piece) => difference(cell, piece)));
  const chance = mean(costs.map(mean));
  const unevenness = (/** @type {number[]} */ cell) => difference(cell.slice(3), cell);
  const chosen = cheapestAssignment([
    ...costs.map((row, cell) => [...row, unevenness(cells[cell])]),
    [...pieces.map((_, piece) => (piece === usualGap ? 0 : 0.05 * chance)), Number.MAX_SAFE_INTEGER],
  ]);
  const blank = chosen.indexOf(pieces.length);
  const homes = cells.map((_, cell) => chosen[cell === blank ? cells.length : cell]);
  const error = mean(homes.flatMap((piece, cell) => (cell === blank ? [] : [costs[cell][piece]])));
  return { homes, blank, costs, error, misfit: chance > 0 ? error / chance : 1 };
}

/**
 * The pairs of cells whose pieces would fit nearly as well the other way round, the closest first.
 * @param {Match} match
 */
function lookAlikes({ homes, blank, costs, error }) {
  const cells = [...homes.keys()].filter((cell) => cell !== blank);
  return cells
    .flatMap((one) => cells.filter((other) => other > one).map((other) => ({ one, other })))
    .map(({ one, other }) => {
      const swapped = costs[one][homes[other]] + costs[other][homes[one]];
      return { one, other, loss: swapped - costs[one][homes[one]] - costs[other][homes[other]] };
    })
    .filter(({ loss }) => loss < 4 + error / 4)
    .sort((first, second) => first.loss - second.loss);
}

/**
 * @param {Match} match
 * @param {number[]} usualGoal
 */
function puzzleOf(match, usualGoal) {
  const { size, window, homes, blank } = match;
  const gap = homes[blank];
  const goal =
    usualGoal[gap] === 0 ? usualGoal : homes.map((_, cell) => (cell === gap ? 0 : cell + Number(cell < gap)));
  const start = homes.map((home) => goal[home]);
  const pairs = lookAlikes(match);
  // A real puzzle has a solution, so pieces that look alike lie the way that gives one.
  if (pairs.length > 0 && !isSolvable({ size, start, goal })) {
    const [{ one, other }] = pairs;
    [start[one], start[other]] = [start[other], start[one]];
  }
  return {
    size,
    start,
    goal,
    window,
    doubtful: [...new Set(pairs.flatMap(({ one, other }) => [start[one], start[other]]))],
  };
}

/**
 * Adjusts one number at a time while that lowers the error.
 * @param {Fit} first
 * @param {(fit: Fit) => number} errorOf NaN for a fit that reaches outside an image
 */
function descend(first, errorOf) {
  let best = first;
  let least = errorOf(first);
  for (const [name, step] of FIT_STEPS) {
    for (const change of [step, -step, step / 3, -step / 3]) {
      for (let count = 0; count < 8; count++) {
        const fit = { ...best, [name]: best[name] + change };
        const error = errorOf(fit);
        if (!(error < least)) break;
        best = fit;
        least = error;
      }
    }
  }
  return best;
}

/** Lets the page answer its user. */
const pause = () => new Promise((resolve) => setTimeout(resolve));

/**
 * The puzzle in a screenshot, and the tiles that may be wrong. Undefined if it does not show this picture.
 * @param {Pixels} picture
 * @param {Pixels} screenshot
 * @param {Window[]} windows
 * @param {Size} chosen
 * @param {(size: Size) => number[]} goalFor
 */
export async function matchPieces(picture, screenshot, windows, chosen, goalFor) {
  const cutPicture = cutter(picture);
  const cutScreenshot = cutter(screenshot);
  /** @type {(size: Size, window: Window, fit: Fit) => [number[][], number[][]]} */
  const cut = (size, window, fit) => [
    cutScreenshot(size, fit, INNER).map((cell) => cell.map((colour) => colour * fit.gain)),
    cutPicture(size, window, INNER / fit.pieceShare),
  ];
  /** @type {(size: Size, window: Window, fit: Fit) => Match} */
  const match = (size, window, fit) => ({
    ...assign(...cut(size, window, fit), goalFor(size).indexOf(0)),
    size,
    window,
    fit,
  });
  /** @param {Match} rough */
  function refined({ size, window, fit, homes, blank }) {
    const errorOf = (/** @type {Fit} */ tried) => {
      const [cells, pieces] = cut(size, window, tried);
      return mean(cells.map((cell, at) => (at === blank ? 0 : difference(cell, pieces[homes[at]]))));
    };
    return match(size, window, descend(fit, errorOf));
  }
  /** @type {(one: Match, other: Match) => number} */
  const byMisfit = (one, other) => one.misfit - other.misfit;

  const others = SIDES.flatMap((width) => SIDES.map((height) => ({ width, height })));
  const sizes = [chosen, ...others.filter((size) => sizeText(size) !== sizeText(chosen))];
  const guesses = [];
  for (const size of sizes.filter(({ width, height }) => width * height <= MAX_CELLS)) {
    for (const window of windows) {
      guesses.push(FITS.map((fit) => match(size, window, fit)).sort(byMisfit)[0]);
      await pause();
    }
  }
  const finalists = guesses.sort(byMisfit).slice(0, FINALISTS);
  for (const at of [...finalists.keys(), ...finalists.keys()]) {
    finalists[at] = refined(finalists[at]);
    await pause();
  }
  const [best] = finalists.sort(byMisfit);
  return best.misfit < WORST_MISFIT ? puzzleOf(best, goalFor(best.size)) : undefined;
}
