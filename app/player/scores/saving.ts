import type { Replay } from "../../../engine/replay/replay.ts";
import type { PlayedGame } from "../store.ts";
import { canContinue, keepsPlace, type LedgerEntry } from "./entry.ts";
import { cleanName, isStrayKey } from "./player_name.ts";
import { isSameList } from "./ranking.ts";
import { isOfAgents, isOfTwoSeats } from "./score_list.ts";
import type { Ledger, StoredGame } from "./storage.ts";

/** How many of the latest games are searched for one that is in the ledger already. */
const LOOK_BACK = 100;

/** A game on its way into the ledger. */
export type NewGame = LedgerEntry & Pick<StoredGame, "date" | "replay">;

/** What became of a game. */
export interface SaveOutcome {
  readonly id: number;
  /** The name of a replay that is no longer needed. */
  readonly unused: string | null;
  /** Whether an earlier save of the game stays as it is. */
  readonly isEarlierSave: boolean;
}

/** Gives a game its one entry in the ledger. */
export function putGame(ledger: Ledger, played: PlayedGame, game: NewGame): SaveOutcome {
  const { name, byAgent } = played;
  // Another program, filling a new store, may have found the replay and listed it already.
  const found = ledger.latest(LOOK_BACK).find(({ replay }) => replay && replay === game.replay);
  const earlier = found ?? earlierSave(ledger, played, game);
  // A game can only be continued from a replay, so a save without one must not replace it.
  const wouldStrand = game.unfinished && game.replay === null && Boolean(earlier?.replay);
  // A timed game, a race or a duel is played in one window only, so its longest save is the right one.
  const staysAhead = (stored: StoredGame): boolean =>
    canContinue(played.replay.setup)
      ? keepsPlace(stored, game)
      : (stored.frames ?? 0) > game.frames;
  if (earlier && !found && (wouldStrand || staysAhead(earlier))) {
    return { id: earlier.id, unused: game.replay, isEarlierSave: true };
  }
  if (name !== undefined && !byAgent) rememberName(ledger, cleanName(name));
  const player = name === undefined ? earlier?.name || ledger.lastName() : cleanName(name);
  const id = ledger.put({ ...game, name: nameOfDuel(played.replay) ?? player }, earlier?.id);
  const unused = game.replay === null || found ? null : earlier?.replay ?? null;
  return { id, unused, isEarlierSave: false };
}

function earlierSave(
  ledger: Ledger,
  played: PlayedGame,
  game: LedgerEntry,
): StoredGame | undefined {
  const continued = played.continues === undefined ? undefined : ledger.game(played.continues);
  // If the store was replaced in mid-game, the id now belongs to some other game.
  if (continued && (continued.seed ?? game.seed) === game.seed) return continued;
  if (played.attempt !== "repeat") return undefined;
  return ledger.latest(LOOK_BACK).find((other) =>
    other.seed === game.seed && other.frames === game.frames && other.score === game.score &&
    isSameList(other.list, game.list)
  );
}

/** Among the replays, only its players tell one duel from another. */
export function nameOfDuel({ players }: Replay): string | undefined {
  return players?.map(cleanName).join(" v ");
}

/** Names a game. Correcting an older game's name does not change who is playing now. */
export function nameGame(ledger: Ledger, id: number, name: string): void {
  ledger.rename(id, name);
  const latest = ledger.latest(LOOK_BACK).filter(isOfOnePerson)
    .find((game) => game.id === id || game.over);
  if (latest?.id === id && !isStrayKey(name)) rememberName(ledger, name);
}

function isOfOnePerson({ list }: StoredGame): boolean {
  return !isOfAgents(list) && !isOfTwoSeats(list);
}

function rememberName(ledger: Ledger, name: string): void {
  if (name !== "") ledger.setLastName(name);
}
