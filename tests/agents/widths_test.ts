import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  type Agent,
  builtInAgent,
  DEFAULT_LIMITS,
  Environment,
  featuresOf,
  linearAgent,
  playGame,
} from "../../agents/mod.ts";
import { turnOf } from "../../agents/turn.ts";
import { DROPS } from "../../engine/research/drops.ts";
import {
  boardAfter,
  dropPlacements,
  emptyBoardFor,
  formatBoard,
  nes,
  PIECE_KINDS,
  research,
  TurnGame,
} from "../../engine/mod.ts";
import { withRuleOptions } from "../../engine/rules/options.ts";
import { sum } from "../../engine/sum.ts";
import { boardsOfAnyWidth } from "../support/linear.ts";

const NARROW = { ...research, width: 6, height: 8 };

/** Agent, width, height, and the mean lines with their standard error, measured with MDPTetris. */
const MDPTETRIS = [
  ["dellacherie", 8, 10, 353.0, 6.1],
  ["bcts", 8, 10, 444.8, 7.9],
  ["dellacherie", 6, 12, 144.8, 1.7],
  ["bcts", 6, 12, 177.2, 2.2],
  ["dellacherie", 4, 12, 61.9, 0.3],
] as const;

Deno.test("mean lines on narrow boards agree with MDPTetris, within three standard errors", async () => {
  for (const [name, width, height, expected, error] of MDPTETRIS) {
    const [agent, rules] = [await builtInAgent(name), { ...research, width, height }];
    const lines = [];
    for (let game = 0; game < 2000; game++) {
      lines.push((await playGame(agent, { rules, seed: 1, game })).lines);
    }
    const mean = sum(lines) / lines.length;
    const ownVariance = sum(lines.map((each) => (each - mean) ** 2)) / lines.length ** 2;
    const allowed = 3 * Math.sqrt(error ** 2 + ownVariance);
    assert.ok(Math.abs(mean - expected) <= allowed, `${name} on ${width}x${height}: ${mean}`);
  }
});

/** The features that depend on where the walls are, counted on the board's text. */
function countedByHand(stack: string[], width: number, height: number) {
  const rows = [...Array(height - stack.length).fill(".".repeat(width)), ...stack];
  const walled = rows.map((row) => `#${row}#`);
  const columns = Array.from({ length: width }, (_, x) => rows.map((row) => row[x]).join(""));
  const changes = (line: string) => line.match(/#(?=\.)|\.(?=#)/g)?.length ?? 0;
  const heights = columns.map((column) => column.replace(/^\.*/, "").length);
  const steps = heights.slice(1).map((each, x) => each - heights[x]);
  const wellAt = (x: number, y: number) =>
    walled[y].startsWith("#.#", x) ? `${columns[x]}#`.indexOf("#", y) - y : 0;
  return {
    rowTransitions: sum(walled.map(changes)),
    columnTransitions: sum(columns.map((column) => changes(`.${column}#`))),
    cumulativeWells: sum(columns.flatMap((_, x) => rows.map((_, y) => wellAt(x, y)))),
    patternDiversity: new Set(steps.filter((step) => Math.abs(step) <= 2)).size,
    aggregateHeight: sum(heights),
    bumpiness: sum(steps.map(Math.abs)),
  };
}

Deno.test("features find the walls at any width", async () => {
  const property = fc.property(boardsOfAnyWidth, fc.constantFrom(...PIECE_KINDS), (board, kind) => {
    for (const placement of dropPlacements(board, kind)) {
      const after = formatBoard(boardAfter(board, placement));
      const features = featuresOf(board, placement);
      assert.ok(placement.cells.every(([x]) => x < board.width));
      assert.equal(features.cleared, placement.cleared);
      assert.partialDeepStrictEqual(features, countedByHand(after, board.width, board.height));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

Deno.test("a narrow game is the same in bulk, turn by turn, and without the kernel", async () => {
  const limits = { ...DEFAULT_LIMITS, maxLines: 30 };
  for (const name of ["random", "dt10", "lee", "bcts+1", "dt20+2"]) {
    for (const width of [4, 7]) {
      const setup = { rules: { ...NARROW, width, previews: width % 2 }, seed: width };
      const [fast, plain] = [await builtInAgent(name), await builtInAgent(name, { simd: false })];
      const byTurns: Agent = { name, start: fast.start, choose: fast.choose };
      const outcome = await playGame(fast, setup, limits);
      assert.deepEqual(await playGame(plain, setup, limits), outcome, name);
      assert.deepEqual(await playGame(byTurns, setup, limits), outcome, name);
    }
  }
});

Deno.test("a user's feature is shown just the columns that the board has", async () => {
  for (const simd of [true, false]) {
    const seen = new Set<string>();
    const agent = linearAgent("own", { holes: -4, tall: -1 }, {
      simd,
      features: {
        tall({ heights, width, aggregateHeight }) {
          seen.add([width, heights.length, sum(heights) - aggregateHeight].join());
          return Math.max(...heights);
        },
      },
    });
    await playGame(agent, { rules: NARROW });
    assert.deepEqual([...seen], ["6,6,0"]);
  }
});

Deno.test("ace refuses a narrow board, with or without being told of the game", async () => {
  const ace = await builtInAgent("ace");
  await assert.rejects(playGame(ace, { rules: NARROW }), /needs a board of ten columns/);
  assert.throws(() => ace.choose(turnOf(new TurnGame({ rules: NARROW }))), /ten columns/);
});

Deno.test("a width that the rules, the board or a drop cannot have is refused", () => {
  for (const width of [3, 11, 5.5]) {
    assert.throws(() => new TurnGame({ rules: { ...research, width } }), /width must be/);
  }
  const narrowNes = { ...nes, width: 6 };
  assert.throws(() => new TurnGame({ rules: narrowNes }), /width is for rules without frames/);
  const board = emptyBoardFor(research);
  assert.throws(() => new TurnGame({ rules: NARROW, board }), /board must be of these rules/);
  const game = new TurnGame({ rules: NARROW, pieces: ["T"] });
  assert.throws(() => game.placementOf(DROPS[0][5]), /not one of this turn's placements/);
});

Deno.test("rules of ten columns are stored without a width", () => {
  assert.deepEqual(withRuleOptions({ ...research, width: 6 }, { width: 10 }), research);
});

Deno.test("a narrow environment masks the drops past the wall, and keeps its states apart", () => {
  const environment = new Environment({ rules: NARROW, pieces: ["O", "O"] }, {
    observation: "board",
  });
  environment.reset();
  const { mask, board, info } = environment.arrays;
  assert.deepEqual([...mask.keys()].filter((action) => mask[action]), [0, 1, 2, 3, 4]);
  environment.step([4]);
  assert.deepEqual([board.length, board.slice(-12).join("")], [48, "000011000011"]);
  assert.equal(info.bumpiness[0], 2);
  const wide = new Environment({ rules: { ...research, height: 8 } }, { observation: "board" });
  assert.throws(() => wide.restore(environment.save()), /6 columns/);
});
