// The package's functions, in Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  RequestError,
  audit,
  check,
  compare,
  estimate,
  hint,
  limits,
  read,
  report,
  review,
  scramble,
  solve,
  trace,
} from "../../dist/package/node.js";

const FIFTEEN = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";

process.env.JIUGONG_CACHE = mkdtempSync(join(tmpdir(), "jiugong-cache-"));
after(() => rmSync(process.env.JIUGONG_CACHE, { recursive: true }));

test("each hint goes on with the last one's plan, even in a new process", async () => {
  const { start } = await scramble({ size: "14x14", seed: 1 });
  const module = new URL("../../dist/package/node.js", import.meta.url);
  let before = Infinity;
  for (let step = 0; step < 5; step++) {
    const asked = `await (await import("${module}")).hint(${JSON.stringify({ start, time_limit: 0 })})`;
    const words = ["--input-type=module", "--eval", `console.log(JSON.stringify(${asked}))`];
    const { remaining, plan, best, best_tiles } = JSON.parse(execFileSync(process.execPath, words));
    assert.ok(step === 0 || remaining === before - 1, `${remaining} after ${before}`);
    assert.equal(plan[0], best[0]);
    const [from, to] = [start.indexOf(best_tiles[0]), start.indexOf(0)];
    [start[from], start[to], before] = [0, best_tiles[0], remaining];
  }
});

test("a 4x4 board is solved with tables, which are kept", async () => {
  const [first, second] = [await solve({ start: FIFTEEN }), await solve({ start: FIFTEEN })];
  assert.deepEqual([first.length, first.status, second.length], [52, "optimal", 52]);
  assert.ok(4 * second.expanded < first.expanded, `${second.expanded} nodes against ${first.expanded}`);
});

test("each route answers with its record", async () => {
  assert.equal((await solve({ start: "13524678.", goal: "46758123." })).length, 22);
  assert.equal((await solve({ start: "21345678." })).status, "unsolvable");
  assert.deepEqual((await hint({ start: Uint8Array.of(1, 2, 0, 3) })).best_tiles, [3]);
  assert.equal((await review({ start: "1234.6758", moves: "LRDR" })).lost, 2);
  assert.equal((await solve({ start: "03/21", all: true })).solutions.length, 2);
  assert.equal((await trace({ start: "1234.6758" })).result.length, 2);
  const { rows } = await compare({ start: "1234.6758" });
  assert.equal(rows[0].length, 2);
  assert.match((await report({ rows, format: "svg" })).text, /^<svg/);
  assert.equal((await estimate({ start: "7134.6258", heuristic: "manhattan+0.5*misplaced" })).value, 10.5);
  assert.equal((await audit({ size: "3x2", heuristic: "inversions" })).admissible, false);
  assert.deepEqual(await read({ text: "[[1,2],[0,3]]" }), { size: "2x2", start: [1, 2, 0, 3], goal: null });
  assert.equal((await limits()).cells, 1024);
});

test("general boards are solved and checked", async () => {
  const board = { start: [1, 0, 2, 0, "=", 3], size: "3x2", repeats: true };
  const { slides, length } = await solve(board);
  assert.equal((await check({ ...board, moves: slides })).shortest, length);
  assert.equal((await solve({ start: FIFTEEN, stages: "rows" })).stages[0].name, "row 1");
});

test("a scramble has its difficulty, and its seed gives it again", async () => {
  const { start, distance, seed } = await scramble({ size: "4x4", difficulty: "medium" });
  assert.deepEqual([distance, (await solve({ start })).length], [29, 29]);
  assert.deepEqual((await scramble({ size: "4x4", difficulty: "medium", seed })).start, start);
});

test("a bad request is refused with its cause, in either language", async () => {
  await assert.rejects(
    solve({ start: "12345677." }),
    (error) => error instanceof RequestError && /7/.test(error.message),
  );
  await assert.rejects(read({ text: "12345677.", lang: "zh" }), /滑块 7/);
  await assert.rejects(solve({ start: "1234.6758", time_limit: NaN }), /time_limit/);
  await assert.rejects(solve({ start: "1234.6758", timeLimit: 1 }), /timeLimit/);
  await assert.rejects(solve("1234.6758"), TypeError);
  await assert.rejects(solve({ start: "1234.6758", onProgress() {} }), /second argument/);
  for (const watch of [AbortSignal.abort(), { signal: new AbortController() }, { onProgress: true }, () => {}])
    await assert.rejects(solve({ start: "1234.6758" }, watch), /second argument/);
});

test("long work reports real solutions, lets other work by, and can be cancelled", async () => {
  const [{ start }, stop] = [await scramble({ size: "8x8", seed: 1 }), new AbortController()];
  let endless;
  const plan = await new Promise((resolve) => {
    endless = solve(
      { start, time_limit: 600 },
      { signal: stop.signal, onProgress: ({ moves }) => moves && resolve(moves) },
    );
  });
  assert.ok((await hint({ start, plan, time_limit: 0 })).plan.length <= plan.length);
  stop.abort();
  await assert.rejects(endless, { name: "AbortError" });
});

test("an onProgress that throws or rejects ends its request, and frees its worker", async () => {
  const { start } = await scramble({ size: "8x8", seed: 1 });
  const error = new Error("from the listener");
  let calls = 0;
  function throwing() {
    calls += 1;
    throw error;
  }
  const rejecting = () => sleep(100).then(() => Promise.reject(error));
  const endless = [throwing, rejecting].map((onProgress) => solve({ start, time_limit: 3600 }, { onProgress }));
  await Promise.all(endless.map((request) => assert.rejects(request, (reason) => reason === error)));
  // Two requests can be under way at once only if both workers have been freed.
  const stop = new AbortController();
  const begin = () =>
    new Promise((onProgress, reject) =>
      solve({ start, time_limit: 3600 }, { signal: stop.signal, onProgress }).catch(reject),
    );
  await Promise.all([begin(), begin()]);
  stop.abort();
  assert.equal(calls, 1);
});
