// What only the served page meets.

import { test } from "node:test";
import { HARD, IS_STATIC, becomes, clickTile, says, shows, useSite } from "./site.js";

const site = useSite({ flags: ["--max-searches", "1", "--max-time", "600"] });
const running = async () => (await (await fetch(`${site.address}api/v1/limits`)).json()).searches_running;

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
  await says(page, "#work-text:visible", /moves|tables/);
  await becomes(running, 1);
  return page;
}

test("Cancel ends the server's search", { skip: IS_STATIC }, async () => {
  await (await searchLong()).click("#cancel");
  await becomes(running, 0);
});

test("a busy server still serves the page, and closing the tab ends its search", { skip: IS_STATIC }, async () => {
  const [busy, other] = [await searchLong(), await site.open()];
  await clickTile(other, 5);
  await shows(other, "7 1 3 4 5 6 2 0 8");
  await other.click("#solve");
  await says(other, "#trouble-text", /busy/);
  await busy.close();
  await says(other, "#remaining", /Remaining: 1\d/);
  await other.click("#solve");
  await says(other, "#solution-proof", "Proven shortest");
});
