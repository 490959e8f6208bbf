// Reading and writing links, which needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readAddress, writeAddress } from "../../page/address.js";
import { WHOLE_GOALS, ordinaryGoal } from "../../page/goals.js";
import { advanced, writeMoves } from "../../page/moves.js";
import { MAX_CELLS, isOrdinary, sizeText } from "../../page/puzzle.js";

/** What a link holds, as the page shows it. */
function opened(link) {
  const { state, view, fault } = readAddress(link);
  assert.equal(fault, undefined, link);
  const { puzzle, moves, solutions } = state;
  const [solution] = solutions.map(({ scheme, after, moves, stages }) => ({
    after: writeMoves(puzzle, after),
    moves: writeMoves(advanced(puzzle, after), moves),
    staged: stages && { scheme, stages },
  }));
  return {
    size: sizeText(puzzle.size),
    start: puzzle.start.join(" "),
    goal: puzzle.goal.join(" "),
    hasMarks: !isOrdinary(puzzle),
    moves: writeMoves(puzzle, moves),
    solution,
    view,
  };
}

function rewritten(link) {
  const { state, view } = readAddress(link);
  return writeAddress(state, view, {});
}

// Never change the links of these three tests: people have links like them.
test("a link of version 1 opens whole, and is written again as version 2", () => {
  const link = "#v=1&size=2x2&start=0-1-3-2&goal=standard&moves=D&after=R&solution=D&stages=rows-r1c2n1";
  assert.deepEqual(opened(link), {
    size: "2x2",
    start: "0 1 3 2",
    goal: "1 2 3 0",
    hasMarks: false,
    moves: "D",
    solution: { after: "R", moves: "D", staged: { scheme: "rows", stages: [{ rows: [1], columns: [2], length: 1 }] } },
    view: "play",
  });
  assert.equal(rewritten(link), link.replace("v=1", "v=2"));

  assert.equal(opened("#v=1&size=3x2&start=4-1-2-5-0-3").goal, "1 2 3 4 5 0");
  assert.equal(opened("#v=1&size=3x2&start=4-1-2-5-0-3&goal=blank-first").goal, "0 1 2 3 4 5");
  assert.equal(opened("#v=1&size=3x2&start=4-1-2-5-0-3&goal=snail").goal, "1 2 3 0 5 4");
  const lesson = "#v=1&size=3x3&start=1-3-5-2-4-6-7-8-0&goal=4-6-7-5-8-1-2-3-0&view=learn&algorithm=bfs";
  assert.equal(opened(lesson).goal, "4 6 7 5 8 1 2 3 0");
  assert.equal(opened(lesson).view, "learn");
  assert.equal(readAddress(lesson).lesson.algorithm, "bfs");
});

test("a link of version 2 opens whole, with its marks", () => {
  const link = "#v=2&size=3x2&start=7-0-7-w-20-3&goal=7-7-0-w-f-f&moves=D&solution=R";
  assert.deepEqual(opened(link), {
    size: "3x2",
    start: "7 0 7 = 20 3",
    goal: "7 7 0 = ? ?",
    hasMarks: true,
    moves: "D",
    solution: { after: "", moves: "R", staged: undefined },
    view: "play",
  });
  assert.equal(rewritten(link), link);
});

test("a link of version 3 opens whole, with its several blanks", () => {
  const link = "#v=3&size=3x2&start=0-1-2-3-0-4&goal=1-2-0-3-4-0&moves=1.0&after=1.0&solution=2.1-5.4";
  assert.deepEqual(opened(link), {
    size: "3x2",
    start: "0 1 2 3 0 4",
    goal: "1 2 0 3 4 0",
    hasMarks: true,
    moves: "1>0",
    solution: { after: "1>0", moves: "2>1 5>4", staged: undefined },
    view: "play",
  });
  assert.equal(rewritten(link), link);
  for (const moves of ["R", "2.0", "3.2", "0.1", "1.0-", "1.0.1", "9.4"])
    assert.equal(readAddress(link.replace("moves=1.0", `moves=${moves}`)).fault, "damagedMoves", moves);
});

test("an ordinary game comes back from its link unchanged, and without marks", () => {
  const sides = [1, 2, 3, 4, 5, 10, 31, 32, MAX_CELLS / 2, MAX_CELLS];
  const sizes = sides.flatMap((width) => sides.map((height) => ({ width, height })));
  for (const size of sizes) {
    const cells = size.width * size.height;
    if (cells < 2 || cells > MAX_CELLS) continue;
    const start = ordinaryGoal("snail", size).toReversed();
    const named = WHOLE_GOALS.map((name) => ordinaryGoal(name, size));
    for (const goal of [...named, ordinaryGoal("standard", size).toReversed()]) {
      const state = { puzzle: { size, start, goal }, moves: [], solutions: [] };
      const link = writeAddress(state, "play", {});
      assert.match(link, /^#v=2&/);
      assert.deepEqual(readAddress(link).state, state);
      if (named.includes(goal)) assert.match(link, /&goal=[a-z-]+$/);
    }
  }
});

test("a start that does not fit its goal is a damaged link in every version", () => {
  const puzzles = ["1-1-2-0", "1-2-4-0", "1-2-0", "1-w-3-0", "1-f-3-0", "1-2-3-0&goal=1-2-3", "1-2-3-0&goal=sna"];
  for (const version of [1, 2, 3]) {
    for (const puzzle of puzzles) {
      assert.deepEqual(readAddress(`#v=${version}&size=2x2&start=${puzzle}`), { fault: "damagedLink" }, puzzle);
    }
  }
});

test("a link of version 3 has the tiles' letters, if they are letters in order and each tile has one", () => {
  const link = (names) => `#v=3&size=2x2&start=2-1-0-3&goal=standard&names=${encodeURIComponent(names)}`;
  for (const names of ["ABC", "华容道", "aя𠮷"]) {
    assert.deepEqual(readAddress(link(names)).state.puzzle.names, [...names]);
    assert.equal(rewritten(link(names)), link(names));
  }
  for (const names of ["", "AB", "BAC", "AAB", "<ab", "1AB", "=AB"])
    assert.equal(readAddress(link(names)).fault, "damagedLink", names);
});
