// The assignment problem, by shortest augmenting paths (the Hungarian method).

/**
 * The column for each row, no two the same, that gives the least total cost.
 * @param {number[][]} costs a square matrix of finite numbers
 */
export function cheapestAssignment(costs) {
  const count = costs.length;
  const filled = (/** @type {number} */ value) => Array.from({ length: count + 1 }, () => value);
  const [rowPrices, columnPrices, rowOf] = [filled(0), filled(0), filled(-1)];
  for (let row = 0; row < count; row++) {
    const [slack, previous, reached] = [filled(Infinity), filled(count), new Set()];
    // The path begins at an extra column, which holds the new row.
    let column = count;
    for (rowOf[count] = row; rowOf[column] >= 0;) {
      reached.add(column);
      const from = rowOf[column];
      let nearest = -1;
      for (let other = 0; other < count; other++) {
        if (reached.has(other)) continue;
        const reduced = costs[from][other] - rowPrices[from] - columnPrices[other];
        if (reduced < slack[other]) [slack[other], previous[other]] = [reduced, column];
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
    for (; column !== count; column = previous[column]) rowOf[column] = rowOf[previous[column]];
  }
  return costs.map((_, row) => rowOf.indexOf(row));
}
