// Reading a numbered board from an image.

import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, screenshotOf } from "./pictures.js";
import { PHONE, assertInSight, becomes, clickTile, fragment, says, shows, spyOnRequests, useSite } from "./site.js";

const site = useSite();
const FIRST = "7 1 3 4 0 6 2 5 8";
const FIFTEEN = "5 1 3 4/9 2 7 8/13 6 0 11/10 14 15 12";
const reads = (page, board) => shows(page, board.replaceAll("/", " "), "#check-board");
const doubts = (page, board = "#check-board") => page.locator(`${board} .doubtful`).count();

test("on a phone, a photo leads to the last step", async () => {
  const page = await site.open("", PHONE);
  await assertInSight(page, "#choose-photo", "#choose-image", "#board", "#solve");
  assert.equal(await page.getAttribute("#photo-file", "capture"), "environment");
  await choose(page, "photo", await screenshotOf(page, [FIFTEEN], { type: "image/jpeg" }));
  await reads(page, FIFTEEN);
  await assertInSight(page, "#check-image", "#check-board", "#solve");
  assert.equal(await doubts(page), 0);
  await page.tap("#solve");
  await says(page, "#advice-note", /^Step 1 of/);
  await assertInSight(page, "#board", "#guide");
  const steps = Number((await page.textContent("#advice-note")).match(/of (\d+)/)[1]);
  for (let step = 0; step < steps; step++) await page.tap("#step-next");
  await says(page, "#advice", /^Solved/);
});

test("cells in doubt are marked, outlast a reload, take one tap each, and come back with Undo", async () => {
  const page = await site.open("", PHONE);
  await choose(page, "image", await screenshotOf(page, [FIFTEEN.replace("5 1 3", "? 1 ?")]));
  // Either tile without a number might be the blank, so that is in doubt too.
  await says(page, "#check-note", /^3 cells are in doubt/);
  await page.reload();
  await says(page, "#check-note", /^3 cells are in doubt.*row 1, column 1/);
  assert.match(await page.getAttribute("#check-image image", "href"), /^data:image/);
  await assertInSight(page, "#check-image", "#check-board", "#check-pad");
  await page.tap("#mode-play");
  assert.equal(await doubts(page, "#board"), 3);
  await page.tap("#mode-start");
  for (const tile of [9, 2]) await clickTile(page, tile);
  await becomes(() => fragment(page), /-2-9-/);
  assert.equal(await doubts(page, "#board"), 3);
  await page.tap("#undo");
  await page.tap("#show-check");

  const unasked = await page.getAttribute("#check-board .doubtful:not(.picked, .blank)", "data-tile");
  await page.tap(`#check-pad [data-tile="${unasked}"]`);
  await says(page, "#check-note", /^2 cells are in doubt.*row 1, column 3/);
  await page.tap("#undo");
  await becomes(() => doubts(page), 3);
  for (const tile of [5, 3, 0]) await page.tap(`#check-pad [data-tile="${tile}"]`);
  await reads(page, FIFTEEN);
  assert.equal(await doubts(page), 0);
});

test("a pasted board that has no solution stays as it is, and Undo takes it back", async () => {
  const page = await site.open();
  await page.evaluate(
    (bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([Uint8Array.from(bytes)], "board.png"));
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    [...(await screenshotOf(page, ["1 2 3/4 5 6/8 7 0"]))],
  );
  await says(page, "#check-note", /cannot reach this goal/);
  await reads(page, "1 2 3/4 5 6/8 7 0");
  await page.click("#undo");
  await shows(page, FIRST);
  assert.ok(await page.isHidden("#show-check"));
});

test("a dropped figure's second board is offered as the goal, and any cell can be corrected by keys", async () => {
  const page = await site.open();
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const files = new DataTransfer();
      files.items.add(new File([Uint8Array.from(bytes)], "figure.png"));
      return files;
    },
    [...(await screenshotOf(page, ["2 8 3/1 6 4/7 0 5", "1 2 3/8 0 4/7 6 5"]))],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await reads(page, "2 8 3/1 6 4/7 0 5");
  await shows(page, "1 2 3 8 0 4 7 6 5", "#second-board");
  assert.match(fragment(page), /goal=standard/);
  await page.click("#use-second");
  await becomes(() => fragment(page), /goal=snail/);
  for (const key of ["ArrowRight", "ArrowRight", "Tab", "Enter"]) await page.keyboard.press(key);
  await reads(page, "2 1 3/8 6 4/7 0 5");
});

test("where no board is found nothing changes, until corners are placed by mouse, finger and keys", async () => {
  const page = await site.open("", PHONE);
  const unnumbered = await screenshotOf(page, ["? ? ?/? ? ?/? ? 0"]);
  await choose(page, "image", unnumbered);
  await says(page, "#corners-note", /No board was found/);
  await assertInSight(page, "#corners-frame", "#corners-done");
  await page.keyboard.press("Escape");
  await shows(page, FIRST);

  await spyOnRequests(page);
  await choose(page, "image", unnumbered);
  await page.waitForSelector("#corners[open]");
  const frame = await page.locator("#corners-frame").boundingBox();
  const at = (x, y) => ({ x: frame.x + x * frame.width, y: frame.y + y * frame.height });
  const handles = page.locator("#corners-frame button");
  await handles.nth(0).hover();
  await page.mouse.down();
  await page.mouse.move(at(0.1, 0.25).x, at(0.1, 0.25).y);
  await page.mouse.up();
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", at(0.85, 0.15));
  await touch("touchMove", at(0.9, 0.25));
  await touch("touchEnd");
  for (const key of ["ArrowRight", "ArrowUp", "ArrowUp"]) await handles.nth(2).press(`Shift+${key}`);
  for (const key of ["ArrowLeft", "ArrowUp", "ArrowUp"]) await handles.nth(3).press(`Shift+${key}`);
  await shows(page, FIRST);
  await page.selectOption("#corners-width", "3");
  await page.click("#corners-done");
  await says(page, "#check-note", /in doubt/);
  const { corners, size } = await page.evaluate(() => window.spy.requests.findLast(({ route }) => route === "image"));
  assert.equal(size, "3x3");
  const wanted = [0.1, 0.25, 0.9, 0.25, 0.9, 0.75, 0.1, 0.75];
  for (const [index, share] of corners.flat().entries())
    assert.ok(Math.abs(share - wanted[index]) < 0.02, `${corners}`);
});

test("a board that was found can be placed again, also after a reload", async () => {
  const page = await site.open();
  await choose(page, "image", await screenshotOf(page, [FIFTEEN]));
  await reads(page, FIFTEEN);
  await page.reload();
  await spyOnRequests(page);
  await page.click("#place-again");
  await page.click("#corners-done");
  await becomes(() => page.evaluate(() => window.spy.requests.some(({ corners }) => corners) && window.spy.running), 0);
  await reads(page, FIFTEEN);
  await choose(page, "image", Buffer.from("not an image"));
  await says(page, "#trouble-text", /cannot read that file/);
  await reads(page, FIFTEEN);
});
