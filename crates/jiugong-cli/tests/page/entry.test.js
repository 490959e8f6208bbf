import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, assertInSight, says, shows, useSite } from "./site.js";

const site = useSite();

test("a start is tapped in, with a correction, and judged only when it is complete", async () => {
  const page = await site.open("size=2x2&start=2-1-3-0", PHONE);
  await page.waitForSelector("#unsolvable");
  await page.tap("#mode-enter");
  for (const id of ["#entry-width", "#entry-height"]) await page.selectOption(id, "4");
  await assertInSight(page, "#entry");
  const tap = (tile) => page.tap(`#pad [data-tile="${tile}"]`);
  for (const tile of [1, 2, 9]) await tap(tile);
  await page.reload();
  await page.tap("#erase");
  await shows(page, "1 2", "#entry-board");
  for (const tile of [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 14]) await tap(tile);
  assert.doesNotMatch(await page.locator("#play").innerText(), /no solution|No moves/);
  await tap(0);
  await shows(page, "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0");
  await says(page, "#advice", "There is no solution");
  await page.tap("#undo");
  await shows(page, "2 1 3 0");
});

test("a start is typed, and a repeat or a stranger is named at once", async () => {
  const page = await site.open();
  await page.click("#mode-enter");
  await page.keyboard.type("1231");
  await says(page, "#entry-note", "You have entered 1 twice.");
  await page.fill("#entry-text", "１２３ 9");
  await says(page, "#entry-note", "This puzzle has no tile 9.");
  await page.fill("#entry-text", "123/4.6/758");
  await shows(page, "1 2 3 4 0 6 7 5 8");

  await page.click("#mode-enter");
  await page.selectOption("#entry-width", "4");
  await page.keyboard.type("1 2 3 4 5 6 7 8 9 1");
  assert.equal(await page.getAttribute("#entry-text", "aria-invalid"), "false");
  await page.keyboard.type("0 11\n");
  await shows(page, "1 2 3 4 5 6 7 8 9 10 11 0");
});
