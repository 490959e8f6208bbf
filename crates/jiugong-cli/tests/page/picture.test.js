import assert from "node:assert/strict";
import { test } from "node:test";
import { cheapestAssignment } from "../../page/picture/assignment.js";
import { choose, paint } from "./pictures.js";
import { picker } from "./seeded.js";
import { becomes, clickTile, says, shows, useSite } from "./site.js";

const site = useSite();
const piecesOf = (board) => board.split(" ").map((tile) => (tile === "0" ? null : tile - 1));

test("the assignment is as cheap as the best of all permutations", () => {
  const pick = picker(1);
  const random = () => pick([...Array(20).keys()]);
  const least = ([row, ...rest], free) =>
    row ? Math.min(...free.map((column, at) => row[column] + least(rest, free.toSpliced(at, 1)))) : 0;
  for (let round = 0; round < 300; round++) {
    const columns = [...Array(1 + (round % 6)).keys()];
    const costs = columns.map(() => columns.map(random));
    const chosen = cheapestAssignment(costs);
    assert.deepEqual(chosen.toSorted(), columns);
    assert.equal(
      chosen.reduce((sum, column, row) => sum + costs[row][column], 0),
      least(costs, columns),
    );
  }
});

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
    await says(page, "#advice-note", /are matched/);
    await shows(page, board);
  });
}

test("the missing piece sets the goal, and pieces that look alike are marked and can be corrected", async () => {
  const page = await site.open();
  await choose(page, "picture", await paint(page));
  const pieces = [4, 1, 2, 7, 0, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14, null];
  await choose(page, "screenshot", await paint(page, { pieces, columns: 4 }));
  await says(page, "#advice-note", /look alike/);
  assert.deepEqual(await page.locator(".doubtful").allTextContents(), ["1", "2"]);
  for (const tile of [1, 2, 1, 2]) await clickTile(page, tile);
  assert.equal(await page.locator(".doubtful").count(), 2);
  assert.match(page.url(), /goal=1-2-3-0-4-5/);
  await page.click("#solve");
  await says(page, "#solution-proof", "Proven shortest");
  await page.click("#mode-start");
  for (const tile of [1, 2]) await clickTile(page, tile);
  await page.click("#mode-play");
  await says(page, "#advice", "There is no solution");
});

test("a screenshot of something else changes nothing", async () => {
  const page = await site.open();
  await choose(page, "picture", await paint(page));
  await choose(page, "screenshot", await page.screenshot());
  await says(page, "#picture-note", /does not look like/);
  await shows(page, "7 1 3 4 0 6 2 5 8");
});
