import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, assertInSight, becomes, centreOf, clickTile, fragment, paste, says, shows, useSite } from "./site.js";

const site = useSite();
const NEARLY = "size=3x3&start=1-2-3-4-0-6-7-5-8";

test("tiles slide by click and by arrow key, and moves can be undone", async () => {
  const page = await site.open(NEARLY);
  await says(page, "#remaining", "Remaining: 2");
  await clickTile(page, 1);
  await clickTile(page, 4);
  await shows(page, "1 2 3 0 4 6 7 5 8");
  await says(page, "#remaining", "Remaining: 3");
  await clickTile(page, 6);
  await shows(page, "1 2 3 4 6 0 7 5 8");
  await page.click("#undo");
  await page.keyboard.press("ArrowUp");
  await says(page, "#announcer", "5 up");
  await page.keyboard.press("ArrowLeft");
  await says(page, "#advice", "Solved in 4 moves!");
  await says(page, "#advice-note", "The fewest possible is 2.");
  await page.click("#restart");
  await shows(page, "1 2 3 4 0 6 7 5 8");
  await page.click("#undo");
  await says(page, "#moves-made", "Moves: 4");
});

test("a tap or a swipe slides a tile, and a scroll that begins on one moves nothing", async () => {
  const page = await site.open(NEARLY, PHONE);
  const touch = await page.context().newCDPSession(page);
  const scrolled = () => page.evaluate(() => scrollY);
  async function swipe(tile, right, down) {
    const [x, y] = await centreOf(page, tile);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    for (let part = 1; part <= 10; part++) {
      const touchPoints = [{ x: x + (right * part) / 10, y: y + (down * part) / 10 }];
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  await page.touchscreen.tap(...(await centreOf(page, 4)));
  await shows(page, "1 2 3 0 4 6 7 5 8");
  await swipe(6, -50, 0);
  await shows(page, "1 2 3 4 6 0 7 5 8");
  await swipe(8, 5, -50);
  await shows(page, "1 2 3 4 6 8 7 5 0");
  await swipe(3, 0, 50);
  await shows(page, "1 2 0 4 6 3 7 5 8");
  await swipe(2, -50, 0);
  assert.equal(await scrolled(), 0);

  // 8 could go up, but this is far more than a swipe. 5 can go nowhere.
  await swipe(8, 0, -260);
  await becomes(async () => (await scrolled()) > 0, true);
  await page.evaluate(() => scrollTo(0, 0));
  await swipe(5, 0, -90);
  await becomes(async () => (await scrolled()) > 0, true);
  await says(page, "#moves-made", "Moves: 6");
});

test("the arrow keys slide after a size is chosen, and edit after Edit start", async () => {
  const page = await site.open(NEARLY);
  await page.focus("#width");
  await page.selectOption("#width", "4");
  await becomes(() => page.locator("#board .tile").count(), 12);
  for (const key of ["ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
  await says(page, "#moves-made", /[12]/);
  assert.equal(await page.inputValue("#width"), "4");

  await page.goto(`${site.address}#v=1&${NEARLY}`);
  await page.click("#mode-start");
  for (const key of ["ArrowRight", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await shows(page, "1 3 2 4 0 6 7 5 8");
});

test("following hints solves the board in the fewest moves", async () => {
  const page = await site.open();
  for (let remaining = 14; remaining > 0; remaining--) {
    await page.click("#hint");
    await says(page, "#remaining", `Remaining: ${remaining}`);
    await clickTile(page, await page.locator(".tile.marked").first().textContent());
  }
  await says(page, "#advice", "Solved in 14 moves!");
  await says(page, "#advice-note", "That is the fewest possible.");
  await page.click("#again");
  await says(page, "#remaining", "Remaining: 16");
});

test("a scramble has its difficulty, for any goal", async () => {
  const page = await site.open();
  await page.selectOption("#goal", "snail");
  for (const [difficulty, distance] of [
    ["easy", 8],
    ["hard", 27],
  ]) {
    await page.selectOption("#difficulty", difficulty);
    await page.click("#scramble");
    await says(page, "#remaining", `Remaining: ${distance}`);
  }
  await page.click("#mode-goal");
  await shows(page, "1 2 3 8 0 4 7 6 5");
});

test("dragging sets the start, and an unsolvable pair is explained and mended", async () => {
  const page = await site.open(NEARLY);
  await page.click("#mode-start");
  await page.mouse.move(...(await centreOf(page, 1)));
  const target = await centreOf(page, 3);
  await page.mouse.down();
  await page.mouse.move(...target, { steps: 3 });
  await page.mouse.up();
  await shows(page, "3 2 1 4 0 6 7 5 8");
  await says(page, "#unsolvable-reason", /odd \(5\) for the start and even \(0\) for the goal/);
  assert.ok(await page.locator("#unsolvable").isHidden());
  await page.click("#mode-play");
  await says(page, "#mend", "Swap 1 and 3");
  await page.click("#mend");
  await says(page, "#remaining", "Remaining: 2");
  assert.ok(await page.locator("#unsolvable").isHidden());
});

test("on a small phone, Solve on an unsolvable board leaves the reason in sight", async () => {
  const page = await site.open("size=4x4&start=1-2-3-4-5-6-7-8-9-10-11-12-13-15-14-0", PHONE);
  await says(page, "#advice-note", /14 and 15/);
  await page.click("#solve");
  await says(page, "#advice", "There is no solution");
  await assertInSight(page, "#board", "#guide", "#solve");
});

test("a new start is shown even under Edit goal, and a goal of another size is refused", async () => {
  const page = await site.open(NEARLY);
  await page.fill("#pasted", "1 2/0 3");
  await page.click("#paste-goal");
  await says(page, "#paste-error", /goal is 2x2, but the start is 3x3/);
  await shows(page, "1 2 3 4 0 6 7 5 8");
  await page.click("#mode-goal");
  await page.click("#paste-start");
  await shows(page, "1 2 0 3");
  await page.click("#mode-goal");
  await page.click("#scramble");
  await says(page, "#remaining", "Remaining: 4");
  assert.equal(await page.getAttribute("#mode-play", "aria-pressed"), "true");
});

test("the keyboard alone sets the goal", async () => {
  const page = await site.open(NEARLY);
  await page.focus("#mode-goal");
  for (const key of ["Enter", "Tab", "Enter", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await says(page, "#announcer", "Swapped 1 and 5.");
  await becomes(() => fragment(page), `#v=2&${NEARLY}&goal=5-2-3-4-1-6-7-8-0`);
});

test("pasted boards are read, and pasted markup stays text", async () => {
  const page = await site.open();
  await paste(page, "13524678.\n46758123.");
  await says(page, "#remaining", "Remaining: 22");
  await paste(page, "［［４，１，２］，［５，０，３］］");
  await says(page, "#remaining", "Remaining: 5");
  await paste(page, "4 1 2 0 5 3", "#paste-goal");
  await says(page, "#remaining", "Remaining: 1");
  await paste(page, "1 2 3/4 <b>5</b> 6/7 8 0");
  await says(page, "#paste-error", /could not be read: .*<b>/);
  assert.equal(await page.locator("b").count(), 0);
  await shows(page, "4 1 2 5 0 3");
});

test("on a small phone the board comes into sight, and faults are worded in Chinese", async () => {
  const page = await site.open(NEARLY, { ...PHONE, viewport: { width: 320, height: 640 }, locale: "zh-CN" });
  for (const [text, cause] of [
    ["112345678", /重复出现了.*1.*缺少/],
    ["12345678", /8 格看不出棋盘的形状/],
    ["", /没有找到局面/],
    ["abc", /不是局面/],
  ]) {
    await page.fill("#pasted", text);
    await page.click("#paste-start");
    await says(page, "#paste-error", cause);
  }
  await page.click("#scramble");
  await says(page, "#remaining", "还需 16 步");
  await page.click("#solve");
  await page.click("#solution .run");
  assert.ok((await page.locator("#board").boundingBox()).y >= 0);
  await page.click("#language");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  assert.ok((await page.locator("#solution .speed").boundingBox()).width > 55);
});
