import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, paint } from "./pictures.js";
import { becomes, says, shows, spyOnRequests, useSite } from "./site.js";

const site = useSite();
const piecesOf = (board) => board.split(" ").map((tile) => (tile === "0" ? null : tile - 1));

test("each tile shows the piece at its home, which is sent nowhere and outlasts a reload", async () => {
  const page = await site.open("size=3x3&start=2-8-3-1-6-4-7-0-5&goal=snail");
  const style = (name) =>
    page.locator('#board [data-tile="4"]').evaluate((tile, name) => getComputedStyle(tile)[name], name);
  const bodies = [];
  page.on("request", (request) => bodies.push(request.postData()?.length ?? 0));
  await choose(page, "picture", Buffer.from("not an image"));
  await says(page, "#picture-note", /cannot read that file/);
  await choose(page, "picture", await paint(page));
  await becomes(() => style("backgroundImage"), /blob:/);
  assert.equal(await style("backgroundPosition"), "100% 50%");
  await page.reload();
  await becomes(() => style("backgroundImage"), /blob:/);
  await says(page, "#remaining", "Remaining: 5");
  assert.ok(Math.max(...bodies) < 200);
  await page.click("#remove-picture");
  assert.equal(await style("backgroundImage"), "none");
});

for (const [name, board, looks] of [
  ["with gaps, a frame and numbers", "8 6 7 2 5 4 3 0 1", { columns: 3, gap: 4, frame: 10, numbers: true }],
  ["of another size", "6 13 7 10 8 9 11 0 15 2 12 5 14 3 1 4", { columns: 4, gap: 1 }],
  ["of a picture that the game has cropped", "4 1 3 7 2 6 0 5 8", { columns: 3, width: 900, cut: 2 / 3 }],
]) {
  test(`a screenshot ${name} is matched`, async () => {
    const page = await site.open();
    await choose(page, "picture", await paint(page, { width: looks.width }));
    await choose(page, "screenshot", await paint(page, { pieces: piecesOf(board), ...looks }));
    await shows(page, board, "#check-board");
  });
}

test("the missing piece sets the goal, and pieces that look alike are marked and can be corrected", async () => {
  const page = await site.open();
  await choose(page, "picture", await paint(page));
  const pieces = [9, 1, 14, 7, 0, 12, 2, 11, 6, 15, 4, 8, 13, 10, 5, null];
  await choose(page, "screenshot", await paint(page, { pieces, columns: 4 }));
  await says(page, "#check-note", /in doubt/);
  assert.deepEqual((await page.locator("#check-board .doubtful").allTextContents()).sort(), ["1", "2"]);
  assert.match(page.url(), /goal=1-2-3-0-4-5/);
  for (const tile of [2, 1]) await page.click(`#check-pad [data-tile="${tile}"]`);
  await shows(page, "9 2 14 7 1 12 3 11 6 15 4 8 13 10 5 0", "#check-board");
});

test("a picture is shown in the board's proportions, is matched whole until it is cropped, and is kept whole", async () => {
  const page = await site.open();
  const shownSize = () =>
    page.evaluate(async () => {
      const image = new Image();
      image.src = document.querySelector("#play").style.getPropertyValue("--picture").slice(5, -2);
      await image.decode().catch(() => {});
      return [image.width, image.height];
    });
  async function matchedWidth() {
    await spyOnRequests(page);
    await choose(
      page,
      "screenshot",
      await paint(page, { pieces: piecesOf(board), columns: 3, width: 900, cut: 2 / 3 }),
    );
    await becomes(() => page.evaluate(() => window.spy.requests.some(({ picture }) => picture)), true);
    await shows(page, board, "#check-board");
    return page.evaluate(
      async () => (await createImageBitmap(window.spy.requests.find(({ picture }) => picture).picture)).width,
    );
  }
  const board = "4 1 3 7 2 6 0 5 8";
  await choose(page, "picture", await paint(page, { width: 900 }));
  await becomes(shownSize, [600, 600]);
  assert.equal(await matchedWidth(), 900);
  await page.reload();
  await becomes(shownSize, [600, 600]);
  assert.equal(await matchedWidth(), 900);

  await page.click("#crop-picture");
  for (const key of ["ArrowRight", "ArrowRight"]) await page.locator("#corners-frame button").first().press(key);
  await page.click("#corners-done");
  await becomes(shownSize, [591, 600]);
  await page.reload();
  await becomes(shownSize, [591, 600]);
  assert.equal(await matchedWidth(), 591);
});

test("the page's own board is found in a screenshot of all of it", async () => {
  const page = await site.open();
  await choose(page, "picture", await paint(page));
  await becomes(() => page.locator("#play.pictured").count(), 1);
  await choose(page, "screenshot", await page.screenshot());
  await says(page, "#check-note", /./);
  await shows(page, "7 1 3 4 0 6 2 5 8", "#check-board");
});

test("a screenshot of something else changes nothing", async () => {
  const page = await site.open();
  const withNumbers = await page.screenshot();
  await choose(page, "picture", await paint(page));
  await choose(page, "screenshot", withNumbers);
  await says(page, "#corners-note", /No pieces of your picture/);
  await page.click("#corners-cancel");
  await shows(page, "7 1 3 4 0 6 2 5 8");
});
