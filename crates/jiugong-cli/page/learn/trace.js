// Stepping through a textbook search.

import { announce, byId, find, html, onPress, svg } from "../dom.js";
import { figure, onLanguage, word, words } from "../language.js";
import { spoken } from "../play/board.js";
import { Player } from "../player.js";
import { fieldsOf, same } from "../puzzle.js";
import { work } from "../work.js";
import { boardBox, drawBoard, drawNode, nodeBox } from "./drawing.js";
import { drawTree } from "./tree.js";

const MAX_CELLS = 36;
const ALGORITHMS = ["astar", "bfs", "bidirectional", "iddfs", "greedy", "idastar"];
const INFORMED = ["astar", "greedy", "idastar"];
const HEURISTICS = [
  "manhattan",
  "misplaced",
  "inversions",
  "inversion-distance",
  "linear-conflict",
  "walking-distance",
  "pattern",
];
const STEP_TIME = 900;
const LIST_LENGTH = 30;

/** @typedef {import("../records.js").TraceRecord} Trace */

/**
 * Whether the recorded steps go all the way, so that one more can show the solution.
 * @param {Trace} trace
 */
function reachesGoal({ solution, steps, result }) {
  return solution.length > 0 && steps.length === result.expanded;
}

/**
 * The lists after a number of expansions, and how to colour each node of the tree.
 * @param {Trace} trace
 * @param {number} position
 */
function stateAt(trace, position) {
  const steps = trace.steps.slice(0, position);
  const roots = trace.algorithm === "bidirectional" ? [0, 1] : [0];
  const { open, closed, node, bound } = steps.at(-1) ?? { open: roots, closed: [], node: 0, bound: null };
  // A depth-first search starts a new tree with each bound.
  const made = steps.filter((step) => step.bound === bound).flatMap((step) => [step.node, ...step.children]);
  const states = new Map(made.map((each) => [each, "dropped"]));
  for (const step of steps) if (states.has(step.node)) states.set(step.node, "closed");
  for (const each of open) states.set(each, "open");
  if (position > trace.steps.length) for (const each of trace.solution) states.set(each, "path");
  else if (position > 0) states.set(node, "current");
  const waiting = position > trace.steps.length ? open.filter((each) => each !== trace.solution.at(-1)) : open;
  return { open: waiting, closed, states, focus: position > trace.steps.length ? (trace.solution.at(-1) ?? 0) : node };
}

/**
 * @param {Trace} trace
 * @param {number} position
 */
function story(trace, position) {
  if (position === 0) return words.searchBegins;
  if (position > trace.steps.length) return words.goalReached(trace.solution.length - 1);
  const { node, children, bound } = trace.steps[position - 1];
  /** @param {string[]} fates */
  const count = (...fates) => children.filter((child) => fates.includes(trace.nodes[child].fate)).length;
  const told = words.expansion(
    node,
    trace.nodes[node].f,
    count("opened", "improved"),
    count("duplicate"),
    count("cut-off"),
  );
  return (
    (bound === null ? "" : words.bound(bound)) +
    told +
    (position === trace.steps.length && !reachesGoal(trace) ? words.notRecorded : "")
  );
}

/** @param {import("../records.js").SolveRecord} result */
function verdict({ status, length = 0, expanded = 0, generated = 0 }) {
  if (status === "unsolvable") return words.nothingToSearch;
  const counts = words.counts(figure(expanded), figure(generated));
  return (status === "limit" ? words.searchStopped : words.searchFound(length, status === "optimal")) + counts;
}

/**
 * Returns the function to call when the view may have come into sight.
 * @param {import("../game.js").Game} game
 */
export function setUpTrace(game) {
  const [algorithm, heuristic, steps] = ["algorithm", "heuristic", "steps"].map((id) =>
    find(`#${id}`, HTMLSelectElement),
  );
  const weight = find("#weight", HTMLInputElement);
  algorithm.append(...ALGORITHMS.map((name) => html("option", { value: name, "data-text": name })));
  heuristic.append(...HEURISTICS.map((name) => html("option", { value: name, "data-text": name })));
  /** @type {Trace | undefined} */
  let trace;
  let attempts = 0;
  const player = new Player(byId("trace-player"), STEP_TIME, () => {
    renderStep();
    if (!player.isRunning) announce(byId("trace-step").textContent ?? "");
  });

  /**
   * @param {string} name
   * @param {number[]} listed
   * @param {Trace} from
   */
  function renderList(name, listed, from) {
    const { width, height } = nodeBox(game.size);
    const frame = { role: "none", width: width + 4, height: height + 4, viewBox: `-2 -2 ${width + 4} ${height + 4}` };
    const items = listed
      .slice(0, LIST_LENGTH)
      .map((node) => html("li", {}, svg("svg", frame, drawNode(game, from.nodes, node, name))));
    const more =
      listed.length > LIST_LENGTH ? [html("li", { class: "note" }, words.andMore(listed.length - LIST_LENGTH))] : [];
    byId(`${name}-list`).replaceChildren(...items, ...more);
  }

  function renderStep() {
    if (!trace) return;
    const { open, closed, states, focus } = stateAt(trace, player.position);
    byId("trace-step").textContent = story(trace, player.position);
    byId("open-title").textContent = words.openList(open.length);
    byId("closed-title").textContent = words.closedList(closed.length);
    drawTree(byId("tree"), game, trace.nodes, states, find("#fit-tree", HTMLInputElement).checked ? undefined : focus);
    renderList("open", open, trace);
    renderList("closed", [...closed].reverse(), trace);
  }

  const isAtGoal = () => same(game.lesson.board, game.goal);
  const obstacle = () => (isAtGoal() ? words.alreadySolved : weight.checkValidity() ? undefined : words.weightRange);

  function render() {
    const [fits, { width, height }] = [game.board.length <= MAX_CELLS, boardBox(game.size)];
    const figures = [game.lesson.board, game.goal].map((tiles, side) => {
      const drawing = svg(
        "svg",
        { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": spoken(game.size, tiles) },
        drawBoard(game, tiles),
      );
      return html("figure", {}, drawing, html("figcaption", {}, side === 0 ? words.start : words.goal));
    });
    byId("learn-pair").replaceChildren(...(fits ? figures : []));
    heuristic.disabled = !INFORMED.includes(algorithm.value);
    weight.disabled = algorithm.value !== "astar";
    byId("method-note").textContent =
      word(`about-${algorithm.value}`) +
      words.space +
      (heuristic.disabled ? words.noEstimate : word(`about-${heuristic.value}`));
    byId("trace-result").textContent = !fits
      ? words.tooLargeToLearn(MAX_CELLS)
      : trace
        ? verdict(trace.result)
        : (obstacle() ?? "");
    byId("trace").hidden = !trace || trace.nodes.length === 0 || trace.result.status === "unsolvable";
    byId("comparing").hidden = !fits || isAtGoal() || trace?.result.status === "unsolvable";
    if (!byId("trace").hidden) renderStep();
  }

  async function refresh() {
    player.pause();
    if (byId("learn").hidden) return;
    const attempt = ++attempts;
    byId("trace-again").hidden = true;
    render();
    if (trace || game.board.length > MAX_CELLS || obstacle()) return;
    const method = {
      algorithm: algorithm.value,
      heuristic: heuristic.disabled ? undefined : heuristic.value,
      weight: weight.disabled ? undefined : weight.valueAsNumber,
    };
    const found = await work("trace", { ...fieldsOf(game.lesson), ...method, steps: Number(steps.value) });
    if (attempt !== attempts) return;
    trace = found;
    byId("trace-again").hidden = Boolean(found);
    player.pause();
    if (found) player.show(0, found.steps.length + Number(reachesGoal(found)));
    render();
  }

  const restart = () => {
    trace = undefined;
    refresh();
  };
  for (const field of [algorithm, heuristic, weight, steps]) field.addEventListener("change", restart);
  onPress(byId("trace-again"), restart);
  byId("fit-tree").addEventListener("change", renderStep);
  game.onChange(restart);
  onLanguage(() => byId("learn").hidden || render());
  return refresh;
}
