// The usual methods and the chosen one on the present board, as a chart and a table.

import { ask } from "../api.js";
import { announce, byId, find, html, onPress } from "../dom.js";
import { figure, onLanguage, word, words } from "../language.js";
import { fieldsOf } from "../puzzle.js";
import { compareInTurn } from "../work.js";
import { INFORMED, USUAL_ALGORITHMS, USUAL_HEURISTICS, methodName } from "./method.js";
import { offerFiles } from "./save.js";

/** @typedef {import("../records.js").ComparisonRow} Row */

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

/** @param {Row[]} rows */
function table(rows) {
  const columns = ["method", "provenColumn", "length", "expanded", "generated", "stored", "branching", "milliseconds"];
  const lines = rows.map((row) => {
    const name = html("th", { scope: "row" }, methodName(row));
    const answer = row.status === "optimal" ? words.yes : words.no;
    const proven = row.limit ? word(`limit-${row.limit}`) : answer;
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
 * @param {import("../game.js").Game} game
 * @param {import("./method.js").MethodForm} form
 */
export function setUpComparison(game, form) {
  const measure = find("#measure", HTMLSelectElement);
  const time = find("#compare-time", HTMLSelectElement);
  /** @type {Map<string, Row>} by method */
  const found = new Map();

  function render() {
    const rows = [...found.values()];
    byId("comparison").hidden = rows.length === 0;
    byId("chart").replaceChildren(...chart(rows, /** @type {Parameters<typeof chart>[1]} */ (measure.value)));
    byId("chart-note").textContent = (measure.value === "length" ? "" : words.logarithmic) + words.chartColours;
    byId("comparison-table").replaceChildren(...table(rows));
    byId("compare-advice").hidden = !rows.some((row) => row.limit === "time");
  }

  onPress(byId("compare"), async () => {
    // Only a method that ran out of time can have another result.
    const isDue = (/** @type {string} */ key) => !found.has(key) || found.get(key)?.limit === "time";
    const keys = [...new Set([...USUAL, ...(form.fault ? [] : [form.method])].map((each) => JSON.stringify(each)))];
    const due = keys.filter(isDue);
    const shared = { ...fieldsOf(game.lesson), time_limit: Number(time.value) || undefined };
    const requests = due.map((key) => ({ ...shared, ...JSON.parse(key) }));
    const isDone = await compareInTurn("comparison", requests, (rows, index) => {
      // With a weight, the row without one comes first.
      for (const row of rows.slice(-1)) found.set(due[index], row);
      render();
    });
    if (isDone) announce(words.compared);
  });
  offerFiles(byId("comparison-files"), ["comparison", "bars"], (format, signal) =>
    ask("report", { rows: [...found.values()], format, measure: measure.value }, { signal }),
  );
  measure.addEventListener("change", render);
  game.onChange(() => {
    found.clear();
    render();
  });
  onLanguage(render);
}
