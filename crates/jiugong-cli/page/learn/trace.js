// Stepping through a textbook search.

import { ask } from "../api.js";
import { announce, byId, find, html, onPress, svg } from "../dom.js";
import { figure, onLanguage, words } from "../language.js";
import { facesOf } from "../names.js";
import { Player } from "../player.js";
import { fieldsOf, meets, samePuzzle } from "../puzzle.js";
import { keptField } from "../storage.js";
import { work } from "../work.js";
import { drawNode, drawPair, nodeBox } from "./drawing.js";
import { boardFacts, listed } from "./facts.js";
import { handout } from "./handout.js";
import { methodName } from "./method.js";
import { orderingFields, ruleFacts } from "./ordering.js";
import { offerFiles } from "./save.js";
import { advice, closedTitle, lastPosition, remarks, stateAt, story, verdict } from "./story.js";
import { drawTree } from "./tree.js";
import { Viewport } from "./viewport.js";

/** @import { Puzzle } from "../puzzle.js" */
/**
 * @typedef {object} Settings
 * @property {Puzzle} puzzle
 * @property {import("./method.js").Method} method
 * @property {import("./ordering.js").Ordering} ordering
 * @property {number} steps
 * @property {number} nodeLimit
 */
/** @typedef {Settings & { trace: import("../records.js").TraceRecord }} Search one that has been run */

const MAX_CELLS = 36;
const STEP_TIME = 900;
const LIST_LENGTH = 30;
const FIRST_NODE_LIMIT = 1e6;

/**
 * Why the textbook searches cannot be run from a board, if there is a reason.
 * @param {Puzzle} puzzle
 */
export function obstacleOf(puzzle) {
  return puzzle.start.length > MAX_CELLS ? words.tooLargeToLearn(MAX_CELLS) : undefined;
}

/** @param {Settings} settings */
function requestOf({ puzzle, method, ordering, steps, nodeLimit }) {
  return {
    ...fieldsOf(puzzle),
    ...method,
    ...orderingFields(ordering, method.algorithm),
    steps,
    node_limit: nodeLimit,
  };
}

/**
 * The routes draw a file by running the search again. One that met its time limit must stop at the same node.
 * Only here do they get the letters, since they would number those afresh.
 * @param {Search} search
 */
function repeatOf(search) {
  const { limit, expanded } = search.trace.result;
  const { start, goal, names } = search.puzzle;
  const request = requestOf(limit === "time" && expanded ? { ...search, nodeLimit: expanded } : search);
  return { ...request, start: facesOf(start, names), goal: facesOf(goal, names) };
}

/**
 * @param {Search} search
 * @returns {import("./facts.js").Fact[]}
 */
function factsOf({ puzzle, method, ordering, nodeLimit, trace }) {
  return [
    ...boardFacts(puzzle),
    [words.method, methodName(method)],
    ...ruleFacts(ordering, puzzle.start, method.algorithm),
    [words.nodeLimit, figure(nodeLimit)],
    [words.result, verdict(trace)],
  ];
}

/**
 * @param {import("../game.js").Game} game
 * @param {import("./method.js").MethodForm} form
 * @returns {import("../history.js").Lesson & { refresh: () => void }} `refresh` is for when the view comes into sight
 */
export function setUpTrace(game, form) {
  /** @type {Search | undefined} the last that was run. It is shown only while it has the settings that are asked for. */
  let search;
  /** These two belong to the board and the method that `subject` names, and start afresh with another. */
  let nodeLimit = FIRST_NODE_LIMIT;
  let step = 0;
  const subjectNow = () =>
    JSON.stringify([game.lesson, form.method, orderingFields(form.ordering, form.method.algorithm)]);
  let subject = subjectNow();
  let attempts = 0;
  let onChange = () => {};
  const viewport = new Viewport(byId("tree"));
  const wholeLists = keptField(find("#whole-lists", HTMLInputElement));
  const player = new Player(byId("trace-player"), STEP_TIME, (position) => {
    step = position;
    renderStep();
    onChange();
    if (!player.isRunning) announce(byId("trace-step").textContent ?? "");
  });

  /** @returns {Settings} */
  const asked = () => ({
    puzzle: game.lesson,
    method: form.method,
    ordering: form.ordering,
    steps: form.steps,
    nodeLimit,
  });

  function shown() {
    const isAsked =
      search &&
      samePuzzle(search.puzzle, game.lesson) &&
      JSON.stringify(requestOf(search)) === JSON.stringify(requestOf(asked()));
    return isAsked && !form.fault ? search : undefined;
  }

  function obstacle() {
    const puzzle = game.lesson;
    return obstacleOf(puzzle) ?? (meets(puzzle.start, puzzle.goal) ? words.alreadySolved : form.fault);
  }

  /**
   * @param {string} name
   * @param {number[]} list
   * @param {Search} from
   */
  function renderList(name, list, { puzzle, trace }) {
    const { width, height } = nodeBox(puzzle.size);
    const frame = { role: "none", width: width + 4, height: height + 4, viewBox: `-2 -2 ${width + 4} ${height + 4}` };
    const drawn = wholeLists.checked ? list : list.slice(0, LIST_LENGTH);
    const items = drawn.map((node) => html("li", {}, svg("svg", frame, drawNode(puzzle, trace.nodes, node, name))));
    if (drawn.length < list.length)
      items.push(html("li", { class: "note" }, words.andMore(list.length - drawn.length)));
    byId(`${name}-list`).replaceChildren(...items);
  }

  function renderStep() {
    if (!search || byId("trace").hidden) return;
    const { puzzle, trace } = search;
    const state = stateAt(trace, player.position);
    byId("trace-step").textContent = story(trace, player.position);
    byId("open-title").textContent = words.openList(state.open.length);
    byId("closed-title").textContent = closedTitle(trace, state.closed.length);
    viewport.show(drawTree(puzzle, trace.nodes, state));
    renderList("open", state.open, search);
    renderList("closed", state.closed.toReversed(), search);
  }

  function render() {
    const trace = shown()?.trace;
    const isUnsolvable = trace?.result.status === "unsolvable";
    byId("learn-pair").replaceChildren(...(obstacleOf(game.lesson) ? [] : drawPair(game.lesson)));
    form.render();
    byId("method-rules").replaceChildren(...listed(ruleFacts(form.ordering, game.board, form.method.algorithm)));
    byId("trace-result").textContent = trace ? verdict(trace) : (obstacle() ?? "");
    const lines = trace ? [...remarks(trace), advice(trace)] : [];
    byId("trace-remarks").replaceChildren(...lines.map((line) => html("p", {}, line)));
    byId("raise-limit").hidden = trace?.result.limit !== "nodes";
    byId("trace").hidden = !trace || trace.nodes.length === 0 || isUnsolvable;
    if (trace) player.show(Math.min(step, lastPosition(trace)), lastPosition(trace));
    renderStep();
  }

  async function refresh() {
    player.pause();
    const attempt = ++attempts;
    if (subject !== subjectNow()) {
      subject = subjectNow();
      nodeLimit = FIRST_NODE_LIMIT;
      step = 0;
    }
    if (byId("learn").hidden) return;
    byId("trace-again").hidden = true;
    render();
    if (shown() || obstacle()) return;
    const settings = asked();
    const trace = await work("trace", requestOf(settings));
    if (attempt !== attempts) return;
    if (trace) search = { ...settings, trace };
    byId("trace-again").hidden = Boolean(trace);
    render();
  }

  form.onChange(() => {
    refresh();
    onChange();
  });
  game.onNews(() => {
    if (subject !== subjectNow()) refresh();
  });
  onPress(byId("trace-again"), refresh);
  onPress(byId("raise-limit"), () => {
    nodeLimit *= 10;
    refresh();
    onChange();
  });
  wholeLists.addEventListener("change", renderStep);
  for (const button of document.querySelectorAll(".print-lesson")) onPress(button, () => print());
  addEventListener("beforeprint", () => {
    if (!search || byId("learn").hidden || byId("trace").hidden) return;
    const legend = find(".legend", HTMLElement).cloneNode(true);
    byId("handout").replaceChildren(...handout(search, factsOf(search), player.position, legend));
  });
  addEventListener("afterprint", () => byId("handout").replaceChildren());
  offerFiles(
    byId("trace-files"),
    ["lists", "tree"],
    (format, signal) => ask("trace", { ...(search && repeatOf(search)), format }, { signal }),
    () => (search ? factsOf(search) : []),
  );
  onLanguage(() => {
    if (!byId("learn").hidden) render();
  });

  return {
    refresh,
    onChange: (listener) => (onChange = listener),
    get link() {
      return { ...form.link, nodes: nodeLimit === FIRST_NODE_LIMIT ? "" : String(nodeLimit), step: String(step || "") };
    },
    open(fields) {
      const hasLimit = /^[1-9]\d{0,14}$/.test(fields.nodes);
      const isWhole = form.open(fields) && (hasLimit || !fields.nodes);
      subject = subjectNow();
      nodeLimit = hasLimit ? Number(fields.nodes) : FIRST_NODE_LIMIT;
      step = /^\d{1,9}$/.test(fields.step) ? Number(fields.step) : 0;
      return isWhole;
    },
  };
}
