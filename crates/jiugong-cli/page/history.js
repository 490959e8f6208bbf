// Keeps the browser's address and history in step with the game, in both directions.

import { readAddress, writeAddress } from "./address.js";
import { words } from "./language.js";
import { showTrouble } from "./work.js";

/** Safari refuses more than 100 changes of address in 30 seconds. Half go out at once, and the rest are spaced. */
const BURST = 50;
const BURST_TIME = 30_000;
const PAUSE = 750;

/**
 * @typedef {object} Lesson the Learn view's part of the address
 * @property {Record<string, string>} link
 * @property {(fields: Record<string, string>) => boolean} open says whether it could use them
 * @property {(listener: () => void) => void} onChange
 */

/** What the address holds now. */
export function currentLink() {
  const link = readAddress(location.hash);
  // Anyone can write a link, so only the browser's own entry is believed about what has been proven.
  const kept = history.state?.v === 1 ? history.state.solution : undefined;
  const solution = link.state?.solution;
  if (link.state && solution && kept?.after === solution.after && kept?.moves === solution.moves)
    link.state.solution = kept;
  return link;
}

/**
 * The address of a game's puzzle alone, which is the same for any two that look the same.
 * @param {import("./game.js").State} state
 */
function puzzleAddress(state) {
  return writeAddress({ ...state, moves: "", solution: undefined }, "play", {});
}

/**
 * Opens the present address. Returns the function that shows another view.
 * @param {import("./game.js").Game} game
 * @param {Lesson} lesson
 * @param {(view: string) => void} showView
 */
export function setUpHistory(game, lesson, showView) {
  let view = "play";
  /** The address as this page last left it. If it is another, a link is about to be opened. */
  let written = location.hash;
  /** @type {{ address: string, solution?: import("./game.js").Solution } | undefined} */
  let waiting;
  /** @type {number[]} */
  let times = [];
  let timer = 0;
  let isOpening = false;
  /** A link that cannot be read stays in the address bar until the game changes, so that it is not lost. */
  let isFaulty = false;

  /** @param {"pushState" | "replaceState"} method */
  function write(method) {
    clearTimeout(timer);
    timer = 0;
    if (waiting && location.hash === written) {
      times.push(performance.now());
      history[method]({ v: 1, solution: waiting.solution }, "", waiting.address);
      written = location.hash;
    }
    waiting = undefined;
  }

  /** @param {boolean} isMilestone whether the browser's Back button should return to the address before */
  function keep(isMilestone) {
    if (isOpening || isFaulty) return;
    if (isMilestone) write("replaceState");
    waiting = { address: writeAddress(game.state, view, lesson.link), solution: game.solution };
    times = times.filter((time) => time > performance.now() - BURST_TIME);
    if (isMilestone && waiting.address !== written) write("pushState");
    else if (times.length < BURST) write("replaceState");
    else timer ||= setTimeout(() => write("replaceState"), PAUSE);
  }

  /** @param {boolean} isFirst the game was made from this link */
  function open(isFirst) {
    const link = currentLink();
    const { state, view: wanted = view } = link;
    waiting = undefined;
    isOpening = true;
    written = location.hash;
    if (isFirst) game.goTo(game.moves, "setup");
    // Back and Forward between the views of one puzzle keep the moves that have been made since.
    else if (state && !(history.state && puzzleAddress(state) === puzzleAddress(game.state))) game.open(state);
    const isLessonWhole = !link.lesson || lesson.open(link.lesson);
    const fault = link.fault ?? (isLessonWhole ? undefined : "damagedMethod");
    view = wanted === "learn" ? "learn" : "play";
    showView(view);
    isOpening = false;
    isFaulty = fault !== undefined;
    showTrouble(fault && (() => words[fault]));
    keep(false);
  }

  game.onChange((cause) => {
    const wasFaulty = isFaulty;
    isFaulty = false;
    if (cause === "setup" || wasFaulty) keep(true);
  });
  game.onNews(() => {
    isFaulty &&= !game.solution?.effort;
    keep(false);
  });
  lesson.onChange(() => {
    isFaulty = false;
    keep(false);
  });
  addEventListener("hashchange", () => open(false));
  addEventListener("beforeunload", () => write("replaceState"));
  open(true);

  return (/** @type {string} */ wanted) => {
    view = wanted;
    showView(view);
    keep(true);
  };
}
