// Walls, equal tiles, free cells, and solutions in stages.

import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, clickCell, clickTile, paste, says, useSite } from "./site.js";

const site = useSite();
const SOLVED = "size=3x3&start=1-2-3-4-5-6-7-8-0";
const RING = "#v=2&size=3x3&start=4-1-2-7-w-3-8-0-6&goal=1-2-3-4-w-6-7-8-0";

test("cells are marked on the goal, and the address keeps them", async () => {
  const page = await site.open(SOLVED);
  await page.click("#start-marking");
  await clickTile(page, 7);
  await page.click("#mark-equal");
  for (const cell of [0, 1, 2, 1]) await clickCell(page, cell);
  await page.click("#mark-free");
  await clickTile(page, 6);
  await becomes(() => page.url(), /v=2&size=3x3&start=1-2-1-4-5-6-w-8-0&goal=1-2-1-4-5-f-w-8-0$/);
  await page.reload();
  await page.click("#scramble");
  await says(page, "#remaining", /Remaining: \d+$/);
  await page.click("#solve");
  await says(page, "#solution-proof", "Proven shortest");
  await page.click("#solution .last");
  await says(page, "#advice-note", "That is the fewest possible.");
  await page.click("#clear-marks");
  await becomes(() => page.url(), /start=[\d-]+&goal=standard/);
});

test("a wall does not slide, and a ring in the wrong order is explained", async () => {
  const page = await site.open(RING);
  await says(page, "#remaining", "Remaining: 7");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  await says(page, "#remaining", "Remaining: 6");
  assert.equal(await page.textContent("#moves-made"), "Moves: 1");
  await page.click("#show-learn");
  await says(page, "#trace-result", /length 6, proven shortest/);
  await says(await site.open(RING.replace("4-1-2", "1-4-2")), "#unsolvable-reason", /ring through row 1, column 1/);
  await says(await site.open(RING.replace("7-w-3", "w-7-3")), "#trouble-text", /does not hold a whole position/);
});

test("general boards can be pasted, and a part of the goal chosen", async () => {
  const page = await site.open(SOLVED);
  await paste(page, "4 1 2/7 = 3/8 0 6");
  await becomes(() => new URL(page.url()).hash, RING);
  await page.selectOption("#goal", "first-row");
  await says(page, "#remaining", "Remaining: 6");
  await page.selectOption("#goal", "standard");
  await paste(page, "1 2 3/4 5 6/7 8 ?");
  await says(page, "#paste-error", /could not be read.*is for goals/);
  await paste(page, "20 10 0/10 20 10");
  await says(page, "#paste-error", /could not be read.*20 is too high/);
  await page.check("#paste-repeats");
  await page.click("#paste-start");
  await becomes(() => page.url(), /start=20-10-0-10-20-10&goal=10-10-10-20-20-0$/);
  await paste(page, "1 0/0 2");
  await becomes(() => page.url(), /v=3&size=2x2&start=1-0-0-2&goal=1-2-0-0$/);
});

test("a solution in stages stands beside the shortest, and keeps its names in a link", async () => {
  const page = await site.open("size=3x3&start=8-6-7-2-5-4-3-0-1");
  const names = (from) =>
    from.locator("#step-list [data-stage]").evaluateAll((all) => all.map((it) => it.dataset.stage));
  await page.click("#solve");
  await says(page, "#solution-length", /31 moves/);
  await page.click("#by-rows");
  await says(page, "#advice-note", /Finish row 1$/);
  const shown = await names(page);
  assert.deepEqual(shown.slice(0, 2), ["Finish row 1", "Finish column 1"]);
  await becomes(() => page.url(), /stages=rows/);
  const shared = await site.open(new URL(page.url()).hash);
  await becomes(() => names(shared), shown);
  await page.click("#step-next");
  await page.click("#by-shortest");
  await says(page, "#solution-length", /31 moves/);
});
