// The search tree as it stands at one step.

import { svg } from "../dom.js";
import { drawNode, nodeBox } from "./drawing.js";

/** @import { TraceNode } from "../records.js" */

const GAP = { across: 10, down: 30 };
const MARGIN = 14;
/** How far below a node its edges part. */
const FORK = 11;
/** From the bottom of a node to the baseline of a note under it. */
const NOTE = 12;

/**
 * The room that a node takes in the tree.
 * @param {import("../puzzle.js").Size} size
 */
export function pitchOf(size) {
  const { width, height } = nodeBox(size);
  return { across: width + GAP.across, down: height + GAP.down };
}

/**
 * By node, its children among those that are shown. A node whose parent is not shown is a root, and is under null.
 * @param {TraceNode[]} nodes
 * @param {number[]} shown
 */
export function childrenOf(nodes, shown) {
  /** @type {Map<number | null, number[]>} */
  const children = new Map(shown.map((node) => [node, []]));
  children.set(null, []);
  for (const node of shown.toSorted((one, other) => one - other))
    (children.get(nodes[node].parent) ?? children.get(null))?.push(node);
  return children;
}

/**
 * Leaves stand side by side, and each parent above the middle of its children.
 * @param {ReturnType<typeof childrenOf>} children
 */
function columnsOf(children) {
  /** @type {Map<number, number>} */
  const columns = new Map();
  let leaves = 0;
  /**
   * @param {number} node
   * @returns {number}
   */
  const place = (node) => {
    const below = (children.get(node) ?? []).map(place);
    const column = below.length > 0 ? (below[0] + below[below.length - 1]) / 2 : leaves++;
    columns.set(node, column);
    return column;
  };
  for (const root of children.get(null) ?? []) place(root);
  return { columns, leaves };
}

/**
 * @param {import("../puzzle.js").Puzzle} puzzle
 * @param {TraceNode[]} nodes
 * @param {ReturnType<typeof import("./story.js").stateAt>} state
 * @param {Map<number, string>} [part] if only some nodes are to be drawn: those, each with a note to put under it
 */
export function drawTree(puzzle, nodes, { states, focus, meeting }, part) {
  const shown = [...(part ?? states).keys()].sort((one, other) => one - other);
  const box = nodeBox(puzzle.size);
  const pitch = pitchOf(puzzle.size);
  const { columns, leaves } = columnsOf(childrenOf(nodes, shown));
  /** @param {number} node */
  const corner = (node) => ({
    x: MARGIN + (columns.get(node) ?? 0) * pitch.across,
    y: MARGIN + (nodes[node].g - nodes[shown[0]].g) * pitch.down,
  });
  const edges = shown.flatMap((node) => {
    const { parent, move, fate } = nodes[node];
    if (parent === null || !columns.has(parent)) return [];
    const from = corner(parent);
    const to = corner(node);
    const path = `M${from.x + box.width / 2} ${from.y + box.height}v${FORK}H${to.x + box.width / 2}V${to.y}`;
    let kind = "";
    if (states.get(node) === "path") kind = fate === "unrecorded" ? "path dashed" : "path";
    const letter = svg("text", { x: to.x + box.width / 2 + 5, y: to.y - 9, class: "move" }, move ?? "");
    return [svg("path", { d: path, class: `edge ${kind}` }), letter];
  });
  const bottom = Math.max(...shown.map((node) => corner(node).y)) + box.height;
  if (meeting?.every((node) => columns.has(node))) {
    // It goes under both trees, so that it crosses no node.
    const [one, other] = meeting.map(corner).map(({ x, y }) => ({ x: x + box.width / 2, y: y + box.height }));
    edges.push(
      svg("path", { d: `M${one.x} ${one.y}V${bottom + FORK}H${other.x}V${other.y}`, class: "edge path meeting" }),
    );
  }
  edges.sort((one, other) => one.classList.length - other.classList.length);
  const drawn = shown.map((node) => {
    const { x, y } = corner(node);
    const note = part?.get(node);
    return svg(
      "g",
      { transform: `translate(${x} ${y})` },
      drawNode(puzzle, nodes, node, states.get(node) ?? ""),
      note ? svg("text", { x: box.width / 2, y: box.height + NOTE, class: "strong" }, note) : "",
    );
  });
  const size = { width: 2 * MARGIN + leaves * pitch.across - GAP.across, height: bottom + MARGIN };
  const { x, y } = corner(focus);
  return {
    drawing: svg("svg", { role: "none", viewBox: `0 0 ${size.width} ${size.height}` }, ...edges, ...drawn),
    size,
    middle: { x: x + box.width / 2, y: y + box.height + GAP.down / 2 },
  };
}
