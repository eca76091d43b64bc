// deno-lint-ignore-file require-await -- Storage answers at once, but failures must be rejections.
import { InputError, orUndefined, printable } from "../../../engine/errors.ts";
import type { Replay } from "../../../engine/replay/replay.ts";
import { messageOf } from "../errors.ts";
import type { Settings } from "../settings.ts";
import {
  type PlayedGame,
  type SavedGame,
  type Score,
  type ScoreList,
  type Store,
  StoreError,
  TOP_PLACES,
  type UnfinishedGame,
} from "../store.ts";
import { entryOf, keepsPlace, PLAYED_ELSEWHERE } from "./entry.ts";
import { cleanName, isStrayKey } from "./player_name.ts";
import { KEPT_REPLAYS, pruneReplays } from "./pruning.ts";
import { bestOf, orderedLists, type RankedGame, withRanks } from "./ranking.ts";
import type { Ledger, Storage, StoredGame } from "./storage.ts";

/** The store's rules, over any storage. A game is stored by the time `saveGame` returns. */
export class GameStore implements Store {
  constructor(private readonly storage: Storage) {}

  async scoreLists(): Promise<ScoreList[]> {
    return this.storage.read(orderedLists) ?? [];
  }

  async topScores(list: ScoreList, count: number = TOP_PLACES): Promise<Score[]> {
    return this.storage.read((ledger) => bestOf(ledger, list, count))?.map(this.#scoreOf) ?? [];
  }

  async recentGames(): Promise<Score[]> {
    const games = this.storage.read((ledger) => withRanks(ledger, ledger.latest(KEPT_REPLAYS)));
    return games?.map(this.#scoreOf) ?? [];
  }

  async saveGame(game: PlayedGame): Promise<SavedGame> {
    const { storage } = this;
    const date = storage.now();
    // The replay comes first, so that no score ever names one that is not there.
    const { replay, warning } = this.#shelve(game.replay, date);
    try {
      const { stored, unused, isRefused } = storage.write(
        "the score",
        (ledger) => put(ledger, game, date, replay),
      );
      if (unused !== null) storage.replays.remove(unused);
      // If this fails the game is still saved, and the next one will try again.
      if (!game.running) orUndefined(() => pruneReplays(storage, replay));
      const remark = isRefused ? PLAYED_ELSEWHERE : warning;
      return { ...this.#scoreOf(stored), ...remark && { warning: remark } };
    } catch (error) {
      // Beside a ledger that fails, a replay would otherwise be added every few seconds.
      if (game.running && replay !== null) storage.replays.remove(replay);
      throw error;
    }
  }

  async nameScore(id: number, given: string): Promise<void> {
    const name = cleanName(given);
    this.storage.write("the name", (ledger) => {
      ledger.rename(id, name);
      if (!isStrayKey(name)) rememberName(ledger, name);
    });
  }

  async lastName(): Promise<string> {
    const name = this.storage.read((ledger) => ledger.lastName());
    return name ? printable(name) : "";
  }

  async replayOf(id: number): Promise<Replay> {
    const game = this.storage.read((ledger) => ledger.game(id));
    if (game === undefined) throw new StoreError(`no saved game has the id ${id}`);
    return await this.#readReplay(game);
  }

  async lastReplay(): Promise<Replay | null> {
    const game = this.storage.read((ledger) => ledger.latest(1))?.at(0);
    return game === undefined ? null : await this.#readReplay(game);
  }

  async unfinishedGame(): Promise<UnfinishedGame | null> {
    const game = this.storage.read((ledger) => ledger.latest(1, "unfinished"))?.at(0);
    if (game === undefined || this.#placeOf(game) === null) return null;
    return { id: game.id, replay: await this.#readReplay(game) };
  }

  settings(): Promise<Settings> {
    return this.storage.settings();
  }

  saveSettings(changes: Partial<Settings>): Promise<void> {
    return this.storage.saveSettings(changes);
  }

  async solvedPuzzles(pack: string): Promise<string[]> {
    return this.storage.read((ledger) => ledger.solved(pack)) ?? [];
  }

  async markSolved(pack: string, puzzle: string): Promise<void> {
    this.storage.write("the puzzle", (ledger) => ledger.addSolved(pack, puzzle));
  }

  #shelve(replay: Replay, date: Date): { replay: string | null; warning?: string } {
    try {
      return { replay: this.storage.replays.add(replay, date) };
    } catch (error) {
      return { replay: null, warning: messageOf(error) };
    }
  }

  #placeOf({ replay }: Pick<StoredGame, "replay">): string | null {
    return replay === null ? null : this.storage.replays.locate(replay);
  }

  async #readReplay(game: StoredGame): Promise<Replay> {
    const place = this.#placeOf(game);
    if (place === null) throw new StoreError(`the replay of game ${game.id} is no longer kept`);
    return await this.storage.replays.read(place).catch((error) => {
      throw error instanceof InputError ? new StoreError(error.message) : error;
    });
  }

  #scoreOf = ({ merit: _, replay, ...game }: RankedGame): Score => {
    const replayFile = this.#placeOf({ replay });
    const [name, date] = [printable(game.name), printable(game.date)];
    const told = game.frames === null && this.storage.startAndLength?.(replayFile);
    return { ...game, ...told, name, date, replayFile };
  };
}

/** Gives the game's entry, and the name of any replay that is no longer needed. */
function put(
  ledger: Ledger,
  game: PlayedGame,
  date: Date,
  replay: string | null,
): { stored: RankedGame; unused: string | null; isRefused: boolean } {
  const { name, continues, byAgent } = game;
  const ranked = (id: number): RankedGame => withRanks(ledger, [ledger.game(id)!])[0];
  const entry = entryOf(game);
  const earlier = continues === undefined ? undefined : ledger.game(continues);
  if (earlier && keepsPlace(earlier, entry)) {
    return { stored: ranked(earlier.id), unused: replay, isRefused: true };
  }
  if (name !== undefined && !byAgent) rememberName(ledger, cleanName(name));
  const player = name === undefined ? earlier?.name || ledger.lastName() : cleanName(name);
  const id = ledger.put({
    ...entry,
    // Among the replays, only its players tell one duel from another.
    name: game.replay.players?.map(cleanName).join(" v ") ?? player,
    date: date.toISOString(),
    replay,
  }, earlier?.id);
  return { stored: ranked(id), unused: replay && (earlier?.replay ?? null), isRefused: false };
}

function rememberName(ledger: Ledger, name: string): void {
  if (name !== "") ledger.setLastName(name);
}
