import assert from "node:assert/strict";
import { test } from "node:test";
import { HARD, becomes, centreOf, says, shows, useSite } from "./site.js";

const site = useSite("--max-searches", "1", "--max-time", "600");

/** Starts a search that outlasts any wait of these tests: the page asks for 30 seconds, and gets 600. */
async function searchLong() {
  const page = await site.open(HARD);
  await says(page, "#remaining", / to /);
  await page.click("#solve");
  await says(page, "#solution-proof", "Not proven shortest");
  await page.route("**/solve", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), time_limit: 600 } }),
  );
  await page.click("#search-longer");
  await says(page, "#work-text", /moves|tables/);
  await page.waitForSelector("#work");
  await becomes(site.running, 1);
  return page;
}

test("long work shows progress, and Cancel ends it and keeps the solution", async () => {
  const page = await searchLong();
  await page.click("#solution .next");
  await says(page, "#moves-made", "Moves: 1");
  assert.ok(await page.locator("#work").isVisible());
  await page.click("#cancel");
  await becomes(site.running, 0);
  assert.ok((await page.locator("#work").isHidden()) && (await page.locator("#solution").isVisible()));
});

test("a busy server still serves the page, and closing the tab ends its search", async () => {
  const [busy, other] = [await searchLong(), await site.open()];
  await other.mouse.click(...(await centreOf(other, 5)));
  await shows(other, "7 1 3 4 5 6 2 0 8");
  await other.click("#solve");
  await says(other, "#trouble-text", /busy/);
  await busy.close();
  await becomes(site.running, 0);
  await other.click("#solve");
  await says(other, "#solution-proof", "Proven shortest");
});

test("a server that has gone is reported", async () => {
  const page = await site.open();
  site.server.kill("SIGKILL");
  await becomes(() => site.server.signalCode, "SIGKILL");
  await page.click("#solve");
  await says(page, "#trouble-text", /does not answer/);
});
