import assert from "node:assert/strict";
import * as fc from "fast-check";
import { type Agent, DEFAULT_LIMITS, type Limits, type Turn } from "../../agents/agent.ts";
import { featuresOf } from "../../agents/features/features.ts";
import { linearAgent } from "../../agents/linear/linear.ts";
import { playFrames, playPlannedGame } from "../../agents/play_game.ts";
import { playDuel } from "../../agents/play_duel.ts";
import { frameTurn, pieceRaters, turnOf } from "../../agents/turn.ts";
import dt10 from "../../agents/weights/dt10.json" with { type: "json" };
import { FULL_ROW, withRows } from "../../engine/board.ts";
import { createGame, emptyBoardFor } from "../../engine/create.ts";
import { Match } from "../../engine/match.ts";
import { MODES, parseMode } from "../../engine/modes/registry.ts";
import { PIECE_KINDS } from "../../engine/piece.ts";
import type { Placement } from "../../engine/placement.ts";
import { advance, placementsOf } from "../../engine/position.ts";
import { Random } from "../../engine/random.ts";
import { classic, modern, nes, pal } from "../../engine/rules/builtin.ts";
import type { FrameRules } from "../../engine/rules/rules.ts";
import type { Setup } from "../../engine/setup.ts";
import { TurnGame } from "../../engine/turn_game.ts";
import { weightSets } from "../support/linear.ts";

const RULES: Record<string, FrameRules> = {
  classic,
  nes,
  pal,
  modern,
  "classic with kicks and hold": { ...classic, wallKick: true, hold: true },
  "classic without a hard drop": { ...classic, hardDrop: false, previews: 0 },
  "nes with its own randomizer": { ...nes, randomizer: "lfsr", doubleSpeedLevel: 30 },
  "modern with a short delay": { ...modern, lockDelay: 4, lockResets: 2, previews: 1 },
  "modern without a delay": {
    ...modern,
    gravity: [2, 0.5],
    lockDelay: null,
    softDrop: { factor: "instant" },
  },
  "modern without a hard drop": { ...modern, hardDrop: false },
};
const SHORT: Record<string, string> = { marathon: ":5", sprint: ":3", ultra: ":4", dig: ":3" };
const TURNS = 30;

const any = <T>(values: readonly T[]) => fc.noBias(fc.constantFrom(...values));
const upTo = (max: number) => fc.noBias(fc.nat(max));
/** Rows with a gap of one to three squares near the middle, so that pieces often clear them. */
const gap = fc.tuple(any([1, 3, 7]), upTo(2)).map(([squares, x]) => FULL_ROW ^ squares << 3 + x);

function games(rules: FrameRules): fc.Arbitrary<[Setup<FrameRules>, Limits]> {
  const setups = fc.record({
    seed: upTo(1e6),
    level: upTo(31).map((above) => rules.firstLevel + above),
    lines: any([0, 0, 8]),
    mode: any(Object.keys(MODES)).map((name) => parseMode(name + (SHORT[name] ?? ""))),
    board: fc.array(gap, { maxLength: 8 }).map((rows) => withRows(emptyBoardFor(rules), rows)),
    pieces: fc.array(any(PIECE_KINDS), { minLength: 6 }),
  }, { noNullPrototype: true }).map(({ pieces, ...setup }) => ({
    ...setup,
    rules,
    pieces: setup.seed % 6 === 0 ? pieces : undefined,
  }));
  const limits = fc.record({
    tapGap: any([2, 2, 3, 3, 4, 6, 12, 20, 35, 60]),
    reaction: any([0, 0, 1, 5, 12, 40]),
    misdrop: any([0, 0.2]),
    maxLines: any([null, null, 10]),
  });
  return fc.tuple(setups, limits);
}

/** Mostly tidy, so that rows clear, and sometimes wild, so that there are tucks and top-outs. */
function chooser(seed: number): (turn: Turn) => Placement {
  const random = new Random(seed);
  return ({ stack, placements }) => {
    if (random.below(4) === 0) return placements.at(-1 - random.below(placements.length) % 5)!;
    const costs = placements.map((placement) => featuresOf(stack, placement))
      .map((f) => f.landingHeight + 4 * f.holes + f.rowTransitions + f.columnTransitions);
    return placements[costs.indexOf(Math.min(...costs))];
  };
}

/** An agent that keeps its turns, and gives up after enough of them. */
function recording(seed: number): Agent & { turns: string[] } {
  const [turns, choose] = [[] as string[], chooser(seed)];
  return {
    name: "recording",
    turns,
    choose(turn) {
      if (turns.push(JSON.stringify(turn)) > TURNS) throw new Error("enough");
      return choose(turn);
    },
  };
}

for (const [name, rules] of Object.entries(RULES)) {
  Deno.test(`${name}: a TurnGame is a Match with a Pilot, turn by turn`, async () => {
    let lines = 0;
    const property = fc.asyncProperty(games(rules), async ([setup, limits]) => {
      const [byTurns, byFrames] = [recording(setup.seed!), recording(setup.seed!)];
      const outcome = await playPlannedGame(byTurns, setup, limits, {});
      const expected = await playFrames(byFrames, new Match(setup), limits);
      assert.deepEqual(byTurns.turns, byFrames.turns);
      assert.deepEqual(outcome, expected);
      lines += outcome.lines - setup.lines!;
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
    assert.ok(lines > 20);
  });

  Deno.test(`${name}: a linear agent plays alike when it is spared the list`, async () => {
    let [spared, pieces] = [0, 0];
    const property = fc.property(
      games(rules),
      weightSets,
      ([setup, limits], weights) => {
        // With weights of chance there are many ties, and with the published ones longer games.
        const agent = linearAgent("any", setup.seed! % 2 === 0 ? weights : dt10.weights);
        const rate = pieceRaters.get(agent.choose)!;
        const [quick, listed] = [new TurnGame(setup, limits), new TurnGame(setup, limits)];
        for (let turn = 0; turn < TURNS && !listed.end; turn++, pieces++) {
          const placement = agent.choose(turnOf(listed));
          listed.place(placement);
          const best = quick.best(rate);
          if (best !== undefined) spared++;
          quick.place(best ?? placement);
          assert.deepEqual([quick.position, quick.clock], [listed.position, listed.clock]);
        }
      },
    );
    await fc.assert(property, { seed: 3, numRuns: 20 });
    assert.ok(spared > pieces / 10);
  });

  Deno.test(`${name}: a position, or a saved game, holds all that one piece hands on`, async () => {
    const property = fc.property(games(rules), ([setup, { tapGap }]) => {
      const choose = chooser(setup.seed!);
      let game = new TurnGame(setup, { tapGap });
      for (let turn = 0; turn < 10 && !game.end; turn++) {
        // A position does not know that the clock may run out before a press.
        if (setup.mode!.name === "ultra" && game.remaining! <= tapGap) return;
        const before = game.position;
        assert.equal(
          JSON.stringify(placementsOf(before, tapGap)),
          JSON.stringify(game.placements()),
        );
        const [placement, number] = [choose(turnOf(game)), game.pieceNumber];
        const kept = TurnGame.restore(setup, { tapGap }, JSON.parse(JSON.stringify(game.save())));
        for (const each of [game, kept]) each.place(placement);
        assert.deepEqual([kept.save(), kept.end], [game.save(), game.end]);
        // A position knows nothing of a mode's garbage, or of a well that a mode empties.
        if (!game.end && game.pieceNumber === number + 1 && !/dig|zen/.test(setup.mode!.name)) {
          const { cells, cleared, useHold, spin } = placement;
          const copy = turn % 2 === 0 ? placement : { cells, cleared, useHold, spin };
          const { queue, score } = game.position;
          assert.deepEqual({ ...advance(before, copy, tapGap), queue, score }, game.position);
        }
        game = kept.clone();
      }
    });
    await fc.assert(property, { seed: 2, numRuns: 15 });
  });
}

Deno.test("hold is not offered while it would bring in a piece that is still hidden", () => {
  const rules = { ...modern, previews: 1 };
  const holds = (turn?: Turn) => turn!.placements.some(({ useHold }) => useHold);
  assert.equal(holds(frameTurn(createGame({ rules }), 3, 0)), false);
  assert.equal(holds(frameTurn(createGame({ rules }), 3, 1)), true);
  assert.equal(holds(frameTurn(createGame({ rules, hold: "I" }), 3, 0)), true);

  const game = new TurnGame({ rules }, { reaction: 10 });
  assert.deepEqual([game.next, holds(turnOf(game))], [[], false]);
  game.place(game.placements()[0]);
  assert.deepEqual([game.placed, game.next.length, holds(turnOf(game))], [0, 1, true]);
  assert.throws(() => game.save(), /only as a piece appears/);
});

Deno.test("a game that its cap stops between two pieces still shows the next turn", async () => {
  const [game, choose] = [new TurnGame({ rules: nes }, { maxLines: 1 }), chooser(1)];
  while (!game.end) game.place(choose(turnOf(game)));
  const limits = { ...DEFAULT_LIMITS, maxLines: 1 };
  const match = new Match({ rules: nes });
  await playFrames({ name: "same", choose: chooser(1) }, match, limits);
  assert.deepEqual([game.end, game.clock], ["capped", match.game.clock]);
  assert.ok(game.placements().length > 0);
});

Deno.test("an agent that wraps a linear agent's choice is asked for every move", async () => {
  const inner = linearAgent("inner", dt10.weights);
  let asked = 0;
  const agent = { ...inner, choose: (turn: Turn) => (asked++, inner.choose(turn)) };
  const limits = { ...DEFAULT_LIMITS, maxLines: 10 };
  const outcome = await playPlannedGame(agent, { rules: modern }, limits, {});
  assert.equal(asked, outcome.pieces);
  assert.deepEqual(await playPlannedGame(inner, { rules: modern }, limits, {}), outcome);
});

Deno.test("linear agents fight the same duel when they are spared the list", async () => {
  const careless = { holes: -1, aggregateHeight: -1, erodedCells: 3 };
  const [a, b] = [linearAgent("a", dt10.weights), linearAgent("b", careless)];
  const asked = (agent: typeof a): Agent => ({ name: "", choose: (turn) => agent.choose(turn) });
  let attack = 0;
  for (const game of [0, 1, 2]) {
    const setup = { rules: modern, seed: 5, game };
    const outcome = await playDuel([a, b], setup);
    assert.deepEqual(outcome, await playDuel([asked(a), asked(b)], setup));
    attack += outcome.sides[0].attack + outcome.sides[1].attack;
  }
  assert.ok(attack > 0);
});
