// Keeps the browser's address and history in step with the game, in both directions.

import { readAddress, rewound, writeAddress } from "./address.js";
import { words } from "./language.js";
import { advanced, readMoves, writeMoves } from "./moves.js";
import { samePuzzle } from "./puzzle.js";
import { outlastReload } from "./storage.js";
import { showTrouble } from "./work.js";

/** @import { Solution, State } from "./game.js" */
/**
 * @typedef {object} Lesson the Learn view's part of the address
 * @property {Record<string, string>} link
 * @property {(fields: Record<string, string>) => boolean} open says whether it could use them
 * @property {(listener: () => void) => void} onChange
 */
/** @typedef {{ state: State, view: string, lesson: Record<string, string> }} Place what one entry of the history holds */

/** Safari refuses more than 100 changes of address in 30 seconds. Half go out at once, and the rest are spaced. */
const BURST = 50;
const BURST_TIME = 30_000;
const PAUSE = 750;

/**
 * A solution as an entry of the history holds it, with its moves as text.
 * @typedef {Omit<Solution, "after" | "moves" | "shorter"> & { after: string, moves: string, shorter?: string }} Kept
 */

/**
 * @param {State} state
 * @returns {Kept[]}
 */
function keptOf({ puzzle, solutions }) {
  return solutions.map((solution) => ({
    ...solution,
    after: writeMoves(puzzle, solution.after),
    moves: writeMoves(puzzle, solution.moves),
    shorter: solution.shorter && writeMoves(puzzle, solution.shorter),
  }));
}

/**
 * Anyone can write a link, so only the browser's own entry is believed about what has been proven. It also has the
 * solutions that are not shown.
 * @param {State} state the link's
 * @returns {Solution[]}
 */
function solutionsKept(state) {
  const [linked] = keptOf(state);
  // An entry of version 1 has one solution, whose stages the link has too.
  /** @type {Kept[]} */
  const kept = history.state.solutions ?? [{ ...linked, ...history.state.solution }];
  if (!linked || kept[0]?.after !== linked.after || kept[0]?.moves !== linked.moves) return state.solutions;
  return kept.map((solution) => {
    const after = readMoves(state.puzzle, solution.after) ?? [];
    const rest = advanced(state.puzzle, after);
    const shorter = solution.shorter ? readMoves(rest, solution.shorter) : undefined;
    return { ...solution, after, moves: readMoves(rest, solution.moves) ?? [], shorter };
  });
}

/** What the address holds now. An entry that this page has written has a `history.state`, and a link has none. */
export function currentLink() {
  const link = readAddress(location.hash);
  if (link.state)
    link.state = history.state ? { ...link.state, solutions: solutionsKept(link.state) } : rewound(link.state);
  return link;
}

/**
 * Opens the present address, from which the game was made. Returns the function that shows another view.
 * @param {import("./game.js").Game} game
 * @param {Lesson} lesson
 * @param {(view: string) => void} showView
 */
export function setUpHistory(game, lesson, showView) {
  let view = "play";
  /** The address as this page last left it. If it is another, a link is about to be opened. */
  let written = location.hash;
  /** Of the present entry. */
  let id = 0;
  /** @type {Place | undefined} what that entry has yet to be told */
  let waiting;
  /** @type {Map<number, Place>} by id, for entries that were left before they could be told */
  const untold = new Map();
  /** @type {number[]} */
  let times = [];
  let timer = 0;
  let isOpening = false;
  /** A link that cannot be read stays in the address bar until the game changes, so that it is not lost. */
  let isFaulty = false;

  /** @param {Place} place */
  const addressOf = (place) => writeAddress(place.state, place.view, place.lesson);

  /** @param {"pushState" | "replaceState"} method */
  function write(method) {
    clearTimeout(timer);
    timer = 0;
    if (!waiting || location.hash !== written) return;
    if (method === "pushState") id = Math.random();
    times.push(performance.now());
    history[method]({ v: 2, id, solutions: keptOf(waiting.state) }, "", addressOf(waiting));
    written = location.hash;
    waiting = undefined;
  }

  /** @param {boolean} isMilestone whether the browser's Back button should return to the address before */
  function keep(isMilestone) {
    if (isOpening || isFaulty) return;
    if (isMilestone) write("replaceState");
    waiting = { state: game.state, view, lesson: lesson.link };
    times = times.filter((time) => time > performance.now() - BURST_TIME);
    if (isMilestone && addressOf(waiting) !== written) write("pushState");
    else if (times.length < BURST || !history.state) write("replaceState");
    else timer ||= setTimeout(() => write("replaceState"), PAUSE);
  }

  /**
   * @param {ReturnType<typeof currentLink>} link
   * @param {() => void} openGame
   */
  function open(link, openGame) {
    id = history.state?.id ?? Math.random();
    written = location.hash;
    waiting = undefined;
    isOpening = true;
    openGame();
    const isLessonWhole = !link.lesson || lesson.open(link.lesson);
    const fault = link.fault ?? (isLessonWhole ? undefined : "damagedMethod");
    view = (link.view ?? view) === "learn" ? "learn" : "play";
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
  addEventListener("hashchange", () => {
    if (waiting) untold.set(id, waiting);
    const link = untold.get(history.state?.id) ?? currentLink();
    untold.delete(history.state?.id);
    open(link, () => {
      // Back and Forward between the views of one puzzle keep the moves that have been made since.
      if (link.state && !(history.state && samePuzzle(link.state.puzzle, game.puzzle))) game.open(link.state);
    });
  });
  const left = outlastReload("view", () => (isFaulty ? undefined : { view, lesson: lesson.link }));
  open(left ?? currentLink(), () => game.announce());

  return (/** @type {string} */ wanted) => {
    view = wanted;
    showView(view);
    keep(true);
  };
}
