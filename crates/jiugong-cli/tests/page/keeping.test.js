// The page never loses a puzzle, its moves or its solution.

import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, clickTile, fragment, says, shows, useSite } from "./site.js";

const site = useSite();
const NEARLY = "size=3x3&start=1-2-3-4-0-6-7-5-8";
const [EXAMPLE, GOAL] = ["7 1 3 4 0 6 2 5 8", "1 2 3 4 5 6 7 8 0"];

async function scramble(page) {
  await page.click("#scramble");
  await says(page, "#remaining", "Remaining: 16");
}

test("the address holds the start, the moves and the solution apart", async () => {
  const page = await site.open(NEARLY);
  await page.keyboard.press("ArrowDown");
  await page.click("#solve");
  await page.click("#step-next");
  await becomes(() => fragment(page), `#v=2&${NEARLY}&goal=standard&moves=UDD&after=U&solution=DDR`);
  const shared = await site.open(fragment(page));
  await shows(shared, "1 2 3 4 5 6 7 0 8");
  await says(shared, "#advice", "Slide 8 left");
  await says(shared, "#solution-proof", "Proven shortest");
  await shared.click("#restart");
  await shows(shared, "1 2 3 4 0 6 7 5 8");
});

test("a link's long solution is not called shortest, and gives way to a shorter one", async () => {
  const page = await site.open(`${NEARLY}&moves=U&solution=UDDR`);
  await says(page, "#shorter-text", "A shorter solution has 2 moves.");
  await says(page, "#solution-proof", "Not proven shortest");
  await says(page, "#moves-made", "Moves: 1");
  await page.click("#use-shorter");
  await says(page, "#solution-length", "Solution: 2 moves");
  await says(page, "#solution-proof", "Proven shortest");
  await page.click("#undo");
  await says(page, "#advice-note", "Step 2 of 3");
});

test("a solution that was played to its end stays there, and opens at its beginning for someone else", async () => {
  const page = await site.open();
  await page.click("#solve");
  await page.click("#solution .last");
  for (const comeBack of [
    () => page.reload(),
    () => scramble(page).then(() => page.click("#undo")),
    () => scramble(page).then(() => page.goBack()),
  ]) {
    await comeBack();
    await says(page, "#advice", "Solved in 14 moves!");
    await says(page, "#solution-length:visible", "Solution: 14 moves");
  }
  await shows(page, GOAL);
  const shared = await site.open(fragment(page));
  await shows(shared, EXAMPLE);
  await says(shared, "#solution-length:visible", "Solution: 14 moves");
  await page.click("#mode-start");
  await shows(page, EXAMPLE);
});

test("what the first release left in the browser opens whole", async () => {
  const page = await site.open(`${NEARLY}&moves=U&solution=UDDR`);
  await says(page, "#shorter-text", /2 moves/);
  await page.evaluate(() => {
    const solution = { after: "", moves: "UDDR", lowerBound: 2, shorter: "DR", effort: { expanded: 77, seconds: 1 } };
    history.replaceState({ v: 1, solution }, "");
    sessionStorage.setItem("jiugong.v1.entry", "4x2:5 1 ");
    localStorage.setItem("jiugong.v1.letters", "shown");
  });
  await page.reload();
  await says(page, "#solution-note", /fewer than 2 moves. 77 nodes/);
  await says(page, "#shorter-text", "A shorter solution has 2 moves.");
  await says(page, "#solution-moves:visible", "UDDR");
  await page.click("#mode-enter");
  await shows(page, "5 1", "#entry-board");
  assert.equal(await page.inputValue("#entry-width"), "4");
});

test("Back from Learn gives Play as it was left, and Learn has the whole puzzle", async () => {
  const page = await site.open();
  await page.click("#solve");
  for (let step = 0; step < 4; step++) await page.click("#step-next");
  const seen = () => page.locator("#guide:visible, .tally, #solution").allInnerTexts();
  const before = await seen();
  await page.click("#show-learn");
  await says(page, "#trace-result", /length 14/);
  await page.goBack();
  await becomes(seen, before);

  await page.goForward();
  for (const button of ["#show-play", "#step-next"]) await page.click(button);
  await page.goBack();
  await page.click("#show-play");
  await says(page, "#advice-note", /^Step 6 of/);
});

test("Back after a change of size gives the earlier puzzle with its moves", async () => {
  const page = await site.open(NEARLY);
  await page.keyboard.press("ArrowDown");
  await page.selectOption("#width", "4");
  await says(page, "#remaining", "Remaining: 22");
  await page.goBack();
  await shows(page, "1 0 3 4 2 6 7 5 8");
  await says(page, "#moves-made", "Moves: 1");
  assert.equal(await page.inputValue("#width"), "3");
});

test("a move off the solution keeps it, and there are three ways back", async () => {
  const page = await site.open(NEARLY);
  await page.click("#solve");
  for (const comeBack of [() => page.click("#undo"), () => page.click("#rejoin"), () => clickTile(page, 4)]) {
    await says(page, "#advice", "Slide 5 up");
    await clickTile(page, 4);
    await says(page, "#advice-note", /left the solution/);
    await says(page, "#solution-length:visible", "Solution: 2 moves");
    await comeBack();
  }
  await says(page, "#advice", "Slide 5 up");
});

test("after more moves than a browser lets the address follow, it catches up", async () => {
  const page = await site.open(NEARLY);
  for (let round = 0; round < 60; round++) for (const key of ["ArrowDown", "ArrowUp"]) await page.keyboard.press(key);
  await becomes(() => fragment(page), `#v=2&${NEARLY}&goal=standard&moves=${"UD".repeat(60)}`);
});

// Never change these: people have links like them.
test("links of version 1 open", async () => {
  const page = await site.open("#v=1&size=3x2&start=4-1-2-5-0-3&goal=blank-first");
  await shows(page, "4 1 2 5 0 3");
  assert.equal(await page.inputValue("#goal"), "blank-first");
  await page.goto(`${site.address}#v=1&size=3x3&start=1-3-5-2-4-6-7-8-0&goal=4-6-7-5-8-1-2-3-0&view=learn`);
  await says(page, "#trace-result", /length 22, proven shortest/);
  await page.goto(`${site.address}#v=1&size=2x2&start=0-1-3-2&goal=standard&moves=R&after=R&solution=D`);
  await shows(page, "1 0 3 2");
  await says(page, "#advice", "Slide 2 up");
  await becomes(() => fragment(page), "#v=2&size=2x2&start=0-1-3-2&goal=standard&moves=R&after=R&solution=D");
});

test("links of version 2 open", async () => {
  const page = await site.open("#v=2&size=3x3&start=4-1-2-7-w-3-8-0-6&goal=1-2-3-4-w-6-7-8-0&moves=L");
  await says(page, "#moves-made", "Moves: 1");
  await says(page, "#remaining", "Remaining: 6");
  await page.goto(`${site.address}#v=2&size=3x2&start=4-1-2-5-0-3&goal=blank-first`);
  await shows(page, "4 1 2 5 0 3");
  assert.equal(await page.inputValue("#goal"), "blank-first");
});

test("a link that cannot be read says so, and is left in the address bar", async () => {
  const damaged = ["#v=1&size=3x3&start=1-2-3", "#v=1&size=9999x9999&start=1", "#v=1&size=2x2&start=1-1-2-0", "#hello"];
  for (const link of [...damaged, "#v=4&board=abc"]) {
    const page = await site.open(link);
    await says(page, "#trouble-text", damaged.includes(link) ? /cut short/ : /later release/);
    await says(page, "#remaining", "Remaining: 14");
    assert.equal(fragment(page), link);
  }
});

test("a link whose moves are damaged still gives its puzzle", async () => {
  for (const rest of ["moves=UU", "moves=x", "solution=D", "after=U&solution=DR"]) {
    const page = await site.open(`${NEARLY}&${rest}`);
    await says(page, "#trouble-text", /puzzle is whole/);
    await shows(page, "1 2 3 4 0 6 7 5 8");
    assert.ok(await page.locator("#solution").isHidden());
  }
});
