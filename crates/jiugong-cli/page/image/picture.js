// Picture tiles: the finished picture, its crop, and its card.

import { byId, find, onPress } from "../dom.js";
import { onLanguage, words } from "../language.js";
import { keptField, keptInTab } from "../storage.js";
import { addressOf, centred, decoded, drawn, fileOf } from "./pixels.js";
import { onChosen } from "./sources.js";

/** @import { Corners } from "./pixels.js" */

const KEPT_PIXELS = 1_400_000;

export class Picture {
  #game;
  #showsNumbers = keptField(find("#show-numbers", HTMLInputElement));
  /** @type {HTMLCanvasElement | undefined} whole, as it was chosen */
  #canvas;
  /** @type {Corners | undefined} the user's own */
  #crop;
  #isFaulty = false;
  /** The crop that the tiles show, as text, and the address of that part. */
  #shown = { crop: "", address: "" };

  /**
   * @param {import("../game.js").Game} game
   * @param {import("../play/mode.js").Mode} mode
   * @param {import("./corners.js").CornerDialog} dialog
   */
  constructor(game, mode, dialog) {
    this.#game = game;
    onChosen("picture", async (file) => {
      const image = await decoded(file).catch(() => undefined);
      this.#isFaulty = !image;
      if (!image) return this.#render();
      this.#keep(drawn(image, KEPT_PIXELS));
      byId(mode.name === "enter" ? "entry" : "board").scrollIntoView({ block: "nearest" });
    });
    onPress(byId("crop-picture"), async () => {
      const canvas = this.#canvas;
      if (!canvas) return;
      const image = { address: addressOf(canvas), width: canvas.width, height: canvas.height };
      const placing = await dialog.ask(image, { corners: this.#cropOf(canvas) }, words.howToCrop, true);
      if (placing) this.#setCrop(placing.corners);
    });
    onPress(byId("remove-picture"), () => {
      this.#isFaulty = false;
      this.#keep(undefined);
      byId("choose-picture").focus();
    });
    this.#showsNumbers.addEventListener("change", () => this.#render());
    game.onChange((cause) => {
      if (cause === "setup") this.#paint();
    });
    onLanguage(() => this.#render());
    this.#restore();
  }

  /** What a screenshot is matched with. It has no default crop, since the route itself tries the usual ones. */
  async file() {
    return this.#canvas && fileOf(drawn(this.#canvas, KEPT_PIXELS, this.#crop));
  }

  async #restore() {
    const address = keptInTab("picture");
    const image = address && (await decoded(address).catch(() => undefined));
    if (!image) return;
    this.#canvas = drawn(image, KEPT_PIXELS);
    this.#setCrop(JSON.parse(keptInTab("crop") || "null") ?? undefined);
  }

  /** @param {HTMLCanvasElement | undefined} canvas */
  #keep(canvas) {
    this.#canvas = canvas;
    this.#shown.crop = "";
    // If the new one does not fit, the old one must not come back.
    keptInTab("picture", "");
    if (canvas) keptInTab("picture", addressOf(canvas));
    this.#setCrop(undefined);
  }

  /** @param {Corners | undefined} crop */
  #setCrop(crop) {
    this.#crop = crop;
    keptInTab("crop", crop ? JSON.stringify(crop) : "");
    this.#paint();
  }

  /**
   * The user's crop, or else the middle of the picture in the board's proportions.
   * @param {HTMLCanvasElement} canvas
   */
  #cropOf(canvas) {
    const { width, height } = this.#game.size;
    const ratio = width / height / (canvas.width / canvas.height);
    return this.#crop ?? centred(Math.min(1, ratio), Math.min(1, 1 / ratio));
  }

  async #paint() {
    const canvas = this.#canvas;
    if (!canvas) return this.#render();
    const crop = this.#cropOf(canvas);
    if (String(crop) === this.#shown.crop) return;
    const shown = { crop: String(crop), address: this.#shown.address };
    this.#shown = shown;
    const file = await fileOf(drawn(canvas, KEPT_PIXELS, crop));
    if (shown !== this.#shown) return;
    URL.revokeObjectURL(shown.address);
    shown.address = URL.createObjectURL(file);
    byId("play").style.setProperty("--picture", `url("${shown.address}")`);
    this.#render();
  }

  #render() {
    const hasPicture = this.#canvas !== undefined;
    byId("play").classList.toggle("pictured", hasPicture);
    byId("play").classList.toggle("numbered", this.#showsNumbers.checked);
    for (const id of ["choose-screenshot", "crop-picture", "remove-picture", "numbers-option"])
      byId(id).hidden = !hasPicture;
    const help = hasPicture ? words.pictureChosen : words.pictureHelp;
    byId("picture-note").textContent = this.#isFaulty ? words.notAnImage : help;
    byId("picture-note").className = this.#isFaulty ? "error" : "note";
  }
}
