// Random actions, after each of which the page must agree with itself. SEEDS can list other seeds, such as 7,8,9.

import assert from "node:assert/strict";
import { test } from "node:test";
import { picker } from "./seeded.js";
import { clickCell, spyOnRequests, useSite } from "./site.js";

const site = useSite();
const SEEDS = (process.env.SEEDS ?? "1,2").split(",").map(Number);
const ACTIONS_A_SEED = 90;
const WAYS = { U: "up", D: "down", L: "left", R: "right" };

/** All that the Play view shows. */
function look(page) {
  return page.evaluate(() => {
    const board = document.querySelector("#board");
    const number = (element, name) => Number(element.style.getPropertyValue(name));
    const width = number(board, "--columns");
    const tiles = [...board.children]
      .map((tile) => ({ tile, cell: number(tile, "--row") * width + number(tile, "--column") }))
      .sort((one, other) => one.cell - other.cell);
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const text = (selector) => shown(selector)[0]?.textContent;
    return {
      width,
      cells: tiles.map(({ tile }) => tile.dataset.tile),
      marked: tiles
        .filter(({ tile }) => tile.matches(".marked"))
        .map(({ tile, cell }) => ({ cell, way: tile.dataset.way })),
      line: text("#advice"),
      listed: text("#step-list [aria-current]"),
      remaining: text("#remaining"),
      usable: shown("#play button:not([aria-disabled=true])").map(({ id }) => id),
      chosen: shown("#play [aria-pressed=true]").map(({ id }) => id),
      menus: shown("#play select").map(({ value }) => value),
      text: shown("#goal-line, #guide, .tally, #unsolvable, #solution").map(({ innerText }) => innerText),
    };
  });
}

/** Waits for every request. The page's own pause before a background one is shorter than this one, so it ends first. */
function idle(page) {
  return page.evaluate(async () => {
    for (let seen = -1; seen !== window.spy.requests.length || window.spy.running > 0;) {
      seen = window.spy.running > 0 ? -1 : window.spy.requests.length;
      await new Promise((resolve) => setTimeout(resolve, 130));
    }
  });
}

/** The line names the marked tiles and their way, and on a solution so does the list. */
function assertAgrees({ cells, marked, line = "", listed, usable }) {
  const named = [...line.replace(/\(.*?\)/g, "").matchAll(/((?:\d+(?:, | and )?)+) (up|down|left|right)/g)];
  assert.deepEqual(
    named.flatMap(([, tiles, way]) => tiles.match(/\d+/g).map((tile) => `${tile} ${way}`)).sort(),
    marked.map(({ cell, way }) => `${cells[cell]} ${WAYS[way]}`).sort(),
  );
  if (!usable.includes("step-next")) return;
  assert.equal(named.length, 1);
  // A step that is partly made has fewer tiles left than the list names.
  assert.ok(listed.startsWith(`Slide ${named[0][1].match(/\d+/)}`) && listed.includes(named[0][2]), listed);
}

function afterMarked({ width, cells, marked }) {
  const after = [...cells];
  for (const { cell } of marked) after[cell] = "0";
  for (const { cell, way } of marked) after[cell + { U: -width, D: width, L: -1, R: 1 }[way]] = cells[cell];
  return after;
}

const remainingOf = ({ remaining }) => Number(remaining?.match(/\d+/) ?? 0);

async function run(page, seed, log) {
  const pick = picker(seed);
  let now;
  const press = async (id) => {
    if (!now.usable.includes(id)) return;
    log.push(id);
    await page.click(`#${id}`);
  };
  const ask = async (id) => {
    await press(id);
    await idle(page);
  };
  const tap = () => {
    log.push(pick([...now.cells.keys()]));
    return clickCell(page, log.at(-1));
  };
  const spy = () => spyOnRequests(page, { seed: 1000 * seed + log.length });
  const actions = {
    tap,
    key: () => page.keyboard.press(pick(["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"])),
    solve: () => ask(now.usable.includes("solve") ? "solve" : "again"),
    hint: () => ask("hint"),
    scheme: () => ask(pick(["by-shortest", "by-rows", "by-fringe"])),
    scramble: () => ask("scramble"),
    undo: () => press("undo"),
    other: () => press(pick(["redo", "redo", "restart", "rejoin", "step-back", "goal-line-offer", "clear-marks"])),
    async step() {
      if (!now.usable.includes("step-next")) return ask("solve");
      await press("step-next");
      const after = await look(page);
      assert.deepEqual(after.cells, afterMarked(now), `${now.line} was shown`);
      assert.equal(remainingOf(after), remainingOf(now) - now.marked.length);
    },
    async mark() {
      await press("start-marking");
      const tool = pick(["wall", "equal", "blank", "free"]);
      await page.click(`#mark-${tool}`);
      await tap();
      if (tool === "equal") await tap();
      await page.click("#end-marking");
    },
    async resize() {
      await page.selectOption(pick(["#width", "#height"]), pick(["2", "3"]));
      await idle(page);
    },
    async back() {
      // The first entry is the blank page before this one.
      if (await page.evaluate(() => navigation.canGoBack)) await page.goBack();
      await idle(page);
    },
    async reload() {
      await idle(page);
      const before = await look(page);
      await page.reload();
      await spy();
      await idle(page);
      assert.deepEqual(await look(page), before);
    },
  };
  const names = [...Object.keys(actions), "step", "step", "step", "tap", "undo", "reload"];
  await spy();
  for (let count = 0; count < ACTIONS_A_SEED; count++) {
    now = await look(page);
    assertAgrees(now);
    log.push(`\n${pick(names)}`);
    await actions[log.at(-1).trim()]();
  }
}

for (const seed of SEEDS) {
  test(`with seed ${seed}, the step shown is always the step played, and a reload changes nothing`, async () => {
    const page = await site.open("", { reducedMotion: "reduce" });
    const log = [];
    await run(page, seed, log).catch((cause) => {
      throw new Error(`at ${page.url()}, after${log.join(" ")}`, { cause });
    });
    assert.ok(log.includes("step-next") && log.includes("\nreload"), "the actions have checked nothing");
  });
}
