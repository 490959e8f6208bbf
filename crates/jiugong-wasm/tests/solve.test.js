// The library on wasm32. `cargo xtask wasm` builds what this loads.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Engine, initSync } from "../../../target/wasm/jiugong_wasm.js";

initSync({ module: readFileSync(new URL("../../../target/wasm/jiugong_wasm_bg.wasm", import.meta.url)) });

const MEMORY = 256 << 20;
const FIFTEEN = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";
const ask = (engine, route, fields) => JSON.parse(engine.answer(route, JSON.stringify(fields)));

class CountingMap extends Map {
  reads = 0;
  get(name) {
    this.reads += Number(this.has(name));
    return super.get(name);
  }
}

test("a 4x4 board is solved with tables, which a later engine finds in the store", () => {
  const store = new CountingMap();
  const [without, first] = [new Engine(new Map(), 1), new Engine(store, MEMORY)].map((engine) =>
    ask(engine, "solve", { start: FIFTEEN }),
  );
  assert.deepEqual([without.length, first.length, first.status], [52, 52, "optimal"]);
  assert.ok([...store.keys()].some((name) => name.startsWith("4x4")) && store.reads === 0);

  const second = ask(new Engine(store, MEMORY), "solve", { start: FIFTEEN });
  assert.ok(second.length === 52 && store.reads > 0);
  assert.ok(4 * second.expanded < without.expanded, `${second.expanded} nodes against ${without.expanded}`);
});

test("time limits, scrambles, the laboratory and errors work without threads or files", () => {
  const engine = new Engine(new Map(), MEMORY);
  const { start } = ask(engine, "scramble", { size: "6x6" });
  assert.equal(ask(engine, "solve", { start, time_limit: 0.1 }).status, "solved");
  assert.equal(ask(engine, "trace", { start: "1234.6758" }).result.length, 2);
  assert.match(ask(engine, "read", { text: "12345677.", lang: "zh" }).cause, /滑块 7/);
});
