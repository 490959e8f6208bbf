/** Gives a function that picks one of its argument's items, the same ones for the same seed. */
export function picker(seed) {
  let state = seed;
  return (items) => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
}
