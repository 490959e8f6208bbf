// The words in use. Elements name theirs in data-text and data-label; scripts read `words`.

import { en } from "./words/en.js";
import { zh } from "./words/zh.js";

export let words = en;

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onLanguage(listener) {
  listeners.push(listener);
}

/**
 * The fixed text for a key that comes from the page or from the server.
 * @param {string} key
 */
export function word(key) {
  const found = Object.hasOwn(words, key) ? words[/** @type {keyof typeof en} */ (key)] : undefined;
  return typeof found === "string" ? found : key;
}

/** @param {number} number */
export function figure(number) {
  return number.toLocaleString(words.tag);
}

/**
 * A node's h or f, which may be a fraction: with at most three decimals, and no separators.
 * @param {number} number
 */
export function estimate(number) {
  return String(Number(number.toFixed(3)));
}

/** @param {string} language */
export function setLanguage(language) {
  words = language === "zh" ? zh : en;
  document.documentElement.lang = words.tag;
  for (const element of document.querySelectorAll("[data-text]"))
    element.textContent = word(element.getAttribute("data-text") ?? "");
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", word(element.getAttribute("data-label") ?? ""));
    if (element.matches("button, select")) element.setAttribute("title", element.getAttribute("aria-label") ?? "");
  }
  for (const listener of listeners) listener();
}
