// Puts the page together.

import { byId, onPress } from "./dom.js";
import { Game } from "./game.js";
import { currentLink, setUpHistory } from "./history.js";
import { setUpComparison } from "./learn/compare.js";
import { setUpCurves } from "./learn/curves.js";
import { MethodForm } from "./learn/method.js";
import { setUpTrace } from "./learn/trace.js";
import { setUpPicture } from "./picture/picture.js";
import { Controls } from "./play/controls.js";
import { setUpEntry } from "./play/entry.js";
import { Guide } from "./play/guide.js";
import { setUpHints } from "./play/hints.js";
import { Marking } from "./play/marking.js";
import { Mode } from "./play/mode.js";
import { Playback } from "./play/playback.js";
import { setUpSetup } from "./play/setup.js";
import { setUpSolution } from "./play/solution.js";
import { setUpStepList } from "./play/step-list.js";
import { setUpUnsolvable } from "./play/unsolvable.js";
import { namedGoal } from "./puzzle.js";
import { setUpSettings } from "./settings.js";
import { cancelWork, setUpWork } from "./work.js";

const VIEWS = ["play", "learn"];
const size = { width: 3, height: 3 };
const example = { size, start: [7, 1, 3, 4, 0, 6, 2, 5, 8], goal: namedGoal("standard", size), moves: "" };
const game = new Game(currentLink().state ?? example);

// Whatever was being worked out is for a position that is gone.
game.onChange((cause) => cancelWork(cause !== "setup"));
setUpWork();
const mode = new Mode(game);
const controls = new Controls(game, mode, new Marking(game, mode));
const playback = new Playback(game, controls);
setUpHints(game, mode, new Guide(game, mode, controls, playback));
setUpSolution(game, mode, playback);
setUpStepList(game, playback);
setUpUnsolvable(game, mode);
setUpSetup(game, mode);
setUpEntry(game, mode);
setUpPicture(game, mode, controls);
const form = new MethodForm();
const lesson = setUpTrace(game, form);
setUpComparison(game, form);
setUpCurves(game, form);
setUpSettings();
mode.onChange(() => playback.player.pause());

const goToView = setUpHistory(game, lesson, (view) => {
  for (const name of VIEWS) {
    byId(name).hidden = name !== view;
    byId(`show-${name}`).setAttribute("aria-pressed", String(name === view));
  }
  playback.player.pause();
  lesson.refresh();
});
for (const name of VIEWS) onPress(byId(`show-${name}`), () => goToView(name));
