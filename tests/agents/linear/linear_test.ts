import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DEFAULT_LIMITS, type Turn } from "../../../agents/agent.ts";
import { Evaluator } from "../../../agents/linear/evaluator.ts";
import { linear } from "../../../agents/linear/family.ts";
import { linearAgent } from "../../../agents/linear/linear.ts";
import { playGame } from "../../../agents/play_game.ts";
import { BUILT_IN_AGENTS } from "../../../agents/registry.ts";
import { frameTurn, turnOf } from "../../../agents/turn.ts";
import { emptyBoard } from "../../../engine/board.ts";
import { createGame, emptyBoardFor } from "../../../engine/create.ts";
import { formatBoard, parseBoard, parsePieces } from "../../../engine/notation.ts";
import { TurnGame } from "../../../engine/turn_game.ts";
import { classic, modern, nes, research } from "../../../engine/rules/builtin.ts";
import { raggedBoards } from "../../support/games.ts";
import { PUBLISHED, weightSets } from "../../support/linear.ts";
import { vectors } from "../../support/vectors.ts";

const weightsOf = (name: string) => BUILT_IN_AGENTS[name].weights!;
const reference = vectors("research/games.jsonl");

for (const simd of [true, false]) {
  const path = simd ? "the kernel" : "plain code";
  Deno.test(
    `${path} plays MDPTetris's games to the last line`,
    { ignore: reference.ignore },
    () => {
      for (const { id, height, agent, pieces, expect } of reference.read()) {
        const game = new TurnGame({
          rules: { ...research, height },
          pieces: parsePieces(pieces),
        });
        linearAgent(agent, weightsOf(agent), { simd }).playBulk(game, Infinity, Infinity);
        const { lines, placed, over } = game;
        assert.deepEqual({ lines, placed, over, board: formatBoard(game.board) }, expect, id);
      }
    },
  );
}

Deno.test("sprinting, with or without the kernel, makes the moves that choosing does", async () => {
  const setup = { rules: { ...research, height: 7 }, seed: 3 };
  const limits = { ...DEFAULT_LIMITS, maxLines: 120 };
  for (const name of ["random", ...PUBLISHED.map(({ name }) => name)]) {
    const agent = await BUILT_IN_AGENTS[name].load();
    const expected = await playGame(
      { ...agent, playBulk: undefined } as typeof agent,
      setup,
      limits,
    );
    assert.deepEqual(await playGame(agent, setup, limits), expected, name);
    assert.deepEqual(
      await playGame(await BUILT_IN_AGENTS[name].load({ simd: false }), setup, limits),
      expected,
    );
    assert.notEqual(expected.end, "failed");
  }
});

Deno.test("bulk play stops after its pieces, and at a cap past ten billion lines", () => {
  const agent = linearAgent("a", weightsOf("dt20"));
  const game = new TurnGame({ rules: research, lines: 1e10 });
  agent.playBulk(game, 5001, Infinity);
  assert.equal(game.placed, 5001);
  agent.playBulk(game, Infinity, 1e10 + 3000);
  assert.ok(game.lines >= 1e10 + 3000 && game.lines < 1e10 + 3004);
});

Deno.test("weights become whole numbers that keep short decimals exact", () => {
  const { weights, scale } = new Evaluator(weightsOf("dt10"));
  assert.equal(scale, 3000);
  assert.equal(weights.holes + weights.patternDiversity, -weights.cumulativeWellsFast);
  for (const size of [1e-300, 1e-7, 0.5, 32767, 1e300]) {
    const { holes } = new Evaluator({ holes: -size }).weights;
    assert.ok(holes >= -32767 && holes <= -16384, String(size));
  }
  assert.deepEqual(new Evaluator({}).features, []);
});

Deno.test("weights and depths that mean nothing are refused", () => {
  assert.throws(() => linearAgent("a", { holes: NaN }), /holes must be a finite number, not NaN/);
  assert.throws(() => linearAgent("a", { hole: 1 } as never), /"hole" is not a feature/);
  assert.throws(() => linearAgent("a", {}, { lookahead: 4 }), /from 0 to 3, not 4/);
});

function assertExplains(agent: ReturnType<typeof linearAgent>, turn: Turn) {
  const ratings = agent.rate(turn);
  assert.equal(agent.choose(turn), turn.placements[ratings.indexOf(Math.max(...ratings))]);
  turn.placements.forEach((placement, index) => {
    const sum = agent.explain(turn, placement).reduce(
      (sum, { contribution }) => sum + contribution,
      0,
    );
    assert.ok(Math.abs(sum - ratings[index]) < 1e-6);
  });
}

Deno.test("the choice has the best rating, and the reasons add up to the rating", () => {
  const board = parseBoard(["#.........", "###.######"], emptyBoard(20));
  const turn = turnOf(new TurnGame({ rules: research, board }))!;
  for (const lookahead of [0, 1]) {
    assertExplains(linearAgent("a", weightsOf("bcts"), { lookahead }), turn);
  }
});

Deno.test("under frame rules an agent keeps the entrance clear, whatever its weights", () => {
  const climber = linearAgent("climber", { landingHeight: 1 });
  for (const rules of [classic, nes, modern]) {
    const board = parseBoard(Array(17).fill("...####..."), emptyBoardFor(rules));
    const game = createGame({ rules, board, pieces: parsePieces("OOOOOOOO") });
    while (game.phase.kind !== "falling") game.step(0);
    const turn = frameTurn(game, 3)!;
    const blocks = ({ cells }: Turn["placements"][0]) =>
      cells.some(([x, y]) => y < 2 && x >= 3 && x <= 6);
    assert.ok(turn.placements.some(blocks));
    assert.ok(!blocks(climber.choose(turn)), rules.name);
    assertExplains(climber, turn);
  }
});

Deno.test("linear agents play on under every rule set", async () => {
  for (const rules of [classic, nes, modern]) {
    for (const name of ["dt10", "lookahead"]) {
      const agent = await BUILT_IN_AGENTS[name].load();
      const { end } = await playGame(agent, { rules, seed: 1 }, {
        ...DEFAULT_LIMITS,
        maxLines: 25,
      });
      assert.equal(end, "capped", `${name} under ${rules.name}`);
    }
  }
});

Deno.test("a weight that is tiny beside another still counts in full", async () => {
  const rules = { ...research, height: 10 };
  const games = (holes: number, lookahead: number) => {
    const weights = { holes, landingHeight: -1, bumpiness: -0.5 };
    const agent = linearAgent("wide", weights, { lookahead });
    const play = (game: number) =>
      playGame(agent, { rules: { ...rules, previews: lookahead }, game }, {
        ...DEFAULT_LIMITS,
        maxLines: 60,
      });
    return Promise.all([0, 1, 2].map(play));
  };
  for (const lookahead of [0, 1]) {
    const expected = await games(-1000, lookahead);
    assert.ok(expected.some(({ lines }) => lines > 20));
    for (const holes of [-10_000, -100_000, -1e12]) {
      assert.deepEqual(await games(holes, lookahead), expected);
    }
  }
});

Deno.test("only weights that rounding would change are kept from the kernel", () => {
  const isRounded = (weights: object) => new Evaluator(weights).isRounded;
  assert.ok(["lee", "eltetris", "dt10", "bcts"].every((name) => isRounded(weightsOf(name))));
  assert.ok(isRounded({ holes: -10, bumpiness: 0.001 }) && isRounded({}));
  assert.ok(!isRounded({ holes: -10_000, bumpiness: -0.5 }));
  assert.ok(!isRounded({ holes: -100_000, holeDepth: 100_001 }));
  // A stored run may have rounded such weights, so resuming it must not mix the two kinds of game.
  const revisionOf = (holes: number) =>
    linear.revision!(research, { weights: { holes, cleared: 1 } });
  assert.deepEqual([revisionOf(-1000), revisionOf(-100_000)], [0, 1]);
});

Deno.test("the kernel and plain code rate a turn's placements alike, tucks and all", async () => {
  const property = fc.property(
    raggedBoards(modern, 0, 20),
    weightSets,
    fc.nat(),
    (board, weights, seed) => {
      const turn = frameTurn(createGame({ rules: modern, board, seed }), 3);
      if (turn === undefined) return;
      const [fast, plain] = [true, false].map((simd) =>
        linearAgent("any", weights, { simd }).rate(turn).map((rating) => rating + 0)
      );
      assert.deepEqual(fast, plain);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
