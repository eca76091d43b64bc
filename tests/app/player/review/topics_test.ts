import assert from "node:assert/strict";
import { DEFAULT_LIMITS, type Turn } from "../../../../agents/agent.ts";
import { builtInAgent } from "../../../../agents/built_in.ts";
import { recordOfReplay } from "../../../../app/player/move_record.ts";
import { downfallOf } from "../../../../app/player/review/downfall.ts";
import { exchangeOf } from "../../../../app/player/review/duel.ts";
import { habitsOf } from "../../../../app/player/review/habits.ts";
import { reportOf } from "../../../../app/player/review/report.ts";
import { gradeMove, review } from "../../../../app/player/review/review.ts";
import { topicsOf } from "../../../../app/player/review/topics.ts";
import { verdictOn } from "../../../../app/player/review/verdict.ts";
import { verdictScene } from "../../../../app/ui/scene/move_well.ts";
import { Tally } from "../../../../engine/figures/tally.ts";
import { type Match, scripted } from "../../../../engine/match.ts";
import { parseBoard, parseFrames, parsePieces } from "../../../../engine/notation.ts";
import { emptyBoardFor } from "../../../../engine/create.ts";
import { type Placement, samePlacement } from "../../../../engine/placement.ts";
import { afterLock, placementsOf, startingPosition } from "../../../../engine/position.ts";
import { replayOf } from "../../../../engine/replay/replay.ts";
import { classic, modern } from "../../../../engine/rules/builtin.ts";
import { sum } from "../../../../engine/sum.ts";
import { person, playedBy } from "../../../support/people.ts";

const SPRINT = { rules: modern, mode: { name: "sprint", amount: 20 }, seed: 2 };
const DUEL = { rules: modern, mode: { name: "versus" } };

const reviewOf = async (match: Match, seat = 0) =>
  review(recordOfReplay(replayOf(match), seat), await builtInAgent("dt10"), DEFAULT_LIMITS);
const typed = (inputs: string) => scripted(parseFrames(inputs));

Deno.test("a race's faults and times add up to those of its result", async () => {
  const match = playedBy(SPRINT, [await person(1)]);
  const made = await reviewOf(match);
  const { moves } = reportOf(made) as { moves: { seconds: number; finesseFaults: number }[] };
  const figures = Tally.of(match).values(match.game);
  assert.ok(match.game.goal && figures.finesseFaults! > 20);
  assert.equal(sum(moves.map(({ finesseFaults }) => finesseFaults)), figures.finesseFaults);
  assert.ok(Math.abs(sum(moves.map(({ seconds }) => seconds)) - figures.seconds!) < 0.01);

  const [slowest] = topicsOf(made);
  const longest = Math.max(...moves.map(({ seconds }) => seconds));
  assert.equal(slowest.findings[0].cells[0], `${longest.toFixed(2)} s`);
  const habits = Object.fromEntries(habitsOf(made).map(({ name, sentence }) => [name, sentence]));
  assert.match(habits.Finesse, RegExp(`took ${figures.finesseFaults} keys more than needed`));
  assert.match(habits.Leftovers, RegExp(`placed ${match.game.placed} pieces where 50 fill`));
  assert.match(habits.Pauses, RegExp(`^${slowest.findings.length} pieces`));
});

Deno.test("each side of a race of two is recorded as the same game alone is", async () => {
  const players = async () => [await person(1), await person(2, 3)];
  const race = replayOf(playedBy({ ...SPRINT, race: true }, await players()));
  for (const [seat, player] of (await players()).entries()) {
    const alone = recordOfReplay(replayOf(playedBy(SPRINT, [player])));
    const record = recordOfReplay(race, seat);
    assert.deepEqual([record.moves, record.duelResult], [alone.moves, undefined]);
  }
});

Deno.test("a finesse fault shows the keys pressed beside the keys needed", async () => {
  const setup = { ...SPRINT, firstPieces: parsePieces("OTI") };
  const made = await reviewOf(playedBy(setup, [typed("L . L . L . L . H . R . C . R*30 H")]));
  const { findings } = topicsOf(made).find(({ title }) => title === "Finesse faults")!;
  assert.deepEqual(findings.map(({ cells }) => cells), [["left x4", "DAS left"]]);
  assert.deepEqual(made.moves[1].keys, ["dasRight"], "a hold starts the count again");
});

Deno.test("a habit counts its moves, and the accuracy that they cost", async () => {
  const made = await reviewOf(playedBy({ rules: classic, seed: 3 }, [await person(2, 2)], 80));
  const habits = habitsOf(made);
  const shares = habits.map(({ share }) => share);
  assert.deepEqual(shares, shares.toSorted((a, b) => b - a));
  assert.ok(habits.length === 3 && sum(shares) <= 1 - made.accuracy);
  const holes = made.moves.filter(({ fault }) => /^makes \w+ holes? in/.test(fault?.words ?? ""));
  const points = 100 * sum(holes.map(({ cost }) => Math.min(cost, 1))) / made.moves.length;
  assert.equal(
    habits.find(({ name }) => name === "Holes")!.sentence,
    `${holes.length} moves made more holes than the coach's, ` +
      `which cost ${Math.round(points)} points of accuracy.`,
  );
});

Deno.test("every advised move has a reason", async () => {
  for (const rules of [classic, modern]) {
    const { moves } = await reviewOf(playedBy({ rules, seed: 5 }, [await person(3, 2)], 60));
    for (const move of moves.filter(({ cost }) => cost > 0)) {
      assert.match(
        verdictOn(move).sentences[1],
        /^The (advised move|coach (holds|skips the hold) and plays the ., which) [a-z]+ \w+/,
      );
    }
  }
});

Deno.test("a duel's garbage is counted as the game did, and its loss has a cause", async () => {
  let culprits = 0;
  for (const seed of [1, 2, 3]) {
    const match = playedBy({ ...DUEL, seed }, [await person(seed, 2), await person(9, 99)], 900);
    const [lost, won] = [await reviewOf(match), await reviewOf(match, 1)];
    assert.deepEqual([lost.record.duelResult, won.record.duelResult], ["lost", "won"]);
    assert.equal(downfallOf(won), undefined);
    const [{ game }, { game: other }] = match.seats;
    const { attack, risen } = exchangeOf(lost);
    assert.deepEqual([attack, exchangeOf(won).attack], [game.attack, other.attack]);
    const squares = sum(game.board.rows.map((row) => row.toString(2).replaceAll("0", "").length));
    assert.equal(9 * risen, squares + 10 * game.lines - 4 * game.placed);
    const { culprit } = downfallOf(lost)!;
    if (culprit === undefined) continue;
    culprits++;
    const later = lost.moves.slice(culprit.index + 1);
    assert.ok(later.every(({ position }) => position.board.rows.length > 10));
  }
  assert.ok(culprits > 0);
});

Deno.test("garbage that could have been cancelled counts only if it came in time", async () => {
  const board = parseBoard(Array(4).fill("#########."), emptyBoardFor(modern));
  const setup = { ...DUEL, board, firstPieces: parsePieces("IO") };
  const attack = "A . R . R . R . R . H .*99";
  const exchangeAfter = async (wait: number) => {
    const made = await reviewOf(playedBy(setup, [typed(`.*${wait} H .`), typed(attack)]));
    return { made, ...exchangeOf(made) };
  };
  const { made, missed, uncancelled, risen } = await exchangeAfter(60);
  const { position, advised } = made.moves[0];
  const rows = afterLock(position, advised).attack;
  assert.deepEqual([missed[0].advised, uncancelled[0].advised, risen], [
    rows,
    rows,
    Math.min(rows, 8),
  ]);
  assert.ok(rows >= 4);
  const [verdict] = verdictScene(made.moves[0], "Move 1", made.mode, { title: "" }).panels;
  assert.equal(verdict.text!.at(-1), `Garbage waiting: ${position.pending} rows.`);
  assert.deepEqual((await exchangeAfter(40)).uncancelled, []);
});

Deno.test("a clear that is passed up again is missed once, even after garbage has lifted it", async () => {
  const board = parseBoard(Array(4).fill("#########."), emptyBoardFor(modern));
  const setup = { ...DUEL, board, firstPieces: parsePieces("IIIO") };
  const attack = typed("A . R . R . R . R . H .*200");
  const made = await reviewOf(playedBy(setup, [typed(".*60 H .*30 H .*30 H ."), attack]));
  const passedUp = made.moves.filter(({ advised, cost }) => advised.cleared === 4 && cost > 0.25);
  assert.ok(passedUp.length >= 2 && made.moves[0].risen);
  assert.deepEqual(exchangeOf(made).missed.map(({ move }) => move.index), [0]);
});

Deno.test("no move is marked down beside itself, nor a tetris without a reason", async () => {
  const board = parseBoard(["#...###...", ...Array(4).fill("#########.")], emptyBoardFor(modern));
  const position = startingPosition({ rules: modern, board, pieces: parsePieces("IZ"), hold: "I" });
  const moves = placementsOf(position);
  const gradeOf = (played: Placement, liked: Placement) => {
    const rate = ({ placements }: Turn) => placements.map((move) => +samePlacement(move, liked));
    return gradeMove(
      { position, played },
      { name: "odd", choose: () => liked, rate },
      DEFAULT_LIMITS,
    );
  };
  const upright = (column: number, useHold = false) =>
    moves.find((move) => move.cells.every(([x]) => x === column) && !!move.useHold === useHold)!;
  assert.equal((await gradeOf(upright(9), upright(0))).cost, 0);
  assert.equal((await gradeOf(upright(0, true), upright(0))).cost, 0);
  assert.match(
    verdictOn(await gradeOf(upright(0, true), upright(9))).sentences[1],
    /^The coach skips the hold and plays the I, which scores a tetris/,
  );
});
