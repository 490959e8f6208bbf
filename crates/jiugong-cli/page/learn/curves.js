// Nodes against the length of the solution, on random boards of the present size and goal.

import { ask } from "../api.js";
import { announce, byId, find, html, onPress } from "../dom.js";
import { onLanguage, word, words } from "../language.js";
import { sizeText } from "../puzzle.js";
import { keptField, outlastReload } from "../storage.js";
import { compareInTurn, watched } from "../work.js";
import { boardText, listed, ruleFacts } from "./facts.js";
import { methodName } from "./method.js";
import { offerFiles, svgAddress } from "./save.js";
import { obstacleOf } from "./trace.js";

/** @import { Method } from "./method.js" */
/**
 * @typedef {object} Settings
 * @property {import("../puzzle.js").Size} size
 * @property {import("../records.js").Cell[]} goal
 * @property {string[]} [names]
 * @property {Method[]} methods
 * @property {number} count
 * @property {number} seed
 * @property {number} seconds
 */
/** @typedef {{ settings: Settings, rows: import("../records.js").ComparisonRow[], done: number }} Plot `done` requests gave the rows */

/** The methods that the route runs unless it is told others. */
const USUAL = [
  { algorithm: "iddfs" },
  { algorithm: "astar", heuristic: "misplaced" },
  { algorithm: "astar", heuristic: "manhattan" },
];
/** @type {Record<number, number>} by the number of cells, where that is too few for 24 moves */
const FARTHEST = { 4: 6, 6: 20 };

/**
 * For each distance, one for the usual methods and one for any other.
 * @param {Settings} settings
 * @returns {(Partial<Method> & { distance: number })[]}
 */
function requestsOf({ size, goal, methods, count, seed, seconds }) {
  const shared = { by_distance: true, size: sizeText(size), goal, count, seed, time_limit: seconds };
  const distances = Array.from({ length: (FARTHEST[goal.length] ?? 24) / 2 }, (_, index) => 2 * index + 2);
  const choices = [{}, ...methods.slice(USUAL.length)];
  return distances.flatMap((distance) => choices.map((method) => ({ ...shared, ...method, distance })));
}

/**
 * @param {Settings} settings
 * @returns {import("./facts.js").Fact[]}
 */
function factsOf({ size, goal, names, count, seed, seconds }) {
  return [
    [words.goal, boardText({ size, names }, goal)],
    [words.boardsEach, String(count)],
    [words.seed, String(seed)],
    [words.timeEach, String(seconds)],
    ...ruleFacts(),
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
  let plot = outlastReload("plot", () => plot);
  /** @type {{ plot: Plot, measure: string, language: string } | undefined} what is on the screen */
  let drawn;

  async function render() {
    const canRun = !obstacleOf(game.puzzle) && Math.min(game.size.width, game.size.height) > 1;
    byId("curves").hidden = !canRun && !plot;
    byId("curves-form").hidden = !canRun;
    if (!plot || (drawn?.plot === plot && drawn.measure === measure.value && drawn.language === words.tag)) return;
    const wanted = { plot, measure: measure.value, language: words.tag };
    const { settings, rows, done } = plot;
    const fields = { rows, format: "svg", measure: wanted.measure };
    const report = await watched("curves-chart", (signal) => ask("report", fields, { signal }), true);
    if (!report) return;
    drawn = wanted;
    byId("curves-facts").replaceChildren(...listed(factsOf(settings)));
    find("#curves-chart", HTMLImageElement).src = svgAddress(report.text);
    byId("curves-title").textContent = words.meansOf(word(wanted.measure));
    byId("curves-table").replaceChildren(...table(report.cells, settings.methods));
    byId("curves-unfinished").hidden = done === requestsOf(settings).length;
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
      count: Number(count.value),
      seed: seed.valueAsNumber,
      seconds: Number(time.value),
    };
    // With the same settings it goes on from where it was cancelled.
    let latest = plot && JSON.stringify(plot.settings) === JSON.stringify(settings) ? plot : { rows: [], done: 0 };
    const requests = requestsOf(settings).slice(latest.done);
    const isDone = await compareInTurn("curves", requests, (found, index) => {
      // With a weight, the row without one comes first.
      const rows = requests[index].algorithm ? found.slice(-1) : found;
      plot = { settings, rows: [...latest.rows, ...rows], done: latest.done + 1 };
      latest = plot;
      return render();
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
