// Stepping through a textbook search.

import { ask } from "../api.js";
import { announce, byId, find, html, onPress, svg } from "../dom.js";
import { onLanguage, words } from "../language.js";
import { spoken } from "../play/board.js";
import { Player } from "../player.js";
import { fieldsOf, same } from "../puzzle.js";
import { work } from "../work.js";
import { boardBox, drawBoard, drawNode, nodeBox } from "./drawing.js";
import { methodName } from "./method.js";
import { offerFiles } from "./save.js";
import { lastPosition, remarks, stateAt, story, verdict } from "./story.js";
import { drawTree } from "./tree.js";
import { Viewport } from "./viewport.js";

const MAX_CELLS = 36;
const STEP_TIME = 900;
const LIST_LENGTH = 30;
const FIRST_NODE_LIMIT = 1e6;

/** @typedef {import("../records.js").TraceRecord} Trace */

/**
 * @param {import("../game.js").Game} game
 * @param {import("./method.js").MethodForm} form
 * @returns {import("../history.js").Lesson & { refresh: () => void }} `refresh` is for when the view comes into sight
 */
export function setUpTrace(game, form) {
  /** @type {Trace | undefined} */
  let trace;
  let attempts = 0;
  let nodeLimit = FIRST_NODE_LIMIT;
  let isPrinting = false;
  /** The step to stand at once the trace is here. */
  let wanted = 0;
  let onChange = () => {};
  const viewport = new Viewport(byId("tree"));
  const wholeLists = find("#whole-lists", HTMLInputElement);
  const player = new Player(byId("trace-player"), STEP_TIME, () => {
    renderStep();
    onChange();
    if (!player.isRunning) announce(byId("trace-step").textContent ?? "");
  });
  const request = () => ({ ...fieldsOf(game.lesson), ...form.method, steps: form.steps, node_limit: nodeLimit });

  /**
   * @param {string} name
   * @param {number[]} listed
   * @param {Trace} from
   */
  function renderList(name, listed, from) {
    const { width, height } = nodeBox(game.size);
    const frame = { role: "none", width: width + 4, height: height + 4, viewBox: `-2 -2 ${width + 4} ${height + 4}` };
    const shown = wholeLists.checked || isPrinting ? listed : listed.slice(0, LIST_LENGTH);
    const items = shown.map((node) => html("li", {}, svg("svg", frame, drawNode(game, from.nodes, node, name))));
    const more = listed.length - shown.length;
    byId(`${name}-list`).replaceChildren(
      ...items,
      ...(more ? [html("li", { class: "note" }, words.andMore(more))] : []),
    );
  }

  function renderStep() {
    if (!trace || byId("trace").hidden) return;
    const state = stateAt(trace, player.position);
    const keepsOnlyPath = trace.steps.some((step) => step.bound !== null);
    byId("trace-step").textContent = story(trace, player.position);
    byId("open-title").textContent = words.openList(state.open.length);
    byId("closed-title").textContent = (keepsOnlyPath ? words.pathList : words.closedList)(state.closed.length);
    drawTree(viewport, game, trace.nodes, state);
    renderList("open", state.open, trace);
    renderList("closed", state.closed.toReversed(), trace);
  }

  const isAtGoal = () => same(game.lesson.board, game.goal);

  /** Why no search can be shown, if there is a reason. */
  function obstacle() {
    if (game.marks) return words.onlyOrdinary;
    return isAtGoal() ? words.alreadySolved : form.fault;
  }

  function resultText() {
    if (game.board.length > MAX_CELLS) return words.tooLargeToLearn(MAX_CELLS);
    return trace ? verdict(trace) : (obstacle() ?? "");
  }

  function render() {
    const fits = game.board.length <= MAX_CELLS && !game.marks;
    const { width, height } = boardBox(game.size);
    const figures = [game.lesson.board, game.goal].map((tiles, side) => {
      const drawing = svg(
        "svg",
        { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": spoken(game.size, tiles) },
        drawBoard(game, tiles),
      );
      return html("figure", {}, drawing, html("figcaption", {}, side === 0 ? words.start : words.goal));
    });
    byId("learn-pair").replaceChildren(...(fits ? figures : []));
    form.render();
    byId("printed-method").textContent = methodName(form.method);
    byId("trace-result").textContent = resultText();
    byId("trace-remarks").replaceChildren(...(trace ? remarks(trace) : []).map((line) => html("p", {}, line)));
    byId("raise-limit").hidden = trace?.result.limit !== "nodes";
    byId("trace").hidden = !trace || trace.nodes.length === 0 || trace.result.status === "unsolvable";
    byId("comparing").hidden = !fits || isAtGoal() || trace?.result.status === "unsolvable";
    byId("curves").hidden = !fits || Math.min(game.size.width, game.size.height) === 1;
    renderStep();
  }

  async function refresh() {
    player.pause();
    const attempt = ++attempts;
    if (byId("learn").hidden) return;
    byId("trace-again").hidden = true;
    render();
    if (trace || game.board.length > MAX_CELLS || obstacle()) return;
    const found = await work("trace", request());
    if (attempt !== attempts) return;
    trace = found;
    byId("trace-again").hidden = Boolean(found);
    player.pause();
    if (found) player.show(Math.min(wanted, lastPosition(found)), lastPosition(found));
    render();
  }

  function restart(limit = FIRST_NODE_LIMIT, step = 0) {
    trace = undefined;
    nodeLimit = limit;
    wanted = step;
    refresh();
  }

  form.onChange(() => {
    restart();
    onChange();
  });
  game.onChange(() => restart());
  onPress(byId("trace-again"), () => restart(nodeLimit, wanted));
  onPress(byId("raise-limit"), () => restart(10 * nodeLimit, player.position));
  onPress(byId("print-lesson"), () => print());
  wholeLists.addEventListener("change", renderStep);
  for (const name of ["beforeprint", "afterprint"]) {
    addEventListener(name, () => {
      isPrinting = name === "beforeprint";
      renderStep();
    });
  }
  offerFiles(byId("trace-files"), ["lists", "tree"], (format, signal) =>
    ask("trace", { ...request(), format }, { signal }),
  );
  onLanguage(() => {
    if (!byId("learn").hidden) render();
  });

  return {
    refresh,
    onChange: (listener) => (onChange = listener),
    get link() {
      return { ...form.link, step: String((trace ? player.position : wanted) || "") };
    },
    open(fields) {
      const before = JSON.stringify(form.link);
      const step = /^\d+$/.test(fields.step) ? Number(fields.step) : 0;
      const isWhole = form.open(fields);
      wanted = step;
      if (JSON.stringify(form.link) !== before) {
        trace = undefined;
        nodeLimit = FIRST_NODE_LIMIT;
      }
      player.show(Math.min(step, player.length), player.length);
      return isWhole;
    },
  };
}
