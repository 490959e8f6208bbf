// Long work, and requests that fail.

import assert from "node:assert/strict";
import { test } from "node:test";
import { IS_STATIC, PHONE, assertInSight, becomes, says, useSite } from "./site.js";

const site = useSite();

/** Its solution begins with 400 needless moves, so any search finds a shorter one. */
async function openWithLongSolution(options) {
  const page = await site.open("", options);
  await page.selectOption("#difficulty", "random");
  for (const id of ["#width", "#height"]) await page.selectOption(id, "8");
  await becomes(() => page.locator("#board .tile").count(), 64);
  await page.click("#solve");
  await says(page, "#solution-proof", "Not proven shortest");
  await page.evaluate(() => {
    const [, moves] = location.hash.match(/solution=(\w+)/);
    const detour = (moves[0] + "URLD"["DLRU".indexOf(moves[0])]).repeat(200);
    const solution = { after: "", moves: detour + moves, lowerBound: 1 };
    history.replaceState({ v: 1, solution }, "", location.hash.replace("solution=", `solution=${detour}`));
  });
  await page.reload();
  return page;
}
const lengthIn = async (page, selector) => Number((await page.textContent(selector)).replace(/\D/g, ""));

test("Search longer shows progress clear of Solve, and says what it finds, which outlasts Cancel, Row by row and a reload", async () => {
  const page = await openWithLongSolution(PHONE);
  const before = await lengthIn(page, "#solution-length");
  await page.click("#search-longer");
  await says(page, "#work-text:visible", /moves/);
  await page.evaluate(() => scrollTo(0, 0));
  const [toast, solve] = await Promise.all(["#work", "#solve"].map((id) => page.locator(id).boundingBox()));
  assert.ok(toast.y + toast.height < solve.y);
  await becomes(async () => (await lengthIn(page, "#solution-length")) < before, true);
  await page.click("#cancel");
  await page.waitForSelector("#work", { state: "hidden" });
  const length = await page.textContent("#solution-length");
  assert.ok((await lengthIn(page, "#solution-length")) < before);
  await says(
    page,
    "#notice-text",
    `A shorter solution has ${length.match(/\d+/)} moves. The steps are now its own, from step 1.`,
  );
  await assertInSight(page, "#notice");

  await page.click("#by-rows");
  await says(page, "#solution-proof", "In stages");
  await page.reload();
  await page.click("#by-shortest");
  await says(page, "#solution-length", length);
});

test("steps made before or during Search longer stay, and so does its shorter solution", async () => {
  const page = await openWithLongSolution();
  for (let step = 0; step < 3; step++) await page.click("#step-next");
  await page.click("#search-longer");
  await page.waitForSelector("#shorter");
  await page.click("#step-next");
  assert.ok(await page.locator("#work").isVisible());
  await page.click("#cancel");
  await page.reload();
  await says(page, "#advice-note", /^Step 5 of/);
  const shorter = await lengthIn(page, "#shorter-text");
  await page.click("#use-shorter");
  assert.equal(await lengthIn(page, "#solution-length"), shorter);
});

test("a solver that cannot be reached is reported, and the count is tried again", async () => {
  const page = await site.open("", { serviceWorkers: "block" });
  const solver = IS_STATIC ? "**/*.wasm" : "**/api/**";
  await page.route(solver, (route) => route.abort());
  await page.reload();
  await page.click("#solve");
  await says(page, "#trouble-text", IS_STATIC ? /could not be loaded/ : /does not answer/);
  await says(page, "#remaining", "Counting…");
  await page.unroute(solver);
  await says(page, "#remaining", "Remaining: 14");
});
