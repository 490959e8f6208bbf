// From an image to a new puzzle: asks the route for the board, and the user for its corners where that finds none.

import { Refusal, ask } from "../api.js";
import { byId, onPress } from "../dom.js";
import { ordinaryGoal, withGoalOf } from "../goals.js";
import { words } from "../language.js";
import { beginWithCarriedGoal } from "../play/new-puzzle.js";
import { parseSize } from "../puzzle.js";
import { explain, showTrouble, watched } from "../work.js";
import { addressOf, centred, decoded, drawn, fileOf } from "./pixels.js";
import { onChosen, onPastedOrDropped } from "./sources.js";

/** @import { Placing } from "./corners.js" */
/** @import { Seen } from "./reading.js" */

/** More would only take longer to send and to decode. */
const SENT_PIXELS = 2_000_000;
/** The share of each side that the corners span until they are dragged. */
const FIRST_SPAN = 0.7;

/** @param {HTMLCanvasElement} canvas */
const shotOf = (canvas) => ({ address: addressOf(canvas), width: canvas.width, height: canvas.height });

/**
 * @param {import("../game.js").Game} game
 * @param {import("../play/mode.js").Mode} mode
 * @param {import("./reading.js").Reading} reading
 * @param {import("./picture.js").Picture} picture
 * @param {import("./corners.js").CornerDialog} dialog
 */
export function setUpFinding(game, mode, reading, picture, dialog) {
  /**
   * @param {Seen} seen
   * @param {boolean} isPictured a picture's pieces have their own homes, so no goal carries over to them
   */
  function begin(seen, isPictured) {
    const { start, goal } = seen.record;
    const size = parseSize(seen.record.size);
    const puzzle = isPictured
      ? { size, start, goal: goal ?? ordinaryGoal("standard", size) }
      : withGoalOf(size, start, game.puzzle);
    if (byId("play").hidden) byId("show-play").click();
    // The check begins anew, even if the board is the one that it had.
    mode.set("play");
    reading.keep(seen);
    beginWithCarriedGoal(game, puzzle);
    mode.set("check");
    byId("check-board").focus({ preventScroll: true });
    byId("stage").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Blob | string} source
   * @param {Placing | undefined} placing
   * @param {AbortSignal} signal
   */
  async function look(source, placing, signal) {
    const whole = await decoded(source).catch(() => undefined);
    if (!whole) return showTrouble(() => words.notAnImage);
    const canvas = drawn(whole, SENT_PIXELS);
    const fields = { image: await fileOf(canvas), picture: await picture.file(), ...placing };
    const answer = await ask("image", fields, { signal }).catch((error) =>
      error instanceof Refusal && !error.record.isBusy ? error : Promise.reject(error),
    );
    return { answer, image: shotOf(canvas), isPictured: fields.picture !== undefined };
  }

  /**
   * @param {Blob | string} source a file, or the kept image's address
   * @param {Placing} [placing]
   */
  async function read(source, placing) {
    dialog.close();
    const looked = await watched("image", (signal) => look(source, placing, signal));
    if (!looked) return;
    const { answer, image, isPictured } = looked;
    if (!(answer instanceof Refusal)) return begin({ image, record: answer, size: placing?.size }, isPictured);
    const notFound = isPictured ? words.noPiecesFound : words.noNumbersFound;
    const first = placing ?? { corners: centred(FIRST_SPAN, FIRST_SPAN) };
    const placed = await dialog.ask(image, first, placing ? explain(answer) : notFound);
    if (placed) await read(source, placed);
  }

  for (const name of ["photo", "image", "screenshot"]) onChosen(name, read);
  onPastedOrDropped(read);
  onPress(byId("place-again"), async () => {
    if (!reading.seen) return;
    const { image, record, size } = reading.seen;
    const placed = await dialog.ask(image, { corners: record.corners ?? centred(1, 1), size }, words.placeCorners);
    if (placed) await read(image.address, placed);
  });
}
