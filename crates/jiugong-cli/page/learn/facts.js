// The settings that a result was made with. They go with it on the screen, on paper and in every file.

import { html } from "../dom.js";
import { words } from "../language.js";
import { facesOf } from "../names.js";
import { rowsOf } from "../puzzle.js";

/** @import { Puzzle } from "../puzzle.js" */
/** @typedef {[name: string, value: string]} Fact */

/**
 * @param {Pick<Puzzle, "size" | "names">} puzzle
 * @param {import("../records.js").Cell[]} cells
 */
export function boardText({ size, names }, cells) {
  return rowsOf(size, facesOf(cells, names))
    .map((row) => row.join(" "))
    .join("/");
}

/**
 * @param {Puzzle} puzzle
 * @returns {Fact[]}
 */
export function boardFacts(puzzle) {
  return [
    [words.start, boardText(puzzle, puzzle.start)],
    [words.goal, boardText(puzzle, puzzle.goal)],
  ];
}

/**
 * The items of a `dl`.
 * @param {Fact[]} facts
 */
export function listed(facts) {
  return facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
}
