// Nothing of one puzzle applies unseen to the next, one source gives the next step, and nothing is lost unannounced.

import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, paint } from "./pictures.js";
import { PHONE, assertInSight, becomes, clickTile, fragment, paste, says, shows, useSite } from "./site.js";

const site = useSite();
const NEARLY = "size=3x3&start=1-2-3-4-0-6-7-5-8";
const FAR = "size=3x3&start=8-6-7-2-5-4-3-0-1";
const WALLED = "size=3x3&start=4-1-2-7-w-3-8-0-6&goal=1-2-3-4-w-6-7-8-0";

test("a goal that is left from another puzzle is in view, with an offer of the standard one", async () => {
  const page = await site.open("", PHONE);
  await paste(page, "283164705\n123804765");
  await shows(page, "2 8 3 1 6 4 7 0 5");
  await page.tap("#mode-enter");
  await assertInSight(page, "#goal-line");
  await page.fill("#entry-text", "1 2 3 4 5 6 7 0 8");
  await says(page, "#advice-note", "Not for this goal, but there is for the standard one.");
  await shows(page, "1 2 3 8 0 4 7 6 5", "#goal-line-board");
  await assertInSight(page, "#goal-line", "#board", "#guide", "#solve");
  await page.tap("#goal-line-offer");
  await says(page, "#remaining", "Remaining: 1");
  assert.ok(await page.locator("#goal-line").isHidden());
});

test("a pasted board drops the marks that do not fit it and says so, and free cells stay in view", async () => {
  for (const marked of [WALLED, "size=3x3&start=7-4-1-7-4-1-4-1-0&goal=1-1-1-4-4-4-7-7-0"]) {
    const page = await site.open(marked);
    await paste(page, "1 2 3 4 5 6 7 0 8");
    await becomes(() => fragment(page), /start=1-2-3-4-5-6-7-0-8&goal=standard$/);
    await says(page, "#notice-text", /do not apply here/);
  }
  const page = await site.open(`${FAR}&goal=1-2-3-f-f-f-f-f-f`, PHONE);
  await paste(page, "1 2 3 4 5 6 7 0 8");
  await shows(page, "1 2 3 4 5 6 7 0 8");
  await says(page, "#goal-line-text", "Goal: Only the first row");
  await assertInSight(page, "#goal-line");
});

test("a matched screenshot drops the marks, and says so", async () => {
  const page = await site.open(WALLED);
  await choose(page, "picture", await paint(page));
  await choose(page, "screenshot", await paint(page, { pieces: [7, 5, 6, 1, 4, 3, 2, null, 0], columns: 3 }));
  await says(page, "#notice-text", /do not apply here/);
  await becomes(() => fragment(page), `#v=2&${FAR}&goal=standard`);
});

test("on a solution, Hint repeats the step that the arrow plays, and Remaining counts that solution", async () => {
  const page = await site.open(FAR);
  await page.click("#solve");
  for (const scheme of ["shortest", "rows"]) {
    await page.click(`#by-${scheme}`);
    await page.waitForSelector(`#by-${scheme}[aria-pressed="true"]`);
    let remaining = Number((await page.textContent("#solution-length")).match(/\d+/));
    for (let step = 0; step < 3; step++) {
      await says(page, "#remaining", `Remaining: ${remaining}`);
      const line = await page.locator("#step-list li").nth(step).textContent();
      await page.click("#hint");
      assert.equal(await page.textContent("#advice"), line);
      const marked = await page.locator("#board .marked").allTextContents();
      assert.deepEqual(marked.toSorted(), line.match(/\d/g).toSorted());
      remaining -= marked.length;
      await page.click("#step-next");
    }
  }
});

test("off the solution, a hint has no arrow that would play something else", async () => {
  const page = await site.open(NEARLY);
  await page.click("#solve");
  await says(page, "#advice", "Slide 5 up");
  await clickTile(page, 4);
  await page.click("#hint");
  await says(page, "#advice", "Slide 4 left");
  assert.ok(await page.locator("#step-next").isHidden());
});

test("an Undo that goes back to the puzzle before says so, and Redo brings all of it back", async () => {
  const page = await site.open("", PHONE);
  await paste(page, "1 2 3 4 0 6 7 5 8");
  await shows(page, "1 2 3 4 0 6 7 5 8");
  await page.tap("#solve");
  await page.tap("#step-next");
  await page.tap("#undo");
  assert.ok(await page.locator("#notice").isHidden());
  await page.tap("#undo");
  await says(page, "#notice-text", "Undo has gone back to the puzzle before.");
  await assertInSight(page, "#notice", "#redo");
  await page.tap("#notice-action");
  await page.reload();
  await page.tap("#redo");
  await shows(page, "1 2 3 4 5 6 7 0 8");
  await says(page, "#advice-note", "Step 2 of 2");
  assert.equal(await page.getAttribute("#redo", "aria-disabled"), "true");
});

test("neither a tab above the solution nor another goal moves the board", async () => {
  const page = await site.open(FAR);
  await page.click("#solve");
  for (let step = 0; step < 3; step++) await page.click("#step-next");
  const moves = await page.textContent("#moves-made");
  await page.click("#by-shortest");
  await says(page, "#advice-note", /^Step 4 of/);
  await page.click("#by-rows");
  await says(page, "#advice-note", /^Step 1 of.*Finish row 1/);
  await page.click("#by-shortest");
  await says(page, "#advice-note", /^Step 4 of/);
  await page.selectOption("#goal", "first-row");
  await says(page, "#moves-made", moves);
});

test("the player's own moves stay when the solution is joined, and Undo brings them back after Go back", async () => {
  const page = await site.open(NEARLY);
  await page.click("#solve");
  await says(page, "#advice", "Slide 5 up");
  await clickTile(page, 4);
  await page.click("#rejoin");
  await says(page, "#moves-made", "Moves: 0");
  await page.click("#undo");
  await shows(page, "1 2 3 0 4 6 7 5 8");
  await clickTile(page, 4);
  await page.click("#step-next");
  await says(page, "#moves-made", "Moves: 3");
});

test("a win by one's own route outlasts a reload", async () => {
  const page = await site.open(NEARLY);
  await page.click("#solve");
  await says(page, "#advice", "Slide 5 up");
  for (const key of ["ArrowDown", "ArrowUp", "ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  await page.reload();
  await says(page, "#advice", "Solved in 4 moves!");
  await says(await site.open(fragment(page)), "#advice", "Solved in 4 moves!");
});

test("the last of many fast moves outlast a reload, and Back and Forward", async () => {
  const page = await site.open(FAR);
  await page.goto(`${site.address}#v=2&${NEARLY}`);
  await shows(page, "1 2 3 4 0 6 7 5 8");
  // All in one turn of the page's event loop, so that the address has no time to catch up.
  const playAndLeave = (way) =>
    page.evaluate((way) => {
      for (let move = 0; move < 60; move++)
        document.dispatchEvent(new KeyboardEvent("keydown", { key: move % 2 ? "ArrowUp" : "ArrowDown" }));
      history.go(way);
    }, way);
  await Promise.all([page.waitForEvent("load"), playAndLeave(0)]);
  await says(page, "#moves-made", "Moves: 60");
  await playAndLeave(-1);
  await shows(page, "8 6 7 2 5 4 3 0 1");
  await page.goForward();
  await says(page, "#moves-made", "Moves: 120");
});
