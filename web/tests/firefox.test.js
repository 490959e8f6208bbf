import { test } from "node:test";
import { firefox } from "playwright-core";
import { findBrowser, says, useSite } from "../../crates/jiugong-cli/tests/page/site.js";

// This channel drives an ordinary Firefox, rather than Playwright's own build.
const launch = () =>
  firefox.launch({ channel: "moz-firefox", executablePath: findBrowser("FIREFOX", "firefox", "firefox-esr") });
const site = useSite({ isStatic: true, launch });

test("Firefox solves on the static site, and has the solution after a reload", async () => {
  const page = await site.open("size=4x4&start=15-14-1-6-9-11-4-12-0-10-7-3-13-8-5-2");
  await page.click("#solve");
  await says(page, "#solution-length", "Solution: 52 moves");
  await page.click("#step-next");
  await page.reload();
  await says(page, "#advice-note", /^Step 2 of/);
  await says(page, "#solution-proof", "Proven shortest");
});
