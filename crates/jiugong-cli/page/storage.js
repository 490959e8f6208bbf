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
