import assert from "node:assert/strict";
import { optimize } from "../../../agents/learn/optimize.ts";

Deno.test("cma finds a direction, and starts near a given one", async () => {
  const along = ({ a, b }: { a: number; b: number }) => (3 * a - 4 * b) / Math.hypot(a, b);
  const { a, b } = await optimize({ a: 0, b: 0 }, along, { generations: 40, population: 20 });
  assert.ok(Math.hypot(a - 0.6, b + 0.8) < 0.01);

  const tried: number[] = [];
  await optimize({ a: -50, b: 0 }, ({ a, b }) => tried.push(b / a), { generations: 1 });
  assert.ok(tried.length === 101 && tried.every((slope) => Math.abs(slope) < 0.7));
});

Deno.test("cross-entropy finds a point, repeatably, and reports each generation", async () => {
  const reported: number[] = [];
  const run = (seed: number) =>
    optimize({ x: 1000 }, ({ x }) => Promise.resolve(-Math.abs(x - 1020)), {
      method: "cross-entropy",
      generations: 5,
      seed,
      onGeneration: ({ generation }) => reported.push(generation),
    });
  const found = await run(1);
  assert.ok(Math.abs(found.x - 1020) < 0.5);
  assert.deepEqual(reported, [0, 1, 2, 3, 4]);
  assert.deepEqual(await run(1), found);
  assert.notDeepEqual(await run(2), found);
});

Deno.test("optimize refuses what it cannot search", async () => {
  await assert.rejects(optimize({}, () => 0), /must map names to finite numbers/);
  await assert.rejects(optimize({ a: 0 }, () => NaN), /fitness must be a finite number, not NaN/);
  await assert.rejects(optimize({ a: 0 }, () => 0, { population: 3 }), /from 10 to 10000, not 3/);
  await assert.rejects(optimize({ a: 0 }, () => 0, { method: "x" as "cma" }), /unknown method/);
});

Deno.test("each generation is told of new games, which bench never plays", async () => {
  const games = new Map<number, number>();
  await optimize({ a: 0, b: 0 }, ({ a }, game, generation) => (games.set(game, generation), a), {
    generations: 3,
    population: 10,
  });
  const [first, second, third] = games.keys();
  assert.deepEqual([...games.values()], [0, 1, 2]);
  assert.ok(first >= 2 ** 31 && second >= first + 1000 && third >= second + 1000);
});
