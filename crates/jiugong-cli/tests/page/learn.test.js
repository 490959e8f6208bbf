import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, says, useSite } from "./site.js";

const site = useSite();
const TEXTBOOK = "size=3x3&start=2-8-3-1-6-4-7-0-5&goal=snail&view=learn";
const numbers = (page, selector) =>
  page.locator(selector).evaluateAll((nodes) => nodes.map((node) => Number(node.dataset.node)));

test("a step draws the tree and both lists, with g, h and f", async () => {
  const page = await site.open(TEXTBOOK);
  await page.selectOption("#heuristic", "misplaced");
  await becomes(
    () => page.getAttribute("#tree .node", "aria-label"),
    "Node 0: 2 8 3; 1 6 4; 7 blank 5. g = 0, h = 4, f = 4",
  );
  await page.click("#trace .next");
  assert.deepEqual(await numbers(page, "#tree .node"), [0, 1, 2, 3]);
  assert.deepEqual(await numbers(page, "#open-list .node"), [3, 2, 1]);
  assert.deepEqual(await numbers(page, "#closed-list .node"), [0]);
  await says(page, '#tree [data-node="3"]', /g=1 h=3f=4$/);
});

test("every algorithm can be stepped through to its solution", async () => {
  const page = await site.open(TEXTBOOK);
  await page.selectOption("#steps", "500");
  for (const algorithm of ["bfs", "bidirectional", "iddfs", "greedy", "astar", "idastar"]) {
    await page.selectOption("#algorithm", algorithm);
    await says(page, "#trace-result", /length 5/);
    const last = Number(await page.getAttribute("#trace .scrub", "max"));
    for (const step of [1, Math.floor(last / 2), last - 1]) {
      await page.locator("#trace .scrub").fill(String(step));
      assert.equal(await page.locator("#tree .current").count(), 1, algorithm);
    }
    await page.click("#trace .last");
    assert.equal(await page.locator("#tree .node.path").count(), 6, algorithm);
  }
});

test("the comparison has a row and a bar for each method", async () => {
  const page = await site.open(TEXTBOOK);
  await says(page, "#trace-result", /length 5/);
  await page.click("#compare");
  await becomes(() => page.locator("#comparison-table tbody tr").count(), 24);
  const widths = await page.locator("#chart .bar").evaluateAll((bars) => bars.map((bar) => bar.offsetWidth));
  const expanded = await page.locator("#comparison-table tbody td:nth-child(4)").allTextContents();
  assert.equal(widths.length, 24);
  assert.equal(widths.indexOf(Math.max(...widths)), expanded.map(Number).indexOf(Math.max(...expanded)));
});

test("an unsolvable or a large board is explained", async () => {
  await says(await site.open("size=2x2&start=2-1-3-0&view=learn"), "#trace-result", /cannot reach/);
  await says(await site.open("size=2x2&start=1-2-3-0&view=learn"), "#trace-result", /at its goal/);
  await says(
    await site.open(`size=7x7&start=${[...Array(49).keys()].join("-")}&view=learn`),
    "#trace-result",
    /up to 36 cells/,
  );
});
