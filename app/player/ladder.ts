import * as v from "valibot";
import { COUNT, Notebook } from "./notebook.ts";
import type { Store } from "./store.ts";

/** One opponent of the ladder: the best agent for `modern`, with a person's limits. */
export interface Rung {
  /** Progress is stored under it, so it must not change. */
  readonly name: string;
  /** A budget of nodes. At 0 it does not look past the falling piece. */
  readonly effort: number;
  readonly pps: number;
  readonly oversight: number;
  readonly misdrop: number;
}

/** From a beginner's first win to unbeatable. */
export const LADDER: readonly Rung[] = [
  { name: "Pebble", effort: 0, pps: 0.3, oversight: 0.7, misdrop: 0.08 },
  { name: "Brick", effort: 0, pps: 0.35, oversight: 0.55, misdrop: 0.06 },
  { name: "Apprentice", effort: 0, pps: 0.4, oversight: 0.4, misdrop: 0.05 },
  { name: "Mason", effort: 0, pps: 0.5, oversight: 0.22, misdrop: 0.03 },
  { name: "Builder", effort: 0, pps: 0.7, oversight: 0.1, misdrop: 0.02 },
  { name: "Engineer", effort: 300, pps: 1, oversight: 0.06, misdrop: 0.02 },
  { name: "Architect", effort: 1000, pps: 1.3, oversight: 0.03, misdrop: 0.01 },
  { name: "Tower", effort: 2000, pps: 1.8, oversight: 0, misdrop: 0 },
  { name: "Mountain", effort: 5000, pps: 2.6, oversight: 0, misdrop: 0 },
  { name: "Avalanche", effort: 5000, pps: 6, oversight: 0, misdrop: 0 },
];

/** The store keeps the rungs that were beaten as it keeps a pack's solved puzzles. */
const PACK = "stackwell:ladder";

/** Whether each rung has been beaten. */
export async function beatenRungs(store: Store): Promise<boolean[]> {
  const names = await store.solvedPuzzles(PACK);
  return LADDER.map(({ name }) => names.includes(name));
}

/** Remembers that a person has beaten this rung. */
export function markBeaten(store: Store, rung: number): Promise<void> {
  return store.markSolved(PACK, LADDER[rung].name);
}

const RECORD = v.object({ wins: COUNT, losses: COUNT });

/** The duels that a person has won and lost against a rung, by their own play. */
export type RungRecord = v.InferOutput<typeof RECORD>;

const NO_RECORD: RungRecord = { wins: 0, losses: 0 };
/** By the rung's name. */
const RECORDS = new Notebook("ladder", RECORD);

/** The record against each rung. */
export async function rungRecords(store: Store): Promise<RungRecord[]> {
  const records = await RECORDS.read(store);
  return LADDER.map(({ name }) => records.get(name) ?? NO_RECORD);
}

/** Adds a duel to the record against a rung. Resolves to the new record. */
export function recordDuel(store: Store, rung: number, isWon: boolean): Promise<RungRecord> {
  return RECORDS.update(store, LADDER[rung].name, ({ wins, losses } = NO_RECORD) => ({
    wins: wins + Number(isWon),
    losses: losses + Number(!isWon),
  }));
}
