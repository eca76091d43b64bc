import assert from "node:assert/strict";
import { type Course, Curriculum, FINISH, POLISH } from "../../../agents/maxout/curriculum.ts";
import { Random } from "../../../engine/random.ts";
import { nes } from "../../../engine/rules/builtin.ts";

function startingLines(course: Course, isFirst: boolean): Set<number> {
  const [curriculum, random] = [new Curriculum(nes, course), new Random(1)];
  return new Set(Array.from({ length: 50 }, () => curriculum.start(0, random, isFirst).lines));
}

Deno.test("matches start at random lines, but the last run's later ones are whole", () => {
  assert.ok(startingLines(POLISH, false).size > 30);
  assert.ok(startingLines(FINISH, true).size > 30);
  assert.deepEqual(startingLines(FINISH, false), new Set([0]));
});
