// A start beside the image that it was read from. One cell at a time is asked about, and a tap on a tile answers.

import { announce, byId, find, html, onPress } from "../dom.js";
import { wholeGoal } from "../goals.js";
import { onLanguage, words } from "../language.js";
import { neighbour } from "../moves.js";
import { showNotice } from "../notice.js";
import { BoardView, cellName, setPiece, setShape, spoken } from "../play/board.js";
import { ARROWS } from "../play/controls.js";
import { isOrdinary, isSolvable, meets, rowAndColumn, same } from "../puzzle.js";

/** How much of the image is shown around the board, as a share of the board's longer side. */
const MARGIN = 0.06;

/**
 * Shows only the board's part of the image, since all of a screenshot would be too small to read.
 * @param {import("./reading.js").Seen} seen
 */
function drawImage({ image: { address, width, height }, record: { corners } }) {
  const root = find("#check-image", SVGElement);
  const points = corners?.map(([x, y]) => [x * width, y * height]) ?? [];
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  const across = Math.max(...xs) - left;
  const down = Math.max(...ys) - top;
  const margin = MARGIN * Math.max(across, down);
  root.setAttribute("viewBox", [left - margin, top - margin, across + 2 * margin, down + 2 * margin].join(" "));
  find("polygon", SVGElement, root).setAttribute("points", points.join(" "));
  const image = find("image", SVGElement, root);
  for (const [name, value] of Object.entries({ href: address, width, height }))
    if (image.getAttribute(name) !== String(value)) image.setAttribute(name, String(value));
}

/**
 * @param {import("../game.js").Game} game
 * @param {import("../play/mode.js").Mode} mode
 * @param {import("./reading.js").Reading} reading
 * @param {import("../play/controls.js").Controls} controls
 */
export function setUpCheck(game, mode, reading, controls) {
  const view = new BoardView(byId("check-board"));
  const secondView = new BoardView(byId("second-board"));
  const pad = byId("check-pad");
  /** @type {number | undefined} the cell that the user has chosen to correct */
  let chosen;
  const askedCell = () => chosen ?? reading.doubtful.at(0);
  const isSecondTheGoal = () => same(reading.second?.start ?? [], game.puzzle.goal);

  /** The large board has the marks too, while it shows a board as it was read. */
  function markLargeBoard() {
    if (mode.name === "goal" || mode.name === "mark")
      controls.doubt((isSecondTheGoal() && reading.second?.doubtful) || []);
    else controls.doubt(mode.showsStart || game.moves.length === 0 ? reading.doubtful : []);
  }

  /** @param {number | undefined} cell */
  function noteFor(cell) {
    const { puzzle } = game;
    const count = reading.doubtful.length;
    if (cell === undefined && meets(puzzle.start, puzzle.goal)) return words.atGoal;
    if (cell === undefined) return isOrdinary(puzzle) && !isSolvable(puzzle) ? words.readUnsolvable : words.readSurely;
    const { row, column } = rowAndColumn(puzzle.size, cell);
    return (count > 0 ? words.readInDoubt(count) + words.space : "") + words.whichTile(words.place(row, column));
  }

  /** @param {number} cell */
  function layPad(cell) {
    const { puzzle } = game;
    const homes = wholeGoal(puzzle);
    const keys = puzzle.start.map((_, index) => {
      const tile = (index + 1) % puzzle.start.length;
      const key = html("button", { class: tile ? "piece" : "gap", "data-tile": tile }, String(tile || words.blankKey));
      if (tile === puzzle.start[cell]) key.setAttribute("aria-current", "true");
      setPiece(key, puzzle.size, homes.indexOf(tile));
      key.addEventListener("click", () => {
        chosen = undefined;
        reading.settle(cell, tile);
        render();
        view.root.focus({ preventScroll: true });
      });
      return key;
    });
    setShape(pad, puzzle);
    pad.replaceChildren(...keys);
  }

  function drawSecond() {
    const { second } = reading;
    byId("second").hidden = !second || isSecondTheGoal();
    if (!second) return;
    secondView.draw(game.puzzle, second.start);
    secondView.mark("doubtful", second.doubtful ?? []);
    secondView.root.ariaLabel = spoken(game.puzzle, second.start);
  }

  function render() {
    const { puzzle } = game;
    const { seen } = reading;
    markLargeBoard();
    byId("show-check").hidden = !seen || mode.name === "check";
    if (mode.name !== "check") return;
    if (!seen) return mode.set("play");
    const cell = askedCell();
    drawImage(seen);
    view.draw(puzzle, puzzle.start);
    view.mark("doubtful", reading.doubtful);
    view.mark("picked", cell === undefined ? [] : [cell]);
    view.root.ariaLabel = `${words.start}: ${spoken(puzzle, puzzle.start)}`;
    byId("check-note").textContent = noteFor(cell);
    pad.hidden = cell === undefined;
    if (cell !== undefined) layPad(cell);
    drawSecond();
  }

  /** @param {number | undefined} cell */
  function choose(cell) {
    chosen = cell;
    render();
    if (cell !== undefined) announce(cellName(game.puzzle, game.puzzle.start[cell]));
  }

  view.root.addEventListener("click", (event) => {
    const cell = view.cellAt(event);
    choose(cell === chosen ? undefined : cell);
  });
  view.root.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    const cell = askedCell();
    choose(cell === undefined ? 0 : (neighbour(game.size, cell, direction) ?? cell));
  });
  onPress(byId("show-check"), () => {
    mode.set("check");
    view.root.focus({ preventScroll: true });
    byId("stage").scrollIntoView({ block: "nearest" });
  });
  onPress(byId("use-second"), () => {
    const { second } = reading;
    if (!second) return;
    game.amend({ ...game.puzzle, goal: second.start });
    view.root.focus({ preventScroll: true });
    if (second.doubtful?.length)
      showNotice(() => words.goalInDoubt, { label: "modeGoal", run: () => mode.set("goal") });
  });
  game.onChange(() => choose(undefined));
  mode.onChange(() => choose(undefined));
  onLanguage(render);
}
