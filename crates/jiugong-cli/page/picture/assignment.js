// The assignment problem, by shortest augmenting paths (the Hungarian method).

/**
 * The column for each row, no two the same, that gives the least total cost.
 * @param {number[][]} costs a square matrix of finite numbers
 */
export function cheapestAssignment(costs) {
  const count = costs.length;
  const filled = (/** @type {number} */ value) => Array.from({ length: count + 1 }, () => value);
  const rowPrices = filled(0);
  const columnPrices = filled(0);
  const rowOf = filled(-1);
  for (let row = 0; row < count; row++) {
    const slack = filled(Infinity);
    const previous = filled(count);
    const reached = new Set();
    // The path begins at an extra column, which holds the new row.
    let column = count;
    rowOf[count] = row;
    while (rowOf[column] >= 0) {
      reached.add(column);
      const from = rowOf[column];
      let nearest = -1;
      for (let other = 0; other < count; other++) {
        if (reached.has(other)) continue;
        const reduced = costs[from][other] - rowPrices[from] - columnPrices[other];
        if (reduced < slack[other]) {
          slack[other] = reduced;
          previous[other] = column;
        }
        if (nearest < 0 || slack[other] < slack[nearest]) nearest = other;
      }
      const change = slack[nearest];
      for (let other = 0; other <= count; other++) {
        if (reached.has(other)) {
          rowPrices[rowOf[other]] += change;
          columnPrices[other] -= change;
        } else slack[other] -= change;
      }
      column = nearest;
    }
    while (column !== count) {
      rowOf[column] = rowOf[previous[column]];
      column = previous[column];
    }
  }
  return costs.map((_, row) => rowOf.indexOf(row));
}
