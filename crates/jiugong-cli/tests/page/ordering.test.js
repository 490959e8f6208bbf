// The move order and the tie rule in the Learn view.

import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, fragment, rowsIn, saved, says, spyOnRequests, toPaper, useSite } from "./site.js";

const site = useSite();
const OPENING = "size=3x3&start=7-1-3-4-0-6-2-5-8&view=learn";
const SMALL = "size=3x2&start=4-1-2-5-0-3&view=learn";
const moves = async (page) => (await page.locator("#tree .move").allTextContents()).join("");
const expandedIn = async (page) => (await page.textContent("#trace-result")).match(/(\d+) expanded/)?.[1];

test("children come in the chosen order, which the address, the files and the print keep", async () => {
  const page = await site.open(`${OPENING}&step=1`);
  await becomes(() => moves(page), "DLRU");
  assert.match(fragment(page), /^#v=2&/);
  await page.selectOption("#order", "UDLR");
  await page.selectOption("#ties", "oldest");
  await says(page, "#trace-result", /length 14/);
  await page.click("#trace .next");
  assert.equal(await moves(page), "UDLR");
  await becomes(() => fragment(page), /^#v=3&.*order=UDLR&ties=oldest&step=1/);

  const shared = await site.open(fragment(page));
  await becomes(() => moves(shared), "UDLR");
  const rules = /up, down, left, right \(U, D, L, R\)[^]*At equal f, the oldest node goes first/;
  await says(shared, "#method-rules", rules);
  for (const kind of ["md", "csv", "svg"]) assert.match(await saved(shared, `#trace-files .save-${kind}`), rules);
  // The first child, in the route's own table, has the blank at the top.
  assert.match(await saved(shared, "#trace-files .save-md"), /^\| +1 \|.*7 0 3\/4 1 6\/2 5 8/m);
  await shared.click("#language");
  await says(shared, "#method-rules", /上、下、左、右（U、D、L、R）.*f 相同时先扩展最早的节点/);
  await toPaper(page);
  await says(page, "#handout .facts", rules);
});

test("the tie rule decides which of two nodes with equal f is next", async () => {
  const firstAndOthers = async (ties) => {
    const page = await site.open(`${OPENING}&heuristic=zero&ties=${ties}&step=1`);
    await says(page, "#trace-step", /^Expand/);
    return page.locator("#open-list .node").evaluateAll((all) => all.map(({ dataset }) => dataset.node).join(""));
  };
  assert.deepEqual([await firstAndOthers("oldest"), await firstAndOthers("newest")], ["1234", "4321"]);
});

test("each algorithm states the rule that it follows", async () => {
  const page = await site.open(`${SMALL}&ties=oldest`);
  for (const [algorithm, rule] of [
    ["greedy", /At equal h, the oldest/],
    ["idastar", /taken in the move order/],
    ["bidirectional", /smaller last layer/],
  ]) {
    await page.selectOption("#algorithm", algorithm);
    await says(page, "#trace-result", /length 5/);
    await says(page, "#method-rules", rule);
  }
});

test("a link with an unknown order or rule gives the usual method", async () => {
  for (const field of ["order=UUDD", "order=", "ties=random"]) {
    const page = await site.open(`${SMALL}&${field}`);
    await says(page, "#trouble-text", /its method is not/);
    assert.deepEqual([await page.inputValue("#order"), await page.inputValue("#ties")], ["DLRU", "lowest-h"]);
  }
});

test("a comparison keeps its rules, and other rules get a comparison of their own", async () => {
  const page = await site.open(`${OPENING}&order=RULD&ties=oldest`);
  async function compare() {
    await page.click("#compare");
    await page.waitForSelector("#comparison-earlier", { state: "hidden" });
    await becomes(async () => (await rowsIn(page, "#comparison-table")).length, 24);
    const row = (await rowsIn(page, "#comparison-table")).find((each) => each.startsWith("A* · Manhattan"));
    assert.equal(row.split("\t")[3], await expandedIn(page));
    return row.split("\t")[3];
  }
  await says(page, "#trace-result", /length 14/);
  const oldest = await compare();
  await page.selectOption("#ties", "lowest-h");
  await page.waitForSelector("#comparison-earlier");
  await page.reload();
  await says(page, "#trace-result", /length 14/);
  assert.match(await saved(page, "#comparison-files .save-md"), /\(R, U, L, D\)[^]*In A\\\*, the oldest/);
  assert.notEqual(await compare(), oldest);
  await says(page, "#comparison-facts", /In A\*, the lowest h/);
});

test("the curves are run with the chosen rules, and keep them", async () => {
  const page = await site.open(`${SMALL}&algorithm=bfs&order=LRUD&ties=newest`);
  await says(page, "#trace-result", /length 5/);
  await page.selectOption("#curves-count", "10");
  await spyOnRequests(page);
  await page.click("#plot");
  await says(page, "#curves-end", /^The curves end here/);
  const sent = await page.evaluate(() => window.spy.requests.filter(({ route }) => route === "compare"));
  assert.deepEqual(new Set(sent.map(({ order, ties }) => `${order} ${ties}`)), new Set(["LRUD newest"]));
  await page.selectOption("#order", "DLRU");
  assert.match(await saved(page, "#curves-files .save-csv"), /\(L, R, U, D\).*In A\*, the newest/);
});
