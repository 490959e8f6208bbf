// What only the static site must do. The page's own tests run on it too.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { choose, screenshotOf } from "../../crates/jiugong-cli/tests/page/pictures.js";
import { ROOT, says, shows, useSite } from "../../crates/jiugong-cli/tests/page/site.js";

const site = useSite({ isStatic: true });
const FIFTEEN = [15, 14, 1, 6, 9, 11, 4, 12, 0, 10, 7, 3, 13, 8, 5, 2];

const IMAGE_MODULE = "jiugong_image_wasm_bg.wasm";
const packedSize = (file) => gzipSync(readFileSync(file)).length;

test("the site is under 1.1 MB compressed, without the module that reads images", () => {
  const entries = readdirSync(join(ROOT, "dist/site"), { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile() && entry.name !== IMAGE_MODULE);
  const bytes = files.reduce((sum, { parentPath, name }) => sum + packedSize(join(parentPath, name)), 0);
  assert.ok(files.some(({ name }) => name.endsWith(".wasm")) && bytes < 1.1e6, `${bytes} bytes`);
});

test("that module is under 1.5 MB compressed, and the page solves without it", async () => {
  const bytes = packedSize(join(ROOT, "dist/site/package", IMAGE_MODULE));
  assert.ok(bytes < 1.5e6, `${bytes} bytes`);
  const page = await site.open("", { serviceWorkers: "block" });
  await page.click("#solve");
  await says(page, "#solution-proof", "Proven shortest");
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const modules = fetched.filter((name) => name.endsWith(".wasm")).map((name) => name.split("/").at(-1));
  assert.deepEqual(modules, ["jiugong_wasm_bg.wasm"]);
});

test("tables survive a cancel and a reload", async () => {
  const page = await site.open();
  /** Cancels a search that would take minutes once it is past a bound that only the larger tables reach soon. */
  const search = () =>
    page.evaluate(async () => {
      const [{ solve }, stop, stages] = [await import("./package/browser.js"), new AbortController(), new Set()];
      const onProgress = ({ stage, lower_bound }) => stages.add(stage) && lower_bound >= 74 && stop.abort();
      const start = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
      const ending = await solve({ start }, { signal: stop.signal, onProgress }).catch((error) => error.name);
      return { ending, hasBuilt: stages.has("tables") };
    });
  assert.deepEqual(await search(), { ending: "AbortError", hasBuilt: true });
  assert.deepEqual(await search(), { ending: "AbortError", hasBuilt: false });
  await page.reload();
  assert.deepEqual(await search(), { ending: "AbortError", hasBuilt: false });
});

// This one stops the host, so it comes last.
test("after one visit the site opens, solves and reads an image with its host gone", async () => {
  const page = await site.open();
  await page.evaluate(() => navigator.serviceWorker.ready);
  await site.stop();
  const later = await page.context().newPage();
  await page.close();
  await later.goto(`${site.address}?from=a-friend#v=1&size=4x4&start=${FIFTEEN.join("-")}`);
  await later.click("#solve");
  await says(later, "#solution-length", "Solution: 52 moves");
  await choose(later, "image", await screenshotOf(later, ["2 8 3/1 6 4/7 0 5"]));
  await shows(later, "2 8 3 1 6 4 7 0 5", "#check-board");
});
