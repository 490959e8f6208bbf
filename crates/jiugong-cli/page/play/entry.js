// Entering a start in reading order, by tapping its tiles or typing them. The game changes only once it is complete.

import { announce, byId, find, html, onPress, setUsable } from "../dom.js";
import { resized, wholeGoal, withGoalOf } from "../goals.js";
import { onLanguage, words } from "../language.js";
import { faceOf, facesOf } from "../names.js";
import { parseSize, rowAndColumn, same, sameSize, sizeText, without } from "../puzzle.js";
import { keptField, keptInTab } from "../storage.js";
import { BoardView, cellName, setPiece, setShape } from "./board.js";
import { FIELDS } from "./controls.js";
import { beginWithCarriedGoal } from "./new-puzzle.js";
import { SizeChoice } from "./size-choice.js";

/** @import { Puzzle } from "../puzzle.js" */
/** @import { Cell } from "../records.js" */

/**
 * @param {string} token a number, a letter, or a sign for the blank
 * @param {Puzzle} puzzle
 */
function tileOf(token, { names = [] }) {
  const letter = [token, token.toUpperCase(), token.toLowerCase()].find((each) => names.includes(each));
  if (letter) return names.indexOf(letter) + 1;
  if (/^[._x。空]$/i.test(token)) return 0;
  return /^\d+$/.test(token) ? Number(token) : undefined;
}

/** @param {Puzzle} puzzle */
function tilesOf({ start }) {
  return start.filter((cell) => typeof cell === "number");
}

/**
 * The tiles of a text that may still be being typed, as far as they make sense. Walls are known, so they need no typing.
 * @param {string} text
 * @param {Puzzle} puzzle whose tiles are to be laid
 * @param {boolean} allowsRepeats whether any of them may come any number of times
 * @returns {{ tiles: number[], fault?: string, isRepeat?: boolean }}
 */
function readEntry(text, puzzle, allowsRepeats) {
  const all = tilesOf(puzzle);
  const left = [...all];
  const plain = text.replace(/./gu, (sign) => (puzzle.names?.includes(sign) ? sign : sign.normalize("NFKC")));
  const isOneSignEach = puzzle.names || all.every((tile) => tile < 10);
  /** @type {number[]} */
  const tiles = [];
  for (const match of plain.matchAll(isOneSignEach ? /[^\s,;/|[\]、=]/gu : /\d+|[^\s,;/|[\]、=]/gu)) {
    const token = match[0];
    const tile = tileOf(token, puzzle);
    const wanted = allowsRepeats ? all : left;
    const isLast = match.index + token.length === plain.length;
    // On its way to 12, a 1 is no fault.
    const mayGrow = isLast && wanted.some((other) => other !== tile && String(other).startsWith(token));
    if (tiles.length === all.length) return { tiles, fault: words.tooManyTiles };
    if (mayGrow && (tile === undefined || !wanted.includes(tile) || tiles.length === all.length - 1)) return { tiles };
    if (tile === undefined || !all.includes(tile)) return { tiles, fault: words.noSuchTile(token) };
    if (!wanted.includes(tile)) {
      const count = all.filter((other) => other === tile).length;
      return { tiles, fault: words.enteredTooOften(cellName(puzzle, tile), count), isRepeat: true };
    }
    if (!allowsRepeats) left.splice(left.indexOf(tile), 1);
    tiles.push(tile);
  }
  return { tiles, fault: tiles.length === all.length && !tiles.includes(0) ? words.noBlankEntered : undefined };
}

/**
 * The tiles in reading order, around the puzzle's walls. Cells that they do not reach are undefined.
 * @param {number[]} tiles
 * @param {Puzzle} puzzle
 * @returns {(Cell | undefined)[]}
 */
function laid(tiles, { start }) {
  const waiting = tiles.toReversed();
  return start.map((cell) => (cell === "=" ? cell : waiting.pop()));
}

/**
 * @param {import("../game.js").Game} game
 * @param {import("./mode.js").Mode} mode
 */
export function setUpEntry(game, mode) {
  const field = find("#entry-text", HTMLInputElement);
  const repeats = keptField(find("#entry-repeats", HTMLInputElement));
  const pad = byId("pad");
  const view = new BoardView(byId("entry-board"));
  const choice = new SizeChoice("entry-width", "entry-height", layOut);
  /** The start gets this one's walls and tiles. */
  let model = game.puzzle;
  const entered = () => readEntry(field.value, model, repeats.checked);
  /** @param {number[]} tiles */
  const lacksOnlyBlank = (tiles) => !repeats.checked && same(without(tilesOf(model), tiles) ?? [], [0]);

  /** Someone who types numbers has put the puzzle with letters away. */
  function modelNow() {
    const puzzle = resized(choice.size, game.puzzle);
    return /[1-9１-９]/.test(field.value) ? withGoalOf(puzzle.size, puzzle.start, puzzle) : puzzle;
  }

  function layOut() {
    model = modelNow();
    field.placeholder = model.names ? `${model.names.slice(0, 3).join(" ")} 0 …` : "8 1 3 0 …";
    const homes = wholeGoal(model);
    const numbers = [...new Set(tilesOf(model))].filter((tile) => tile !== 0).sort((one, other) => one - other);
    const keys = [...numbers, 0].map((tile) => {
      const face = String(faceOf(tile, model.names) || words.blankKey);
      const key = html("button", { class: tile ? "piece" : "gap", "data-tile": tile }, face);
      setPiece(key, model.size, homes.indexOf(tile));
      // A tap on a tile that is used up is answered too, since the puzzle may have equal tiles.
      key.addEventListener("click", () => type([...entered().tiles, tile]));
      return key;
    });
    setShape(pad, model);
    pad.replaceChildren(...keys);
    byId("stage").classList.toggle("resized", !sameSize(model.size, game.size));
    render();
  }

  function render() {
    const { tiles, fault = "", isRepeat } = entered();
    const cells = laid(tiles, model);
    const { row, column } = rowAndColumn(model.size, cells.includes(undefined) ? cells.indexOf(undefined) : 0);
    view.draw(model, cells);
    view.root.style.setProperty("--row", String(row - 1));
    view.root.style.setProperty("--column", String(column - 1));
    const left = without(tilesOf(model), repeats.checked ? [] : tiles) ?? [];
    for (const key of pad.children) setUsable(key, left.includes(Number(key.getAttribute("data-tile"))));
    setUsable(byId("erase"), field.value !== "");
    byId("entry-note").textContent =
      fault || (lacksOnlyBlank(tiles) ? words.enterBlank : words.howToEnter(row, column));
    byId("entry-note").className = fault ? "error" : "note";
    field.setAttribute("aria-invalid", String(fault !== ""));
    repeats.closest("label")?.classList.toggle("offered", Boolean(isRepeat));
    keptInTab("entry", field.value && `${sizeText(model.size)}:${field.value}`);
  }

  function finishIfComplete() {
    if (model.names !== modelNow().names) layOut();
    const { tiles, fault } = entered();
    const start = laid(tiles, model).filter((cell) => cell !== undefined);
    if (fault || start.length < model.start.length) return render();
    field.value = "";
    repeats.checked = false;
    keptInTab("entry", "");
    beginWithCarriedGoal(game, withGoalOf(model.size, start, game.puzzle, model.names));
    mode.set("play");
    byId("board").focus({ preventScroll: true });
    byId("stage").scrollIntoView({ block: "nearest" });
    announce(words.entered);
  }

  /** @param {number[]} tiles */
  function type(tiles) {
    field.value = facesOf(tiles, model.names)
      .map((face) => `${face} `)
      .join("");
    finishIfComplete();
  }

  field.addEventListener("input", finishIfComplete);
  repeats.addEventListener("change", finishIfComplete);
  field.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    field.value += " ";
    const { tiles, fault } = entered();
    if (!fault) type(lacksOnlyBlank(tiles) ? [...tiles, 0] : tiles);
    else render();
  });
  onPress(byId("erase"), () => {
    const { tiles, fault } = entered();
    type(fault && tiles.length < tilesOf(model).length ? tiles : tiles.slice(0, -1));
  });
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    const isElsewhere = target instanceof Element && target.matches(FIELDS);
    if (mode.name !== "enter" || isElsewhere || ctrlKey || metaKey) return;
    if (key === "Backspace" || tileOf(key, model) !== undefined) field.focus();
  });

  /** An entry that was left unfinished keeps its size. */
  function refresh() {
    if (mode.name !== "enter") return;
    if (field.value === "") choice.show(game.size);
    layOut();
  }
  mode.onChange(refresh);
  game.onChange(refresh);
  onLanguage(() => {
    if (mode.name === "enter") layOut();
  });

  const [, size, text = ""] = keptInTab("entry")?.match(/^(\d+x\d+):(.*)/) ?? [];
  choice.show(text ? parseSize(size) : game.size);
  field.value = text;
}
