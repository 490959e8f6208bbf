// In the Learn view a result carries its own settings, and every drawing, file and print is made from it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, fragment, rowsIn, saved, says, spyOnRequests, toPaper, useSite } from "./site.js";

const site = useSite();
const OPENING = "size=3x3&start=7-1-3-4-0-6-2-5-8&view=learn";
const SMALL = "size=3x2&start=4-1-2-5-0-3&view=learn";
const requests = (page) => page.evaluate(() => window.spy.requests.splice(0));

/** Cancels once the page has made all the requests that `spy.most` lets through, and has the rows of those. */
async function cancelAt(page, table, rows) {
  await becomes(async () => (await rowsIn(page, table)).length, rows);
  await page.click("#cancel");
  await page.evaluate(() => (window.spy.most = Infinity));
}

test("past the steps shown, each half of a two-way search stays in its own tree", async () => {
  const page = await site.open(`${OPENING}&algorithm=bidirectional&step=101`);
  await says(page, "#trace-step", /two trees later meet/);
  const path = await page.locator("#tree .node.path").evaluateAll((nodes) => nodes.map((node) => node.ariaLabel));
  const depths = (isGoals) =>
    path.filter((label) => label.includes("(goal)") === isGoals).map((label) => Number(label.match(/g = (\d+)/)[1]));
  // The whole search has them meet seven moves from either end.
  for (const isGoals of [false, true]) assert.deepEqual(depths(isGoals), [0, 1, 2, 3, 4, 5, 6, 7]);
  const dashed = await page.locator("#tree .edge.dashed").count();
  const withSolution = await page.locator("#tree .node").count();
  await page.click("#trace .back");
  assert.equal(dashed, withSolution - (await page.locator("#tree .node").count()));
  assert.ok(dashed > 0);
  const picture = await saved(page, "#trace-files .save-svg");
  assert.equal(picture.match(/stroke-dasharray="6 4"/g).length, dashed);
});

test("the curves keep the settings that they were plotted with, in print and in every file", async () => {
  const page = await site.open(SMALL);
  await says(page, "#trace-result", /length 5/);
  await page.selectOption("#curves-count", "10");
  await page.selectOption("#curves-time", "20");
  await page.fill("#curves-seed", "77");
  await spyOnRequests(page, { most: 6 });
  await page.click("#plot");
  await cancelAt(page, "#curves-table", 3);
  await page.click("#plot");
  await says(page, "#curves-table tbody tr:last-child", /^20/);
  await says(page, "#curves-end", /^The curves end here: .*21/);
  const distances = (await requests(page)).flatMap(({ distance }) => distance ?? []);
  assert.deepEqual(distances, [2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22]);

  await page.fill("#curves-seed", "55");
  await page.selectOption("#curves-count", "100");
  await page.reload();
  await says(page, "#curves-table thead", /A\* · Misplaced tiles/);
  assert.match(await saved(page, "#curves-files .save-md"), /- Boards a depth: 10\n- Seed: 77\n/);
  const [header, ...lines] = (await saved(page, "#curves-files .save-csv")).trimEnd().split("\n");
  assert.match(header, /^distance,.*,"Boards a depth","Seed",/);
  assert.ok(lines.length === 30 && lines.every((line) => line.includes(',"10","77",')));
  assert.match(
    await saved(page, "#curves-files .save-svg"),
    /Iterative deepening[^]*A\* \(Manhattan distance\)[^]*Seed: 77/,
  );
  await toPaper(page);
  assert.match(await page.locator("#curves").innerText(), /Boards a depth\s+10\s+Seed\s+77\s/);
  assert.equal(await page.locator(":is(select, input, button):visible").count(), 0);
});

test("a fractional f has at most three decimals", async () => {
  const page = await site.open(`${SMALL}&heuristic=euclidean&weight=1.23456&step=3`);
  await says(page, "#trace-step", /f = \d+\.\d{1,3}\. /);
  assert.doesNotMatch(await page.textContent("#trace"), /=\s?\d+\.\d{4}/);
});

test("a node limit that has been raised is part of the link", async () => {
  const page = await site.open("size=3x3&start=8-6-7-2-5-4-3-0-1&view=learn&steps=20&step=5&nodes=1000");
  await says(page, "#trace-result", /its node limit/);
  await page.click("#raise-limit");
  await says(page, "#trace-result", /length 31/);
  const view = (from) => from.locator("#trace-result, #trace-step, #trace .count").allTextContents();
  const before = await view(page);
  await page.reload();
  await becomes(() => view(page), before);
  const shared = await site.open(fragment(page));
  await becomes(() => view(shared), before);
});

test("a comparison outlasts a move, a cancel and a reload, and runs no method twice", async () => {
  const page = await site.open(SMALL);
  await says(page, "#trace-result", /length 5/);
  await page.selectOption("#compare-time", "30");
  await spyOnRequests(page, { most: 5 });
  await page.click("#compare");
  await cancelAt(page, "#comparison-table", 5);
  await page.click("#compare");
  await becomes(async () => (await rowsIn(page, "#comparison-table")).length, 24);
  assert.equal((await requests(page)).filter(({ route }) => route === "compare").length, 24);
  const rows = await rowsIn(page, "#comparison-table");

  await page.click("#show-play");
  await page.keyboard.press("ArrowDown");
  await page.click("#show-learn");
  await page.reload();
  await page.waitForSelector("#comparison-earlier");
  assert.deepEqual(await rowsIn(page, "#comparison-table"), rows);
  await says(page, "#comparison-facts", /^Start4 1 2\/5 0 3/);
  assert.match(await saved(page, "#comparison-files .save-svg"), /Breadth-first[^]*Start: 4 1 2\/5 0 3/);
});

test("a method that met its time limit runs again only with more time", async () => {
  const page = await site.open("size=4x4&start=15-14-1-6-9-11-4-12-0-10-7-3-13-8-5-2&view=learn&algorithm=greedy");
  await says(page, "#trace-result", /length/);
  // In this time neither search comes near the end of the board, nor fills its memory.
  await spyOnRequests(page, { fields: { time_limit: 0.01 } });
  async function compareOne(seconds, rows) {
    await page.evaluate(() => (window.spy.most = 1));
    await page.selectOption("#compare-time", seconds);
    await page.click("#compare");
    await says(page, `#comparison-table tbody tr:nth-child(${rows})`, new RegExp(`limit \\(${seconds} s\\)`));
    await page.click("#cancel");
    return (await requests(page)).find(({ route }) => route === "compare").algorithm;
  }
  assert.equal(await compareOne("0.25", 1), "bfs");
  assert.equal(await compareOne("1", 1), "bfs");
  assert.equal(await compareOne("0.25", 2), "bidirectional");
  await says(page, "#comparison-table tbody tr:first-child", /limit \(1 s\)/);
});

test("the saved lists have the method and its rules, count the steps left out, and end at the goal", async () => {
  const page = await site.open(`${OPENING}&heuristic=misplaced&steps=20`);
  await says(page, "#trace-result", /length 14/);
  await says(page, "#method-rules", /down, left, right, up.*lowest h goes first, and then the newest/);
  const left = Number((await page.textContent("#trace-result")).match(/(\d+) expanded/)[1]) - 20;
  const text = await saved(page, "#trace-files .save-md");
  assert.match(text, /- Method: A\\\* · Misplaced tiles\n- Move order: The blank goes down, left, right, up/);
  const [gap, last] = text.trimEnd().split("\n").slice(-2);
  assert.match(gap, new RegExp(`\\| ${left} more steps are not shown`));
  assert.match(last, /1 2 3\/4 5 6\/7 8 0 .* the goal/);
});

test("print has every node of the tree at a size that can be read, on few pages", async () => {
  const page = await site.open(`${OPENING}&algorithm=bfs&step=100`);
  await says(page, "#trace-step", /^Expand/);
  const numbers = (selector) => page.locator(selector).evaluateAll((all) => all.map(({ dataset }) => dataset.node));
  const tree = await numbers("#tree .node");
  await toPaper(page);
  assert.deepEqual(new Set(await numbers("#handout .node:visible")), new Set(tree));
  const boxes = await page
    .locator("#handout .node .tray")
    .evaluateAll((all) => all.map((tray) => tray.getBoundingClientRect().toJSON()));
  const MILLIMETRE = 96 / 25.4;
  assert.ok(boxes.every(({ width, left, right }) => width > 10 * MILLIMETRE && left >= 0 && right <= 688));
  assert.equal(await page.locator("#handout ol li:visible").count(), 100);
  assert.equal(await page.locator(":is(select, input, button):visible").count(), 0);
  const filled = await page.evaluate(() => document.body.offsetHeight / innerHeight);
  const pages = (await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length;
  assert.ok(pages <= Math.ceil(1.3 * filled), `${filled} pages' worth takes ${pages}`);
});
