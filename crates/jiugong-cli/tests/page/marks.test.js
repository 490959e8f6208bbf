// The rules for marks, which need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { WHOLE_GOALS, ordinaryGoal } from "../../page/goals.js";
import { Marks } from "../../page/marks.js";
import { fitted, isOrdinary, isSolvable } from "../../page/puzzle.js";
import { picker } from "./seeded.js";

const pick = picker(1);

function shuffled(items) {
  const left = [...items];
  return items.map(() => left.splice(pick([...left.keys()]), 1)[0]);
}

function randomPuzzle() {
  const size = { width: pick([2, 3, 4]), height: pick([2, 3]) };
  const named = ordinaryGoal(pick(WHOLE_GOALS), size);
  return { size, start: shuffled(named), goal: pick([named, shuffled(named)]) };
}

function edited(original, present, edit) {
  assert.ok(Marks.lead(original, present));
  const marks = new Marks(original, present);
  edit(marks);
  const { size, start, goal } = marks.puzzle;
  assert.deepEqual(fitted(size, start, goal), marks.puzzle);
  return marks.puzzle;
}

test("every marked puzzle is a puzzle, and marks that are taken away in any order leave the original", () => {
  for (let round = 0; round < 500; round++) {
    const original = randomPuzzle();
    const [model, ...others] = shuffled([...original.goal.keys()].filter((cell) => original.goal[cell] !== 0));
    const edits = others.slice(0, pick([1, 2, 3, 6])).map((cell) => {
      const mark = pick(["=", 0, "?", original.goal[model]]);
      return (marks) => (mark === "?" ? marks.toggleFree(cell) : marks.toggle(cell, mark));
    });
    let puzzle = original;
    for (const edit of edits) puzzle = edited(original, puzzle, edit);
    assert.ok(!isOrdinary(puzzle));
    assert.deepEqual(
      edited(original, puzzle, (marks) => marks.clear()),
      original,
    );
    assert.ok(isOrdinary(edited(puzzle, puzzle, (marks) => marks.clear())));
    for (const edit of shuffled(edits)) puzzle = edited(original, puzzle, edit);
    assert.deepEqual(puzzle, original);
  }
});

test("equal tiles that are numbered apart still have a solution", () => {
  const goal = [1, 1, 1, 4, 4, 4, 7, 7, 0];
  for (let round = 0; round < 50; round++) {
    const puzzle = { size: { width: 3, height: 3 }, start: shuffled(goal), goal };
    const cleared = edited(puzzle, puzzle, (marks) => marks.clear());
    assert.deepEqual(cleared.goal, [1, 2, 3, 4, 5, 6, 7, 8, 0]);
    assert.ok(isSolvable(cleared));
  }
});
