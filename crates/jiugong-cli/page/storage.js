// Text that outlasts a reload. A browser may refuse storage, and nothing is then kept.

/**
 * Returns the function that gives a name's value, after setting it if one is given.
 * @param {"localStorage" | "sessionStorage"} storage
 * @returns {(name: string, value?: string) => string | null}
 */
function keeper(storage) {
  return (name, value) => {
    try {
      if (value !== undefined) window[storage].setItem(`jiugong.v1.${name}`, value);
      return window[storage].getItem(`jiugong.v1.${name}`);
    } catch {
      return null;
    }
  };
}

export const remembered = keeper("localStorage");
export const keptInTab = keeper("sessionStorage");

/** Of the entry in the browser's history that this page was loaded from, if the page wrote that entry. */
const LOADED_ID = history.state?.id;

/**
 * For what the address cannot hold, or may lag behind. It is saved as the page is left, and given back only to a page
 * that is loaded from the same entry of the history.
 * @template Value
 * @param {string} name
 * @param {() => Value} current gives something that JSON can hold
 * @returns {Value | undefined} what that gave before the reload
 */
export function outlastReload(name, current) {
  const key = `left.${name}`;
  const left = JSON.parse(keptInTab(key) || "{}");
  const forget = () => keptInTab(key, "");
  const save = () => keptInTab(key, JSON.stringify({ id: history.state?.id, value: current() }));
  forget();
  addEventListener("pagehide", save);
  // A phone may discard a hidden tab without another event.
  document.addEventListener("visibilitychange", () => (document.hidden ? save() : forget()));
  return LOADED_ID !== undefined && left.id === LOADED_ID ? left.value : undefined;
}

/**
 * Has a field of a form come back from a reload as it was.
 * @template {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field
 * @param {Field} field
 * @returns {Field}
 */
export function keptField(field) {
  const isCheckbox = field instanceof HTMLInputElement && field.type === "checkbox";
  const left = outlastReload(field.id, () => (isCheckbox ? { checked: field.checked } : { value: field.value }));
  Object.assign(field, left);
  return field;
}
