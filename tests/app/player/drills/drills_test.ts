import assert from "node:assert/strict";
import * as fc from "fast-check";
import { builtInAgent } from "../../../../agents/built_in.ts";
import { turnAtPosition } from "../../../../agents/turn.ts";
import {
  type Exercise,
  exerciseOf,
  exercisePosition,
  isSameAnswer,
  keyOf,
} from "../../../../app/player/drills/exercise.ts";
import {
  clearlyBest,
  findTactics,
  isSuitable,
} from "../../../../app/player/drills/find_tactics.ts";
import {
  allTargets,
  nextTarget,
  OWED_TRIES,
  owedAfter,
} from "../../../../app/player/drills/finesse.ts";
import {
  addCards,
  type Card,
  cardAfter,
  CARDS,
  cardsOf,
  MOST_CARDS,
  nextCard,
} from "../../../../app/player/drills/mistakes.ts";
import { currentRating, RATINGS, ratingsAfter } from "../../../../app/player/drills/rating.ts";
import { streakAfter, streakNote, STREAKS } from "../../../../app/player/drills/streak.ts";
import {
  nextTactic,
  spareTactic,
  starterTactics,
  STOCK,
  type Tactic,
  themeOf,
} from "../../../../app/player/drills/tactics.ts";
import { REVIEWS } from "../../../../app/player/progress/trends.ts";
import { emptyBoardFor } from "../../../../engine/create.ts";
import { parseBoard, parsePieces } from "../../../../engine/notation.ts";
import type { Placement } from "../../../../engine/placement.ts";
import { placementsOf, startingPosition } from "../../../../engine/position.ts";
import { Random } from "../../../../engine/random.ts";
import { modern, nes } from "../../../../engine/rules/builtin.ts";
import type { FrameRules } from "../../../../engine/rules/rules.ts";
import stored from "../../../fixtures/store/notes-1.json" with { type: "json" };
import { mutationsOf } from "../../../support/fuzz.ts";
import { FakeStore } from "../../../support/screens.ts";

function position(rules: FrameRules, pieces: string, ...rows: string[]) {
  const board = parseBoard(rows, emptyBoardFor(rules));
  return startingPosition({ rules, board, pieces: parsePieces(pieces) });
}

/** A different exercise for each number. */
function exercise(number: number): Exercise {
  const row = number.toString(2).padStart(10, "0").replaceAll("0", ".").replaceAll("1", "#");
  const start = position(nes, "TI", row, "#########.");
  return exerciseOf(start, undefined, 5, placementsOf(start)[0]);
}

function card(game: number, changes: Partial<Card> = {}): Card {
  return { exercise: exercise(game), game, move: 1, rank: 0, solved: 0, askedAt: null, ...changes };
}

Deno.test("a missed position comes back sooner than a solved one, and never twice running", () => {
  const cards = Array.from({ length: 30 }, (_, i) => card(i + 1));
  const asked: number[] = [];
  for (let answers = 0; answers < 40; answers++) {
    const next = nextCard(cards, answers)!;
    asked.push(next.game);
    cards[next.game - 1] = cardAfter(next, next.game !== 30, answers + 1);
  }
  const turnsOf = (game: number) => [...asked.keys()].filter((turn) => asked[turn] === game);
  assert.deepEqual(turnsOf(30).slice(0, 4), [0, 4, 8, 12]);
  assert.deepEqual(turnsOf(29), [1, 13]);
  assert.ok(asked.every((game, turn) => game !== asked[turn - 1]));
  assert.equal(nextCard([card(1, { askedAt: 7 })], 7)?.game, 1);
  assert.equal(nextCard([], 0), undefined);
});

Deno.test("a game gives its five worst positions, and one of each run of mistakes", () => {
  const start = position(nes, "TI");
  const mistakes = [20, 22, 16, 25, 3, 40, 41, 60, 80].map((placed) => (
    { placed, position: start, advised: placementsOf(start)[0] }
  ));
  const cards = cardsOf({ mistakes } as never, 1, 5);
  assert.deepEqual(cards.map(({ move }) => move), [21, 26, 4, 41, 61]);
});

Deno.test("a long search settles for a far easier tactic, but never for a far harder one", () => {
  const suitable = (wanted: number, leeway: number) =>
    [700, 900, 1100, 1700].filter((rating) => isSuitable(rating, wanted, leeway));
  assert.deepEqual(suitable(800, 5000), [700, 900]);
  assert.deepEqual(suitable(100, 100), [700]);
  assert.deepEqual(suitable(1600, 100), [1700]);
  assert.deepEqual(suitable(3000, 5000), [700, 900, 1100, 1700]);
});

Deno.test("a full deck drops learnt cards, then the oldest new ones, and keeps its counts", async () => {
  const store = new FakeStore();
  const old = [card(1, { askedAt: 3, solved: 1 }), card(2), card(3, { askedAt: 9, solved: 3 })];
  await addCards(store, old);
  await addCards(store, [
    card(1),
    ...Array.from({ length: MOST_CARDS - 1 }, (_, i) => card(4 + i)),
  ]);
  const kept = await CARDS.read(store);
  assert.equal(kept.size, MOST_CARDS);
  assert.deepEqual(old.map((card) => kept.get(keyOf(card.exercise))?.solved), [
    1,
    undefined,
    undefined,
  ]);
});

Deno.test("a rating moves by Elo's rule, and settles near the player's strength", () => {
  assert.deepEqual([ratingsAfter([], 800, true), ratingsAfter([], 800, false)], [[848], [752]]);
  assert.equal(currentRating(ratingsAfter(Array(20).fill(1000), 1400, true)), 1029);
  const random = new Random(1);
  let ratings: number[] = [];
  for (let answer = 0; answer < 300; answer++) {
    const tactic = 700 + random.below(1000);
    const isRight = random.fraction() < 1 / (1 + 10 ** ((tactic - 1400) / 400));
    ratings = ratingsAfter(ratings, tactic, isRight);
  }
  assert.ok(Math.abs(currentRating(ratings) - 1400) < 100, `${currentRating(ratings)}`);
  assert.equal(ratings.length, 200);
});

Deno.test("two windows add to one streak, and quick answers are all stored", async () => {
  const store = new FakeStore();
  const [a, b] = [streakNote(store, "finesse"), streakNote(store, "finesse")];
  await Promise.all([true, true].map((isRight) => a.change((s) => streakAfter(s, isRight))));
  await b.change((streak) => streakAfter(streak, false));
  await a.load();
  assert.deepEqual(a.value, { answers: 3, current: 0, longest: 2 });
});

Deno.test("the next tactic is near the rating, and of another theme than the last", () => {
  const tactic = (theme: Tactic["theme"], rating: number) => ({
    exercise: exercise(1),
    theme,
    rating,
  });
  const stock = [tactic("dig", 900), tactic("tuck", 1000), tactic("tuck", 1500)];
  assert.equal(nextTactic(stock, 900, []), stock[0]);
  assert.equal(nextTactic(stock, 900, ["dig"]), stock[1]);
  assert.equal(nextTactic(stock, 1400, []), stock[2]);
  assert.equal(spareTactic(stock, 900), stock[2]);
});

Deno.test("a move's theme is what it does on the board", () => {
  const theme = (start: ReturnType<typeof position>, is: (move: Placement) => boolean) =>
    themeOf(start, placementsOf(start).find(is)!);
  const slot = position(modern, "TI", "##........", "#...######", "##.#######");
  assert.equal(theme(slot, ({ spin, cleared }) => spin === "full" && cleared === 2), "tSpin");
  const roof = position(nes, "OI", "#.........", "..........", "..........");
  assert.equal(theme(roof, ({ cells }) => String(cells.at(-1)) === "1,19"), "tuck");
  const covered = position(nes, "II", "######....", "##.#######");
  assert.equal(theme(covered, ({ cleared }) => cleared === 1), "dig");
  const well = position(nes, "OI", ...Array(4).fill("#########."));
  assert.equal(theme(well, ({ cells }) => cells[0][0] === 0), "well");
  assert.equal(theme(well, ({ cells }) => cells[0][0] === 8), undefined);
});

Deno.test("a move is clearly best only if no other is near it", () => {
  const turn = turnAtPosition(position(nes, "OI"), 5)!;
  const ratings = (second: number) => turn.placements.map((_, i) => [-10, 0, second][i] ?? -10);
  assert.equal(clearlyBest(turn, ratings(-4)), turn.placements[1]);
  assert.equal(clearlyBest(turn, ratings(-3)), undefined);
});

Deno.test("found tactics follow from their seed, and keep their answer when stored", async () => {
  const agent = await builtInAgent("maxout", { effort: 1 });
  const find = async () => {
    const tactics = findTactics("nes", { usual: agent, deep: agent }, 7, () => 900);
    return [(await tactics.next()).value, (await tactics.next()).value];
  };
  const tactics = await find();
  assert.deepEqual(await find(), tactics);
  const store = new FakeStore();
  await STOCK.write(store, tactics.map((tactic) => [keyOf(tactic.exercise), tactic]));
  const kept = [...(await STOCK.read(store)).values()];
  assert.equal(kept.length, 2);
  for (const { exercise } of kept) {
    const turn = turnAtPosition(exercisePosition(exercise), exercise.tapGap)!;
    assert.ok(isSameAnswer(clearlyBest(turn, await agent.rate!(turn))!, exercise.best));
  }
});

Deno.test("each starter tactic has the theme of its answer, which a player can reach", () => {
  const tactics = starterTactics();
  for (const { exercise, theme } of tactics) {
    const start = exercisePosition(exercise);
    const best = placementsOf(start, exercise.tapGap).find((move) =>
      isSameAnswer(move, exercise.best)
    );
    assert.ok(best);
    assert.equal(themeOf(start, exercise.best), theme);
  }
  assert.equal(new Set(tactics.map(({ exercise }) => keyOf(exercise))).size, 40);
  assert.equal(new Set(tactics.map(({ theme }) => theme)).size, 5);
});

Deno.test("a finesse target that was missed comes more often, until it has been clean twice", () => {
  const [targets, random] = [allTargets(), new Random(1)];
  assert.equal(new Set(targets.map(({ id }) => id)).size, 162);
  const missed = targets[50];
  const owed = owedAfter({}, missed, false);
  const draws = (last?: typeof missed) =>
    Array.from({ length: 1000 }, () => nextTarget(targets, owed, random, last))
      .filter((target) => target === missed).length;
  assert.ok(draws() > 120);
  assert.equal(draws(missed), 0);
  assert.deepEqual(owedAfter(owed, missed, true), { [missed.id]: 1 });
  assert.deepEqual(owedAfter(owedAfter(owed, missed, true), missed, true), {});
});

const BOOKS = [CARDS, STOCK, RATINGS, STREAKS, OWED_TRIES, REVIEWS];

Deno.test("stored notes open, and a damaged one is passed over or can be played", async () => {
  for (const book of BOOKS) {
    const notes = Object.entries(stored[book.name as keyof typeof stored]);
    const store = new FakeStore();
    await store.keepNotes(book.name, notes.map(([key, note]) => [key, JSON.stringify(note)]));
    assert.deepEqual([...await book.read(store)], notes);
    const texts = mutationsOf(...notes.map(([, note]) => JSON.stringify(note)));
    const property = fc.asyncProperty(texts, async (text) => {
      await store.keepNotes(book.name, [[notes[0][0], text]]);
      for (const note of (await book.read(store)).values()) {
        if ("exercise" in note) {
          assert.ok(placementsOf(exercisePosition(note.exercise as Exercise)).length);
        }
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  }
});

Deno.test("modern tactics are a mix, and a T-spin is asked without hold", async () => {
  const agent = await builtInAgent("rival", { effort: 300 });
  const finder = findTactics("modern", { usual: agent, deep: agent }, 3, () => 900);
  const tactics = [];
  while (tactics.length < 10) tactics.push((await finder.next()).value);
  const themes = Object.groupBy(tactics, ({ theme }) => theme);
  assert.ok(Object.keys(themes).length >= 3 && themes.dig!.length <= 4);
  const { exercise } = themes.tSpin!.find(({ exercise }) => exercise.isHoldOff)!;
  const moves = placementsOf(exercisePosition(exercise), exercise.tapGap);
  assert.ok(exercise.pieces[0] === "T" && moves.every(({ useHold }) => !useHold));
  assert.ok(moves.some((move) => move.spin === "full" && isSameAnswer(move, exercise.best)));
});
