import assert from "node:assert/strict";
import { FAMILIES } from "../../../agents/registry.ts";
import { resolveGame } from "../../../app/cli/resolve_game.ts";

const resolve = (given: Parameters<typeof resolveGame>[0]) =>
  resolveGame(given, { options: {}, rules: "classic" });

Deno.test("a mode brings its own rules unless some are named, and is stored with its number", async () => {
  const games = [];
  for (
    const given of [{ mode: "B-Type" }, { mode: "sprint" }, { mode: "dig:5", rules: "pal" }, {
      mode: "endless",
    }]
  ) {
    const { setup, values } = await resolve(given);
    games.push([setup.rules.name, values.mode]);
  }
  assert.deepEqual(games, [["nes", "b-type:0"], ["modern", "sprint:40"], ["pal", "dig:5"], [
    "classic",
    undefined,
  ]]);
});

Deno.test("an agent with only one rule set brings it, unless others are named", async () => {
  const family = FAMILIES.find(({ kind }) => kind === "rival");
  const players = () => [{ name: "rival", family, lookahead: 0 }];
  const { setup, values } = await resolveGame(
    {},
    { options: {}, rules: "research", height: 10 },
    players,
  );
  assert.deepEqual([setup.rules.name, values.rules, values.height], [
    "modern",
    "modern",
    undefined,
  ]);
  for (const given of [{ rules: "nes" }, { mode: "b-type" }]) {
    await assert.rejects(
      resolveGame(given, { options: {}, rules: "classic" }, players),
      /cannot play "nes"/,
    );
  }
});

Deno.test("--hz counts real seconds, at the rules' own frame rate", async () => {
  const gaps = [];
  for (const rules of ["nes", "pal"]) {
    for (const hz of [10, 12, 25]) gaps.push((await resolve({ rules, hz })).limits.tapGap);
  }
  assert.deepEqual(gaps, [6, 5, 3, 5, 5, 2]);
});
