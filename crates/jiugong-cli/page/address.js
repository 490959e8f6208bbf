// A game in the page's address. People keep these links, so every version must go on opening;
// docs/page.md has the format.

import { WHOLE_GOALS, ordinaryGoal } from "./goals.js";
import { advanced, readMoves, sameMoves, writeMoves } from "./moves.js";
import { areNames, withNames } from "./names.js";
import { MAX_CELLS, fitted, hasSeveralBlanks, meets, parseSize, same, sizeText } from "./puzzle.js";

/** @import { Solution, State } from "./game.js" */
/** @import { Slide } from "./moves.js" */
/** @import { Puzzle } from "./puzzle.js" */

/**
 * Each version only adds to the one before, so all are read alike.
 * Version 2 has marks, and 3 several blanks, letters, `order` and `ties`.
 */
const VERSIONS = ["1", "2", "3"];
/** Signs that an address would escape. */
const LETTERS = { "=": "w", "?": "f" };

/**
 * @param {string} text
 * @returns {import("./records.js").Cell[]}
 */
function readCells(text) {
  if (!/^([wf]|\d{1,9})(-([wf]|\d{1,9}))*$/.test(text)) return [];
  return text.split("-").map((cell) => {
    if (cell === "w") return "=";
    if (cell === "f") return "?";
    return Number(cell);
  });
}

/** @param {import("./records.js").Cell[]} cells */
function writeCells(cells) {
  return cells.map((cell) => (typeof cell === "number" ? cell : LETTERS[cell])).join("-");
}

/**
 * @param {string} text such as rows-r1n12-c1n9-n3
 * @param {number} length of the solution
 * @returns {Pick<Solution, "scheme" | "stages"> | undefined}
 */
function readStages(text, length) {
  if (!/^(rows|fringe)(-(r\d+)*(c\d+)*n\d+)+$/.test(text)) return undefined;
  const [scheme, ...parts] = text.split("-");
  const stages = parts.map((part) => ({
    rows: numbersAfter("r", part),
    columns: numbersAfter("c", part),
    length: numbersAfter("n", part)[0],
  }));
  const total = stages.reduce((sum, stage) => sum + stage.length, 0);
  return total === length ? { scheme, stages } : undefined;
}

/**
 * @param {string} letter
 * @param {string} text such as r1r2n12, which has 1 and 2 after r
 */
function numbersAfter(letter, text) {
  const matches = text.matchAll(new RegExp(`${letter}(\\d+)`, "g"));
  return Array.from(matches, (match) => Number(match[1]));
}

/** @param {Solution} solution */
function writeStages({ scheme, stages }) {
  if (!stages) return "";
  const parts = stages.map(({ rows, columns, length }) => [
    ...rows.map((row) => `r${row}`),
    ...columns.map((column) => `c${column}`),
    `n${length}`,
  ]);
  return [scheme, ...parts.map((part) => part.join(""))].join("-");
}

/**
 * @param {Puzzle} puzzle
 * @param {string | null} text letters, or with several blanks "4.1-5.4"
 */
function readSlides(puzzle, text) {
  return readMoves(puzzle, (text ?? "").replaceAll(".", ">").replaceAll("-", " "));
}

/**
 * @param {Puzzle} puzzle
 * @param {Slide[]} slides
 */
function writeSlides(puzzle, slides) {
  return writeMoves(puzzle, slides).replaceAll(">", ".").replaceAll(" ", "-");
}

/** @param {URLSearchParams} fields */
function readPuzzle(fields) {
  if (!/^\d+x\d+$/.test(fields.get("size") ?? "")) return undefined;
  const size = parseSize(fields.get("size") ?? "");
  const cells = size.width * size.height;
  if (!(cells >= 2 && cells <= MAX_CELLS)) return undefined;
  const goalText = fields.get("goal") ?? "standard";
  const goal = WHOLE_GOALS.includes(goalText) ? ordinaryGoal(goalText, size) : readCells(goalText);
  const puzzle = fitted(size, readCells(fields.get("start") ?? ""), goal);
  if (!puzzle || !fields.has("names")) return puzzle;
  const names = [...(fields.get("names") ?? "")];
  const named = withNames(puzzle, names);
  return named.names && areNames(names) ? named : undefined;
}

/**
 * @param {Puzzle} puzzle
 * @param {URLSearchParams} fields
 * @returns {Solution | undefined}
 */
function readSolution(puzzle, fields) {
  const after = readSlides(puzzle, fields.get("after"));
  if (!after) return undefined;
  const rest = advanced(puzzle, after);
  const moves = readSlides(rest, fields.get("solution"));
  if (!moves?.length || !meets(advanced(rest, moves).start, puzzle.goal)) return undefined;
  return { scheme: "shortest", after, moves, ...readStages(fields.get("stages") ?? "", moves.length) };
}

/**
 * A link whose moves or solution are damaged still gives its puzzle.
 * @param {string} fragment the address from its # on
 * @returns {{ state?: State, view?: string, lesson?: Record<string, string>, fault?: "damagedLink" | "damagedMoves" | "newerLink" }}
 */
export function readAddress(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (fields.size === 0) return {};
  const version = fields.get("v") ?? "";
  if (!VERSIONS.includes(version)) return { fault: Number(version) > VERSIONS.length ? "newerLink" : "damagedLink" };
  const puzzle = readPuzzle(fields);
  if (!puzzle) return { fault: "damagedLink" };

  const moves = readSlides(puzzle, fields.get("moves"));
  const solution = readSolution(puzzle, fields);
  const isWhole = moves && (solution || !fields.get("solution"));
  return {
    state: { puzzle, moves: moves ?? [], solutions: solution ? [solution] : [] },
    view: fields.get("view") ?? "play",
    lesson: Object.fromEntries(fields),
    fault: isWhole ? undefined : "damagedMoves",
  };
}

/**
 * Whoever is sent a solution that was played to its end wants the puzzle, not the goal.
 * @param {State} state
 * @returns {State}
 */
export function rewound(state) {
  const [solution] = state.solutions;
  const isPlayedThrough = solution && sameMoves(state.moves, [...solution.after, ...solution.moves]);
  return isPlayedThrough ? { ...state, moves: solution.after } : state;
}

/**
 * It has version 2 wherever that can hold it, so that an earlier release opens it too.
 * @param {State} state
 * @param {string} view
 * @param {Record<string, string>} lesson the fields of the Learn view
 */
export function writeAddress({ puzzle, moves, solutions }, view, lesson) {
  const { size, start, goal, names } = puzzle;
  const solution = solutions.at(0);
  const fields = {
    v: names || hasSeveralBlanks(start) || lesson.order || lesson.ties ? "3" : "2",
    size: sizeText(size),
    start: writeCells(start),
    goal: WHOLE_GOALS.find((name) => same(ordinaryGoal(name, size), goal)) ?? writeCells(goal),
    names: names?.join("") ?? "",
    view: view === "play" ? "" : view,
    ...lesson,
    moves: writeSlides(puzzle, moves),
    after: writeSlides(puzzle, solution?.after ?? []),
    solution: writeSlides(puzzle, solution?.moves ?? []),
    stages: solution ? writeStages(solution) : "",
  };
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== ""))}`;
}
