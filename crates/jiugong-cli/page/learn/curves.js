// Nodes against the length of the solution, on random boards of the present size and goal.

import { ask } from "../api.js";
import { announce, byId, find, html, onPress } from "../dom.js";
import { onLanguage, word, words } from "../language.js";
import { isOrdinaryBoard, sizeText } from "../puzzle.js";
import { keptField, outlastReload } from "../storage.js";
import { compareInTurn, watched } from "../work.js";
import { boardText, listed } from "./facts.js";
import { methodName } from "./method.js";
import { ruleFacts } from "./ordering.js";
import { offerFiles, svgAddress } from "./save.js";
import { obstacleOf } from "./trace.js";

/** @import { Method } from "./method.js" */
/**
 * @typedef {object} Settings
 * @property {import("../puzzle.js").Size} size
 * @property {import("../records.js").Cell[]} goal
 * @property {string[]} [names]
 * @property {Method[]} methods
 * @property {import("./ordering.js").Ordering} ordering
 * @property {number} count
 * @property {number} seed
 * @property {number} seconds
 */
/**
 * @typedef {object} Plot
 * @property {Settings} settings
 * @property {import("../records.js").ComparisonRow[]} rows
 * @property {number} done how many requests gave the rows
 * @property {string} [end] why the next was refused, such as that no board is so far from the goal
 */

/** The methods that the route runs unless it is told others. */
const USUAL = [
  { algorithm: "iddfs" },
  { algorithm: "astar", heuristic: "misplaced" },
  { algorithm: "astar", heuristic: "manhattan" },
];
const DISTANCES = [2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24];

/**
 * For each distance, one for the usual methods and one for any other.
 * @param {Settings} settings
 * @returns {(Partial<Method> & { distance: number })[]}
 */
function requestsOf({ size, goal, methods, ordering, count, seed, seconds }) {
  const boards = { size: sizeText(size), goal, repeats: !isOrdinaryBoard(goal), count, seed };
  const shared = { ...boards, ...ordering, by_distance: true, time_limit: seconds };
  const choices = [{}, ...methods.slice(USUAL.length)];
  return DISTANCES.flatMap((distance) => choices.map((method) => ({ ...shared, ...method, distance })));
}

/**
 * @param {Settings} settings
 * @returns {import("./facts.js").Fact[]}
 */
function factsOf({ size, goal, names, ordering, count, seed, seconds }) {
  // The route draws its boards from the goal alone, so it cannot know what the start has for the free cells.
  const filling = goal.includes("?") ? words.freeCellsFilled : "";
  return [
    [words.goal, boardText({ size, names }, goal) + filling],
    [words.boardsEach, String(count)],
    [words.seed, String(seed)],
    [words.timeEach, String(seconds)],
    ...ruleFacts(ordering, goal),
  ];
}

/**
 * @param {string[][]} cells the route's: a header, and lines with a distance, a count and two figures for each method
 * @param {Method[]} methods
 */
function table([header, ...lines], methods) {
  const titles = [words.distance, words.boards, ...methods.flatMap((method) => [methodName(method), "b*"])];
  const line = (/** @type {string[]} */ [first, ...rest]) =>
    html("tr", {}, html("th", { scope: "row" }, first), ...rest.map((cell) => html("td", {}, cell)));
  return [
    html("thead", {}, html("tr", {}, ...header.map((_, column) => html("th", { scope: "col" }, titles[column])))),
    html("tbody", {}, ...lines.map(line)),
  ];
}

/**
 * Returns the function to call when the view comes into sight.
 * @param {import("../game.js").Game} game
 * @param {import("./method.js").MethodForm} form
 */
export function setUpCurves(game, form) {
  const count = keptField(find("#curves-count", HTMLSelectElement));
  const measure = keptField(find("#curves-measure", HTMLSelectElement));
  const time = keptField(find("#curves-time", HTMLSelectElement));
  const seed = keptField(find("#curves-seed", HTMLInputElement));
  /** @type {Plot | undefined} it stays until another takes its place */
  let plot = outlastReload("curves", () => plot);
  /** @type {{ plot: Plot, measure: string, language: string } | undefined} what is on the screen */
  let drawn;

  async function render() {
    const canRun = !obstacleOf(game.puzzle) && Math.min(game.size.width, game.size.height) > 1;
    byId("curves").hidden = !canRun && !plot;
    byId("curves-form").hidden = !canRun;
    if (!plot || (drawn?.plot === plot && drawn.measure === measure.value && drawn.language === words.tag)) return;
    const wanted = { plot, measure: measure.value, language: words.tag };
    const { settings, rows, done, end } = plot;
    const fields = { rows, format: "svg", measure: wanted.measure };
    const report = await watched("curves-chart", (signal) => ask("report", fields, { signal }), true);
    if (!report) return;
    drawn = wanted;
    byId("curves-facts").replaceChildren(...listed(factsOf(settings)));
    find("#curves-chart", HTMLImageElement).src = svgAddress(report.text);
    byId("curves-title").textContent = words.meansOf(word(wanted.measure));
    byId("curves-table").replaceChildren(...table(report.cells, settings.methods));
    byId("curves-end").textContent = end ? words.curvesEnd(end) : words.unfinished;
    byId("curves-end").hidden = done === requestsOf(settings).length;
    byId("curves-result").hidden = false;
  }

  onPress(byId("plot"), async () => {
    if (!seed.reportValidity()) return;
    const isUsual = USUAL.some((each) => JSON.stringify(each) === JSON.stringify(form.method));
    const settings = {
      size: game.size,
      goal: game.puzzle.goal,
      names: game.puzzle.names,
      methods: form.fault || isUsual ? USUAL : [...USUAL, form.method],
      ordering: form.ordering,
      count: Number(count.value),
      seed: seed.valueAsNumber,
      seconds: Number(time.value),
    };
    // With the same settings it goes on from where it was cancelled.
    const isResumed = JSON.stringify(plot?.settings) === JSON.stringify(settings);
    let latest = plot && isResumed ? plot : { settings, rows: [], done: 0 };
    const requests = requestsOf(settings).slice(latest.done);
    /** @type {Parameters<typeof compareInTurn>[2]} */
    const onRows = (found, index) => {
      // With a weight, the row without one comes first.
      const rows = requests[index].algorithm ? found.slice(-1) : found;
      plot = { settings, rows: [...latest.rows, ...rows], done: latest.done + 1 };
      latest = plot;
      return render();
    };
    // Only the route knows how far from its goal a board can be.
    const isDone = await compareInTurn("curves", requests, onRows, (refusal) => {
      if (latest.done === 0) throw refusal;
      plot = { ...latest, end: refusal.record.cause };
    });
    if (!isDone) return;
    await render();
    announce(words.compared);
  });
  offerFiles(
    byId("curves-files"),
    ["by-distance", "curves"],
    (format, signal) => ask("report", { rows: drawn?.plot.rows, format, measure: drawn?.measure }, { signal }),
    () => (drawn ? factsOf(drawn.plot.settings) : []),
  );
  measure.addEventListener("change", render);
  const refresh = () => {
    if (!byId("learn").hidden) render();
  };
  onLanguage(refresh);
  return refresh;
}
