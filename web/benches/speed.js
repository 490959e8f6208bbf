// Solves a file's 4x4 boards from nothing with the npm package and with the command, in turns.
// Usage: node web/benches/speed.js BINARY BOARDS, after `npm run build`. The boards are for the blank-first goal.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const ROUNDS = 7;
const [binary, file] = process.argv.slice(2);
const script = `
  import { solve } from ${JSON.stringify(new URL("../../dist/package/node.js", import.meta.url))};
  for (const start of ${JSON.stringify(readFileSync(file, "utf8").trim().split("\n"))})
    console.log(String((await solve({ start, goal: "blank-first" })).length));`;

/**
 * @param {string} program
 * @param {string[]} words
 */
function timed(program, words) {
  const cache = mkdtempSync(join(tmpdir(), "jiugong-bench-"));
  const began = performance.now();
  const lengths = execFileSync(program, words, { env: { ...process.env, JIUGONG_CACHE: cache }, encoding: "utf8" });
  const seconds = (performance.now() - began) / 1000;
  rmSync(cache, { recursive: true });
  return { lengths, seconds };
}

const rounds = Array.from({ length: ROUNDS }, () => [
  timed(binary, ["solve", file, "--goal", "blank-first", "--format", "length", "--threads", "1"]),
  timed(process.execPath, ["--input-type=module", "--eval", script]),
]);
if (rounds.some(([native, wasm]) => native.lengths !== wasm.lengths)) throw new Error("the lengths differ");
const [native, wasm] = [0, 1].map(
  (side) => rounds.map((round) => round[side].seconds).sort((a, b) => a - b)[ROUNDS >> 1],
);
console.log(`native ${native.toFixed(2)} s, WebAssembly ${wasm.toFixed(2)} s, ratio ${(wasm / native).toFixed(1)}`);
