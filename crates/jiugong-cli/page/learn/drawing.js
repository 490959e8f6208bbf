// Small boards and search nodes, as SVG.

import { html, svg } from "../dom.js";
import { estimate, words } from "../language.js";
import { faceOf } from "../names.js";
import { CLASSES, spoken } from "../play/board.js";
import { meets } from "../puzzle.js";

const CELL = 16;
const RIM = 2;
const PADDING = 6;
const LINE = 13;

/** @param {import("../puzzle.js").Size} size */
function boardBox({ width, height }) {
  return { width: width * CELL + 2 * RIM, height: height * CELL + 2 * RIM };
}

/** @param {import("../puzzle.js").Size} size */
export function nodeBox(size) {
  const board = boardBox(size);
  return { width: Math.max(board.width, 66) + 2 * PADDING, height: board.height + 3 * LINE + PADDING + 4 };
}

/**
 * @param {import("../puzzle.js").Puzzle} puzzle
 * @param {import("../records.js").Cell[]} tiles
 */
function drawBoard({ size, goal, names }, tiles) {
  const faces = tiles.flatMap((tile, cell) => {
    const x = RIM + (cell % size.width) * CELL;
    const y = RIM + Math.floor(cell / size.width) * CELL;
    const face = {
      x: x + 0.5,
      y: y + 0.5,
      width: CELL - 1,
      height: CELL - 1,
      rx: 2,
      class: `face ${CLASSES[tile] ?? (goal[cell] === tile ? "home" : "")}`,
    };
    if (tile === "=") return [svg("rect", face)];
    const text = String(faceOf(tile, names));
    return tile ? [svg("rect", face), svg("text", { x: x + CELL / 2, y: y + CELL / 2 + 3.5 }, text)] : [];
  });
  return svg("g", { class: "mini" }, svg("rect", { ...boardBox(size), rx: 4, class: "tray" }), ...faces);
}

/**
 * The start and the goal, as two figures.
 * @param {import("../puzzle.js").Puzzle} puzzle
 */
export function drawPair(puzzle) {
  const { width, height } = boardBox(puzzle.size);
  return /** @type {const} */ (["start", "goal"]).map((side) => {
    const frame = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": spoken(puzzle, puzzle[side]) };
    return html("figure", {}, svg("svg", frame, drawBoard(puzzle, puzzle[side])), html("figcaption", {}, words[side]));
  });
}

/**
 * A node's number, its board, and its g, h and f.
 * @param {import("../puzzle.js").Puzzle} puzzle
 * @param {import("../records.js").TraceNode[]} nodes
 * @param {number} number
 * @param {string} state the class that colours it
 */
export function drawNode(puzzle, nodes, number, state) {
  const { board, g } = nodes[number];
  const h = estimate(nodes[number].h);
  const f = estimate(nodes[number].f);
  let root = nodes[number];
  while (root.parent !== null) root = nodes[root.parent];
  const side = meets(root.board, puzzle.goal) ? ` ${words.fromGoal}` : "";
  const box = nodeBox(puzzle.size);
  const inner = boardBox(puzzle.size);
  const x = box.width / 2;
  const label = `${words.node(number)}${side}: ${spoken(puzzle, board)}. g = ${g}, h = ${h}, f = ${f}`;
  return svg(
    "g",
    { class: `node ${state}`, role: "img", "aria-label": label, "data-node": number },
    svg("rect", { ...box, rx: 7, class: "frame" }),
    svg("text", { x, y: LINE }, `#${number}${side}`),
    svg("g", { transform: `translate(${x - inner.width / 2} ${LINE + 4})` }, drawBoard(puzzle, board)),
    svg("text", { x, y: inner.height + 2 * LINE + 4, class: h.length > 4 ? "long" : "" }, `g=${g} h=${h}`),
    svg("text", { x, y: inner.height + 3 * LINE + 4, class: "strong" }, `f=${f}`),
  );
}
