// The solution written out, as steps or as the blank's letters, to read, copy or print.

import { byId, find, html, onPress } from "../dom.js";
import { onLanguage, words } from "../language.js";
import { advanced, writeMoves } from "../moves.js";
import { hasSeveralBlanks } from "../puzzle.js";
import { remembered } from "../storage.js";
import { drawStill } from "./board.js";
import { instruction } from "./guide.js";

/** Of a longer solution, the screen has this many around the present one. */
const STEPS_SHOWN = 200;
const LETTERS_SHOWN = 1200;
const COPIED_TIME = 1500;

/**
 * @param {import("../game.js").Game} game
 * @param {import("./playback.js").Playback} playback
 */
export function setUpStepList(game, playback) {
  const list = find("#step-list", HTMLOListElement);
  const letters = byId("solution-moves");
  const showsLetters = find("#show-letters", HTMLInputElement);
  /** A letter would not say which of several blanks moves. */
  const hasLetters = () => showsLetters.checked && !hasSeveralBlanks(game.board);
  const solutionLetters = () => writeMoves(game.puzzle, game.solution?.moves ?? []);
  /** @type {import("../moves.js").Step[] | undefined} */
  let listed;

  /**
   * @param {number} from
   * @param {number} count
   */
  function fillList(from, count) {
    listed = playback.steps;
    list.start = from + 1;
    list.replaceChildren();
    let before;
    for (const step of listed.slice(from, from + count)) {
      const stage = playback.stageOf(step);
      list.append(
        html("li", stage && stage !== before ? { "data-stage": stage } : {}, instruction([step], game.puzzle)),
      );
      before = stage;
    }
  }

  function renderSteps() {
    const { position, length } = playback.player;
    const from = Math.floor(Math.min(position, length - 1) / STEPS_SHOWN) * STEPS_SHOWN;
    if (listed !== playback.steps || list.start !== from + 1) fillList(from, STEPS_SHOWN);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = list.children.item(position - from) ?? list.lastElementChild;
    if (!(item instanceof HTMLElement)) return;
    if (position < length) item.setAttribute("aria-current", "step");
    list.scrollTop = item.offsetTop - list.clientHeight / 2 + item.clientHeight / 2;
  }

  /** @param {string} moves */
  function renderLetters(moves) {
    const at = game.followed ?? playback.steps[playback.player.position - 1]?.end ?? 0;
    const from = Math.floor(at / LETTERS_SHOWN) * LETTERS_SHOWN;
    const next = html("mark", {}, moves.slice(at, at + 1));
    letters.replaceChildren(
      html("span", { class: "done" }, (from > 0 ? "…" : "") + moves.slice(from, at)),
      next,
      moves.slice(at + 1, from + LETTERS_SHOWN) + (moves.length > from + LETTERS_SHOWN ? "…" : ""),
    );
    letters.scrollTop = next.offsetTop - letters.clientHeight / 2;
  }

  function render() {
    byId("letters-option").hidden = hasSeveralBlanks(game.board);
    byId("letters").hidden = !hasLetters();
    if (!game.solution) return;
    renderSteps();
    if (hasLetters()) renderLetters(solutionLetters());
  }

  function renderAfresh() {
    listed = undefined;
    render();
  }

  async function copy() {
    const lines = playback.steps.map((step, index, all) => {
      const stage = playback.stageOf(step);
      const before = index > 0 && playback.stageOf(all[index - 1]);
      return `${stage && stage !== before ? `${stage}\n` : ""}${index + 1}. ${instruction([step], game.puzzle)}\n`;
    });
    try {
      await navigator.clipboard.writeText(hasLetters() ? solutionLetters() : lines.join(""));
      byId("copy-moves").textContent = words.copied;
      setTimeout(() => (byId("copy-moves").textContent = words.copyMoves), COPIED_TIME);
    } catch {
      getSelection()?.selectAllChildren(hasLetters() ? letters : list);
    }
  }

  showsLetters.checked = remembered("letters") === "shown";
  showsLetters.addEventListener("change", () => {
    remembered("letters", showsLetters.checked ? "shown" : "hidden");
    render();
  });
  list.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLLIElement) playback.player.jump(list.start - 1 + [...list.children].indexOf(target));
  });
  onPress(byId("copy-moves"), copy);
  onPress(byId("print"), () => print());
  addEventListener("beforeprint", () => {
    const puzzle = advanced(game.puzzle, game.solution?.after ?? game.moves);
    drawStill(byId("printed-start"), puzzle, "start");
    drawStill(byId("printed-goal"), puzzle, "goal");
    fillList(0, Infinity);
    letters.textContent = solutionLetters();
  });
  addEventListener("afterprint", renderAfresh);
  game.onNews(render);
  onLanguage(renderAfresh);
}
