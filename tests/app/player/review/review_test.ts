import assert from "node:assert/strict";
import { type Agent, DEFAULT_LIMITS } from "../../../../agents/agent.ts";
import { builtInAgent, defaultAgentFor } from "../../../../agents/built_in.ts";
import { ADVICE_LIMITS } from "../../../../app/ui/coach/adviser.ts";
import {
  accuracyOf,
  blameOf,
  costOf,
  gapsOf,
  gradeOf,
  usualSpreadOf,
} from "../../../../app/player/review/grades.ts";
import { recordOfReplay } from "../../../../app/player/move_record.ts";
import { review } from "../../../../app/player/review/review.ts";
import { Match, scripted } from "../../../../engine/match.ts";
import { parseFrames, parsePieces } from "../../../../engine/notation.ts";
import { replayOf } from "../../../../engine/replay/replay.ts";
import { classic, modern, nes } from "../../../../engine/rules/builtin.ts";
import { reviewedGame } from "../../../support/misdrops.ts";
import { needs } from "../../../support/needs.ts";
import { testAgent } from "../../../support/screens.ts";

const GAMES = [{ rules: nes, level: 18 }, { rules: classic }, { rules: modern }];

function recordWith(setup: Match["setup"], inputs: string) {
  const match = new Match(setup, scripted(parseFrames(inputs)));
  while (match.step());
  return recordOfReplay(replayOf(match));
}

Deno.test("the top entries are the misdrops four times in five", needs("read"), async () => {
  for (const game of GAMES) {
    const entries: boolean[] = [];
    for (const name of [defaultAgentFor(game.rules), "bcts"]) {
      for (const seed of [501, 502]) {
        const made = await reviewedGame(name, { ...game, seed }, { misdrop: 0.08 }, 100);
        entries.push(...made.mistakes.slice(0, 3).map((move) => made.misdrops.includes(move)));
      }
    }
    const hits = entries.filter((isMisdrop) => isMisdrop).length;
    assert.ok(entries.length >= 10 && hits >= 0.8 * entries.length, `${hits} of ${entries.length}`);
  }
});

Deno.test("a clean game of the coach's own has only best moves", needs("read"), async () => {
  for (const game of GAMES) {
    for (const tapGap of [3, 6]) {
      const made = await reviewedGame(defaultAgentFor(game.rules), game, { tapGap }, 40);
      const found = [made.moves.length, made.mistakes, made.accuracy, made.record.tapGap];
      assert.deepEqual(found, [40, [], 1, tapGap], game.rules.name);
    }
  }
});

Deno.test("a T-spin double opener has no mistake", needs("read"), async () => {
  const inputs = "H H C A R R H A A H A L L L L H R R R R H C B L L D*60 B H".replaceAll(
    " ",
    " . ",
  );
  const record = recordWith({ rules: modern, seed: 3 }, inputs);
  const coach = await builtInAgent(defaultAgentFor(modern));
  const { moves, mistakes } = await review(record, coach, ADVICE_LIMITS);
  const { spin, cleared } = moves.at(-1)!.played;
  assert.deepEqual([moves.length, spin, cleared, mistakes], [7, "full", 2, []]);
});

Deno.test("a move that a search only glanced at gets a second look, unless it makes a hole", async () => {
  const glancing: Agent = {
    ...testAgent(),
    async rate(turn) {
      const chosen = await testAgent().choose(turn);
      return turn.placements.map((placement) => placement === chosen ? 0 : -1);
    },
  };
  const costFor = async (pieces: string) => {
    const record = recordWith({ rules: classic, firstPieces: parsePieces(pieces) }, "H");
    return (await review(record, glancing, DEFAULT_LIMITS)).moves[0].cost;
  };
  assert.deepEqual([await costFor("O"), await costFor("T")], [0, 1]);
});

Deno.test("a review does not depend on the units of the ratings", async () => {
  const record = recordWith(
    { rules: modern, seed: 2 },
    "L . L . H . R . A . H . C . H . ".repeat(4),
  );
  const scaled = (factor: number, offset: number): Agent => ({
    ...testAgent(),
    rate: async (turn) => (await testAgent().rate!(turn)).map((each) => each * factor + offset),
  });
  const gist = async (agent: Agent) => {
    const { moves, mistakes } = await review(record, agent, DEFAULT_LIMITS);
    return [moves.map(({ cost }) => cost.toFixed(6)), mistakes.map(({ index }) => index)];
  };
  const plain = await gist(testAgent());
  assert.ok(plain[1].length > 2);
  assert.deepEqual(await gist(scaled(2 ** 20, 5e6)), plain);
  assert.deepEqual(await gist(scaled(2 ** -10, -3)), plain);
});

Deno.test("a move that is too quick for the assumed speed is still graded", async () => {
  const record = recordWith({ rules: nes, level: 29 }, ".*96 L . L . L . L . L .*40");
  const { moves: [move] } = await review(record, testAgent(), { ...DEFAULT_LIMITS, tapGap: 12 });
  assert.equal(Math.min(...move.played.cells.map(([x]) => x)), 0);
});

Deno.test("a move that was taken back is not reviewed", async () => {
  const record = recordWith({ rules: modern, mode: { name: "zen" } }, "H . H . U . R . H .");
  const { moves } = await review(record, testAgent(), DEFAULT_LIMITS);
  const direct = recordWith({ rules: modern }, "H . R . H .");
  const expected = (await review(direct, testAgent(), DEFAULT_LIMITS)).moves;
  assert.deepEqual(moves.map(({ played }) => played.cells), expected.map((m) => m.played.cells));
  assert.equal(moves.length, 2);
});

Deno.test("a cost is the loss as a share of what a careless move loses", () => {
  const ratings = [0, -1, -4, -8, -10, -10, -10, -10, -11, -30, -Infinity, -40];
  const costs = ratings.map((_, index) => costOf(gapsOf(ratings, index), 0));
  assert.deepEqual(costs.slice(0, 5), [0, 0.1, 0.4, 0.8, 1]);
  const grades = [0, 1, 2, 3, 9, 10].map((index) => gradeOf(costs[index]));
  assert.deepEqual(grades, ["best", "good", "inaccuracy", "mistake", "blunder", "blunder"]);
  assert.equal(accuracyOf([0, 0, 0.5, 2]), 0.625);
  assert.deepEqual(costOf(gapsOf([-Infinity, -Infinity], 1), 0), 0);
});

Deno.test("fatal moves do not widen the scale when they come from another thread", () => {
  for (const fatal of [-Infinity, -Number.MAX_VALUE]) {
    const ratings = [0, -4, -8, fatal, fatal, fatal, fatal];
    assert.deepEqual([1, 3].map((index) => costOf(gapsOf(ratings, index), 0)), [1, 2]);
  }
});

Deno.test("where every move loses, a hair's breadth is no blunder", () => {
  const usual = { loss: 0, spread: 10 };
  const close = { loss: 0.5, spread: 0.1 };
  assert.equal(gradeOf(costOf(close, usualSpreadOf([usual, usual, close]))), "good");
});

Deno.test("the move that starts a collapse is blamed more than those that end it", () => {
  assert.ok(blameOf(0.8, [1, 0.9, 0.8, 0.7], 1) > blameOf(2, [0.3, 0.1, 0], 0.2));
  assert.ok(blameOf(1, [1, 0.9], 1) > blameOf(1, [1, 0.9], 0.9));
});
