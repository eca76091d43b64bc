import assert from "node:assert/strict";
import { Environment, type EnvironmentState } from "../../../agents/env/environment.ts";
import type { EnvironmentOptions } from "../../../agents/env/options.ts";
import { featureTable } from "../../../agents/features/table.ts";
import { type Board, isBlocked } from "../../../engine/board.ts";
import { Button } from "../../../engine/buttons.ts";
import { createGame } from "../../../engine/create.ts";
import { MODES } from "../../../engine/modes/registry.ts";
import { cellsOf, PIECE_KINDS } from "../../../engine/piece.ts";
import { boardAfter } from "../../../engine/placement.ts";
import { Random } from "../../../engine/random.ts";
import { classic, modern, nes, research } from "../../../engine/rules/builtin.ts";
import type { Setup } from "../../../engine/setup.ts";
import { TurnGame } from "../../../engine/turn_game.ts";
import framesVersion1 from "../../fixtures/environment_v1_frames.json" with { type: "json" };
import version1 from "../../fixtures/environment_v1.json" with { type: "json" };
import duelVersion2 from "../../fixtures/environment_v2_duel.json" with { type: "json" };
import { fuzz, mutationsOf } from "../../support/fuzz.ts";

const SMALL = { ...research, height: 6, previews: 2 };

function started(setup: Setup, options: EnvironmentOptions = {}) {
  const env = new Environment(setup, options);
  env.reset();
  return env;
}

function legalActions({ arrays: { mask }, actions }: Environment, at = 0) {
  return [...Array(actions).keys()].filter((action) => mask[at * actions + action] !== 0);
}

function stepAtRandom(env: Environment, random: Random) {
  env.step(Array.from({ length: env.size }, (_, at) => {
    const legal = legalActions(env, at);
    return legal[random.below(legal.length)];
  }));
}

function squaresOf(board: Board) {
  return Array.from(
    { length: 10 * board.height },
    (_, at) => Number(isBlocked(board, at % 10, Math.floor(at / 10))),
  );
}

Deno.test("every observation of placements shows what a TurnGame has", () => {
  for (const rules of [SMALL, nes, modern]) {
    const setup = { rules, seed: 2, game: 5 };
    const envs = (["features", "afterstates", "board"] as const)
      .map((observation) => started(setup, { observation }));
    const [{ features, info, queue, terminated }, { afterstates }, shown] = envs.map((e) =>
      e.arrays
    );
    const [game, random] = [new TurnGame(setup), new Random(1)];
    while (!game.end) {
      const [legal, placements, { board }] = [legalActions(envs[0]), game.placements(), game];
      const rows = legal.flatMap((action) => [...features.subarray(13 * action, 13 * action + 13)]);
      assert.deepEqual(rows, [...featureTable(board, placements, { simd: false })]);
      assert.deepEqual([...shown.board], squaresOf(board));
      assert.equal(PIECE_KINDS[queue[1] - 1], game.next[0]);

      const choice = random.below(legal.length);
      const size = shown.board.length;
      assert.deepEqual(
        [...afterstates.subarray(size * legal[choice], size * (legal[choice] + 1))],
        squaresOf(boardAfter(board, placements[choice])),
      );
      for (const env of envs) env.step([legal[choice]]);
      game.place(placements[choice]);
      assert.deepEqual(envs[0].view().position, game.position);
      assert.equal(terminated[0], Number(game.over));
      const [holes, bumpiness] = [rows[13 * choice + 5], rows[13 * choice + 12]];
      assert.deepEqual([info.holes[0], info.bumpiness[0]], [holes, bumpiness]);
    }
    assert.deepEqual(legalActions(envs[0]), []);
    assert.ok(features.every((value) => value === 0));
  }
});

Deno.test("buttons play the frames of a game, and the board shows the falling piece", () => {
  for (const [rules, actions] of [[nes, 32], [classic, 64], [modern, 256]] as const) {
    const setup = { rules, level: 19, seed: 3 };
    const env = started(setup, { actions: "buttons", reward: "score" });
    const [game, random] = [createGame(setup), new Random(1)];
    assert.equal(env.actions, actions);
    let earned = 0;
    while (!env.arrays.terminated[0]) {
      const action = random.below(actions);
      env.step([action]);
      game.step(action & 127 | (action & 128 ? Button.halfTurn : 0));
      const expected = squaresOf(game.board);
      const piece = game.phase.kind === "falling" ? game.phase.piece : undefined;
      for (const [x, y] of piece ? cellsOf(piece) : []) if (y >= 0) expected[10 * y + x] = 2;
      assert.deepEqual([...env.arrays.board], expected);
      const queue = [
        piece?.shape.kind,
        ...game.next,
        ...rules.hold ? [game.hold ?? undefined] : [],
      ];
      assert.deepEqual([...env.arrays.queue].map((number) => PIECE_KINDS[number - 1]), queue);
      earned += env.arrays.rewards[0];
    }
    assert.deepEqual([game.phase.kind, earned], ["over", game.score]);
  }
});

Deno.test("a cap truncates, a goal terminates, and the next step starts a later game", () => {
  const squares: Setup = { rules: research, firstPieces: Array(6).fill("O"), game: 3 };
  const env = started(squares, { size: 2, maxLines: 2 });
  const { rewards, terminated, truncated, info } = env.arrays;
  for (const column of [0, 2, 4, 6, 8]) env.step([column, 0]);
  assert.deepEqual([...rewards, ...terminated, ...truncated], [2, 0, 0, 0, 1, 0]);
  env.step([NaN, 0]);
  assert.deepEqual([...info.game, ...info.pieces, ...rewards, ...truncated], [
    5,
    4,
    0,
    6,
    0,
    0,
    0,
    0,
  ]);
  env.reset();
  assert.deepEqual([...info.game], [7, 6]);

  const ultra = started({ rules: modern, mode: { name: "ultra", amount: 1 } }, {
    actions: "buttons",
  });
  for (let frame = 0; frame < 60; frame++) ultra.step([0]);
  assert.deepEqual([ultra.arrays.terminated[0], ultra.arrays.info.goal[0]], [1, 1]);
});

Deno.test("a state that went through JSON goes on as the original does, in every mode", () => {
  const cases: [Setup, EnvironmentOptions][] = [
    [{ rules: SMALL }, { size: 3, maxSteps: 7 }],
    [{ rules: { ...nes, randomizer: "lfsr" } }, { actions: "buttons" }],
    ...Object.keys(MODES).map((name): [Setup, EnvironmentOptions] => [
      { rules: classic, mode: { name, ...name === "ultra" && { amount: 1 } }, seed: 4 },
      {},
    ]),
  ];
  for (const [setup, options] of cases) {
    const [env, copy] = [started(setup, options), new Environment({ ...setup, seed: 9 }, options)];
    for (let step = 0; step < 40; step++) {
      if (step % 5 === 2) copy.restore(JSON.parse(JSON.stringify(env.save())));
      for (const each of step < 2 ? [env] : [env, copy]) stepAtRandom(each, new Random(step));
      if (step >= 2) assert.deepEqual(copy.arrays.bytes, env.arrays.bytes);
    }
  }
});

Deno.test("what an environment cannot do is refused by name", () => {
  const refuses = (action: () => unknown, message: RegExp) =>
    assert.throws(action, { name: "InputError", message });
  const setup = { rules: research };
  refuses(() => new Environment(setup).step([0]), /call reset first/);
  refuses(() => new Environment(setup, { size: 0 }), /size must be/);
  refuses(() => new Environment(setup, { actions: "buttons" }), /rules with frames/);
  refuses(() => new Environment(setup, { reward: "fun" as "lines" }), /reward "fun" is unknown/);
  refuses(() => new Environment({ rules: modern, mode: { name: "versus" } }), /needs an opponent/);
  refuses(() => started(setup).step([39]), /^action 39 is illegal for the . piece/);
  refuses(() => started(setup).step([40]), /from 0 to 39/);
  const state = started(setup).save();
  refuses(() => started(setup, { size: 2 }).restore(state), /not of "2 × research/);
  refuses(() => started(setup).restore({ ...state, format: 3 }), /format 3/);
});

Deno.test("a damaged state is refused, and the games go on as they were", async () => {
  const env = started({ rules: SMALL, seed: 1 }, { size: 2 });
  env.step([0, 1]);
  const [saved, shown] = [JSON.stringify(env.save()), env.arrays.bytes.slice()];
  const parsed = (text: string) => {
    try {
      return JSON.parse(text);
    } catch {
      return null;
    }
  };
  await fuzz(mutationsOf(saved), (text) => {
    try {
      env.restore(parsed(text));
    } finally {
      assert.deepEqual(env.arrays.bytes, shown);
    }
  });
});

Deno.test("a duel's state of format 2 opens", () => {
  const setup = { rules: modern, mode: { name: "versus" }, seed: 1 };
  const options = { size: 2, opponent: "self" } as const;
  const [env, restored] = [started(setup, options), new Environment(setup, options)];
  for (const actions of [[0, 5], [9, 2]]) env.step(actions);
  restored.restore(duelVersion2 as unknown as EnvironmentState);
  for (const each of [env, restored]) each.step([1, 1]);
  assert.deepEqual(restored.arrays.bytes, env.arrays.bytes);
});

Deno.test("a state of format 1 still opens", () => {
  const [env, old] = [started({ rules: SMALL, seed: 1 }), new Environment({ rules: SMALL })];
  for (const action of [0, 4]) env.step([action]);
  old.restore(version1 as unknown as EnvironmentState);
  for (const each of [env, old]) each.step([7]);
  assert.deepEqual(old.arrays.bytes, env.arrays.bytes);
});

Deno.test("a state of format 1 under rules with frames shows what it showed, and plays on", () => {
  for (const { rules, mode, state, placements } of framesVersion1) {
    const setup = { rules: { modern, nes }[rules]!, mode };
    const env = new Environment(setup, { size: 2 });
    env.restore(state as unknown as EnvironmentState);
    assert.equal(env.arrays.mask.reduce((sum, legal) => sum + legal), placements);
    const saved = state.games.map(({ episode }) => [episode.placed + 1, episode.position.queue[1]]);
    env.step([0, 0]);
    assert.deepEqual(
      [0, 1].map((at) => [env.arrays.info.pieces[at], env.view(at).position.queue[0]]),
      saved,
    );
  }
});

Deno.test("a crowd of games by buttons shows, game after game, what a new environment draws", () => {
  const [setup, options] = [{ rules: modern, seed: 3 }, { actions: "buttons", size: 600 }] as const;
  const [env, random] = [started(setup, options), new Random(1)];
  for (let step = 0; step < 120; step++) {
    env.step(Array.from({ length: env.size }, () => random.below(env.actions)));
  }
  assert.ok(env.arrays.info.game.every((game) => game >= env.size));
  const fresh = new Environment(setup, options);
  fresh.restore(env.save());
  assert.deepEqual(env.arrays.board, fresh.arrays.board);
  assert.deepEqual(env.arrays.queue, fresh.arrays.queue);
});
