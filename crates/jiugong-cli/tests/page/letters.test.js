// Tiles that have letters or Chinese characters.

import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, clickCell, fragment, paste, saved, says, toPaper, useSite } from "./site.js";

const site = useSite();
const LETTERS = "#v=3&size=3x2&start=4-1-2-5-0-3&goal=standard&names=ABCDE";
const POEM = "举 床 前/头 _ 明\n\n床 前 明/举 头 _";

/** The board as a screen reader gets it, and the faces that are drawn. */
async function holds(page, wanted) {
  await becomes(async () => (await page.locator("#board-table td").allTextContents()).join(" "), wanted);
  const faces = wanted.split(" ").filter((face) => !["blank", "wall"].includes(face));
  assert.deepEqual((await page.locator("#board .piece").allTextContents()).sort(), faces.sort());
}

test("pasted letters are on the board, in hints, in the steps and on paper", async () => {
  const page = await site.open();
  await paste(page, "D A B/E _ C");
  await holds(page, "D A B E blank C");
  await becomes(() => fragment(page), LETTERS);
  await page.click("#hint");
  await says(page, "#advice", /Slide E right/);
  await page.click("#solve");
  await says(page, "#step-list", "Slide E rightSlide D downSlide B and A leftSlide C up");
  await toPaper(page);
  assert.equal(await page.getAttribute("#printed-goal", "aria-label"), "Goal: A B C; D E blank");
});

test("characters outlast a move, a scramble, Undo, a reload and a link", async () => {
  const page = await site.open();
  await paste(page, POEM);
  await holds(page, "举 床 前 头 blank 明");
  await page.keyboard.press("ArrowRight");
  await says(page, "#announcer", /头 right/);
  await page.click("#scramble");
  await says(page, "#moves-made", "Moves: 0");
  assert.equal((await page.locator("#board .piece").allTextContents()).sort().join(""), "举前头床明");
  await paste(page, "4 1 2/5 0 3");
  await holds(page, "4 1 2 5 blank 3");
  await page.reload();
  await page.click("#undo");
  await page.click("#undo");
  await holds(page, "举 床 前 blank 头 明");
  const shared = await site.open(fragment(page));
  await holds(shared, "举 床 前 blank 头 明");
  assert.equal(await shared.getAttribute("#goal-board", "aria-label"), "Goal: 床 前 明; 举 头 blank");
});

test("a goal that is pasted alone is matched to the start by its letters", async () => {
  const page = await site.open();
  const goalIs = (wanted) => becomes(() => page.getAttribute("#goal-board", "aria-label"), `Goal: ${wanted}`);
  await paste(page, "举 床 前/头 _ 明");
  await says(page, "#notice-text", /order of Unicode/);
  await paste(page, "床 前 明/? ? ?", "#paste-goal");
  await goalIs("床 前 明; free free free");
  await paste(page, "床 前 月/举 头 _", "#paste-goal");
  await says(page, "#paste-error", /could not be read.*[月明]/);
  await paste(page, "1 2 3/4 5 0", "#paste-goal");
  await says(page, "#paste-error", /both have letters/);
  await paste(page, "床 前 _/举 头 明");
  await holds(page, "床 前 blank 举 头 明");
  await goalIs("床 前 明; free free free");
});

test("a start is filled in by its letters, or else by numbers", async () => {
  const page = await site.open(LETTERS);
  await page.click("#mode-enter");
  assert.deepEqual(await page.locator("#pad button").allTextContents(), [..."ABCDE", "Blank"]);
  await page.click('#pad [data-tile="1"]');
  await page.keyboard.type("ba");
  await says(page, "#entry-note", "You have entered A twice.");
  await page.fill("#entry-text", "ab0dec");
  await holds(page, "A B blank D E C");
  await page.click("#mode-enter");
  await page.fill("#entry-text", "412503");
  await holds(page, "4 1 2 5 blank 3");
});

test("an unsolvable board is explained and mended in its letters", async () => {
  const page = await site.open("#v=3&size=2x2&start=2-1-3-0&names=ABC");
  await says(page, "#unsolvable-reason", /Here A < B < C\./);
  await says(page, "#mend", "Swap A and B");
  await page.click("#mend");
  await holds(page, "A B C blank");
});

test("marks keep the letters, and a notice says when a new tile has none", async () => {
  const page = await site.open(LETTERS);
  await page.click("#start-marking");
  await clickCell(page, 0);
  await holds(page, "wall B C D E blank");
  await clickCell(page, 0);
  await becomes(() => fragment(page), LETTERS);
  await page.check("#paste-repeats");
  await paste(page, "R G R/G _ B");
  await holds(page, "R G R G blank B");
  await page.click("#clear-marks");
  await says(page, "#notice-text", /now have numbers/);
  await page.click("#undo");
  await holds(page, "R G R G blank B");
});

test("Learn has the characters in its tree, its tables, its files and its print", async () => {
  const page = await site.open();
  await paste(page, POEM);
  await holds(page, "举 床 前 头 blank 明");
  await page.click("#show-learn");
  await says(page, '#tree [data-node="0"] .mini', "举床前头明");
  assert.match(await saved(page, "#trace-files .save-md"), /- Start: 举 床 前\/头 0 明[^]*\| 举 床 前\/头 0 明/);
  assert.match(await saved(page, "#trace-files .save-csv"), /^\uFEFFstep[^]*,举 床 前\/头 0 明,/);
  assert.match(await saved(page, "#trace-files .save-svg"), />举<[^]*Goal: 床 前 明\/举 头 0/);
  await page.click("#compare");
  await says(page, "#comparison-facts", /^Start举 床 前\/头 0 明/);
  await page.selectOption("#curves-count", "10");
  await page.click("#plot");
  await says(page, "#curves-facts", /^Goal床 前 明\/举 头 0/);
  await toPaper(page);
  await says(page, '#handout [data-node="0"] .mini', "举床前头明");
});

test("a tile whose letter could be a blank's mark is still a tile in a saved file", async () => {
  for (const names of ["ABX", "abx", "天地空"].map((letters) => [...letters].sort())) {
    const page = await site.open(`#v=3&size=2x2&start=1-2-0-3&goal=1-2-3-f&names=${names.join("")}&view=learn`);
    await says(page, "#trace-result", /length 1/);
    assert.match(await saved(page, "#trace-files .save-md"), new RegExp(`\\| ${names[0]} ${names[1]}/0 ${names[2]} `));
  }
});
