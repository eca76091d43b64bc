import * as v from "valibot";
import { COUNT, Notebook } from "../notebook.ts";
import type { Review, ReviewedMove } from "../review/review.ts";
import type { Store } from "../store.ts";
import { EXERCISE, exerciseOf, keyOf } from "./exercise.ts";

/** The worst positions that are taken from one game. */
const CARDS_A_GAME = 5;
/** Of two mistakes fewer moves apart, only the worse is taken: they tend to be the same one. */
const MOVES_APART = 5;
/** The positions that are kept. */
export const MOST_CARDS = 200;
/** The answers after which a position comes back, by the times in a row that it was solved. */
const GAPS = [3, 10, 30, 100];
/** A position that was solved this many times in a row is learnt. */
export const TIMES_TO_LEARN = GAPS.length - 1;

const CARD = v.object({
  exercise: EXERCISE,
  /** The game: its id, and the move's number in it, from 1. */
  game: COUNT,
  move: COUNT,
  /** Its place among that game's mistakes, from 0 for the worst. */
  rank: COUNT,
  /** The times in a row that it was solved. */
  solved: COUNT,
  /** The drill's count of answers after its last one. Null while it is new. */
  askedAt: v.nullable(COUNT),
});

/** A mistake from one of the player's games, and how they have done at it since. */
export type Card = v.InferOutput<typeof CARD>;

export const CARDS = new Notebook("mistakes", CARD);

/** The worst positions of a reviewed game. */
export function cardsOf({ mistakes, mode }: Review, game: number, tapGap: number): Card[] {
  const taken: ReviewedMove[] = [];
  for (const move of mistakes) {
    if (taken.every(({ placed }) => Math.abs(placed - move.placed) >= MOVES_APART)) {
      taken.push(move);
    }
    if (taken.length === CARDS_A_GAME) break;
  }
  return taken.map(({ position, advised, placed }, rank) => ({
    exercise: exerciseOf(position, mode, tapGap, advised),
    ...{ game, move: placed + 1, rank, solved: 0, askedAt: null },
  }));
}

/** Stores those of the cards that are new, and makes room for them. */
export async function addCards(store: Store, cards: readonly Card[]): Promise<void> {
  if (cards.length === 0) return;
  const stored = await CARDS.read(store);
  const added = cards.map((card) => [keyOf(card.exercise), card] as const)
    .filter(([key]) => !stored.has(key));
  const all = [...new Map([...stored, ...added])]
    .sort(([, a], [, b]) => usefulness(b) - usefulness(a) || byFreshness(a, b));
  const dropped = all.splice(MOST_CARDS).map(([key]) => [key, null] as const);
  if (added.length > 0) await CARDS.write(store, [...added, ...dropped]);
}

/**
 * The card to ask once the drill has had this many answers: one whose time has come, else a new
 * one, else the one that is due soonest. None comes twice running while there is another.
 */
export function nextCard(cards: readonly Card[], answers: number): Card | undefined {
  const others = cards.filter(({ askedAt }) => askedAt !== answers);
  const asked = others.filter(({ askedAt }) => askedAt !== null).sort((a, b) =>
    dueAt(a) - dueAt(b)
  );
  const due = asked.filter((card) => dueAt(card) <= answers);
  const [fresh] = others.filter(({ askedAt }) => askedAt === null).sort(byFreshness);
  return due.find(({ solved }) => solved === 0) ?? due[0] ?? fresh ?? asked[0] ?? cards[0];
}

/** The card after an answer, which brought the drill's count to `answers`. */
export function cardAfter(card: Card, isRight: boolean, answers: number): Card {
  return { ...card, solved: isRight ? card.solved + 1 : 0, askedAt: answers };
}

export function isLearnt({ solved }: Card): boolean {
  return solved >= TIMES_TO_LEARN;
}

function dueAt({ askedAt, solved }: Card): number {
  return askedAt! + GAPS[Math.min(solved, TIMES_TO_LEARN)];
}

/** Learnt cards are the first to make room, and those that are being learnt the last. */
function usefulness(card: Card): number {
  return isLearnt(card) ? 0 : card.askedAt === null ? 1 : 2;
}

/** The latest game first, and within a game the worst mistake. */
function byFreshness(a: Card, b: Card): number {
  return b.game - a.game || a.rank - b.rank;
}
