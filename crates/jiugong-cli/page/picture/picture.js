// Picture tiles. The images are only ever drawn in this page; no request carries them.

import { byId, find, onPress, setUsable } from "../dom.js";
import { ordinaryGoal, resized } from "../goals.js";
import { onLanguage, words } from "../language.js";
import { beginWithCarriedGoal } from "../play/new-puzzle.js";
import { isOrdinaryBoard } from "../puzzle.js";
import { keptField, keptInTab } from "../storage.js";
import { matchPieces } from "./match.js";

/** @import { Window } from "./patches.js" */
/**
 * The key of the words on the card.
 * @typedef {"pictureHelp" | "pictureChosen" | "notAnImage" | "matching" | "noMatch"} News
 */

/** Sides in pixels: the most that a picture keeps, and what both images are compared at. */
const KEPT_SIDE = 1200;
const MATCHED_SIDE = 480;
const WHOLE = { across: 1, down: 1 };

/** @param {string} address */
async function load(address) {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  return image;
}

/**
 * @param {HTMLImageElement | HTMLCanvasElement} image
 * @param {number} width
 * @param {number} height
 */
function drawn(image, width, height, { across, down } = WHOLE) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(image, (width - width / across) / 2, (height - height / down) / 2, width / across, height / down);
  return context;
}

/** @param {HTMLImageElement | HTMLCanvasElement} image */
function pixelsOf(image) {
  return drawn(image, MATCHED_SIDE, MATCHED_SIDE).getImageData(0, 0, MATCHED_SIDE, MATCHED_SIDE);
}

/**
 * A game fits a picture to its board by stretching it, or by cutting off its ends.
 * @param {{ width: number, height: number }} picture
 * @param {{ width: number, height: number }} board
 * @returns {Window[]}
 */
function windowsFor(picture, board) {
  const ratio = board.width / board.height / (picture.width / picture.height);
  return Math.abs(ratio - 1) < 0.02 ? [WHOLE] : [WHOLE, { across: Math.min(1, ratio), down: Math.min(1, 1 / ratio) }];
}

/**
 * @param {import("../game.js").Game} game
 * @param {import("../play/mode.js").Mode} mode
 * @param {import("../play/controls.js").Controls} controls
 */
export function setUpPicture(game, mode, controls) {
  const showsNumbers = keptField(find("#show-numbers", HTMLInputElement));
  /** @type {HTMLImageElement | undefined} */
  let picture;
  let address = "";
  /** @type {News} */
  let news = "pictureHelp";

  function render() {
    byId("play").classList.toggle("pictured", picture !== undefined);
    byId("play").classList.toggle("numbered", showsNumbers.checked);
    for (const id of ["choose-screenshot", "remove-picture", "numbers-option"]) byId(id).hidden = !picture;
    setUsable(byId("choose-screenshot"), news !== "matching");
    byId("picture-note").textContent = words[news];
    byId("picture-note").className = news === "notAnImage" || news === "noMatch" ? "error" : "note";
  }

  /** @param {News} latest */
  function tell(latest) {
    news = latest;
    render();
  }

  /**
   * @param {HTMLImageElement} image
   * @param {Window} window
   */
  async function show(image, window = WHOLE) {
    const scale = Math.min(1, KEPT_SIDE / Math.max(image.width, image.height));
    const width = Math.max(1, Math.round(scale * (image.width * window.across)));
    const height = Math.max(1, Math.round(scale * (image.height * window.down)));
    const { canvas } = drawn(image, width, height, window);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92));
    URL.revokeObjectURL(address);
    picture = image;
    address = URL.createObjectURL(blob);
    byId("play").style.setProperty("--picture", `url("${address}")`);
    return canvas;
  }

  /**
   * @param {HTMLImageElement} image
   * @param {Window} [window]
   */
  async function keep(image, window) {
    const canvas = await show(image, window);
    keptInTab("picture", canvas.toDataURL("image/jpeg", 0.92));
  }

  /** @param {HTMLImageElement} image */
  async function usePicture(image) {
    await keep(image);
    tell("pictureChosen");
    byId(mode.name === "enter" ? "entry" : "board").scrollIntoView({ block: "nearest" });
  }

  /**
   * A screenshot shows an ordinary puzzle, so no marks carry over to it.
   * @param {import("../puzzle.js").Size} size
   */
  function goalFor(size) {
    const { goal } = resized(size, game.puzzle);
    return isOrdinaryBoard(goal) ? goal : ordinaryGoal("standard", size);
  }

  /** @param {HTMLImageElement} screenshot */
  async function useScreenshot(screenshot) {
    const whole = picture;
    if (!whole) return;
    tell("matching");
    const windows = windowsFor(whole, screenshot);
    const found = await matchPieces(pixelsOf(whole), pixelsOf(screenshot), windows, game.size, goalFor);
    if (picture !== whole) return;
    if (!found) return tell("noMatch");
    await keep(whole, found.window);
    const { size, start, goal } = found;
    beginWithCarriedGoal(game, { size, start, goal });
    mode.set("start", found.doubtful.length > 0 ? "matchedInDoubt" : "matched");
    controls.doubt(found.doubtful.map((tile) => start.indexOf(tile)));
    tell("pictureChosen");
    byId("stage").scrollIntoView({ block: "nearest" });
  }

  for (const [name, use] of Object.entries({ picture: usePicture, screenshot: useScreenshot })) {
    const input = find(`#${name}-file`, HTMLInputElement);
    onPress(byId(`choose-${name}`), () => input.click());
    input.addEventListener("change", async () => {
      const file = input.files?.item(0);
      if (!file) return;
      const fileAddress = URL.createObjectURL(file);
      // Or choosing the same file again would do nothing.
      input.value = "";
      await load(fileAddress).then(use, () => tell("notAnImage"));
      URL.revokeObjectURL(fileAddress);
    });
  }
  onPress(byId("remove-picture"), () => {
    picture = undefined;
    keptInTab("picture", "");
    tell("pictureHelp");
    byId("choose-picture").focus();
  });
  showsNumbers.addEventListener("change", render);
  onLanguage(render);

  const stored = keptInTab("picture");
  if (stored)
    load(stored)
      .then(show)
      .then(() => tell("pictureChosen"), render);
}
