// Writes dist/package and dist/site, from the modules that `cargo xtask wasm` has built.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const PAGE = "crates/jiugong-cli/page";
const BINDINGS = ["target/wasm/jiugong_wasm.js", "target/wasm/jiugong_image_wasm.js"];
const MODULE = "target/wasm/jiugong_wasm_bg.wasm";
const IMAGE_MODULE = "target/wasm/jiugong_image_wasm_bg.wasm";

/** @param {string} folder */
function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => statSync(join(folder, name)).isFile()).map((name) => name.replaceAll("\\", "/"));
}

/**
 * A worker and all that it imports, as one script.
 * @param {"browser" | "node"} platform
 */
function workerScript(platform) {
  const entryPoints = [`dist/package/${platform}-worker.js`];
  return buildSync({ entryPoints, platform, bundle: true, write: false }).outputFiles[0].text;
}

/** @param {string} module */
const packed = (module) => gzipSync(readFileSync(module), { level: 9 }).toString("base64");

/**
 * See embedded.d.ts.
 * @param {string} file
 * @param {Record<string, string>} texts
 */
function writeEmbedded(file, texts) {
  const lines = Object.entries(texts).map(([name, text]) => `export const ${name} = ${JSON.stringify(text)};\n`);
  writeFileSync(`dist/package/${file}`, lines.join(""));
}

function writePackage() {
  cpSync("web/package", "dist/package", { recursive: true });
  for (const file of [...BINDINGS, `${PAGE}/records.d.ts`, "LICENSE-APACHE", "LICENSE-MIT"])
    cpSync(file, `dist/package/${basename(file)}`);
  cpSync("docs/javascript.md", "dist/package/README.md");
  writeEmbedded("embedded.js", {
    MODULE: packed(MODULE),
    BROWSER_WORKER: workerScript("browser"),
    NODE_WORKER: workerScript("node"),
  });
  writeEmbedded("embedded-images.js", { MODULE: packed(IMAGE_MODULE) });
}

function writeSite() {
  const filter = (/** @type {string} */ path) =>
    !/^(node|embedded|unpack|LICENSE)|\.(ts|md|json)$/.test(basename(path));
  cpSync(PAGE, "dist/site", { recursive: true, filter });
  cpSync("dist/package", "dist/site/package", { recursive: true, filter });
  for (const module of [MODULE, IMAGE_MODULE]) cpSync(module, `dist/site/package/${basename(module)}`);
  cpSync("web/site/browser-parts.js", "dist/site/package/browser-parts.js");
  cpSync("web/site/transport.js", "dist/site/transport.js");

  const [files, hash] = [filesIn("dist/site").sort(), createHash("sha256")];
  for (const file of files) hash.update(file).update(readFileSync(`dist/site/${file}`));
  const later = `package/${basename(IMAGE_MODULE)}`;
  const digest = hash.digest("hex").slice(0, 16);
  const build = JSON.stringify({ digest, files: files.filter((file) => file !== later), laterFiles: [later] });
  const worker = readFileSync("web/site/service-worker.js", "utf8");
  writeFileSync("dist/site/service-worker.js", `const BUILD = ${build};\n\n${worker}`);
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
for (const folder of ["dist/package", "dist/site"]) rmSync(folder, { recursive: true, force: true });
writePackage();
writeSite();
