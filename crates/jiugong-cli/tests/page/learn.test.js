import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, becomes, saved, says, useSite } from "./site.js";

const site = useSite();
const TEXTBOOK = "size=3x3&start=2-8-3-1-6-4-7-0-5&goal=snail&view=learn";
const numbers = (page, selector) =>
  page.locator(selector).evaluateAll((nodes) => nodes.map((node) => Number(node.dataset.node)));

const FAR = "size=3x3&start=8-6-7-2-5-4-3-0-1&view=learn";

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
    // The board where two trees meet is in both.
    assert.equal(await page.locator("#tree .node.path").count(), algorithm === "bidirectional" ? 7 : 6, algorithm);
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

test("the address keeps the method, the weights and the step", async () => {
  const page = await site.open(TEXTBOOK);
  await page.selectOption("#algorithm", "idastar");
  await page.selectOption("#heuristic", "sum");
  await page.fill("#term-misplaced", "2");
  await page.fill("#weight", "1.5");
  await page.keyboard.press("Tab");
  await says(page, '#tree [data-node="0"]', /h=13f=19\.5$/);
  await page.locator("#trace .scrub").fill("3");
  const step = await page.textContent("#trace-step");
  await becomes(() => page.url(), /step=3/);
  await page.reload();
  await says(page, "#trace-step", step);
  const values = ["#algorithm", "#heuristic", "#term-misplaced", "#weight"].map((field) => page.inputValue(field));
  assert.deepEqual(await Promise.all(values), ["idastar", "sum", "2", "1.5"]);
  await says(await site.open(`${TEXTBOOK}&algorithm=quantum`), "#trouble-text", /its method is not/);
});

test("two trees meet, and the open list has the next node first", async () => {
  const page = await site.open(`${TEXTBOOK}&algorithm=bidirectional`);
  await says(page, "#trace-result", /length 5/);
  const last = Number(await page.getAttribute("#trace .scrub", "max"));
  for (let step = 1; step < last; step++) {
    const [next] = await numbers(page, "#open-list .node");
    await page.click("#trace .next");
    assert.deepEqual(await numbers(page, "#tree .current"), [next]);
  }
  const generated = await numbers(page, "#tree .node");
  await page.click("#trace .last");
  await says(page, "#trace-step", /two trees meet/);
  assert.deepEqual(await numbers(page, "#tree .node"), generated);
  assert.deepEqual((await numbers(page, "#tree .node.path")).slice(0, 2), [0, 1]);
});

test("the words fit the method", async () => {
  const deepening = await site.open(`${TEXTBOOK}&algorithm=iddfs&step=1`);
  await says(deepening, "#trace-step", /3 dropped, being at the depth limit/);
  await says(deepening, "#closed-title", /keeps only its path/);
  await says(await site.open(`${TEXTBOOK}&algorithm=greedy`), "#trace-remarks", /does not always find.*at least 5/);
  await says(await site.open(`${TEXTBOOK}&algorithm=dfs&depth=4`), "#trace-result", /its depth limit/);
});

test("the lists are whole on request", async () => {
  const page = await site.open(`${TEXTBOOK}&algorithm=bfs&step=58`);
  const listed = () => page.locator("#closed-list .node").count();
  await becomes(listed, 30);
  await page.check("#whole-lists");
  assert.equal(await listed(), 58);
});

test("a search longer than its steps shows its solution, in a tree that zooms and pans", async () => {
  const page = await site.open(`${FAR}&steps=20&step=21`);
  await says(page, "#trace-remarks", /moves: [UDLR]{31}.*The first 20 are shown/);
  assert.equal(await page.locator("#tree .node.path").count(), 32);
  assert.equal(await page.locator("#tree .move").count(), (await page.locator("#tree .node").count()) - 1);
  const tree = (read) => page.locator("#tree").evaluate(read);
  const height = () => tree((host) => host.firstElementChild.getBoundingClientRect().height);
  const full = await height();
  await page.click("#zoom-fit");
  assert.ok((await height()) <= (await tree((host) => host.offsetHeight)));
  await page.click("#zoom-reset");
  assert.equal(await height(), full);
  const top = await tree((host) => host.scrollTop);
  await page.hover("#tree");
  await page.mouse.down();
  const { x, y } = await page.locator("#tree").boundingBox();
  await page.mouse.move(x + 50, y + 5, { steps: 2 });
  assert.ok((await tree((host) => host.scrollTop)) > top);
});

test("on a phone the comparison keeps its labels, and its rows when it is cancelled", async () => {
  const page = await site.open(
    "size=4x4&start=15-14-1-6-9-11-4-12-0-10-7-3-13-8-5-2&view=learn&algorithm=greedy",
    PHONE,
  );
  await says(page, "#trace-result", /length/);
  await page.click("#compare");
  const rows = page.locator("#comparison-table tbody th");
  await rows.nth(1).waitFor();
  await page.click("#cancel");
  await page.waitForSelector("#work", { state: "hidden" });
  const count = await rows.count();
  assert.ok(count >= 2 && count < 24, `${count} rows`);
  const left = (await rows.first().boundingBox()).x;
  const scrolled = await page
    .locator("#comparison .scroller")
    .evaluate((host) => (host.scrollBy(200, 0), host.scrollLeft));
  assert.ok(scrolled > 0);
  assert.equal((await rows.first().boundingBox()).x, left);
});

test("a report's tables and figures can be saved", async () => {
  const page = await site.open("size=3x2&start=4-1-2-5-0-3&view=learn&heuristic=gaschnig");
  await says(page, "#trace-result", /length 5/);
  assert.match(await saved(page, "#trace-files .save-md"), /^\| step \| node/m);
  assert.match(await saved(page, "#trace-files .save-svg"), /^<svg[^]*#0, step 1/);
  await page.selectOption("#curves-count", "10");
  await page.click("#plot");
  await says(page, "#curves-table tbody tr:last-child", /^20/);
  await page.waitForSelector("#work", { state: "hidden" });
  assert.match(await saved(page, "#curves-files .save-csv"), /gaschnig/);
  assert.match(await saved(page, "#curves-files .save-png"), /^.PNG/);
});
