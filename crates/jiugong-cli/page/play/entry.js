// Entering a start in reading order, by tapping its tiles or typing them. The game changes only once it is complete.

import { announce, byId, find, html, onPress, setUsable } from "../dom.js";
import { onLanguage, words } from "../language.js";
import { shownOf } from "../marks.js";
import { parseSize, sizeText } from "../puzzle.js";
import { keptInTab } from "../storage.js";
import { BoardView, cellName, setPiece, setShape } from "./board.js";
import { SizeChoice } from "./size-choice.js";

/** @param {string} token a number, or a sign for the blank */
function tileOf(token) {
  if (/^[._x。]$/i.test(token)) return 0;
  return /^\d+$/.test(token) ? Number(token) : undefined;
}

/**
 * The tiles of a text that may still be being typed, as far as they make sense.
 * @param {string} text
 * @param {import("../puzzle.js").Size} size
 * @returns {{ tiles: number[], fault?: string }}
 */
function readEntry(text, size) {
  const cells = size.width * size.height;
  const plain = text.normalize("NFKC");
  /** @type {number[]} */
  const tiles = [];
  for (const match of plain.matchAll(cells <= 10 ? /[^\s,;/|[\]、]/gu : /\d+|[^\s,;/|[\]、]/gu)) {
    const token = match[0];
    const isLast = match.index + match[0].length === plain.length;
    const tile = tileOf(token);
    if (tile === undefined || tile >= cells) return { tiles, fault: words.noSuchTile(token, sizeText(size)) };
    // On its way to 12, a 1 is no repeat.
    if (tiles.includes(tile)) {
      const mayGrow = isLast && tile > 0 && 10 * tile < cells;
      return { tiles, fault: mayGrow ? undefined : words.enteredTwice(String(tile || words.blank)) };
    }
    tiles.push(tile);
  }
  return { tiles };
}

/**
 * @param {import("../game.js").Game} game
 * @param {import("./mode.js").Mode} mode
 */
export function setUpEntry(game, mode) {
  const field = find("#entry-text", HTMLInputElement);
  const pad = byId("pad");
  const view = new BoardView(byId("entry-board"));
  const choice = new SizeChoice("entry-width", "entry-height", layOut);
  const entered = () => readEntry(field.value, choice.size);
  const lacksOnlyBlank = (/** @type {number[]} */ tiles) =>
    tiles.length === pad.children.length - 1 && !tiles.includes(0);

  function layOut() {
    const { size } = choice;
    const goal = game.goalFor(choice.size);
    const keys = goal.map((_, index) => {
      const tile = (index + 1) % goal.length;
      const name = tile ? cellName(shownOf([tile], game.marksFor(size))[0]) : words.blankKey;
      const key = html("button", { class: tile ? "piece" : "gap", "data-tile": tile }, name);
      setPiece(key, size, goal.indexOf(tile));
      onPress(key, () => type([...entered().tiles, tile]));
      return key;
    });
    setShape(pad, size);
    pad.replaceChildren(...keys);
    render();
  }

  function render() {
    const { tiles, fault = "" } = entered();
    const { size } = choice;
    const row = Math.floor(tiles.length / size.width);
    const column = tiles.length % size.width;
    view.draw(size, tiles, game.goalFor(size), game.marksFor(size));
    view.root.style.setProperty("--row", String(Math.min(row, size.height - 1)));
    view.root.style.setProperty("--column", String(column));
    for (const key of pad.children) setUsable(key, !tiles.includes(Number(key.getAttribute("data-tile"))));
    setUsable(byId("erase"), field.value !== "");
    byId("entry-note").textContent =
      fault || (lacksOnlyBlank(tiles) ? words.enterBlank : words.howToEnter(row + 1, column + 1));
    byId("entry-note").className = fault ? "error" : "note";
    field.setAttribute("aria-invalid", String(fault !== ""));
    keptInTab("entry", field.value && `${sizeText(size)}:${field.value}`);
  }

  function finishIfComplete() {
    const { tiles, fault } = entered();
    const { size } = choice;
    if (fault || tiles.length < size.width * size.height) return render();
    field.value = "";
    keptInTab("entry", "");
    game.set({ size, start: tiles, goal: game.goalFor(size) });
    mode.set("play");
    byId("board").focus();
    announce(words.entered);
  }

  /** @param {number[]} tiles */
  function type(tiles) {
    field.value = tiles.map((tile) => `${tile} `).join("");
    finishIfComplete();
  }

  field.addEventListener("input", finishIfComplete);
  field.addEventListener("keydown", ({ key }) => {
    const { tiles, fault } = entered();
    if (key === "Enter" && !fault && lacksOnlyBlank(tiles)) type([...tiles, 0]);
  });
  onPress(byId("erase"), () => {
    const { tiles, fault } = entered();
    type(fault ? tiles : tiles.slice(0, -1));
  });
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    const isElsewhere = target instanceof Element && target.matches("input, select, textarea");
    if (mode.name === "enter" && !isElsewhere && !ctrlKey && !metaKey && /^([\d.]|Backspace)$/.test(key)) field.focus();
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

  const [, size, text] = keptInTab("entry")?.match(/^(\d+x\d+):(.*)/) ?? [];
  if (text) {
    choice.show(parseSize(size));
    field.value = text;
  }
}
