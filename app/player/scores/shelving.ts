import { orUndefined } from "../../../engine/errors.ts";
import { isUntimed } from "../../../engine/rules/untimed.ts";
import { TOP_PLACES } from "../store.ts";
import { entryOf } from "./entry.ts";
import { historyOf } from "./history.ts";
import { bestOf } from "./ranking.ts";
import { nameOfDuel } from "./saving.ts";
import type { Ledger, Storage, StoredGame } from "./storage.ts";

/** Up to this many games, pruning follows every save. */
const SMALL_STORE = 256;

/**
 * Whether to prune after saving the game with this id. Pruning looks at every replay, so it is done
 * half as often each time that the number of games has doubled.
 */
export function isPruningDue(id: number): boolean {
  const doublings = Math.max(Math.ceil(Math.log2(id / SMALL_STORE)), 0);
  return id % 2 ** doublings === 0;
}

/**
 * Removes the replays of the games saved longest ago, as far as the shelf lacks room for them.
 * A replay that the ledger does not list is not ours to remove.
 */
export async function pruneReplays(storage: Storage): Promise<void> {
  const { replays } = storage;
  const sizes = new Map(replays.contents().map(({ name, bytes }) => [name, bytes]));
  if ([...sizes.values()].reduce((sum, bytes) => sum + bytes, 0) <= replays.mostBytes) return;
  // Games that were stored without their figures get them while their replays are still there.
  await historyOf(storage);
  let total = 0;
  for (const name of storage.read(removableReplays) ?? []) {
    total += sizes.get(name) ?? 0;
    if (total > replays.mostBytes && sizes.has(name)) replays.remove(name);
  }
}

/** Newest first. Those of the top tens, the latest game and the latest unfinished one must stay. */
function removableReplays(ledger: Ledger): string[] {
  const best = ledger.lists().flatMap((list) => bestOf(ledger, list, TOP_PLACES));
  const latest = [...ledger.latest(1), ...ledger.latest(1, "unfinished")];
  const staying = new Set([...best, ...latest].map(({ id }) => id));
  return ledger.latest(Infinity).flatMap(({ id, replay }) => staying.has(id) ? [] : replay ?? []);
}

/** Whether the shelf holds replays although the ledger lists no game, as after it was moved away. */
export function needsFilling(storage: Storage): boolean {
  // If the ledger is locked or damaged, the read or write that follows will wait for it and report
  // the error.
  const isEmpty = orUndefined(() => !storage.read(hasGames, "brief")) ?? false;
  return isEmpty && (orUndefined(() => storage.replays.contents()) ?? []).length > 0;
}

/** Lists a game for each sound replay on the shelf, unless another program has done so meanwhile. */
export async function fillFromReplays(storage: Storage): Promise<void> {
  const { replays } = storage;
  const games: Omit<StoredGame, "id">[] = [];
  for (const { name, date } of replays.contents()) {
    const place = replays.locate(name);
    const replay = place && await replays.read(place).catch(() => undefined);
    if (!replay) continue;
    // A typed game cannot be continued, and an aided one may be an agent's own.
    const abandoned = isUntimed(replay.setup.rules) || replay.aided;
    const entry = entryOf({ replay, abandoned });
    games.push({
      ...entry,
      name: nameOfDuel(replay) ?? "",
      date: date.toISOString(),
      replay: name,
    });
  }
  if (games.length === 0) return;
  storage.write("the scores of the replays", (ledger) => {
    if (!hasGames(ledger)) { for (const game of games) ledger.put(game); }
  });
}

function hasGames(ledger: Ledger): boolean {
  return ledger.latest(1).length > 0;
}
