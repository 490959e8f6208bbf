// The form that chooses a textbook search.

import { byId, find, html } from "../dom.js";
import { word, words } from "../language.js";
import { isOrdinary } from "../puzzle.js";
import { ORDERS, TIES } from "./ordering.js";

export const USUAL_ALGORITHMS = ["bfs", "bidirectional", "iddfs", "greedy", "astar", "idastar"];
export const INFORMED = ["greedy", "astar", "idastar"];
export const USUAL_HEURISTICS = [
  "misplaced",
  "manhattan",
  "inversions",
  "inversion-distance",
  "linear-conflict",
  "walking-distance",
  "pattern",
];
const HEURISTICS = [...USUAL_HEURISTICS, "zero", "euclidean", "gaschnig", "nilsson"];
/** The others need a goal that has each tile once, and one blank. */
const GENERAL_HEURISTICS = ["misplaced", "manhattan", "euclidean", "zero"];
const DEFAULTS = {
  algorithm: "astar",
  heuristic: "manhattan",
  weight: "1",
  depth: "20",
  steps: "100",
  order: "DLRU",
  ties: "lowest-h",
};

/** @typedef {{ algorithm: string, heuristic?: string | null, weight?: number | null, depth_limit?: number }} Method */

/**
 * @param {string} sum such as "manhattan+2*misplaced"
 * @returns {[string, string][]} each name with its weight
 */
function termsOf(sum) {
  return sum.split("+").map((term) => {
    const [name, weight = "1"] = term.split("*").toReversed();
    return [name, weight];
  });
}

/**
 * Whether a heuristic, or each term of a sum, has a meaning for a puzzle.
 * @param {string} heuristic
 * @param {import("../puzzle.js").Puzzle} puzzle
 */
export function appliesTo(heuristic, puzzle) {
  return isOrdinary(puzzle) || termsOf(heuristic).every(([name]) => GENERAL_HEURISTICS.includes(name));
}

/** @param {Method} method */
export function methodName({ algorithm, heuristic, weight, depth_limit }) {
  const terms = heuristic ? termsOf(heuristic).map(([name, by]) => (by === "1" ? "" : `${by} × `) + word(name)) : [];
  const parts = [
    word(algorithm),
    terms.join(" + "),
    typeof weight === "number" && `${words.weight} ${weight}`,
    typeof depth_limit === "number" && `${words.depthLimit} ${depth_limit}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export class MethodForm {
  #game;
  #algorithm = find("#algorithm", HTMLSelectElement);
  #heuristic = find("#heuristic", HTMLSelectElement);
  #weight = find("#weight", HTMLInputElement);
  #depth = find("#depth", HTMLInputElement);
  #steps = find("#steps", HTMLSelectElement);
  #order = find("#order", HTMLSelectElement);
  #ties = find("#ties", HTMLSelectElement);
  /** @type {Map<string, HTMLInputElement>} the weights of a sum */
  #terms = new Map();

  /** @param {import("../game.js").Game} game */
  constructor(game) {
    this.#game = game;
    const option = (/** @type {string} */ name) => html("option", { value: name, "data-text": name });
    this.#algorithm.append(...[...USUAL_ALGORITHMS, "dfs"].map(option));
    this.#heuristic.append(...[...HEURISTICS, "sum"].map(option));
    this.#order.append(...ORDERS.map((order) => html("option", {}, order)));
    this.#ties.append(...TIES.map((ties) => html("option", { value: ties, "data-text": `ties-${ties}` })));
    for (const name of HEURISTICS.filter((name) => name !== "zero")) {
      const input = html("input", { id: `term-${name}`, type: "number", min: 0, max: 1000, step: "any" });
      byId("terms").append(html("label", {}, html("span", { "data-text": name }), input));
      this.#terms.set(name, find(`#term-${name}`, HTMLInputElement));
    }
    this.open({});
  }

  /** @param {() => void} listener */
  onChange(listener) {
    byId("method").addEventListener("change", listener);
  }

  get steps() {
    return Number(this.#steps.value);
  }

  /** @returns {import("./ordering.js").Ordering} */
  get ordering() {
    return { order: this.#order.value, ties: this.#ties.value };
  }

  get #sum() {
    const used = [...this.#terms].filter(([, input]) => input.valueAsNumber > 0);
    return used.map(([name, input]) => `${input.valueAsNumber}*${name}`).join("+") || "0*manhattan";
  }

  get #heuristicText() {
    return this.#heuristic.value === "sum" ? this.#sum : this.#heuristic.value;
  }

  /** @returns {Method} as a route takes it */
  get method() {
    const algorithm = this.#algorithm.value;
    const weight = this.#weight.valueAsNumber;
    return {
      algorithm,
      heuristic: INFORMED.includes(algorithm) ? this.#heuristicText : undefined,
      weight: algorithm.endsWith("astar") && weight !== 1 ? weight : undefined,
      depth_limit: algorithm === "dfs" && this.#depth.value !== "" ? this.#depth.valueAsNumber : undefined,
    };
  }

  /** What keeps the method from being run. */
  get fault() {
    const { algorithm, heuristic } = this.method;
    const terms = heuristic && this.#heuristic.value === "sum" ? [...this.#terms.values()] : [];
    const weights = algorithm.endsWith("astar") ? [this.#weight, ...terms] : terms;
    if (!weights.every((input) => input.checkValidity())) return words.weightRange;
    if (heuristic && !appliesTo(heuristic, this.#game.puzzle)) return words.noMeaning;
    return algorithm === "dfs" && !this.#depth.checkValidity() ? words.depthRange : undefined;
  }

  /** The fields of an address, without those that have their defaults or cannot be used. */
  get link() {
    const fields = {
      algorithm: this.#algorithm.value,
      heuristic: this.#heuristicText,
      weight: this.#weight.checkValidity() ? this.#weight.value : DEFAULTS.weight,
      depth: this.#depth.checkValidity() ? this.#depth.value || "none" : DEFAULTS.depth,
      steps: this.#steps.value,
      ...this.ordering,
    };
    const defaults = new Map(Object.entries(DEFAULTS));
    return Object.fromEntries(Object.entries(fields).filter(([name, value]) => value !== defaults.get(name)));
  }

  /**
   * Takes an address's fields, and says whether it could. If not, the form has its defaults.
   * @param {Record<string, string>} fields
   * @returns {boolean}
   */
  open(fields) {
    const { algorithm, heuristic, weight, depth, steps, order, ties } = { ...DEFAULTS, ...fields };
    const isSum = !HEURISTICS.includes(heuristic);
    const terms = new Map(termsOf(isSum ? heuristic : "manhattan"));
    /** @type {[HTMLInputElement | HTMLSelectElement, string][]} */
    const wanted = [
      [this.#algorithm, algorithm],
      [this.#heuristic, isSum ? "sum" : heuristic],
      [this.#weight, weight],
      [this.#depth, depth === "none" ? "" : depth],
      [this.#steps, steps],
      [this.#order, order],
      [this.#ties, ties],
    ];
    for (const [name, input] of this.#terms) wanted.push([input, terms.get(name) ?? "0"]);
    for (const [field, value] of wanted) field.value = value;
    const isWhole =
      wanted.every(([field, value]) => field.value === value && field.checkValidity()) &&
      [algorithm, steps, order, ties].every((value) => value !== "") &&
      [...terms.keys()].every((name) => this.#terms.has(name));
    if (!isWhole) this.open({});
    return isWhole;
  }

  render() {
    const { algorithm, heuristic } = this.method;
    byId("heuristic-field").hidden = !heuristic;
    byId("weight-field").hidden = !algorithm.endsWith("astar");
    byId("depth-field").hidden = algorithm !== "dfs";
    byId("terms").hidden = !heuristic || this.#heuristic.value !== "sum";
    const estimate = heuristic ? word(`about-${this.#heuristic.value}`) : words.noEstimate;
    const { puzzle } = this.#game;
    const notes = [word(`about-${algorithm}`), estimate];
    if (heuristic && !isOrdinary(puzzle)) notes.push(words.generalEstimates);
    byId("method-note").textContent = notes.join(words.space);
    for (const option of this.#heuristic.options) {
      option.disabled = option.value !== "sum" && !appliesTo(option.value, puzzle);
    }
    for (const [name, input] of this.#terms) {
      // A weight that is in use stays in sight, so that it can be taken out.
      input.closest("label")?.toggleAttribute("hidden", !appliesTo(name, puzzle) && input.valueAsNumber === 0);
    }
  }
}
