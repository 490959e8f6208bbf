// The Learn view on boards with walls, equal tiles, several blanks and free cells.

import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, rowsIn, saved, says, toPaper, useSite } from "./site.js";

const site = useSite();
const WALL = "size=3x3&start=w-1-2-3-0-4-5-6-7&goal=w-1-2-5-3-4-6-7-0&view=learn";
const RING = "size=3x3&start=4-1-2-7-w-3-8-0-6&goal=1-2-3-4-w-6-7-8-0&view=learn";
const EQUAL = "size=3x2&start=2-1-1-2-0-1&goal=1-1-1-2-2-0&view=learn";
const BLANKS = "#v=3&size=3x2&start=0-1-2-3-0-4&goal=1-2-0-3-4-0&view=learn";
const FREE = "size=3x3&start=4-1-2-7-5-3-8-0-6&goal=1-2-3-f-f-f-f-f-f&view=learn";
const count = (page, selector) => page.locator(selector).count();

test("every algorithm is stepped through to the goal on every kind of board", async () => {
  for (const [board, length] of [
    [WALL, 4],
    [EQUAL, 5],
    [BLANKS, 3],
    [FREE, 6],
  ]) {
    const page = await site.open(board);
    for (const algorithm of ["bfs", "bidirectional", "iddfs", "idastar", "astar"]) {
      await page.selectOption("#algorithm", algorithm);
      await says(page, "#trace-result", new RegExp(`length ${length}, proven`));
      await page.click("#trace .last");
      // The board where two trees meet is in both.
      const nodes = length + (algorithm === "bidirectional" ? 2 : 1);
      assert.equal(await count(page, "#tree .node.path"), nodes, `${algorithm} on ${board}`);
    }
  }
});

test("a board that meets its goal, or cannot, is not searched", async () => {
  await says(await site.open(FREE.replace("4-1-2-7-5-3", "1-2-3-7-5-4")), "#trace-result", /at its goal/);
  await says(await site.open(RING.replace("4-1-2", "1-4-2")), "#trace-result", /cannot reach/);
});

test("only the heuristics that have a meaning are offered", async () => {
  const page = await site.open(`${RING}&heuristic=linear-conflict`);
  await says(page, "#trace-result", /this heuristic has no meaning/);
  const offered = await page.locator("#heuristic option:enabled").evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual(offered, ["misplaced", "manhattan", "zero", "euclidean", "sum"]);
  await page.click("#compare");
  await says(page, "#announcer", /comparison is ready/);
  const rows = await rowsIn(page, "#comparison-table");
  assert.equal(rows.length, 9);
  assert.ok(rows.every((row) => row.split("\t")[2] === "7"));

  const sum = await site.open(`${RING}&heuristic=1*manhattan%2B1*gaschnig`);
  await says(sum, "#trace-result", /no meaning/);
  await sum.fill("#term-gaschnig", "0");
  await sum.keyboard.press("Tab");
  await says(sum, "#trace-result", /length 7/);
  assert.equal(await count(sum, "#terms input:visible"), 3);
});

test("with several blanks, a move is two cells", async () => {
  const page = await site.open(`${BLANKS}&step=1`);
  await says(page, "#trace-remarks", /The moves: \d>\d \d>\d \d>\dA move such as 4>5/);
  await says(page, "#method-rules", /Each blank in turn/);
  assert.deepEqual(await page.locator("#tree .move").allTextContents(), ["3>0", "1>0", "3>4", "5>4", "1>4"]);
  assert.match(await saved(page, "#trace-files .save-svg"), /3&gt;0/);
});

test("a two-way search has a root for each board that meets the goal, and draws those that play a part", async () => {
  const page = await site.open(`${FREE}&algorithm=bidirectional`);
  await says(page, "#trace-remarks", /720 boards meet the goal/);
  await says(page, "#open-title", /\(721\)/);
  const labels = await page.locator("#tree .node").evaluateAll((all) => all.map((node) => node.ariaLabel));
  assert.deepEqual(
    labels.map((label) => label.includes("(goal): 1 2 3")),
    [false, true, true, true, true],
  );
  const large = "size=4x4&start=1-2-3-0-5-6-7-4-9-10-11-8-13-14-15-12&goal=1-2-3-4-f-f-f-f-f-f-f-f-f-f-f-f";
  await says(await site.open(`${large}&view=learn&algorithm=bidirectional`), "#trouble-text", /1000 boards meet/);
});

test("print has every node, however many roots or children there are", async () => {
  const roots = "size=3x3&start=8-6-7-2-5-4-3-0-1&goal=1-2-3-4-5-f-f-f-f&algorithm=bidirectional&step=100";
  const children = "v=3&size=4x4&start=0-1-0-1-1-0-1-0-0-1-0-1-1-0-1-0&goal=1-1-f-f-f-f-f-f-f-f-f-f-f-f-f-f&step=1";
  for (const link of [roots, `#${children}`]) {
    const page = await site.open(`${link}&view=learn`);
    await says(page, "#trace-step", /^Expand/);
    const numbers = (selector) => page.locator(selector).evaluateAll((all) => all.map(({ dataset }) => dataset.node));
    const tree = await numbers("#tree .node");
    await toPaper(page);
    assert.deepEqual(new Set(await numbers("#handout .node")), new Set(tree));
    const widths = await page
      .locator("#handout .node .tray")
      .evaluateAll((all) => all.map((tray) => tray.getBoundingClientRect().width));
    assert.ok(Math.min(...widths) > 38, `a board is ${Math.min(...widths)} pixels wide`);
  }
});

test("walls and free cells are drawn, and a board that begins with a wall is text in a CSV file", async () => {
  const page = await site.open(WALL.replace("6-7-0&", "f-f-f&"));
  await says(page, "#trace-result", /length/);
  assert.deepEqual([await count(page, "#learn-pair .wall"), await count(page, "#learn-pair .free")], [2, 3]);
  const text = await saved(page, "#trace-files .save-csv");
  assert.match(text, /,"'= 1 2\/3 0 4\/5 6 7",/);
  assert.doesNotMatch(text, /(^|,)"?=/m);
});

test("the curves go as deep as the goal has boards", async () => {
  for (const board of [EQUAL, BLANKS, "size=3x2&start=4-1-2-5-0-3&goal=1-2-3-f-f-f&view=learn"]) {
    const page = await site.open(board);
    await page.selectOption("#curves-count", "10");
    await page.click("#plot");
    await says(page, "#curves-end", /^The curves end here/);
    const farthest = Number((await page.textContent("#curves-end")).match(/\d+/g).at(-1));
    await becomes(async () => (await rowsIn(page, "#curves-table")).length, Math.floor(farthest / 2));
    assert.ok(await page.isHidden("#trouble"));
  }
});
