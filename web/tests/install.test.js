// The package as its users get it: packed, and installed away from the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { build, createServer } from "vite";
import { screenshotOf } from "../../crates/jiugong-cli/tests/page/pictures.js";
import { ROOT, launchChromium, says } from "../../crates/jiugong-cli/tests/page/site.js";
import { host } from "../../crates/jiugong-cli/tests/page/static-host.js";

const project = mkdtempSync(join(tmpdir(), "jiugong-game-"));
const run = (...words) => execFileSync(words[0], words.slice(1), { cwd: project, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(project, name), text);
const manual = readFileSync(join(ROOT, "docs/javascript.md"), "utf8");
const [firstExample, game] = [...manual.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);

const NO_BLOBS = { "Content-Security-Policy": "script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'" };
let browser;

before(async () => {
  write("package.json", '{ "type": "module" }');
  const packed = run("npm", "pack", "--silent", join(ROOT, "dist/package")).trim();
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${packed}`);
  write("game.js", game);
  write("index.html", '<!doctype html><body><script type="module" src="game.js"></script>');
  write("first.js", firstExample);
  browser = await launchChromium();
});
after(async () => {
  await browser?.close();
  rmSync(project, { recursive: true, force: true });
});

test("the manual's first example runs in Node, which then exits", () => {
  assert.match(run(process.execPath, "first.js"), /^22 optimal [UDLR]{22}\n$/);
});

test("every function that the types declare is there, in Node and in a browser", async () => {
  const installed = (name) => join(project, "node_modules/jiugong", name);
  const declared = [...readFileSync(installed("index.d.ts"), "utf8").matchAll(/^export (?:function|class) (\w+)/gm)];
  for (const entry of ["node.js", "browser.js"])
    assert.deepEqual(
      Object.keys(await import(pathToFileURL(installed(entry)))),
      declared.map((match) => match[1]).sort(),
    );
});

test("the types take a right call and refuse a wrong one", () => {
  write(
    "typed.ts",
    `import { hint, read, scramble, solve } from "jiugong";
     const tiles: number[] = (await hint(await scramble({ size: "3x3" }).then(({ start }) => ({ start })))).best_tiles;
     const image = new Blob([]);
     const doubtful: number[] | undefined = (await read({ image, picture: new ArrayBuffer(0) })).doubtful;
     await solve({ start: image, goal: [image, "snail"], picture: image });
     // @ts-expect-error
     await solve({ picture: image });
     // @ts-expect-error
     await scramble({ size: "3x3", difficulty: "fiendish" });`,
  );
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  assert.equal(run(process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"), ...flags, "typed.ts"), "");
});

async function open(context, address) {
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.goto(address);
  return page;
}

/** Gives the address of one of the project's folders, on a port of its own. */
async function hosted(context, folder, headers) {
  const { address, stop } = await host(join(project, folder), headers);
  context.after(stop);
  return address;
}

async function playToTheEnd(context, address) {
  const page = await open(context, address);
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

test("and as Vite builds it, also where a policy allows only the page's own workers", async (context) => {
  await build({ root: project, base: "./", logLevel: "error" });
  await playToTheEnd(context, await hosted(context, "dist"));
  await playToTheEnd(context, await hosted(context, "dist", NO_BLOBS));
});

/** Writes one file, with esbuild's defaults but for the `options`. */
function bundle(entry, outfile, options) {
  const { warnings } = buildSync({ absWorkingDir: project, entryPoints: [entry], outfile, bundle: true, ...options });
  assert.deepEqual(warnings, []);
}

test("and as esbuild bundles it", async (context) => {
  bundle("game.js", "bundled/game.js", { format: "esm" });
  write("bundled/index.html", readFileSync(join(project, "index.html")));
  await playToTheEnd(context, await hosted(context, "bundled"));
});

test("and with the package on another origin", async (context) => {
  const elsewhere = await hosted(context, "node_modules/jiugong", { "Access-Control-Allow-Origin": "*" });
  mkdirSync(join(project, "plain"));
  write("plain/game.js", game.replace('"jiugong"', `"${elsewhere}browser.js"`));
  write("plain/index.html", readFileSync(join(project, "index.html")));
  await playToTheEnd(context, await hosted(context, "plain"));
});

/** esbuild's default formats have no top-level await. */
const printing = (print) =>
  `import { solve } from "jiugong";
   solve({ start: "1234.6758" }).then(({ moves }) => moves, String).then((text) => ${print});`;

test("esbuild's plain script runs from a host or a file, and says what a strict policy must allow", async (context) => {
  write("script.js", printing("(document.body.textContent = text)"));
  bundle("script.js", "script/script.js", { minify: true });
  write("script/index.html", '<!doctype html><body><script src="script.js"></script>');
  await says(await open(context, await hosted(context, "script")), "body", "DR");
  await says(await open(context, pathToFileURL(join(project, "script/index.html")).href), "body", "DR");
  await says(await open(context, await hosted(context, "script", NO_BLOBS)), "body", /worker-src blob:/);
});

test("esbuild's bundles for Node need no other file", () => {
  write("program.js", printing("console.log(text)"));
  for (const [format, file] of Object.entries({ cjs: "program/main.cjs", esm: "program/main.mjs" })) {
    bundle("program.js", file, { platform: "node", format });
    assert.equal(run(process.execPath, file), "DR\n");
  }
});

test("an image is read under Vite and esbuild, and from another origin, where only then its module is loaded", async (context) => {
  const image = await screenshotOf(await open(context, "about:blank"), ["1 2 3/4 0 6/7 5 8"]);
  const program = (source, print) =>
    `import { solve } from "${source}";
     solve({ start: "1234.6758" }).then(() => (globalThis.solvedAt = performance.now()))
       .then(() => solve({ start: Uint8Array.of(${[...image]}) }))
       .then(({ moves }) => moves, String).then((text) => ${print});`;
  function writePage(folder, source) {
    mkdirSync(join(project, folder));
    write(`${folder}/game.js`, program(source, "(document.body.textContent = text)"));
    write(`${folder}/index.html`, readFileSync(join(project, "index.html")));
  }
  writePage("seeing", "jiugong");
  await build({ root: join(project, "seeing"), base: "./", logLevel: "error" });
  await says(await open(context, await hosted(context, "seeing/dist")), "body", "DR");
  await says(await open(context, await hosted(context, "seeing/dist", NO_BLOBS)), "body", "DR");
  bundle("seeing/game.js", "seeing/game.js", { format: "esm", allowOverwrite: true });
  await says(await open(context, await hosted(context, "seeing")), "body", "DR");

  write("seeing.js", program("jiugong", "console.log(text)"));
  bundle("seeing.js", "program/seeing.cjs", { platform: "node" });
  assert.equal(run(process.execPath, "program/seeing.cjs"), "DR\n");

  const elsewhere = await hosted(context, "node_modules/jiugong", { "Access-Control-Allow-Origin": "*" });
  writePage("seeing-afar", `${elsewhere}browser.js`);
  const page = await open(context, await hosted(context, "seeing-afar"));
  await says(page, "body", "DR");
  const isLate = (address) => performance.getEntriesByName(address)[0].startTime >= globalThis.solvedAt;
  assert.ok(await page.evaluate(isLate, `${elsewhere}embedded-images.js`));
});
