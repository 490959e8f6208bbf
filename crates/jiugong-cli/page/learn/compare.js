// Every algorithm and heuristic on the present board, as a chart and a table.

import { announce, byId, find, html, onPress } from "../dom.js";
import { figure, onLanguage, word, words } from "../language.js";
import { fieldsOf } from "../puzzle.js";
import { work } from "../work.js";

/** @typedef {import("../records.js").ComparisonRow} Row */

/** @param {Row} row */
function methodName({ algorithm, heuristic }) {
  return word(algorithm) + (heuristic ? ` · ${word(heuristic)}` : "");
}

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
    const value = row[measure] === null ? "–" : (row.status === "limit" ? "≥ " : "") + figure(row[measure] ?? 0);
    return [html("span", { class: "name" }, methodName(row)), html("span", { class: "track" }, bar, value)];
  });
}

/** @param {Row[]} rows */
function table(rows) {
  const columns = ["method", "provenColumn", "length", "expanded", "generated", "stored", "branching", "milliseconds"];
  const lines = rows.map((row) => {
    const name = html("th", { scope: "row" }, methodName(row));
    const proven = row.limit ? words.stoppedEarly : row.status === "optimal" ? words.yes : words.no;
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

/** @param {import("../game.js").Game} game */
export function setUpComparison(game) {
  const measure = find("#measure", HTMLSelectElement);
  /** @type {Row[] | undefined} */
  let rows;

  function render() {
    byId("comparison").hidden = !rows;
    if (!rows) return;
    byId("chart").replaceChildren(...chart(rows, /** @type {Parameters<typeof chart>[1]} */ (measure.value)));
    byId("chart-note").textContent = (measure.value === "length" ? "" : words.logarithmic) + words.chartColours;
    byId("comparison-table").replaceChildren(...table(rows));
  }

  onPress(byId("compare"), async () => {
    rows = (await work("compare", fieldsOf(game.lesson)))?.rows ?? rows;
    render();
    if (rows) announce(words.compared);
  });
  measure.addEventListener("change", render);
  game.onChange(() => {
    rows = undefined;
    render();
  });
  onLanguage(render);
}
