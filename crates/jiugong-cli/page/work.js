// Long work, with its progress, its Cancel button, and what went wrong.

import { Refusal, ask } from "./api.js";
import { announce, byId, find, onPress } from "./dom.js";
import { figure, onLanguage, words } from "./language.js";
import { closeNotice } from "./notice.js";
import { transport } from "./transport.js";

/** @import { Progress } from "./records.js" */

/** Work that ends sooner, in milliseconds, shows no bar. */
const QUIET_TIME = 200;

/** @type {Map<string, { controller: AbortController, outlivesMoves: boolean }>} by name */
const running = new Map();
/** @type {(() => string) | undefined} */
let trouble;

/** @param {(() => string) | undefined} text asked again when the language changes */
export function showTrouble(text) {
  trouble = text;
  byId("trouble").hidden = !text;
  byId("trouble-text").textContent = text?.() ?? "";
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Refusal)) return words[transport.failure];
  return error.record.isBusy ? words.busy : words.refused(error.message);
}

/** @param {string} name */
export function cancelNamed(name) {
  running.get(name)?.controller.abort();
}

/** @param {boolean} [isForMove] */
export function cancelWork(isForMove) {
  for (const { controller, outlivesMoves } of running.values()) if (!(isForMove && outlivesMoves)) controller.abort();
}

/** @param {Progress} progress */
function progressText(progress) {
  switch (progress.stage) {
    case "tables":
      return words.buildingTables;
    case "proving":
      return words.proving(figure(progress.lower_bound), figure(progress.expanded));
    case "shortening":
      return words.shortening(figure(progress.length), figure(progress.lower_bound));
    case "comparing":
      return words.comparing;
    default:
      return words.working;
  }
}

/** @param {Progress} [progress] */
function showProgress(progress) {
  const bar = find("#work-bar", HTMLProgressElement);
  if (progress && "done" in progress) bar.value = progress.done;
  else bar.removeAttribute("value");
  byId("work-text").textContent = progress ? progressText(progress) : words.working;
}

/**
 * Asks a route, in place of any earlier work of that name. Gives undefined if that was cancelled or failed.
 * @template {keyof import("./api.js").Answers} Route
 * @param {Route} route
 * @param {object} fields
 * @param {object} [options]
 * @param {string} [options.name] the route's, unless it is given
 * @param {boolean} [options.outlivesMoves] whether it is still wanted once tiles have moved
 * @param {(progress: Progress) => Progress} [options.onProgress] gives the progress to show
 */
export function work(route, fields, { name = route, outlivesMoves = false, onProgress = (progress) => progress } = {}) {
  const run = (/** @type {AbortSignal} */ signal) =>
    ask(route, fields, { signal, onProgress: (progress) => showProgress(onProgress(progress)) });
  return watched(name, run, outlivesMoves);
}

/**
 * Several comparisons as one piece of work. Each one's rows are handed on as they come, so a cancel loses none.
 * The requests name their own boards, so moves do not end it.
 * @param {string} name
 * @param {object[]} requests
 * @param {(rows: import("./records.js").ComparisonRow[], index: number) => unknown} onRows
 * @param {(refusal: Refusal) => void} [onRefusal] with this, a request that is refused ends the work, and is no failure
 */
export function compareInTurn(name, requests, onRows, onRefusal) {
  const run = async (/** @type {AbortSignal} */ signal) => {
    for (const [index, fields] of requests.entries()) {
      showProgress({ stage: "comparing", done: index / requests.length });
      try {
        await onRows((await ask("compare", fields, { signal })).rows ?? [], index);
      } catch (error) {
        if (!onRefusal || !(error instanceof Refusal) || error.record.isBusy) throw error;
        onRefusal(error);
        break;
      }
    }
    return true;
  };
  return watched(name, run, true);
}

/**
 * @template Result
 * @param {string} name it replaces earlier work of this name
 * @param {(signal: AbortSignal) => Promise<Result>} run
 */
export async function watched(name, run, outlivesMoves = false) {
  cancelNamed(name);
  const own = new AbortController();
  running.set(name, { controller: own, outlivesMoves });
  showTrouble(undefined);
  closeNotice();
  showProgress();
  const timer = setTimeout(() => {
    byId("work").hidden = false;
    announce(words.workingAloud);
  }, QUIET_TIME);
  try {
    return await run(own.signal);
  } catch (error) {
    if (!own.signal.aborted) showTrouble(() => explain(error));
    return undefined;
  } finally {
    clearTimeout(timer);
    if (running.get(name)?.controller === own) running.delete(name);
    if (running.size === 0) byId("work").hidden = true;
  }
}

export function setUpWork() {
  onPress(byId("cancel"), () => cancelWork());
  onPress(byId("dismiss"), () => showTrouble(undefined));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") cancelWork();
  });
  // A page that the browser keeps for its Back button would keep its connection too.
  addEventListener("pagehide", () => cancelWork());
  onLanguage(() => showTrouble(trouble));
}
