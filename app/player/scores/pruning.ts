import { TOP_PLACES } from "../store.ts";
import { bestOf } from "./ranking.ts";
import type { Ledger, ShelvedReplay, Storage, StoredGame } from "./storage.ts";

/** How many of the newest replays are kept beside those of the top tens. */
export const KEPT_REPLAYS = 100;

/** Removes the oldest replays past the limits, but not those that must stay. */
export function pruneReplays(storage: Storage, newest: string | null): void {
  const { replays } = storage;
  const shelved = replays.contents();
  const others = storage.read((ledger) => {
    const staying = new Set([newest, ...replaysThatStay(ledger)]);
    const rest = shelved.filter(({ name }) => !staying.has(name));
    return lastSavedFirst(rest, ledger.latest(shelved.length));
  }) ?? [];
  let total = 0;
  for (const [newer, { name, bytes }] of others.entries()) {
    if (newer >= KEPT_REPLAYS || (total += bytes) > replays.mostBytes) replays.remove(name);
  }
}

/** Those of every list's top ten, and that of the game which is offered to be continued. */
function replaysThatStay(ledger: Ledger): (string | null)[] {
  const best = ledger.lists().flatMap((list) => bestOf(ledger, list, TOP_PLACES));
  return [...best, ...ledger.latest(1, "unfinished")].map(({ replay }) => replay);
}

/**
 * Puts replays in the order of their games, since dates can tie and a clock can be set back.
 * One without a game keeps its place: another window may be about to save that game.
 */
function lastSavedFirst(byDate: ShelvedReplay[], games: StoredGame[]): ShelvedReplay[] {
  const names = new Set(games.map(({ replay }) => replay));
  const saved = [...names].flatMap((name) => byDate.find((replay) => replay.name === name) ?? []);
  return byDate.map((replay) => names.has(replay.name) ? saved.shift()! : replay);
}
