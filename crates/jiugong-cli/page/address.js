// The position in the page's address. People keep these links, so every version must go on opening;
// docs/server.md has the format.

import { GOAL_NAMES, goalName, namedGoal, parseSize, sizeText } from "./puzzle.js";

const VERSION = "1";
export const MAX_CELLS = 1024;

/**
 * @param {string} fragment the address from its # on
 * @returns {{ position: import("./puzzle.js").Position, view: string } | "none" | "damaged" | "newer"}
 */
export function readAddress(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (fields.size === 0) return "none";
  if (fields.get("v") !== VERSION) return Number(fields.get("v")) > Number(VERSION) ? "newer" : "damaged";
  if (!/^\d+x\d+$/.test(fields.get("size") ?? "")) return "damaged";
  const size = parseSize(fields.get("size") ?? "");
  const cells = size.width * size.height;
  if (!(cells >= 2 && cells <= MAX_CELLS)) return "damaged";
  /** @param {string} text */
  const tiles = (text) => {
    const numbers = /^\d+(-\d+)*$/.test(text) ? text.split("-").map(Number) : [];
    return numbers.length === cells && new Set(numbers.filter((tile) => tile < cells)).size === cells
      ? numbers
      : undefined;
  };
  const goalText = fields.get("goal") ?? "standard";
  const board = tiles(fields.get("start") ?? "");
  const goal = GOAL_NAMES.includes(goalText) ? namedGoal(goalText, size) : tiles(goalText);
  return board && goal ? { position: { size, board, goal }, view: fields.get("view") ?? "play" } : "damaged";
}

/**
 * @param {import("./puzzle.js").Position} position
 * @param {string} view
 */
export function writeAddress(position, view) {
  const goal = goalName(position) ?? position.goal.join("-");
  const fields = `v=${VERSION}&size=${sizeText(position.size)}&start=${position.board.join("-")}&goal=${goal}`;
  return `#${fields}${view === "play" ? "" : `&view=${view}`}`;
}
