import assert from "node:assert/strict";
import { Environment } from "../../../agents/env/environment.ts";
import { EnvironmentArrays } from "../../../agents/env/arrays.ts";
import { Observer } from "../../../agents/env/observer.ts";
import { checkShowing, type EnvironmentOptions } from "../../../agents/env/options.ts";
import { wellOf } from "../../../agents/env/well.ts";
import { featureTable } from "../../../agents/features/table.ts";
import { emptyBoardFor } from "../../../engine/create.ts";
import { parseBoard } from "../../../engine/notation.ts";
import { PIECE_KINDS } from "../../../engine/piece.ts";
import { Random } from "../../../engine/random.ts";
import { classic, modern, nes, research } from "../../../engine/rules/builtin.ts";
import type { Setup } from "../../../engine/setup.ts";
import { TurnGame } from "../../../engine/turn_game.ts";

const T_SLOT = parseBoard(["##........", "#...######", "##.#######"], emptyBoardFor(modern));

function started(setup: Setup, options: EnvironmentOptions) {
  const env = new Environment(setup, { details: true, ...options });
  env.reset();
  return env;
}

function legalActions({ arrays: { mask } }: Environment) {
  return [...mask.keys()].filter((action) => mask[action] === 1);
}

function cellsOf({ arrays: { actionCells } }: Environment, action: number) {
  return [0, 2, 4, 6].map((at) => [...actionCells.subarray(8 * action + at, 8 * action + at + 2)]);
}

Deno.test("under any rules, a drop lands where that of research does, even beside a tuck", () => {
  const rows = ["###.......", "#......#.#", "#.######.#"];
  for (const rules of [classic, nes, modern]) {
    for (const kind of PIECE_KINDS) {
      const [env, papers] = [rules, research].map((rules) =>
        started(
          { rules, firstPieces: [kind, kind], board: parseBoard(rows, emptyBoardFor(rules)) },
          { placements: "drops" },
        )
      );
      const halves = rules.hold ? [0, 40] : [0];
      const drops = halves.flatMap((half) => legalActions(papers).map((drop) => half + drop));
      assert.equal(env.actions, 40 * halves.length);
      assert.deepEqual(legalActions(env), drops);
      for (const action of drops) {
        assert.deepEqual(cellsOf(env, action), cellsOf(papers, action % 40));
        assert.equal(env.arrays.actionHold[action], Number(action >= 40));
        assert.equal(env.arrays.actionSpin[action], 0);
      }
      assert.deepEqual(env.arrays.features.slice(-40 * 13), papers.arrays.features);
    }
  }
});

Deno.test("the details say what a step then does, and no two actions show alike", () => {
  const cases: [Setup, EnvironmentOptions][] = [
    [{ rules: modern, board: T_SLOT, firstPieces: ["T"] }, { reward: "score" }],
    [{ rules: modern, mode: { name: "dig" } }, { reward: "attack", placements: "drops" }],
    [{ rules: classic, level: 19 }, { reward: "score", placements: "drops" }],
    [{ rules: nes, level: 18 }, { reward: "score" }],
    [{ rules: research }, {}],
  ];
  for (const [setup, options] of cases) {
    const [env, random] = [started(setup, options), new Random(1)];
    const { features, info, rewards, actionReward, actionLines, actionAttack } = env.arrays;
    const { actionHold, actionSpin, terminated } = env.arrays;
    for (let step = 0; step < 40 && !terminated[0]; step++) {
      const legal = legalActions(env);
      const shown = legal.map((a) => `${cellsOf(env, a)} ${actionHold[a]} ${actionSpin[a]}`);
      assert.equal(new Set(shown).size, legal.length);
      const rating = (a: number) => 9 * actionSpin[a] - features[13 * a] - 3 * features[13 * a + 5];
      const action = random.below(8) === 0 && step > 0
        ? legal[random.below(legal.length)]
        : legal.reduce((a, b) => rating(b) > rating(a) ? b : a);
      const row = featureTable(env.view().position.board, [
        { cells: cellsOf(env, action) as [number, number][], cleared: 0 },
      ], { simd: false });
      assert.deepEqual(features.slice(13 * action, 13 * action + 13), row);
      const promised = [
        actionReward[action],
        actionLines[action],
        info.attack[0] + actionAttack[action],
      ];
      env.step([action]);
      assert.deepEqual([rewards[0], info.cleared[0], info.attack[0]], promised);
      const { combo, backToBack } = env.view().position;
      const chains = setup.rules === modern ? [combo, Number(backToBack)] : [0, 0];
      assert.deepEqual([info.combo[0], info.backToBack[0]], chains);
    }
    assert.ok(info.lines[0] > 0);
  }
});

Deno.test("a T-spin double shows as one", () => {
  const { arrays } = started({ rules: modern, board: T_SLOT, firstPieces: ["T"] }, {});
  const action = arrays.actionAttack.indexOf(4);
  assert.deepEqual([arrays.actionSpin[action], arrays.actionLines[action]], [2, 2]);
});

Deno.test("with drops or details, an afterstate keeps the squares above the well", () => {
  const board = parseBoard(Array(19).fill("##......#."), emptyBoardFor(modern));
  for (const options of [{ details: true }, { details: false, placements: "drops" }] as const) {
    const env = started({ rules: modern, board }, { observation: "afterstates", ...options });
    const { afterstates, fields } = env.arrays;
    assert.deepEqual(fields.afterstates.shape, [1, env.actions, 40, 10]);
    const boards = legalActions(env).map((a) => afterstates.subarray(400 * a, 400 * (a + 1)));
    assert.ok(boards.some((squares) => squares.indexOf(1) < 200));
    for (const squares of boards) assert.equal(squares.reduce((a, b) => a + b), 3 * 19 + 4);
  }
});

Deno.test("placements for which no action is left are counted", () => {
  const rules = { ...modern, height: 40, hold: false, lockResets: 1000 };
  const ledges = Array(7).fill([
    "#....#....",
    "..........",
    "..........",
    "..........",
    "..........",
  ]);
  const setup: Setup = {
    rules,
    firstPieces: ["L"],
    board: parseBoard(ledges.flat(), emptyBoardFor(rules)),
  };
  const { length } = new TurnGame(setup).placements();
  assert.ok(length > 128);
  assert.equal(started(setup, {}).arrays.info.leftOut[0], length - 128);
});

Deno.test("drops that need no search show and play as the listed placements do", () => {
  const setups: Setup[] = [
    { rules: modern },
    { rules: modern, level: 11, mode: { name: "dig" } },
    { rules: { ...modern, previews: 0, lockResets: 1 } },
    { rules: classic, level: 12 },
    { rules: nes, level: 19 },
    { rules: { ...research, width: 7 } },
  ];
  const random = new Random(2);
  for (const [index, setup] of setups.entries()) {
    const observation = index % 2 === 0 ? "features" : "afterstates";
    const options = { placements: "drops", details: true, observation } as const;
    const [env, showing] = [started(setup, options), checkShowing(options, false)];
    const well = wellOf(setup.rules);
    const listed = new EnvironmentArrays(1, well, showing);
    const observer = new Observer(listed, well, { ...showing, tapGap: 3 });
    let spared = 0;
    for (let number = 0; number < 5; number++) {
      env.reset({ game: number });
      const game = new TurnGame({ ...setup, game: number });
      while (game.end === undefined) {
        if (game.openPieces() !== undefined) spared++;
        const byAction = observer.showPlacements(0, game.position, game.placements());
        for (
          const name of [observation, "mask", "actionCells", "actionHold", "actionLines"] as const
        ) {
          assert.ok(env.arrays[name].every((value, i) => value === listed[name][i]), name);
        }
        const legal = legalActions(env), action = legal[random.below(legal.length)];
        env.step([action]);
        game.place(byAction[action]!);
        assert.deepEqual(env.view().position, game.position);
      }
    }
    assert.ok(spared > 5, `${index}: ${spared}`);
  }
});
