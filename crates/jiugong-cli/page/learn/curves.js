// Nodes against the length of the solution, on random boards of the present size and goal.

import { ask } from "../api.js";
import { announce, byId, find, html, onPress } from "../dom.js";
import { onLanguage, words } from "../language.js";
import { sizeText } from "../puzzle.js";
import { compareInTurn, watched } from "../work.js";
import { offerFiles, svgAddress } from "./save.js";

/** The methods that the route runs unless it is told others. */
const USUAL = [
  { algorithm: "iddfs" },
  { algorithm: "astar", heuristic: "misplaced" },
  { algorithm: "astar", heuristic: "manhattan" },
];
/** @type {Record<number, number>} by the number of cells, where that is too few for 24 moves */
const FARTHEST = { 4: 6, 6: 20 };

/** @param {string[][]} cells */
function table([header, ...lines]) {
  const line = (/** @type {string[]} */ [first, ...rest]) =>
    html("tr", {}, html("th", { scope: "row" }, first), ...rest.map((cell) => html("td", {}, cell)));
  return [
    html("thead", {}, html("tr", {}, ...header.map((cell) => html("th", { scope: "col" }, cell)))),
    html("tbody", {}, ...lines.map(line)),
  ];
}

/**
 * @param {import("../game.js").Game} game
 * @param {import("./method.js").MethodForm} form
 */
export function setUpCurves(game, form) {
  const count = find("#curves-count", HTMLSelectElement);
  const measure = find("#curves-measure", HTMLSelectElement);
  const time = find("#curves-time", HTMLSelectElement);
  const seed = find("#curves-seed", HTMLInputElement);
  /** @type {import("../records.js").ComparisonRow[]} */
  let rows = [];
  let goal = "";
  const goalNow = () => `${sizeText(game.size)} ${game.goal}`;
  const report = (/** @type {string} */ format, /** @type {AbortSignal} */ signal) =>
    ask("report", { rows, format, measure: measure.value }, { signal });

  async function render() {
    if (rows.length === 0) return;
    const drawn = await watched("curves-chart", (signal) => report("svg", signal));
    if (!drawn) return;
    find("#curves-chart", HTMLImageElement).src = svgAddress(drawn.text);
    byId("curves-table").replaceChildren(...table(drawn.cells));
    byId("curves-result").hidden = false;
  }

  onPress(byId("plot"), async () => {
    if (!seed.reportValidity()) return;
    const isUsual = USUAL.some((each) => JSON.stringify(each) === JSON.stringify(form.method));
    const methods = form.fault || isUsual ? [{}] : [{}, form.method];
    const shared = {
      by_distance: true,
      size: sizeText(game.size),
      goal: game.goal,
      count: Number(count.value),
      seed: seed.valueAsNumber,
      time_limit: Number(time.value) || undefined,
    };
    const distances = Array.from({ length: (FARTHEST[game.goal.length] ?? 24) / 2 }, (_, index) => 2 * index + 2);
    const requests = distances.flatMap((distance) => methods.map((method) => ({ ...shared, ...method, distance })));
    rows = [];
    goal = goalNow();
    const isDone = await compareInTurn("curves", requests, (found, index) => {
      const { algorithm } = /** @type {{ algorithm?: string }} */ (requests[index]);
      rows.push(...(algorithm ? found.slice(-1) : found));
      return render();
    });
    if (isDone) announce(words.compared);
  });
  offerFiles(byId("curves-files"), ["by-distance", "curves"], report);
  measure.addEventListener("change", render);
  game.onChange(() => {
    if (goal === goalNow()) return;
    rows = [];
    byId("curves-result").hidden = true;
  });
  onLanguage(render);
}
