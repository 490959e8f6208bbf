import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, becomes, centreOf, says, shows, useSite } from "./site.js";

const site = useSite();
const NEARLY = "size=3x3&start=1-2-3-4-0-6-7-5-8";
const fragment = (page) => new URL(page.url()).hash;

test("tiles slide by click and by arrow key, and moves can be undone", async () => {
  const page = await site.open(NEARLY);
  await says(page, "#remaining", "Remaining: 2");
  await page.mouse.click(...(await centreOf(page, 1)));
  await page.mouse.click(...(await centreOf(page, 4)));
  await shows(page, "1 2 3 0 4 6 7 5 8");
  await says(page, "#remaining", "Remaining: 3");
  await page.mouse.click(...(await centreOf(page, 6)));
  await shows(page, "1 2 3 4 6 0 7 5 8");
  await page.click("#undo");
  await page.keyboard.press("ArrowUp");
  await says(page, "#announcer", "5 up");
  await page.keyboard.press("ArrowLeft");
  await says(page, "#advice", "Solved in 4 moves.");
  await page.click("#restart");
  await shows(page, "1 2 3 4 0 6 7 5 8");
});

test("tiles slide by touch", async () => {
  const page = await site.open(NEARLY, PHONE);
  await page.touchscreen.tap(...(await centreOf(page, 5)));
  await shows(page, "1 2 3 4 5 6 7 0 8");
});

test("following hints solves the board in the fewest moves", async () => {
  const page = await site.open();
  for (let remaining = 14; remaining > 0; remaining--) {
    await page.click("#hint");
    await says(page, "#remaining", `Remaining: ${remaining}`);
    await page.mouse.click(...(await centreOf(page, await page.locator(".tile.marked").first().textContent())));
  }
  await says(page, "#advice", "Solved in 14 moves.");
});

test("a solution can be stepped, scrubbed, played and followed by hand", async () => {
  const page = await site.open();
  await page.click("#solve");
  await says(page, "#solution-length", "Solution: 14 moves");
  await says(page, "#solution-proof", "Proven shortest");
  await page.click("#solution .next");
  await says(page, "#moves-made", "Moves: 1");
  await page.locator("#solution .scrub").fill("13");
  await says(page, "#remaining", "Remaining: 1");
  await page.click("#undo");
  await says(page, "#solution .count", "12 / 14");
  await page.click("#solution .first");
  await shows(page, "7 1 3 4 0 6 2 5 8");
  await page.selectOption("#solution .speed", "20");
  await page.click("#solution .run");
  await shows(page, "1 2 3 4 5 6 7 8 0");
  await page.mouse.click(...(await centreOf(page, 3)));
  assert.ok(await page.locator("#solution").isHidden());
});

test("a large board is scrambled, and solved without a claim of proof", async () => {
  const page = await site.open();
  await page.selectOption("#difficulty", "random");
  await page.selectOption("#width", "12");
  await page.selectOption("#height", "10");
  await says(page, "#remaining", /Remaining: [\d,]{3,} to/);
  await page.click("#solve");
  await says(page, "#solution-proof", "Not proven shortest");
  await page.click("#solution .last");
  await shows(page, [...Array(120).keys()].map((cell) => (cell + 1) % 120).join(" "));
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
  await says(page, "#mend", "Swap 1 and 3");
  await page.click("#mend");
  await says(page, "#remaining", "Remaining: 2");
  assert.ok(await page.locator("#unsolvable").isHidden());
});

test("the keyboard alone sets the goal", async () => {
  const page = await site.open(NEARLY);
  await page.focus("#mode-goal");
  for (const key of ["Enter", "Tab", "Enter", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await says(page, "#announcer", "Swapped 1 and 5.");
  await becomes(() => fragment(page), `#v=1&${NEARLY}&goal=5-2-3-4-1-6-7-8-0`);
});

test("pasted boards are read, and pasted markup stays text", async () => {
  const page = await site.open();
  const paste = async (text, button = "#paste-start") => {
    await page.fill("#pasted", text);
    await page.click(button);
  };
  await paste("13524678.\n46758123.");
  await says(page, "#remaining", "Remaining: 22");
  await paste("［［４，１，２］，［５，０，３］］");
  await says(page, "#remaining", "Remaining: 5");
  await paste("4 1 2 0 5 3", "#paste-goal");
  await says(page, "#remaining", "Remaining: 1");
  await paste("1 2 3/4 <b>5</b> 6/7 8 0");
  await says(page, "#paste-error", /could not be read: .*<b>/);
  assert.equal(await page.locator("b").count(), 0);
  await shows(page, "4 1 2 5 0 3");
});

test("the address follows the position", async () => {
  const page = await site.open(NEARLY);
  for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await becomes(() => fragment(page), "#v=1&size=3x3&start=0-1-3-4-2-6-7-5-8&goal=standard");
  await page.reload();
  await shows(page, "0 1 3 4 2 6 7 5 8");
});

// Never change these: people have links like them.
test("links of version 1 open", async () => {
  const page = await site.open("#v=1&size=3x2&start=4-1-2-5-0-3&goal=blank-first");
  await shows(page, "4 1 2 5 0 3");
  assert.equal(await page.inputValue("#goal"), "blank-first");
  await page.goto(`${site.address}#v=1&size=3x3&start=1-3-5-2-4-6-7-8-0&goal=4-6-7-5-8-1-2-3-0&view=learn`);
  await says(page, "#trace-result", /length 22, proven shortest/);
});

test("a link that cannot be read says so, and is left in the address bar", async () => {
  const damaged = ["#v=1&size=3x3&start=1-2-3", "#v=1&size=9999x9999&start=1", "#v=1&size=2x2&start=1-1-2-0", "#hello"];
  for (const link of [...damaged, "#v=2&board=abc"]) {
    const page = await site.open(link);
    await says(page, "#trouble-text", damaged.includes(link) ? /cut short/ : /later release/);
    assert.equal(fragment(page), link);
  }
});

test("a scramble can be taken back, by Undo and by the browser", async () => {
  const page = await site.open(NEARLY);
  for (const takeBack of [() => page.goBack(), () => page.click("#undo")]) {
    await page.click("#scramble");
    await says(page, "#remaining", "Remaining: 16");
    await takeBack();
    await shows(page, "1 2 3 4 0 6 7 5 8");
  }
});

test("on a small phone the board comes into sight, and faults are worded in Chinese", async () => {
  const page = await site.open(NEARLY, { ...PHONE, viewport: { width: 320, height: 640 }, locale: "zh-CN" });
  for (const [text, cause] of [
    ["112345678", /1 出现了两次，而且缺少空格/],
    ["12345678", /8 格排不成方阵/],
    ["", /没有找到局面/],
    ["abc", /既不是/],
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
  assert.ok((await page.locator("#solution .speed").boundingBox()).width > 55);
});
