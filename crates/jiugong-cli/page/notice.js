// Says what has changed that the player did not ask for in so many words. It stays in view until the next action.

import { byId, onPress } from "./dom.js";
import { onLanguage, word } from "./language.js";

/** @typedef {{ label: string, run: () => void }} Action `label` is a key of the words */

/** @type {{ text: () => string, action?: Action } | undefined} */
let notice;

function render() {
  byId("notice").hidden = !notice;
  byId("notice-text").textContent = notice?.text() ?? "";
  byId("notice-action").hidden = !notice?.action;
  byId("notice-action").textContent = word(notice?.action?.label ?? "");
}

/**
 * @param {() => string} text asked again when the language changes
 * @param {Action} [action]
 */
export function showNotice(text, action) {
  notice = { text, action };
  render();
}

export function closeNotice() {
  notice = undefined;
  render();
}

export function setUpNotice() {
  onPress(byId("notice-action"), () => notice?.action?.run());
  onPress(byId("notice-close"), closeNotice);
  onLanguage(render);
}
