// Long work, with its progress, its Cancel button, and what went wrong.

import { Refusal, ask } from "./api.js";
import { announce, byId, find, onPress } from "./dom.js";
import { figure, onLanguage, words } from "./language.js";
import { transport } from "./transport.js";

/** @import { Progress } from "./records.js" */

/** Work that ends sooner, in milliseconds, shows no bar. */
const QUIET_TIME = 200;

/** @type {Map<string, { controller: AbortController, outlivesMoves: boolean }>} by route */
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
 * Asks a route, in place of any earlier work on it. Gives undefined if that was cancelled or failed.
 * @template {keyof import("./api.js").Answers} Route
 * @param {Route} route
 * @param {object} fields
 * @param {object} [options]
 * @param {boolean} [options.outlivesMoves] whether it is still wanted once tiles have moved
 * @param {(progress: Progress) => Progress} [options.onProgress] gives the progress to show
 */
export async function work(route, fields, { outlivesMoves = false, onProgress = (progress) => progress } = {}) {
  running.get(route)?.controller.abort();
  const own = new AbortController();
  running.set(route, { controller: own, outlivesMoves });
  showTrouble(undefined);
  showProgress();
  const timer = setTimeout(() => {
    byId("work").hidden = false;
    announce(words.workingAloud);
  }, QUIET_TIME);
  try {
    return await ask(route, fields, {
      signal: own.signal,
      onProgress: (progress) => showProgress(onProgress(progress)),
    });
  } catch (error) {
    if (!own.signal.aborted) showTrouble(() => explain(error));
    return undefined;
  } finally {
    clearTimeout(timer);
    if (running.get(route)?.controller === own) running.delete(route);
    if (running.size === 0) byId("work").hidden = true;
  }
}

export function setUpWork() {
  onPress(byId("cancel"), () => cancelWork());
  onPress(byId("dismiss"), () => showTrouble(undefined));
  document.addEventListener("keydown", (event) => event.key === "Escape" && cancelWork());
  // A page that the browser keeps for its Back button would keep its connection too.
  addEventListener("pagehide", () => cancelWork());
  onLanguage(() => showTrouble(trouble));
}
