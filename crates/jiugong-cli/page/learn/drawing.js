// Small boards and search nodes, as SVG.

import { svg } from "../dom.js";
import { words } from "../language.js";
import { spoken } from "../play/board.js";
import { same } from "../puzzle.js";

const CELL = 16;
const RIM = 2;
const PADDING = 6;
const LINE = 13;

/** @param {import("../puzzle.js").Size} size */
export function boardBox({ width, height }) {
  return { width: width * CELL + 2 * RIM, height: height * CELL + 2 * RIM };
}

/** @param {import("../puzzle.js").Size} size */
export function nodeBox(size) {
  const board = boardBox(size);
  return { width: Math.max(board.width, 66) + 2 * PADDING, height: board.height + 3 * LINE + PADDING + 4 };
}

/**
 * @param {import("../puzzle.js").Position} position
 * @param {number[]} tiles
 */
export function drawBoard({ size, goal }, tiles) {
  const faces = tiles.flatMap((tile, cell) => {
    const x = RIM + (cell % size.width) * CELL;
    const y = RIM + Math.floor(cell / size.width) * CELL;
    const face = {
      x: x + 0.5,
      y: y + 0.5,
      width: CELL - 1,
      height: CELL - 1,
      rx: 2,
      class: goal[cell] === tile ? "face home" : "face",
    };
    return tile ? [svg("rect", face), svg("text", { x: x + CELL / 2, y: y + CELL / 2 + 3.5 }, String(tile))] : [];
  });
  return svg("g", { class: "mini" }, svg("rect", { ...boardBox(size), rx: 4, class: "tray" }), ...faces);
}

/**
 * A node's number, its board, and its g, h and f.
 * @param {import("../puzzle.js").Position} position
 * @param {import("../records.js").TraceNode[]} nodes
 * @param {number} number
 * @param {string} state the class that colours it
 */
export function drawNode(position, nodes, number, state) {
  const { board, g, h, f } = nodes[number];
  let root = nodes[number];
  while (root.parent !== null) root = nodes[root.parent];
  const side = same(root.board, position.goal) ? ` ${words.fromGoal}` : "";
  const box = nodeBox(position.size);
  const inner = boardBox(position.size);
  const x = box.width / 2;
  const label = `${words.node(number)}${side}: ${spoken(position.size, board)}. g = ${g}, h = ${h}, f = ${f}`;
  return svg(
    "g",
    { class: `node ${state}`, role: "img", "aria-label": label, "data-node": number },
    svg("rect", { ...box, rx: 7, class: "frame" }),
    svg("text", { x, y: LINE }, `#${number}${side}`),
    svg("g", { transform: `translate(${x - inner.width / 2} ${LINE + 4})` }, drawBoard(position, board)),
    svg("text", { x, y: inner.height + 2 * LINE + 4 }, `g=${g} h=${h}`),
    svg("text", { x, y: inner.height + 3 * LINE + 4, class: "strong" }, `f=${f}`),
  );
}
