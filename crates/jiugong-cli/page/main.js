// Puts the page together.

import { byId, onPress } from "./dom.js";
import { Game } from "./game.js";
import { ordinaryGoal } from "./goals.js";
import { currentLink, setUpHistory } from "./history.js";
import { setUpCheck } from "./image/check.js";
import { CornerDialog } from "./image/corners.js";
import { setUpFinding } from "./image/finding.js";
import { Picture } from "./image/picture.js";
import { Reading } from "./image/reading.js";
import { setUpComparison } from "./learn/compare.js";
import { setUpCurves } from "./learn/curves.js";
import { MethodForm } from "./learn/method.js";
import { setUpTrace } from "./learn/trace.js";
import { closeNotice, setUpNotice } from "./notice.js";
import { Controls } from "./play/controls.js";
import { setUpEntry } from "./play/entry.js";
import { setUpGoalLine } from "./play/goal-line.js";
import { Guide } from "./play/guide.js";
import { setUpHints } from "./play/hints.js";
import { Marking } from "./play/marking.js";
import { Mode } from "./play/mode.js";
import { setUpPaste } from "./play/paste.js";
import { Playback } from "./play/playback.js";
import { setUpSetup } from "./play/setup.js";
import { setUpSolution } from "./play/solution.js";
import { setUpStepList } from "./play/step-list.js";
import { setUpUndoing } from "./play/undoing.js";
import { setUpUnsolvable } from "./play/unsolvable.js";
import { setUpSettings } from "./settings.js";
import { outlastReload } from "./storage.js";
import { Undo } from "./undo.js";
import { cancelWork, setUpWork } from "./work.js";

const VIEWS = ["play", "learn"];
const size = { width: 3, height: 3 };
const puzzle = { size, start: [7, 1, 3, 4, 0, 6, 2, 5, 8], goal: ordinaryGoal("standard", size) };
const left = outlastReload("game", () => ({ state: game.state, outlook: game.outlook }));
/** @type {Game} */
const game = new Game(left?.state ?? currentLink().state ?? { puzzle, moves: [], solutions: [] }, left?.outlook);
const stacks = outlastReload("undo", () => undo.stacks);
/** @type {Undo} */
const undo = new Undo(game, left && stacks);

// Whatever was being worked out, or was said, is for a position that is gone.
game.onChange((cause) => {
  cancelWork(cause !== "setup");
  closeNotice();
});
setUpWork();
setUpNotice();
const mode = new Mode(game);
const marking = new Marking(game, mode);
const controls = new Controls(game, mode, marking);
const playback = new Playback(game, controls);
setUpHints(game, mode, new Guide(game, mode, controls, playback));
setUpSolution(game, mode, playback);
setUpStepList(game, playback);
setUpUnsolvable(game, mode);
setUpSetup(game, mode);
setUpPaste(game, mode);
setUpEntry(game, mode);
setUpGoalLine(game, mode, marking);
setUpUndoing(game, undo, mode);
const corners = new CornerDialog();
const reading = new Reading(game);
setUpFinding(game, mode, reading, new Picture(game, mode, corners), corners);
setUpCheck(game, mode, reading, controls);
const form = new MethodForm(game);
const lesson = setUpTrace(game, form);
const refreshComparison = setUpComparison(game, form);
const refreshCurves = setUpCurves(game, form);
setUpSettings();
mode.onChange(() => playback.player.pause());

const goToView = setUpHistory(game, lesson, (view) => {
  for (const name of VIEWS) {
    byId(name).hidden = name !== view;
    byId(`show-${name}`).setAttribute("aria-pressed", String(name === view));
  }
  closeNotice();
  playback.player.pause();
  lesson.refresh();
  refreshComparison();
  refreshCurves();
});
for (const name of VIEWS) onPress(byId(`show-${name}`), () => goToView(name));
