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
const game = new Game({ size, board: [7, 1, 3, 4, 0, 6, 2, 5, 8], goal: namedGoal("standard", size) });
let view = "play";
let addressTimer = 0;

function keepAddress() {
  const address = writeAddress(game, view);
  if (addressTimer || address === location.hash) return;
  history.replaceState(null, "", address);
  addressTimer = setTimeout(() => {
    addressTimer = 0;
    keepAddress();
  }, ADDRESS_PAUSE);
}

// Whatever was being worked out is for a position that is gone.
game.onChange(cancelWork);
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
  addressTimer = -1;
  game.set(typeof link === "string" ? {} : link.position);
  showView(typeof link === "string" ? view : link.view);
  addressTimer = 0;
  if (link === "damaged" || link === "newer") showTrouble(() => (link === "newer" ? words.newerLink : words.damagedLink));
  else keepAddress();
}

for (const name of ["play", "learn"]) {
  onPress(byId(`show-${name}`), () => {
    showView(name);
    keepAddress();
  });
}
game.onChange(keepAddress);
addEventListener("hashchange", openAddress);
openAddress();
