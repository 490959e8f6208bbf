// Puts the page together, and keeps its address in step with the position.

import { readAddress, writeAddress } from "./address.js";
import { byId, onPress } from "./dom.js";
import { Game } from "./game.js";
import { words } from "./language.js";
import { setUpComparison } from "./learn/compare.js";
import { setUpTrace } from "./learn/trace.js";
import { Controls } from "./play/controls.js";
import { setUpHints } from "./play/hints.js";
import { setUpSetup } from "./play/setup.js";
import { setUpSolution } from "./play/solution.js";
import { setUpUnsolvable } from "./play/unsolvable.js";
import { namedGoal } from "./puzzle.js";
import { setUpSettings } from "./settings.js";
import { cancelWork, setUpWork, showTrouble } from "./work.js";

/** Browsers refuse to change the address many times a second. */
const ADDRESS_PAUSE = 350;

const size = { width: 3, height: 3 };
const firstLink = readAddress(location.hash);
const example = { size, board: [7, 1, 3, 4, 0, 6, 2, 5, 8], goal: namedGoal("standard", size) };
const game = new Game(typeof firstLink === "string" ? example : firstLink.position);
let view = "play";
let addressTimer = 0;
let isOpening = false;
/** The address as this page last left it. If it is another, a link is about to be opened. */
let written = location.hash;

/** @param {boolean} isMilestone whether the browser's Back button should return to the address before */
function keepAddress(isMilestone) {
  const address = writeAddress(game, view);
  if (isOpening || (addressTimer && !isMilestone) || location.hash !== written || address === written) return;
  history[isMilestone ? "pushState" : "replaceState"](null, "", (written = address));
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    addressTimer = 0;
    keepAddress(false);
  }, ADDRESS_PAUSE);
}

// Whatever was being worked out is for a position that is gone.
game.onChange((cause) => cancelWork(cause === "playback"));
setUpWork();
const controls = new Controls(game);
const explainUnsolvable = setUpUnsolvable(game);
setUpHints(game, controls, explainUnsolvable);
const pauseSolution = setUpSolution(game, controls, explainUnsolvable);
setUpSetup(game);
const refreshTrace = setUpTrace(game);
setUpComparison(game);
setUpSettings();

/** @param {string} wanted */
function showView(wanted) {
  view = wanted === "learn" ? "learn" : "play";
  for (const name of ["play", "learn"]) {
    byId(name).hidden = name !== view;
    byId(`show-${name}`).setAttribute("aria-pressed", String(name === view));
  }
  pauseSolution();
  refreshTrace();
}

/** A link that cannot be read stays in the address bar until the position changes, so that it is not lost. */
function openAddress() {
  const link = readAddress(location.hash);
  clearTimeout(addressTimer);
  [addressTimer, isOpening, written] = [0, true, location.hash];
  game.set(typeof link === "string" ? {} : link.position);
  showView(typeof link === "string" ? view : link.view);
  isOpening = false;
  if (link === "damaged" || link === "newer")
    showTrouble(() => (link === "newer" ? words.newerLink : words.damagedLink));
  else keepAddress(false);
}

for (const name of ["play", "learn"]) {
  onPress(byId(`show-${name}`), () => {
    showView(name);
    keepAddress(true);
  });
}
game.onChange((cause) => keepAddress(cause === "setup"));
addEventListener("hashchange", openAddress);
openAddress();
