// The ways in which an image's file reaches the page.

import { byId, find, onPress } from "../dom.js";
import { FIELDS } from "../play/controls.js";

/**
 * @param {string} name of a button `choose-NAME` and its input `NAME-file`
 * @param {(file: File) => unknown} use
 */
export function onChosen(name, use) {
  const input = find(`#${name}-file`, HTMLInputElement);
  onPress(byId(`choose-${name}`), () => input.click());
  input.addEventListener("change", () => {
    const file = input.files?.item(0);
    // Or choosing the same file again would do nothing.
    input.value = "";
    if (file) use(file);
  });
}

/** @param {(file: File) => unknown} use */
export function onPastedOrDropped(use) {
  document.addEventListener("paste", (event) => {
    const file = event.clipboardData?.files.item(0);
    // Cells from a spreadsheet come both as text and as an image, and a field wants the text.
    const isInField = event.target instanceof Element && event.target.matches(FIELDS);
    if (!file || (isInField && event.clipboardData?.types.includes("text/plain"))) return;
    event.preventDefault();
    use(file);
  });
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files.item(0);
    if (!file) return;
    event.preventDefault();
    use(file);
  });
}
