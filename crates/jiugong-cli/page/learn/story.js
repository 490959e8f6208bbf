// What a trace shows at one step, and the words for it. One step past the recorded ones shows the solution.

import { estimate, figure, word, words } from "../language.js";
import { hasSeveralBlanks } from "../puzzle.js";

/** @typedef {import("../records.js").TraceRecord} Trace */

/** Past the recorded steps, a solution is drawn only if it has no more moves than this. */
const MAX_UNRECORDED = 100;
const MAX_WRITTEN_MOVES = 200;
/** Free cells may give a two-way search thousands of roots. Past this many, one is drawn only once it plays a part. */
const MAX_IDLE_ROOTS = 4;

/** @param {Trace} trace */
function isWhole({ steps, result }) {
  return steps.length === result.expanded;
}

/**
 * A two-way search begins with the start, and then each board that meets the goal.
 * @param {Trace} trace
 */
function rootsOf({ algorithm, nodes }) {
  return algorithm === "bidirectional" ? [...nodes.keys()].filter((node) => nodes[node].parent === null) : [0];
}

/** @param {Trace} trace */
export function lastPosition({ steps, solution }) {
  return steps.length + Number(solution.length > 0);
}

/** @param {Trace} trace */
function drawnPath({ solution, meeting, nodes }) {
  const recorded = solution.filter((node) => nodes[node].fate !== "unrecorded");
  return [...(solution.length - recorded.length > MAX_UNRECORDED ? recorded : solution), ...(meeting ?? [])];
}

/**
 * The lists after a number of expansions, and how to colour each node of the tree.
 * @param {Trace} trace
 * @param {number} position
 */
export function stateAt(trace, position) {
  const steps = trace.steps.slice(0, position);
  const roots = rootsOf(trace);
  const { open, closed, node, bound } = steps.at(-1) ?? { open: roots, closed: [], node: 0, bound: null };
  // A depth-first search starts a new tree with each bound.
  const made = steps.filter((step) => step.bound === bound).flatMap((step) => [step.node, ...step.children]);
  const states = new Map(made.map((each) => [each, "dropped"]));
  for (const step of steps) if (states.has(step.node)) states.set(step.node, "closed");
  for (const each of open) {
    const isIdleRoot = each > MAX_IDLE_ROOTS && each < roots.length;
    if (!isIdleRoot) states.set(each, "open");
  }
  if (position <= trace.steps.length) {
    if (position > 0) states.set(node, "current");
    return { open, closed, states, focus: node, meeting: null };
  }
  const path = drawnPath(trace);
  for (const each of path) states.set(each, "path");
  const taken = isWhole(trace) && !trace.meeting ? path.at(-1) : undefined;
  const focus = trace.meeting?.[0] ?? path[path.length - 1];
  return { open: open.filter((each) => each !== taken), closed, states, focus, meeting: trace.meeting };
}

/**
 * @param {Trace} trace
 * @param {number} position
 */
export function story(trace, position) {
  const { steps, nodes, meeting, solution } = trace;
  if (position === 0) return words.searchBegins;
  if (position > steps.length) {
    const length = solution.length - 1;
    if (meeting) return (isWhole(trace) ? words.treesMeet : words.treesMeetLater)(...meeting, length);
    if (isWhole(trace)) return words.goalReached(length);
    return drawnPath(trace).length > length ? words.foundLater(length) : words.foundMuchLater(length);
  }
  const { node, children, bound } = steps[position - 1];
  /** @param {string[]} fates */
  const count = (...fates) => children.filter((child) => fates.includes(nodes[child].fate)).length;
  const cut = trace.algorithm === "idastar" ? words.pastTheBound : words.atTheLimit;
  const parts = [
    words.opened(count("opened", "improved")),
    count("duplicate") && words.seenBefore(count("duplicate")),
    count("cut-off") && cut(count("cut-off")),
  ];
  return (
    (bound === null ? "" : words.bound(estimate(bound))) +
    words.expansion(node, estimate(nodes[node].f), parts.filter(Boolean).join(words.comma)) +
    (position === steps.length && !isWhole(trace) ? words.notRecorded : "")
  );
}

/** @param {Trace} trace */
export function verdict({ result: { status, limit, length = 0, expanded = 0, generated = 0 } }) {
  if (status === "unsolvable") return words.nothingToSearch;
  const outcome = limit ? words.searchStopped(word(`limit-${limit}`)) : words.searchFound(length, status === "optimal");
  return outcome + words.counts(figure(expanded), figure(generated));
}

/**
 * @param {Trace} trace
 * @param {number} count
 */
export function closedTitle({ steps }, count) {
  const keepsOnlyPath = steps.some((step) => step.bound !== null);
  return keepsOnlyPath ? words.pathList(count) : words.closedList(count);
}

/**
 * @param {string[]} moves
 * @param {string} separator
 */
function abridged(moves, separator) {
  return moves.slice(0, MAX_WRITTEN_MOVES).join(separator) + (moves.length > MAX_WRITTEN_MOVES ? "…" : "");
}

/**
 * The moves, what the result proves, and how much of the search is shown.
 * @param {Trace} trace
 */
export function remarks(trace) {
  const { status, moves, slides, lower_bound = 0, expanded = 0 } = trace.result;
  if (status === "unsolvable") return [];
  const mayMiss = ["greedy", "dfs"].includes(trace.algorithm) || (trace.weight ?? 1) > 1;
  const isLucky = status === "optimal" && (mayMiss || /inversions|nilsson/.test(trace.heuristic ?? ""));
  const goals = rootsOf(trace).length - 1;
  const lines = [
    moves && words.movesAre(abridged([...moves], "")),
    !moves &&
      slides &&
      words.slidesAre(
        abridged(
          slides.map((slide) => slide.join(">")),
          " ",
        ),
      ),
    hasSeveralBlanks(trace.result.start ?? []) && words.slideNotation,
    goals > 1 && words.severalRoots(figure(goals)),
    goals > MAX_IDLE_ROOTS && words.rootsDrawn(MAX_IDLE_ROOTS),
    isLucky && words.provenByBound(lower_bound),
    status !== "optimal" && words.noneBelow(figure(lower_bound)),
    !isWhole(trace) && words.longerThanShown(figure(expanded), trace.steps.length),
  ];
  return lines.filter((line) => typeof line === "string");
}

/**
 * What to do about a search that is not all shown.
 * @param {Trace} trace
 */
export function advice(trace) {
  const { status, limit } = trace.result;
  if (limit) return word(`advice-${limit}`);
  return status === "unsolvable" || isWhole(trace) ? "" : words.showMore;
}
