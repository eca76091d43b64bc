import assert from "node:assert/strict";
import { turnOf } from "../../../agents/turn.ts";
import { withoutRoutes } from "../../../app/plugins/calls.ts";
import { packDropTurn, packTurn, unpackTurn } from "../../../app/plugins/packed_turn.ts";
import { Random } from "../../../engine/random.ts";
import { dropAt, placementOfDrop } from "../../../engine/research/drops.ts";
import { modern, nes, research } from "../../../engine/rules/builtin.ts";
import { TurnGame } from "../../../engine/turn_game.ts";

const viaJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

Deno.test("a turn is the same after packing, from an empty board up to the hidden rows", () => {
  for (const rules of [research, { ...nes, randomizer: "uniform" as const }, modern]) {
    const [game, random] = [new TurnGame({ rules, seed: 1 }), new Random(1)];
    while (game.end === undefined) {
      const turn = turnOf(game);
      assert.deepEqual(unpackTurn(viaJson(packTurn(turn))), viaJson(withoutRoutes(turn)));
      game.place(turn.placements[random.below(turn.placements.length)]);
    }
  }
});

Deno.test("a turn without frames is the same from its position, and an index names the same drop", () => {
  for (const changes of [{}, { width: 4, height: 6 }, { previews: 2, height: 20 }]) {
    for (let seed = 0; seed < 10; seed++) {
      const game = new TurnGame({ rules: { ...research, ...changes }, seed });
      const random = new Random(seed);
      while (game.end === undefined) {
        const turn = turnOf(game), { stack, piece, placements } = turn;
        assert.deepEqual(unpackTurn(viaJson(packDropTurn(game.position))), viaJson(turn));
        const named = placements.map((_, i) => placementOfDrop(stack, dropAt(stack, piece, i)!));
        assert.deepEqual(named, placements);
        assert.equal(dropAt(stack, piece, placements.length), undefined);
        game.place(placements[random.below(placements.length)]);
      }
    }
  }
});

Deno.test("an agent that changes a square of its turn spoils no other placement or turn", () => {
  const game = new TurnGame({ rules: research, seed: 1 });
  const expected = viaJson(game.placements());
  const { placements } = unpackTurn(packDropTurn(game.position));
  for (const cell of placements[0].cells) Object.assign(cell, [-1, -1]);
  assert.deepEqual(placements.slice(1), expected.slice(1));
  assert.deepEqual(unpackTurn(packDropTurn(game.position)).placements, expected);
});
