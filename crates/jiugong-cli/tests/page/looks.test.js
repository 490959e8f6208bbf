// Every view, in both languages, sizes and themes. SCREENSHOTS can name a folder for pictures of them.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { choose, paint, screenshotOf } from "./pictures.js";
import { IS_STATIC, PHONE, becomes, says, settled, useSite } from "./site.js";

const site = useSite();

async function inspect(page, name) {
  await settled(page);
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
  assert.ok(
    (await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width,
    `${name} scrolls sideways`,
  );
  const unworded = await page
    .locator("[data-text]")
    .evaluateAll((all) => all.filter((each) => each.textContent === each.dataset.text).length);
  assert.equal(unworded, 0);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].target}`),
    [],
  );
}

const SETTINGS = [
  ["en-US", "desktop", "light"],
  ["zh-CN", "desktop", "dark"],
  ["en-US", "phone", "dark"],
  ["zh-CN", "phone", "light"],
];
// The transport changes nothing in the looks, but only the server has a policy that could block a picture.
for (const [locale, screen, colorScheme] of IS_STATIC ? SETTINGS : SETTINGS.slice(-1)) {
  test(`${locale} on a ${screen}, ${colorScheme}: fits the screen and passes the accessibility rules`, async () => {
    const page = await site.open("", { locale, colorScheme, ...(screen === "phone" ? PHONE : {}) });
    const look = (view) => inspect(page, `${view}-${locale}-${screen}`);
    await says(page, "#solve", locale === "zh-CN" ? "求解" : "Solve");
    await page.click("#solve");
    await page.locator("#solution .scrub").fill("4");
    await page.check("#show-letters");
    await look("play");
    await page.click("#solution .last");
    await says(page, "#advice-note", /fewest|最少/);
    await look("won");

    await page.click("#show-learn");
    await page.locator("#trace .scrub").fill("6");
    await page.click("#compare");
    await page.locator("#chart .bar").nth(23).waitFor();
    await page.waitForSelector("#work", { state: "hidden" });
    await look("learn");

    await page.goto(`${site.address}#v=1&size=4x4&start=1-2-3-4-5-6-7-8-9-10-11-12-13-15-14-0`);
    await says(page, "#mend", /14.*15/);
    await look("unsolvable");

    await page.goto(`${site.address}#v=2&size=4x3&start=5-1-1-4-9-w-7-8-10-0-1-11&goal=1-1-1-4-5-w-7-8-f-f-f-0`);
    await page.click("#solve");
    await page.click("#by-rows");
    await page.waitForSelector("[data-stage]");
    await page.click("#start-marking");
    await look("marks");

    await page.goto(`${site.address}#v=1&size=4x4&start=1-2-3-4-5-6-7-8-9-10-11-12-13-15-14-0`);
    await page.click("#mode-enter");
    await page.fill("#entry-text", "5 1 12 0 7 ");
    await look("enter");

    await page.click("#mode-play");
    await choose(page, "image", await screenshotOf(page, ["? 1 ? 4/9 2 7 8/13 6 0 11/14 10 15 12"]));
    await page.waitForSelector("#check-board .doubtful");
    await look("check");
    await page.click("#place-again");
    await look("corners");
    await page.click("#corners-cancel");
    await page.click("#mode-enter");

    await choose(page, "picture", await paint(page));
    await page.waitForSelector(".pictured");
    await look("enter-picture");
    await page.click("#mode-play");
    await page.click("#scramble");
    await says(page, "#remaining", /\d/);
    await page.click("#solve");
    await page.waitForSelector(".tile.marked");
    await look("picture");
  });
}

test("the language and the theme can be chosen, and are remembered", async () => {
  const page = await site.open("", { colorScheme: "light" });
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await paper();
  await page.click("#theme");
  await page.click("#language");
  await says(page, "#remaining", "还需 14 步");
  await page.reload();
  await becomes(() => page.getAttribute("html", "lang"), "zh-CN");
  assert.notEqual(await paper(), light);
});
