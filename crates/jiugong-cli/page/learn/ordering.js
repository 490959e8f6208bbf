// The move order and the tie rule, on which the counts of nodes depend.

import { word, words } from "../language.js";
import { hasSeveralBlanks } from "../puzzle.js";

/** @typedef {{ order: string, ties: string }} Ordering */

export const TIES = ["lowest-h", "oldest", "newest"];
export const ORDERS = arrangements("DLRU");
/** The others keep no open list that is sorted by f. */
const WITH_TIES = ["astar", "greedy"];

/**
 * @param {string} letters
 * @returns {string[]}
 */
function arrangements(letters) {
  if (letters.length === 1) return [letters];
  return [...letters].flatMap((first) => arrangements(letters.replace(first, "")).map((rest) => first + rest));
}

/**
 * The fields for one algorithm. The routes refuse a tie rule that it would not use.
 * @param {Ordering} ordering
 * @param {string} algorithm
 */
export function orderingFields({ order, ties }, algorithm) {
  return WITH_TIES.includes(algorithm) ? { order, ties } : { order };
}

/**
 * @param {string} ties
 * @param {string} [algorithm]
 */
function tieRule(ties, algorithm) {
  // Greedy search's f is h, so "lowest-h" leaves only the age to decide.
  const greedyRule = word(ties === "oldest" ? "first-oldest" : "first-newest");
  if (algorithm === undefined) return words.tiesOfAll(word(`first-${ties}`), greedyRule);
  if (algorithm === "astar") return words.tiesAt("f", word(`first-${ties}`));
  if (algorithm === "greedy") return words.tiesAt("h", greedyRule);
  return algorithm === "bidirectional" ? words.tiesByLayer : words.tiesByOrder;
}

/**
 * @param {Ordering} ordering
 * @param {import("../records.js").Cell[]} board
 * @param {string} [algorithm] without one, the rules of all
 * @returns {import("./facts.js").Fact[]}
 */
export function ruleFacts({ order, ties }, board, algorithm) {
  return [
    [words.moveOrder, (hasSeveralBlanks(board) ? words.blanksOrderIs : words.moveOrderIs)(order)],
    [words.ties, tieRule(ties, algorithm)],
  ];
}
