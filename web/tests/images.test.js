// Images in the package's functions, in Node. A browser only draws them.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { paint, screenshotOf } from "../../crates/jiugong-cli/tests/page/pictures.js";
import { launchChromium } from "../../crates/jiugong-cli/tests/page/site.js";
import { RequestError, check, read, solve } from "../../dist/package/node.js";

const START = [2, 8, 3, 1, 6, 4, 7, 0, 5];
const files = {};

before(async () => {
  const browser = await launchChromium();
  const page = await browser.newPage();
  for (const type of ["png", "jpeg", "webp"])
    files[type] = await screenshotOf(page, ["2 8 3/1 6 4/7 0 5"], { type: `image/${type}` });
  files.goal = await screenshotOf(page, ["1 2 3/8 0 4/7 6 5"]);
  files.wide = await screenshotOf(page, ["1 2 3 4/5 6 7 8/9 10 0 11"]);
  files.smudged = await screenshotOf(page, ["? 1 ? 4/9 2 7 8/13 6 0 11/14 10 15 12"]);
  files.picture = await paint(page);
  files.pieces = await paint(page, { pieces: [0, 1, 2, 3, 4, 5, 7, null, 8], columns: 3 });
  await browser.close();
});

test("read takes bytes in any form, and tells of cells in doubt", async () => {
  for (const image of [files.png, Uint8Array.from(files.jpeg).buffer, new Blob([files.webp])]) {
    const { size, start, doubtful, corners } = await read({ image });
    assert.deepEqual([size, start, doubtful, corners.length], ["3x3", START, [], 4]);
  }
  assert.deepEqual((await read({ image: files.smudged })).doubtful, [0, 2, 10]);
  await assert.rejects(read({ image: files.picture }), RequestError);
  await assert.rejects(read({ image: "board.png" }), /bytes/);
});

test("a start and a goal may be images, unless they are in doubt", async () => {
  for (const type of ["png", "jpeg", "webp"])
    assert.equal((await solve({ start: files[type], goal: "snail" })).length, 5);
  assert.equal((await solve({ start: START, goal: new Blob([files.goal]) })).length, 5);
  assert.equal((await solve({ start: files.png, goal: ["standard", files.goal] })).length, 5);
  assert.equal((await check({ start: files.wide, moves: "R" })).solved, true);
  await assert.rejects(solve({ start: files.wide, goal: files.goal }), RequestError);
  await assert.rejects(solve({ start: files.smudged }), /doubt|check/);
});

test("a picture's missing piece gives the goal, unless one is given", async () => {
  const puzzle = { start: files.pieces, picture: files.picture };
  const { goal, moves } = await solve(puzzle);
  assert.deepEqual([goal, moves], [[1, 2, 3, 4, 5, 6, 0, 7, 8], "L"]);
  assert.equal((await solve({ ...puzzle, goal: "standard" })).moves, "R");
});
