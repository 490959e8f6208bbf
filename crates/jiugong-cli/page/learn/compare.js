// The usual methods and the chosen one on the present board, as a chart and a table.

import { ask } from "../api.js";
import { announce, byId, find, html, onPress } from "../dom.js";
import { figure, onLanguage, word, words } from "../language.js";
import { showNotice } from "../notice.js";
import { fieldsOf, meets, samePuzzle } from "../puzzle.js";
import { keptField, outlastReload } from "../storage.js";
import { compareInTurn } from "../work.js";
import { boardFacts, listed } from "./facts.js";
import { INFORMED, USUAL_ALGORITHMS, USUAL_HEURISTICS, appliesTo, methodName } from "./method.js";
import { ruleFacts } from "./ordering.js";
import { offerFiles } from "./save.js";
import { obstacleOf } from "./trace.js";

/** @typedef {import("../records.js").ComparisonRow} Row */
/** @typedef {{ row: Row, seconds: number }} Run with the time that it was allowed */
/**
 * @typedef {object} Comparison
 * @property {import("../puzzle.js").Puzzle} puzzle
 * @property {import("./ordering.js").Ordering} ordering
 * @property {Record<string, Run>} runs by method
 */

const USUAL = USUAL_ALGORITHMS.flatMap((algorithm) =>
  (INFORMED.includes(algorithm) ? USUAL_HEURISTICS : [undefined]).map((heuristic) => ({ algorithm, heuristic })),
);

/**
 * @param {Row[]} rows
 * @param {"expanded" | "generated" | "stored" | "length"} measure
 */
function chart(rows, measure) {
  // Counts of nodes differ by many powers of ten.
  const scaled = (/** @type {Row} */ row) => (measure === "length" ? (row.length ?? 0) : Math.log10(1 + row[measure]));
  const longest = Math.max(1, ...rows.map(scaled));
  return rows.flatMap((row) => {
    const bar = html("span", { class: `bar ${row.status}` });
    bar.style.setProperty("--share", String(scaled(row) / longest));
    const atLeast = row.status === "limit" ? "≥ " : "";
    const value = row[measure] === null ? "–" : atLeast + figure(row[measure] ?? 0);
    return [html("span", { class: "name" }, methodName(row)), html("span", { class: "track" }, bar, value)];
  });
}

/** @param {Run[]} runs */
function table(runs) {
  const columns = ["method", "provenColumn", "length", "expanded", "generated", "stored", "branching", "milliseconds"];
  const lines = runs.map(({ row, seconds }) => {
    const name = html("th", { scope: "row" }, methodName(row));
    const answer = row.status === "optimal" ? words.yes : words.no;
    const limit = row.limit === "time" ? words.timeLimitOf(seconds) : word(`limit-${row.limit}`);
    const proven = row.limit ? limit : answer;
    const counts = [row.length, row.expanded, row.generated, row.stored].map((count) =>
      count === null ? "" : figure(count),
    );
    const cells = [proven, ...counts, row.branching_factor?.toFixed(3) ?? "", (1000 * row.seconds).toFixed(2)];
    return html("tr", {}, name, ...cells.map((cell) => html("td", {}, cell)));
  });
  return [
    html("thead", {}, html("tr", {}, ...columns.map((key) => html("th", { scope: "col" }, word(key))))),
    html("tbody", {}, ...lines),
  ];
}

/**
 * @param {Comparison} comparison
 * @returns {import("./facts.js").Fact[]}
 */
function factsOf({ puzzle, ordering, runs }) {
  const times = new Set(Object.values(runs).map(({ seconds }) => seconds));
  const time = [...times].sort((one, other) => one - other).join(words.comma);
  return [...boardFacts(puzzle), [words.timeEach, time], ...ruleFacts(ordering, puzzle.start)];
}

/**
 * Returns the function to call when the view comes into sight.
 * @param {import("../game.js").Game} game
 * @param {import("./method.js").MethodForm} form
 */
export function setUpComparison(game, form) {
  const measure = keptField(find("#measure", HTMLSelectElement));
  const time = keptField(find("#compare-time", HTMLSelectElement));
  /** @type {Comparison[]} one for each board, move order and tie rule, and the latest last */
  const comparisons = outlastReload("compared", () => comparisons) ?? [];
  const present = () =>
    comparisons.find(
      ({ puzzle, ordering }) =>
        samePuzzle(puzzle, game.lesson) && JSON.stringify(ordering) === JSON.stringify(form.ordering),
    );
  /** A comparison stays until another takes its place, whatever happens to the board. */
  const shown = () => present() ?? comparisons.at(-1);
  const runsShown = () => Object.values(shown()?.runs ?? {});

  function render() {
    const { lesson, verdict } = game;
    const comparison = shown();
    const canRun = !obstacleOf(lesson) && !verdict && !meets(lesson.start, lesson.goal);
    byId("comparing").hidden = !canRun && !comparison;
    byId("compare-form").hidden = !canRun;
    byId("comparison").hidden = !comparison;
    if (!comparison) return;
    const rows = runsShown().map(({ row }) => row);
    byId("comparison-earlier").hidden = comparison === present();
    byId("comparison-facts").replaceChildren(...listed(factsOf(comparison)));
    byId("chart-title").textContent = word(measure.value);
    byId("chart").replaceChildren(...chart(rows, /** @type {Parameters<typeof chart>[1]} */ (measure.value)));
    byId("chart-note").textContent = (measure.value === "length" ? "" : words.logarithmic) + words.chartColours;
    byId("comparison-table").replaceChildren(...table(runsShown()));
    byId("compare-advice").hidden = !rows.some((row) => row.limit === "time");
  }

  onPress(byId("compare"), async () => {
    const seconds = Number(time.value);
    const comparison = present() ?? { puzzle: game.lesson, ordering: form.ordering, runs: {} };
    const { puzzle, ordering, runs } = comparison;
    // Only a method that ran out of time can have another result, and only with more of it.
    const isDue = (/** @type {string} */ key) =>
      !(key in runs) || (runs[key].row.limit === "time" && runs[key].seconds < seconds);
    const usual = USUAL.filter(({ heuristic }) => !heuristic || appliesTo(heuristic, puzzle));
    const keys = [...new Set([...usual, ...(form.fault ? [] : [form.method])].map((each) => JSON.stringify(each)))];
    const due = keys.filter(isDue);
    if (due.length === 0) return showNotice(() => words.allCompared);
    const requests = due.map((key) => ({ ...fieldsOf(puzzle), ...JSON.parse(key), ...ordering, time_limit: seconds }));
    const isDone = await compareInTurn("comparison", requests, (rows, index) => {
      // With a weight, the row without one comes first. An unsolvable board has none.
      const row = rows.at(-1);
      if (!row) return;
      runs[due[index]] = { row, seconds };
      if (!comparisons.includes(comparison)) comparisons.push(comparison);
      render();
    });
    if (isDone) announce(words.compared);
  });
  offerFiles(
    byId("comparison-files"),
    ["comparison", "bars"],
    (format, signal) =>
      ask("report", { rows: runsShown().map(({ row }) => row), format, measure: measure.value }, { signal }),
    () => {
      const comparison = shown();
      return comparison ? factsOf(comparison) : [];
    },
  );
  measure.addEventListener("change", render);
  const refresh = () => {
    if (!byId("learn").hidden) render();
  };
  game.onNews(refresh);
  form.onChange(refresh);
  onLanguage(refresh);
  return refresh;
}
