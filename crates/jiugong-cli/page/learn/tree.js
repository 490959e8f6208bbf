// The search tree as it stands at one step.

import { svg } from "../dom.js";
import { drawNode, nodeBox } from "./drawing.js";

const GAP = { across: 10, down: 40 };
const MARGIN = 14;
/** How far below a node its edges part. */
const FORK = 11;

/**
 * Leaves stand side by side, and each parent above the middle of its children.
 * @param {import("../records.js").TraceNode[]} nodes
 * @param {number[]} shown in rising order, so parents come first
 */
function columnsOf(nodes, shown) {
  /** @type {Map<number | null, number[]>} */
  const children = new Map();
  for (const node of shown) children.set(nodes[node].parent, [...(children.get(nodes[node].parent) ?? []), node]);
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
 * @param {import("./viewport.js").Viewport} viewport
 * @param {import("../puzzle.js").Position} position
 * @param {import("../records.js").TraceNode[]} nodes
 * @param {ReturnType<typeof import("./story.js").stateAt>} state
 */
export function drawTree(viewport, position, nodes, { states, focus, meeting }) {
  const shown = [...states.keys()].sort((one, other) => one - other);
  const box = nodeBox(position.size);
  const { columns, leaves } = columnsOf(nodes, shown);
  /** @param {number} node */
  const corner = (node) => ({
    x: MARGIN + (columns.get(node) ?? 0) * (box.width + GAP.across),
    y: MARGIN + nodes[node].g * (box.height + GAP.down),
  });
  const edges = shown.flatMap((node) => {
    const { parent, move, fate } = nodes[node];
    if (parent === null) return [];
    const from = corner(parent);
    const to = corner(node);
    const path = `M${from.x + box.width / 2} ${from.y + box.height}v${FORK}H${to.x + box.width / 2}V${to.y}`;
    let kind = "";
    if (states.get(node) === "path") kind = fate === "unrecorded" ? "path dashed" : "path";
    const letter = svg("text", { x: to.x + box.width / 2 + 9, y: to.y - 9, class: "move" }, move ?? "");
    return [svg("path", { d: path, class: `edge ${kind}` }), letter];
  });
  if (meeting) {
    const [one, other] = meeting.map(corner).map(({ x, y }) => ({ x: x + box.width / 2, y: y + box.height }));
    const path = `M${one.x} ${one.y}V${Math.max(one.y, other.y) + FORK}H${other.x}V${other.y}`;
    edges.push(svg("path", { d: path, class: "edge path dashed meeting" }));
  }
  edges.sort((one, other) => one.classList.length - other.classList.length);
  const drawn = shown.map((node) => {
    const { x, y } = corner(node);
    return svg("g", { transform: `translate(${x} ${y})` }, drawNode(position, nodes, node, states.get(node) ?? ""));
  });
  const width = 2 * MARGIN + leaves * (box.width + GAP.across) - GAP.across;
  const height = Math.max(...shown.map((node) => corner(node).y)) + box.height + MARGIN;
  const { x, y } = corner(focus);
  const middle = { x: x + box.width / 2, y: y + box.height + GAP.down / 2 };
  viewport.show(svg("svg", { role: "none" }, ...edges, ...drawn), { width, height }, middle);
}
