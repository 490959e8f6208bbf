import { test } from "node:test";
import { firefox } from "playwright-core";
import { screenshotOf } from "../../crates/jiugong-cli/tests/page/pictures.js";
import { findBrowser, says, shows, useSite } from "../../crates/jiugong-cli/tests/page/site.js";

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

test("Firefox reads an image", async () => {
  const page = await site.open();
  await page.evaluate(
    (bytes) => {
      const files = new DataTransfer();
      files.items.add(new File([Uint8Array.from(bytes)], "board.png"));
      Object.assign(document.querySelector("#image-file"), { files: files.files }).dispatchEvent(new Event("change"));
    },
    [...(await screenshotOf(page, ["2 8 3/1 6 4/7 0 5"]))],
  );
  await shows(page, "2 8 3 1 6 4 7 0 5", "#check-board");
});
