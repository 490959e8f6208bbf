// Following a solution with the puzzle in hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, assertInSight, becomes, clickTile, says, shows, useSite } from "./site.js";

const site = useSite();
/** Its one shortest solution is RRDD. */
const CORNER = "size=3x3&start=0-1-2-4-5-3-7-8-6";
const marked = (page) =>
  page.locator(".tile.marked").evaluateAll((tiles) => tiles.map(({ dataset }) => dataset.tile + dataset.way));

test("a step names its tiles and their way, and marks them within sight on a small phone", async () => {
  const page = await site.open(CORNER, PHONE);
  await page.tap("#solve");
  await says(page, "#advice", "Slide 2 and 1 left");
  assert.deepEqual(await marked(page), ["1L", "2L"]);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await assertInSight(page, "#board", "#guide", "#solve");
  await page.tap("#step-next");
  await says(page, "#advice", "Slide 6 and 3 up");
  await says(page, "#advice-note", "Step 2 of 2");
  await clickTile(page, 3);
  await says(page, "#advice", "Slide 6 up");
  assert.deepEqual(await marked(page), ["6U"]);
  await page.tap("#step-next");
  await says(page, "#advice", "Solved in 4 moves!");
});

test("the blank's letters are an option, which is remembered and copied", async () => {
  const page = await site.open(CORNER, { permissions: ["clipboard-read", "clipboard-write"] });
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await page.click("#solve");
  await page.click("#copy-moves");
  await becomes(copied, "1. Slide 2 and 1 left\n2. Slide 6 and 3 up\n");
  assert.ok(await page.locator("#solution-moves").isHidden());
  await page.check("#show-letters");
  await page.reload();
  await says(page, "#solution-moves:visible", "RRDD");
  await page.click("#copy-moves");
  await becomes(copied, "RRDD");
});

test("a solution can be stepped, scrubbed, chosen from its list and played", async () => {
  const page = await site.open();
  await page.click("#solve");
  await says(page, "#solution-length", "Solution: 14 moves");
  await says(page, "#solution-proof", "Proven shortest");
  await page.click("#solution .next");
  await says(page, "#solution .count", /^1 \//);
  await page.locator("#solution .scrub").fill("5");
  await says(page, "#advice-note", /^Step 6 of/);
  await page.locator("#step-list li").nth(3).click();
  await says(page, "#advice", await page.locator("#step-list li").nth(3).textContent());
  await page.click("#solution .first");
  await shows(page, "7 1 3 4 0 6 2 5 8");
  await page.selectOption("#solution .speed", "20");
  await page.click("#solution .run");
  await shows(page, "1 2 3 4 5 6 7 8 0");
});

test("a large board is solved without a claim of proof, counted by that solution, and printed whole", async () => {
  const page = await site.open();
  await page.selectOption("#difficulty", "random");
  await page.selectOption("#width", "10");
  await page.selectOption("#height", "10");
  await becomes(() => page.locator("#board .tile").count(), 100);
  await says(page, "#remaining", /Remaining: [\d,]{3,} to/);
  await page.click("#solve");
  await says(page, "#solution-proof", "Not proven shortest");
  const [length] = (await page.textContent("#solution-length")).match(/[\d,]+/);
  await says(page, "#remaining", `Remaining: ${length}`);

  await page.click("#solution .last");
  await shows(page, [...Array(100).keys()].map((cell) => (cell + 1) % 100).join(" "));
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  const steps = Number(await page.getAttribute("#solution .scrub", "max"));
  assert.ok(steps > 200 && (await page.locator("#step-list li:visible").count()) === steps);
  assert.ok(await page.locator("#step-list").evaluate((list) => list.scrollHeight <= list.clientHeight));
  await shows(
    page,
    page
      .url()
      .match(/start=([\d-]+)/)[1]
      .replaceAll("-", " "),
    "#printed-start",
  );
});
