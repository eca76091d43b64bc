import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Button } from "../../../engine/buttons.ts";
import { createGame } from "../../../engine/create.ts";
import type { Game } from "../../../engine/game.ts";
import { formatInputs } from "../../../engine/notation.ts";
import { PIECE_KINDS } from "../../../engine/piece.ts";
import { mostPlacements } from "../../../engine/reach/flood.ts";
import { gridPieceOf, prepare } from "../../../engine/reach/grid.ts";
import { rotationOf } from "../../../engine/rotation.ts";
import { classic, modern, nes } from "../../../engine/rules/builtin.ts";
import type { FrameRules } from "../../../engine/rules/rules.ts";
import { untimed } from "../../../engine/rules/untimed.ts";
import { gameOf, play, raggedBoards } from "../../support/games.ts";
import { bruteForce, keyOf } from "./brute_force.ts";

function games(rules: FrameRules, levels: number[], least: number, most: number) {
  const kind = fc.noBias(fc.constantFrom(...PIECE_KINDS, "T"));
  return fc.record({
    board: raggedBoards(rules, least, most),
    level: fc.constantFrom(...levels),
    pieces: fc.tuple(kind, kind, kind),
  }).map((setup) => createGame({ rules, ...setup, cartridge: { startDelay: 0 } }));
}

const listed = (game: Game, tapGap: number) => game.placements(tapGap).map(keyOf).sort();

// A short lock delay keeps the brute force small; the search treats every delay alike.
const quickModern = { ...modern, lockDelay: 5, hold: false };
// Kicks can then keep a piece aloft, so only a round gravity leaves the brute force few states.
const noLockDelay = { ...quickModern, lockDelay: null, gravity: [3, 0.5] };

const SMALL_CASES: [name: string, games: fc.Arbitrary<Game>, runs: number, extra?: number[]][] = [
  ["nes", games(nes, [9, 18, 19, 29], 8, 20), 25],
  ["classic, Down allowed too", games(classic, [9, 18, 19, 29], 10, 19), 15, [Button.down]],
  ["classic with wall kicks", games({ ...classic, wallKick: true }, [13, 19], 10, 18), 10],
  ["classic at fractional gravity", games({ ...classic, gravity: [0.4, 2.5] }, [0, 1], 4, 16), 10],
  ["modern at 20 rows a frame", games({ ...quickModern, hold: true }, [19], 2, 19), 6],
  ["modern at whole frames a row", games({ ...quickModern, gravity: [2, 9] }, [1, 2], 16, 19), 3],
  ["modern at fractional gravity", games(quickModern, [12, 15], 15, 19), 3],
  ["modern without a lock delay", games(noLockDelay, [1, 2], 14, 18), 8],
];

for (const [name, arbitrary, runs, extra] of SMALL_CASES) {
  Deno.test(`the list equals a brute-force search: ${name}`, async () => {
    const property = fc.property(arbitrary, fc.integer({ min: 2, max: 7 }), (game, tapGap) => {
      assert.deepEqual(listed(game, tapGap), bruteForce(game, tapGap, extra));
    });
    await fc.assert(property, { seed: 1, numRuns: runs, endOnFailure: true });
  });
}

const ALL_SPEEDS: [string, FrameRules, number[]][] = [
  ["classic", classic, [0, 9, 19, 29]],
  ["nes", nes, [5, 18, 19, 29]],
  ["modern", modern, [1, 6, 10, 15, 19]],
  ["modern with few resets", { ...modern, lockResets: 2, lockDelay: 4 }, [8, 19]],
  ["modern without a lock delay", { ...modern, lockDelay: null }, [8, 12]],
];

for (const [name, rules, levels] of ALL_SPEEDS) {
  Deno.test(`from mid-fall, inputs lock as listed and keep the tap limit: ${name}`, async () => {
    const earlier = fc.array(fc.nat(31), { maxLength: 40 });
    const gaps = fc.integer({ min: 2, max: 8 });
    const property = fc.property(games(rules, levels, 0, 18), earlier, gaps, (game, held, gap) => {
      let lastPress = -Infinity;
      for (const [index, buttons] of held.entries()) {
        if (buttons & ~(held[index - 1] ?? 0)) lastPress = game.frame + 1;
        game.step(buttons);
      }
      for (const placement of game.placements(gap)) {
        const copy = game.clone();
        let [before, pressedAt] = [held.at(-1) ?? 0, lastPress];
        const events = game.inputsFor(placement, gap).map((buttons) => {
          assert.equal(buttons & before & ~Button.down, 0, "only Down may be held");
          if (buttons & ~before) {
            assert.ok(copy.frame + 1 - pressedAt >= gap);
            pressedAt = copy.frame + 1;
          }
          return copy.step(before = buttons);
        });
        const useHold = events.flat().some(({ type }) => type === "hold");
        const locks = events.flat().filter((event) => event.type === "lock");
        assert.deepEqual(locks.map((lock) => keyOf({ ...lock, useHold })), [keyOf(placement)]);
        assert.ok(events.at(-1)!.includes(locks[0]));
      }
    });
    await fc.assert(property, { seed: 2, numRuns: 40, endOnFailure: true });
  });
}

Deno.test("neither the list nor its routes depend on what was listed before", async () => {
  for (const rules of [nes, modern]) {
    const setups = fc.record({
      board: raggedBoards(rules, 3, 5),
      level: fc.constantFrom(1, 12),
      pieces: fc.tuple(fc.constantFrom("T", "I"), fc.constantFrom("T", "I")),
    });
    const property = fc.property(setups, fc.nat(2), fc.nat(1), (setup, frames, slower) => {
      // Nothing is kept for a copy of the rules.
      const [used, fresh] = [rules, { ...rules }].map((rules) => {
        const game = createGame({ rules, ...setup, cartridge: { startDelay: 0 } });
        for (let frame = 0; frame < frames; frame++) game.step(Button.left);
        return game.placements(3 + slower);
      });
      assert.deepEqual(used, fresh);
    });
    await fc.assert(property, { seed: 3, numRuns: 150 });
  }
});

Deno.test("with all the time it wants, a piece has just the most placements", async () => {
  const rules = { ...untimed(modern), hold: false } as FrameRules;
  const property = fc.property(games(rules, [1], 0, 19), (game) => {
    const { board, phase } = game;
    if (phase.kind !== "falling") return;
    const rotation = rotationOf(rules);
    const timing = { tapGap: 3, firstPress: 1, ticksPerRow: 1, fallProgress: 0, lockDelay: 30 };
    const query = { board, piece: phase.piece, rotation, spin: "none" as const, ...timing };
    const piece = gridPieceOf(rotation, phase.piece.shape.kind);
    prepare(board, piece.shapes);
    assert.equal(mostPlacements(query, piece), game.placements(3).length);
  });
  await fc.assert(property, { seed: 4, numRuns: 300 });
});

const inputsTo = (game: Game, cells: string, tapGap = 3) => {
  const placement = game.placements(tapGap).find((each) => each.cells.join(" ") === cells);
  return placement && formatInputs(game.inputsFor(placement, tapGap));
};

Deno.test("a plain drop takes the fewest taps, turns first, and ends with a hard drop", () => {
  assert.equal(
    inputsTo(gameOf(classic, "IO"), "9,16 9,17 9,18 9,19"),
    "RA .*2 R .*2 R .*2 R .*2 H",
  );
});

Deno.test("without a hard drop, the piece is left to fall", () => {
  assert.equal(inputsTo(gameOf(nes, "OO", [], { level: 19 }), "3,18 4,18 3,19 4,19"), "L .*37");
});

Deno.test("a wall is out of reach when the taps are too slow for the stack", () => {
  const game = gameOf(nes, "OO", Array(10).fill("#########."), { level: 29 });
  assert.ok(inputsTo(game, "0,8 1,8 0,9 1,9", 2));
  assert.equal(inputsTo(game, "0,8 1,8 0,9 1,9", 3), undefined);
});

Deno.test("a tuck at slow gravity is hurried with Down", () => {
  const game = gameOf(classic, "OO", ["####......", "..........", ".........."]);
  assert.equal(inputsTo(game, "3,18 4,18 3,19 4,19"), "D*35 L .*2 H");
});

Deno.test("the first piece of a real cartridge game has the start delay to spare", () => {
  const stack = Array(16).fill("#########.");
  const game = gameOf(nes, "OO", stack, { level: 29, cartridge: {} });
  assert.ok(inputsTo(game, "0,2 1,2 0,3 1,3", 20));
});

Deno.test("hold adds the other piece's placements, once", () => {
  const game = gameOf(modern, "OIT");
  const count = (useHold: boolean) =>
    game.placements(3).filter((p) => p.useHold === useHold).length;
  assert.deepEqual([count(false), count(true)], [9, 17]);
  play(game, "C");
  assert.deepEqual([count(false), count(true)], [17, 0]);
});

Deno.test("the same squares with and without a spin are two placements", () => {
  for (const rules of [quickModern, noLockDelay]) {
    const all = gameOf(rules, "TO", [".#########"]).placements(3);
    const spins = all.filter(({ cells }) => cells.join(" ") === "0,17 0,18 1,18 0,19");
    assert.deepEqual(spins.map(({ spin }) => spin).sort(), ["mini", "none"]);
  }
});

Deno.test("a piece that spawned into the stack with no way out has no placement", () => {
  assert.deepEqual(gameOf(nes, "OO", Array(20).fill("#########.")).placements(2), []);
});
