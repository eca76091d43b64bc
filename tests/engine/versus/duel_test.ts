import assert from "node:assert/strict";
import type { Agent } from "../../../agents/agent.ts";
import { builtInAgent } from "../../../agents/built_in.ts";
import { playDuel } from "../../../agents/play_duel.ts";
import { FULL_ROW } from "../../../engine/board.ts";
import { emptyBoardFor } from "../../../engine/create.ts";
import { Match, scripted } from "../../../engine/match.ts";
import { VERSUS, versus } from "../../../engine/modes/versus.ts";
import { formatBoard, parseBoard, parseFrames, parsePieces } from "../../../engine/notation.ts";
import type { Spin } from "../../../engine/placement.ts";
import { advance, type Position, startingPosition } from "../../../engine/position.ts";
import { Random } from "../../../engine/random.ts";
import { playback, replayOf, verifyReplay } from "../../../engine/replay/replay.ts";
import { modern } from "../../../engine/rules/builtin.ts";
import { USUAL_ATTACK } from "../../../engine/versus/attack.ts";
import { SIMULATOR_GARBAGE, withGarbageRules } from "../../../engine/versus/garbage.ts";
import { gameOf, play } from "../../support/games.ts";

const boardOf = (rows: string[]) => parseBoard(rows, emptyBoardFor(modern));
const SIMULATOR = withGarbageRules(modern, SIMULATOR_GARBAGE);
const START = startingPosition({ rules: modern, mode: VERSUS });

/** Locks an upright I into a gap that makes it clear `rows` rows, and counts that as `spin`. */
function clear(from: Position, rows: number, spin: Spin = "none", under = ["#........."]) {
  const board = boardOf([...Array(rows).fill("#########."), ...under]);
  const cells = [3, 2, 1, 0].map((up) => [9, 19 - under.length - up] as const);
  return advance({ ...from, board, queue: ["I"] }, { cells, cleared: rows, spin });
}

function attacks(from: Partial<Position>, locks: [number, Spin?][]): number[] {
  let position = { ...START, ...from };
  return locks.map(([rows, spin]) => {
    const before = position.attack;
    position = clear(position, rows, spin);
    return position.attack - before;
  });
}

Deno.test("attack follows the table, the chain and the combo", () => {
  assert.deepEqual(attacks({}, [[4], [0], [2, "full"]]), [4, 0, 5]);
  const chained = attacks({ backToBack: true }, [[1, "mini"], [0], [1], [0], [4]]);
  assert.deepEqual(chained, [1, 0, 0, 0, 4]);
  assert.deepEqual(attacks({}, [[1], [1], [2], [1], [4], [1], [1]]), [0, 0, 2, 1, 6, 2, 3]);
  const perfect = clear({ ...START, backToBack: true, combo: 2 }, 4, "none", []);
  assert.deepEqual([perfect.attack, perfect.backToBack], [10, true]);
});

Deno.test("the rules' own table gives the attack", () => {
  const attack = { ...USUAL_ATTACK, lines: [3, 0, 0, 7], combo: [0, 9], backToBack: 2 };
  assert.deepEqual(attacks({ rules: { ...modern, attack } }, [[1], [4], [4]]), [3, 16, 18]);
});

Deno.test("a clear blocks garbage, and at most eight rows rise at a lock", () => {
  const double = clear({ ...START, pending: 6 }, 2);
  assert.deepEqual([double.sent, double.pending, double.board.rows.length], [0, 5, 3]);
  const buried = clear({ ...START, pending: 14 }, 0);
  assert.deepEqual([buried.pending, buried.board.rows.length], [6, 5 + 8]);
});

Deno.test("in the simulator's duel, attack cancels first and up to ten rise at any lock", () => {
  const START = startingPosition({ rules: SIMULATOR, mode: VERSUS });
  const triple = clear({ ...START, backToBack: true, pending: 3 }, 3, "full");
  assert.deepEqual([triple.attack, triple.sent, triple.pending, triple.board.rows.length], [
    7,
    4,
    0,
    2,
  ]);
  const double = clear({ ...START, pending: 6 }, 2);
  assert.deepEqual([double.sent, double.pending, double.board.rows.length], [0, 0, 3 + 5]);
  const buried = clear({ ...START, pending: 14 }, 0);
  assert.deepEqual([buried.pending, buried.board.rows.length], [4, 5 + 10]);
  const answer = clear(buried, 2, "full");
  assert.deepEqual([answer.sent, answer.pending], [0, 0]);
});

Deno.test("a rise draws a hole, and draws again before three rows in ten", () => {
  const holesBy = (random: Random, rising: number) =>
    versus.risingRows!(0, { random, inWell: 0, cleared: 0 }, {
      rules: modern,
      rows: 0,
      garbageRows: 0,
      rising,
    })
      .map((row) => Math.log2(FULL_ROW ^ row));
  const draws = [0.35, 0.9, 0.9, 0.1, 0.75, 0.9, 0.1, 0.75];
  const loaded = Object.assign(new Random(), { fraction: () => draws.shift()! });
  assert.deepEqual(holesBy(loaded, 5), [3, 3, 7, 7, 7]);
  const holes = holesBy(new Random(1), 20_000);
  const changes = holes.filter((hole, i) => i > 0 && hole !== holes[i - 1]).length / holes.length;
  assert.ok(Math.abs(changes - 0.27) < 0.01);
});

Deno.test("rising garbage blocks the next piece out, or pushes the stack out of the well", () => {
  const endAfter = (column: string, height: number, pending: number) => {
    const game = gameOf(modern, "OT", Array(height).fill(column), { mode: VERSUS });
    game.receive(pending);
    play(game, "L . L . L . L H");
    return game.phase.kind;
  };
  assert.deepEqual([2, 3].map((rows) => endAfter("....#.....", 18, rows)), ["falling", "over"]);
  assert.deepEqual([2, 3].map((rows) => endAfter(".........#", 38, rows)), ["falling", "over"]);
});

function duelOf(first: string, second: string, rules = SIMULATOR): Match {
  const board = boardOf(["###....###"]);
  const match = new Match({ rules, mode: VERSUS, board, pieces: parsePieces("IOOOOOO") });
  match.seats.forEach((seat, i) => seat.controller = scripted(parseFrames([first, second][i])));
  while (match.step());
  return match;
}

Deno.test("attacks of one frame cross, and a later one cancels", () => {
  const pending = ({ seats }: Match) => seats.map(({ game }) => game.pending);
  assert.deepEqual(pending(duelOf("H .", "H .")), [10, 10]);
  assert.deepEqual(pending(duelOf("H .", ". H")), [0, 0]);
  assert.equal(formatBoard(duelOf("H . .", "A . H").seats[1].game.board).length, 10 + 4);
});

Deno.test("garbage travels for twenty frames, in which it cannot be cancelled", () => {
  const after = (frames: number, second = "") => {
    const rest = (count: number) => Array(count).fill(".").join(" ");
    const { seats } = duelOf(`H ${rest(frames)}`, `${rest(frames)} ${second || "."}`, modern);
    return seats.map(({ game, incoming }) => [incoming, game.pending]);
  };
  assert.deepEqual([after(19)[1], after(20)[1]], [[10, 0], [0, 10]]);
  assert.deepEqual(after(20, "H"), [[10, 0], [0, 10]]);
  assert.deepEqual(after(21, "H"), [[0, 0], [0, 0]]);
});

Deno.test("both wells get the same pieces unless the rules deal them apart", () => {
  const [usual, apart] = [modern, SIMULATOR].map((rules) =>
    new Match({ rules, mode: VERSUS }).seats.map(({ game }) => game.next)
  );
  assert.deepEqual(usual[0], usual[1]);
  assert.notDeepEqual(apart[0], apart[1]);
});

Deno.test("each seat has its own handling, in the replay too", () => {
  const opponentHandling = { ...modern, shiftDelay: 2, shiftRepeat: 0 };
  const match = new Match({ rules: modern, mode: VERSUS, opponentHandling });
  for (const seat of match.seats) seat.controller = scripted(parseFrames("L L L L H"));
  while (match.step());
  assert.notDeepEqual(match.seats[0].game.board, match.seats[1].game.board);
  const again = playback(replayOf(match));
  while (again.step());
  assert.deepEqual(again.seats[1].game.board, match.seats[1].game.board);
});

Deno.test("a duel waits for both seats, and is replayed", () => {
  const presses = [32];
  const match = new Match({ rules: modern, mode: VERSUS }, { buttons: () => presses.pop() ?? 0 });
  assert.deepEqual([match.step(), match.step()], [false, false]);
  match.seats[1].controller = { buttons: ({ frame }) => frame % 2 * 32 };
  while (match.step());
  assert.deepEqual([match.winner, match.game.placed], [0, 1]);
  const replay = replayOf(match);
  assert.ok(replay.result.over);
  assert.equal(verifyReplay(replay).frame, match.game.frame);
});

Deno.test("agents duel turn by turn, see what is pending, and forfeit by failing", async () => {
  const [good, bad] = [await builtInAgent("bcts"), await builtInAgent("random")];
  assert.equal((await playDuel([good, bad], { rules: modern })).winner, 0);
  assert.equal((await playDuel([bad, good], { rules: modern })).winner, 1);
  const reasons: string[] = [];
  const nervous: Agent = {
    name: "nervous",
    choose: (turn) => turn.pending! > 0 ? assert.fail("garbage") : good.choose(turn),
    end: ({ reason }) => void reasons.push(reason),
  };
  const { winner, sides } = await playDuel([nervous, good], { rules: modern });
  assert.deepEqual([winner, sides[0].error, reasons], [1, "garbage", ["failed"]]);
  assert.ok(sides[1].attack > 0);
});
