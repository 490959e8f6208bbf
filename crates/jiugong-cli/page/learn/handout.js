// A search on paper: its settings, its tree in parts that fit a page, its steps and its lists.

import { html } from "../dom.js";
import { estimate, words } from "../language.js";
import { drawPair } from "./drawing.js";
import { listed } from "./facts.js";
import { closedTitle, lastPosition, remarks, stateAt, story } from "./story.js";
import { childrenOf, drawTree, pitchOf } from "./tree.js";

/** A 3x3 board is then 11 mm wide, and its numbers can still be read. */
const SCALE = 0.8;
/** Room on A4 or Letter, in pixels. A whole tree may fill the first page, but parts go two to a page, to leave no gaps. */
const PAGE_WIDTH = 660;
const WHOLE_HEIGHT = 640;
const PART_HEIGHT = 440;
/** The open list of a two-way search may begin with thousands of roots. */
const MAX_LISTED = 2000;

/**
 * @param {number[]} nodes
 * @param {number} most in a group
 */
function groupsOf(nodes, most) {
  return Array.from({ length: Math.ceil(nodes.length / most) }, (_, group) =>
    nodes.slice(group * most, (group + 1) * most),
  );
}

/**
 * Each part grows level by level while it fits. A node whose children do not fit is drawn again, at the top of a later
 * part, or of several if they are too many for one.
 * @param {ReturnType<typeof childrenOf>} children
 * @param {{ columns: number, levels: number }} most
 * @returns {Map<number, string>[]} the nodes of each part, with a note on those that go on elsewhere
 */
function partsOf(children, most) {
  /** @type {{ top?: number, row: number[] }[]} how each part begins: with roots, or with a node and children of it */
  const beginnings = groupsOf(children.get(null) ?? [], most.columns).map((row) => ({ row }));
  const parts = [];
  for (const { top, row } of beginnings) {
    const part = new Map(top === undefined ? [] : [[top, ""]]);
    const waiting = row.map((node) => ({ node, level: top === undefined ? 1 : 2 }));
    let columns = row.length;
    for (const { node, level } of waiting) {
      const below = children.get(node) ?? [];
      part.set(node, "");
      if (below.length === 0) continue;
      if (level < most.levels && columns + below.length - 1 <= most.columns) {
        columns += below.length - 1;
        waiting.push(...below.map((child) => ({ node: child, level: level + 1 })));
      } else {
        const first = beginnings.length + 1;
        beginnings.push(...groupsOf(below, most.columns).map((group) => ({ top: node, row: group })));
        part.set(node, words.seePart(first === beginnings.length ? `${first}` : `${first}–${beginnings.length}`));
      }
    }
    parts.push(part);
  }
  return parts;
}

/**
 * @param {import("./trace.js").Search} search
 * @param {ReturnType<typeof stateAt>} state
 */
function treeInParts({ puzzle, trace }, state) {
  const pitch = pitchOf(puzzle.size);
  const children = childrenOf(trace.nodes, [...state.states.keys()]);
  const within = (/** @type {number} */ height) =>
    partsOf(children, {
      columns: Math.max(1, Math.floor(PAGE_WIDTH / SCALE / pitch.across)),
      levels: Math.floor(height / SCALE / pitch.down),
    });
  const whole = within(WHOLE_HEIGHT);
  const parts = whole.length === 1 ? whole : within(PART_HEIGHT);
  return parts.map((part, index) => {
    const { drawing, size } = drawTree(puzzle, trace.nodes, state, part);
    drawing.setAttribute("width", String(SCALE * size.width));
    const caption = parts.length > 1 ? words.part(index + 1) : "";
    return html("figure", {}, html("figcaption", {}, caption), drawing);
  });
}

/**
 * @param {import("./trace.js").Search} search
 * @param {import("./facts.js").Fact[]} facts
 * @param {number} shown the step on the screen. Before the first there is nothing to print, so it gives the last.
 * @param {Node} legend
 */
export function handout(search, facts, shown, legend) {
  const { puzzle, trace } = search;
  const position = shown || lastPosition(trace);
  const made = Math.min(position, trace.steps.length);
  const state = stateAt(trace, position);
  const parts = treeInParts(search, state);
  const steps = Array.from({ length: made }, (_, index) => html("li", {}, story(trace, index + 1)));
  const open = state.open.slice(0, MAX_LISTED).map((node) => `#${node}\u00A0(f=${estimate(trace.nodes[node].f)})`);
  if (state.open.length > MAX_LISTED) open.push(words.andMore(state.open.length - MAX_LISTED));
  const closed = state.closed.toReversed().map((node) => `#${node}`);
  return [
    html("h2", {}, words.stepThrough),
    html(
      "div",
      { class: "settings-used" },
      html("div", { class: "row pair" }, ...drawPair(puzzle)),
      html("dl", { class: "facts" }, ...listed(facts)),
    ),
    ...remarks(trace).map((line) => html("p", {}, line)),
    html("h3", {}, words.treeAfter(made)),
    html("p", {}, position > made ? story(trace, position) : ""),
    html("p", {}, parts.length > 1 ? words.inParts(parts.length) : ""),
    legend,
    html("div", { class: "parts" }, ...parts),
    html("h3", {}, words.expansions),
    html("ol", {}, ...steps),
    html("h3", {}, words.openList(state.open.length)),
    html("p", {}, open.join(words.comma)),
    html("h3", {}, closedTitle(trace, closed.length)),
    html("p", {}, closed.join(words.comma)),
  ];
}
