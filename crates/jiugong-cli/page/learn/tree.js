// The search tree as it stands at one step.

import { svg } from "../dom.js";
import { drawNode, nodeBox } from "./drawing.js";

const GAP = { across: 10, down: 28 };
const MARGIN = 14;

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
  children.get(null)?.forEach(place);
  return { columns, leaves };
}

/**
 * @param {HTMLElement} host scrolled so that the `focus` node is in sight
 * @param {import("../puzzle.js").Position} position
 * @param {import("../records.js").TraceNode[]} nodes
 * @param {Map<number, string>} states of the nodes to show
 * @param {number | undefined} focus without one, the whole tree is shrunk to fit
 */
export function drawTree(host, position, nodes, states, focus) {
  const shown = [...states.keys()].sort((one, other) => one - other);
  const [box, { columns, leaves }] = [nodeBox(position.size), columnsOf(nodes, shown)];
  /** @param {number} node */
  const corner = (node) => ({
    x: MARGIN + (columns.get(node) ?? 0) * (box.width + GAP.across),
    y: MARGIN + nodes[node].g * (box.height + GAP.down),
  });
  const edges = shown.flatMap((node) => {
    const { parent } = nodes[node];
    if (parent === null) return [];
    const [from, to] = [corner(parent), corner(node)];
    const path = `M${from.x + box.width / 2} ${from.y + box.height}v${GAP.down / 2}H${to.x + box.width / 2}V${to.y}`;
    return [svg("path", { d: path, class: states.get(node) === "path" ? "edge path" : "edge" })];
  });
  edges.sort((one, other) => one.classList.length - other.classList.length);
  const drawn = shown.map((node) => {
    const { x, y } = corner(node);
    return svg("g", { transform: `translate(${x} ${y})` }, drawNode(position, nodes, node, states.get(node) ?? ""));
  });
  const width = 2 * MARGIN + leaves * (box.width + GAP.across) - GAP.across;
  const height = Math.max(...shown.map((node) => corner(node).y)) + box.height + MARGIN;
  const scale = focus === undefined ? Math.min(1, host.offsetWidth / width, host.offsetHeight / height) : 1;
  const frame = {
    width: Math.floor(scale * width),
    height: Math.floor(scale * height),
    viewBox: `0 0 ${width} ${height}`,
    role: "none",
  };
  host.replaceChildren(svg("svg", frame, ...edges, ...drawn));
  if (focus === undefined) return;
  const { x, y } = corner(focus);
  host.scrollTo(x + (box.width - host.clientWidth) / 2, y + box.height + GAP.down / 2 - host.clientHeight / 2);
}
