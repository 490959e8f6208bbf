// The package as its users get it: packed, and installed away from the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build, createServer } from "vite";
import { ROOT, launchChromium, says } from "../../crates/jiugong-cli/tests/page/site.js";
import { host } from "../../crates/jiugong-cli/tests/page/static-host.js";

const project = mkdtempSync(join(tmpdir(), "jiugong-game-"));
const run = (...words) => execFileSync(words[0], words.slice(1), { cwd: project, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(project, name), text);
const manual = readFileSync(join(ROOT, "docs/javascript.md"), "utf8");
const [firstExample, game] = [...manual.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);

before(() => {
  write("package.json", '{ "type": "module" }');
  const packed = run("npm", "pack", "--silent", join(ROOT, "dist/package")).trim();
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${packed}`);
  write("game.js", game);
  write("index.html", '<!doctype html><body><script type="module" src="game.js"></script>');
});
after(() => rmSync(project, { recursive: true, force: true }));

test("the manual's first example runs in Node, which then exits", () => {
  write("first.js", firstExample);
  assert.match(run(process.execPath, "first.js"), /^22 optimal [UDLR]{22}\n$/);
});

test("the types take a right call and refuse a wrong one", () => {
  write(
    "typed.ts",
    `import { hint, scramble } from "jiugong";
     const tiles: number[] = (await hint(await scramble({ size: "3x3" }).then(({ start }) => ({ start })))).best_tiles;
     // @ts-expect-error
     await scramble({ size: "3x3", difficulty: "fiendish" });`,
  );
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  assert.equal(run(process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"), ...flags, "typed.ts"), "");
});

async function playToTheEnd(context, address) {
  const browser = await launchChromium();
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(address);
  for (let remaining = 14; remaining > 0; remaining--) {
    await says(page, "p", new RegExp(`^${remaining} to go`));
    const [, tile] = (await page.textContent("p")).match(/slide (\d+)/);
    await page.getByRole("button", { name: tile, exact: true }).click();
  }
  await says(page, "p", "Solved!");
}

test("the manual's game is twenty lines, and can be won under Vite's development server", async (context) => {
  assert.ok(game.trimEnd().split("\n").length <= 20);
  const server = await createServer({ root: project, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  context.after(() => server.close());
  await playToTheEnd(context, (await server.listen()).resolvedUrls.local[0]);
});

test("and as Vite builds it", async (context) => {
  await build({ root: project, base: "./", logLevel: "error" });
  const { address, stop } = await host(join(project, "dist"));
  context.after(stop);
  await playToTheEnd(context, address);
});
