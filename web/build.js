// Writes dist/package and dist/site, from the module that `cargo xtask wasm` has built.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const PAGE = "crates/jiugong-cli/page";
const MODULE = ["target/wasm/jiugong_wasm.js", "target/wasm/jiugong_wasm_bg.wasm"];

/** @param {string} folder */
function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => statSync(join(folder, name)).isFile()).map((name) => name.replaceAll("\\", "/"));
}

function writePackage() {
  cpSync("web/package", "dist/package", { recursive: true });
  for (const file of [...MODULE, `${PAGE}/records.d.ts`, "LICENSE-APACHE", "LICENSE-MIT"])
    cpSync(file, `dist/package/${basename(file)}`);
  cpSync("docs/javascript.md", "dist/package/README.md");
}

function writeSite() {
  const filter = (/** @type {string} */ path) => !/^(node|LICENSE)|\.(ts|md|json)$/.test(basename(path));
  cpSync(PAGE, "dist/site", { recursive: true, filter });
  cpSync("dist/package", "dist/site/package", { recursive: true, filter });
  cpSync("web/site/transport.js", "dist/site/transport.js");

  const [files, hash] = [filesIn("dist/site").sort(), createHash("sha256")];
  for (const file of files) hash.update(file).update(readFileSync(`dist/site/${file}`));
  const build = JSON.stringify({ digest: hash.digest("hex").slice(0, 16), files });
  const worker = readFileSync("web/site/service-worker.js", "utf8");
  writeFileSync("dist/site/service-worker.js", `const BUILD = ${build};\n\n${worker}`);
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
for (const folder of ["dist/package", "dist/site"]) rmSync(folder, { recursive: true, force: true });
writePackage();
writeSite();
