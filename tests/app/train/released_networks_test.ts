// The releases' checkpoints and weights files are megabytes long, so these are made up from a seed,
// with the releases' keys and lengths. The expected values come from running release 2e314d8 on them.
import assert from "node:assert/strict";
import { aceAgent } from "../../../agents/ace/agent.ts";
import { aceLearner } from "../../../agents/ace/learner.ts";
import { DEFAULT_LIMITS } from "../../../agents/agent.ts";
import type { Learner } from "../../../agents/learn/learner.ts";
import type { ValueModel } from "../../../agents/learn/weights_file.ts";
import { maxoutAgent } from "../../../agents/maxout/agent.ts";
import { maxoutLearner } from "../../../agents/maxout/learner.ts";
import { playGame } from "../../../agents/play_game.ts";
import { rivalAgent } from "../../../agents/rival/agent.ts";
import { rivalLearner } from "../../../agents/rival/learner.ts";
import { formatCheckpoint, restoreCheckpoint } from "../../../app/train/checkpoint.ts";
import { Random } from "../../../engine/random.ts";
import { modern, nes, research } from "../../../engine/rules/builtin.ts";
import { hashOf } from "../../pins/pins.ts";

const task = { rules: nes, limits: DEFAULT_LIMITS, level: 18, seed: 1, generations: 2 };

function drawn(length: number, spread: number) {
  const random = new Random(1);
  return Float32Array.from({ length }, () => random.below(2 * spread) - spread);
}

function resumed(learner: Learner, state: Learner["state"]) {
  const run = { command: "train", task };
  restoreCheckpoint(formatCheckpoint(run, { ...learner, state }, []), run, learner);
  return learner;
}

function stored(kind: string, scale: number, lengths: Record<string, number>) {
  const tables = Object.entries(lengths).map(([name, length]) => {
    const data = new Uint8Array(Int16Array.from(drawn(length, 300)).buffer).toBase64();
    return [name, { scale, data }];
  });
  return { kind, tables: Object.fromEntries(tables) };
}

const [ACE, MAXOUT, HANDICAPS, RIVAL] = [13572, 9919, 168, 4150];

Deno.test("a release's checkpoint of ace goes on to the release's weights", async () => {
  const learner = resumed(aceLearner({ ...task, rules: { ...research, height: 4 } }, 300), {
    exact: drawn(32 * ACE, 50),
    visits: new Float64Array(ACE).fill(9),
    games: new Uint16Array(2560),
  });
  await learner.step(1);
  assert.equal(hashOf(learner.model()), "2658c6ac0a74");
});

Deno.test("a release's checkpoint of maxout goes on to the release's weights", async () => {
  const learner = resumed(maxoutLearner(task, undefined, 300), {
    weights: drawn(128 * MAXOUT, 50),
    visits: new Int32Array(MAXOUT).fill(9),
  });
  await learner.step(1);
  assert.equal(hashOf(learner.model()), "b619b8291bc5");
});

Deno.test("a release's checkpoint of rival keeps its weights, and goes on", async () => {
  const learner = resumed(rivalLearner(task, 300), {
    table: drawn(64 * RIVAL, 50).map((weight) => weight / 4096),
    visits: new Uint32Array(RIVAL).fill(9),
  });
  const { kind, tables: { networks, details, fourWide } } = learner.model() as ValueModel;
  assert.equal(hashOf({ kind, tables: { networks } }), "a20062266235");
  assert.deepEqual([details.data, fourWide.data], ["", ""]);
  assert.equal((await learner.step(1)).pieces, 300);
});

Deno.test("a release's weights files play the release's games", async () => {
  const basics = { rows: 128 * MAXOUT };
  const polished = { ...basics, handicaps: 128 * HANDICAPS };
  const games = [
    [await aceAgent("", stored("ace", 1e-3, { network: 32 * ACE })), nes],
    [await maxoutAgent("", stored("maxout", 1e-4, basics), { effort: 0 }), nes],
    [await maxoutAgent("", stored("maxout", 1e-4, polished), { effort: 0 }), nes],
    [await rivalAgent("", stored("rival", 1e-3, { networks: 64 * RIVAL }), { effort: 0 }), modern],
  ] as const;
  const limits = { ...DEFAULT_LIMITS, misdrop: 0.01 };
  const hashes = [];
  for (const [agent, rules] of games) {
    const moves: unknown[] = [];
    const choose: typeof agent.choose = async (turn) => {
      const placement = await agent.choose(turn);
      moves.push(placement.cells);
      return placement;
    };
    await playGame({ name: "", start: agent.start, choose }, { rules, seed: 1 }, limits);
    hashes.push(hashOf(moves.slice(0, 20)));
  }
  assert.deepEqual(hashes, ["7fff02640d35", "63adb902b388", "eac13a5e3015", "5be320cfc5e8"]);
});
