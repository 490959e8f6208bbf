// The game holds walls, equal tiles, blanks and free cells as they are shown.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, assertInSight, becomes, clickCell, clickTile, fragment, says, shows, useSite } from "./site.js";

const site = useSite();
const RING = "size=3x3&start=4-1-2-7-w-3-8-0-6&goal=1-2-3-4-w-6-7-8-0";

test("a wall that is taken away leaves the same puzzle with its moves, also after Done and a reload", async () => {
  const page = await site.open();
  await page.click("#solve");
  await page.click("#step-next");
  const before = fragment(page);
  await page.click("#start-marking");
  for (const cell of [0, 4]) await clickCell(page, cell);
  await shows(page, "= 2 3 4 = 6 7 8 0");
  await page.click("#end-marking");
  await page.reload();
  await page.click("#start-marking");
  for (const cell of [0, 4]) await clickCell(page, cell);
  await page.click("#end-marking");
  await becomes(() => fragment(page), before);
  await says(page, "#advice-note", /^Step 2 of/);
});

test("Fill in takes the equal tiles that have been marked, and no more of them", async () => {
  const page = await site.open();
  await page.click("#start-marking");
  for (const row of [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7],
  ]) {
    await page.click("#mark-equal");
    for (const cell of row) await clickCell(page, cell);
  }
  await page.click("#end-marking");
  await page.click("#mode-enter");
  await page.fill("#entry-text", "7 7 7");
  await says(page, "#entry-note", "This puzzle has only 2 of 7.");
  await page.fill("#entry-text", "7 4 1 7 4 1 4 1 0");
  await shows(page, "7 4 1 7 4 1 4 1 0");
  await becomes(() => fragment(page), /goal=1-1-1-4-4-4-7-7-0$/);
});

test("Fill in offers to take equal tiles that have not been marked", async () => {
  const page = await site.open("", PHONE);
  await page.tap("#mode-enter");
  assert.ok(await page.locator("#entry-repeats").isHidden());
  await page.fill("#entry-text", "7 4 1 7 4 1 4 1 0");
  await assertInSight(page, "#entry-repeats");
  await page.tap("#entry-repeats");
  await becomes(() => fragment(page), /start=7-4-1-7-4-1-4-1-0&goal=1-1-1-4-4-4-7-7-0$/);
  await says(page, "#remaining", /^Remaining: \d+$/);
});

test("Fill in shows a wall, and lays the tiles around it", async () => {
  const page = await site.open(RING);
  await page.click("#mode-enter");
  await shows(page, "=", "#entry-board");
  assert.deepEqual(await page.locator("#pad button").allTextContents(), [..."1234678", "Blank"]);
  await page.keyboard.type("1234");
  await says(page, "#entry-note", "Tap or type the tile in row 2, column 3.");
  await page.keyboard.type("6");
  await shows(page, "1 2 3 4 = 6", "#entry-board");
  await page.keyboard.type("708");
  await says(page, "#remaining", "Remaining: 1");

  await page.click("#mode-enter");
  await page.click("#goal-line-offer");
  await page.keyboard.type("123456078");
  await becomes(() => fragment(page), /start=1-2-3-4-5-6-0-7-8&goal=standard$/);
});

test("a wall stays where it is under another goal and under Edit start", async () => {
  const page = await site.open("size=3x3&start=w-2-3-4-5-6-7-0-8&goal=w-2-3-4-5-6-7-8-0");
  await page.selectOption("#goal", "blank-first");
  await shows(page, "= 0 2 3 4 5 6 7 8", "#goal-board");
  assert.equal(await page.inputValue("#goal"), "blank-first");
  await page.click("#mode-start");
  for (const cell of [0, 1]) await clickCell(page, cell);
  await says(page, "#notice-text", /That is a wall/);
  await shows(page, "= 2 3 4 5 6 7 0 8");
});

test("a new size keeps a part of the goal, and says that it drops a wall", async () => {
  const page = await site.open(RING);
  await page.selectOption("#goal", "first-row");
  await page.selectOption("#width", "4");
  await shows(page, "1 2 3 4 ? ? ? ? ? ? ? ?", "#goal-board");
  await says(page, "#goal-line-text:visible", "Goal: Only the first row");
  await says(page, "#notice-text", /earlier marks do not apply/);
});

test("on a phone the marking tools come into view, with Done", async () => {
  const page = await site.open("", PHONE);
  await page.tap("#start-marking");
  await assertInSight(page, "#mark-tools", "#board", "#end-marking");
  await page.tap("#end-marking");
  await shows(page, "7 1 3 4 0 6 2 5 8");
  assert.ok(await page.locator("#mark-tools").isHidden());
});

test("with several blanks, a tile goes to the one that is tapped or chosen by key, and a solution is kept", async () => {
  const page = await site.open("size=3x2&start=1-2-3-4-5-0");
  await page.click("#start-marking");
  await page.click("#mark-blank");
  await clickTile(page, 2);
  await page.click("#end-marking");
  await clickTile(page, 3);
  await says(page, "#moves-made", "Moves: 0");
  assert.equal(await page.locator("#board .choice").count(), 2);
  await clickCell(page, 5);
  await shows(page, "1 0 0 4 5 3");
  for (const key of ["Enter", "ArrowRight"]) await page.keyboard.press(key);
  await shows(page, "0 1 0 4 5 3");
  await page.click("#solve");
  await says(page, "#solution-length", "Solution: 2 moves");
  await becomes(() => fragment(page), /^#v=3&.*&moves=2.5-0.1&after=2.5-0.1&solution=\d.\d-\d.\d$/);
  const shared = await site.open(fragment(page));
  await says(shared, "#solution-proof", "Proven shortest");
  await shared.click("#solution .last");
  await shows(shared, "1 0 3 4 5 0");
});
