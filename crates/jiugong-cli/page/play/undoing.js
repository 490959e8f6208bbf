// The buttons and keys for Undo, Redo and Restart.

import { byId, onPress, setUsable } from "../dom.js";
import { figure, words } from "../language.js";
import { showNotice } from "../notice.js";
import { FIELDS } from "./controls.js";

/**
 * @param {import("../game.js").Game} game
 * @param {import("../undo.js").Undo} stack
 * @param {import("./mode.js").Mode} mode
 */
export function setUpUndoing(game, stack, mode) {
  /** A finger may tap once too often, so it says when more than a move has been undone. */
  function undo() {
    const { puzzle } = game;
    if (!stack.undo()) return;
    const text = () => (game.puzzle === puzzle ? words.backAtMove(figure(game.moves.length)) : words.backAtPuzzle);
    showNotice(text, { label: "redo", run: () => stack.redo() });
  }

  onPress(byId("undo"), undo);
  onPress(byId("redo"), () => stack.redo());
  onPress(byId("restart"), () => game.restart());
  document.addEventListener("keydown", (event) => {
    const isInField = event.target instanceof Element && event.target.matches(FIELDS);
    const key = event.key?.toLowerCase();
    if (byId("play").hidden || mode.name === "enter" || isInField) return;
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (key === "z" && !event.shiftKey) undo();
    else stack.redo();
  });
  stack.onChange(() => {
    setUsable(byId("undo"), stack.canUndo);
    setUsable(byId("redo"), stack.canRedo);
    setUsable(byId("restart"), game.moves.length > 0);
  });
}
