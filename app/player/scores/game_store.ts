import { InputError, orUndefined, printable } from "../../../engine/errors.ts";
import type { Replay } from "../../../engine/replay/replay.ts";
import { messageOf } from "../errors.ts";
import type { Settings } from "../settings.ts";
import {
  type Note,
  type NoteChange,
  type PastGame,
  type PlayedGame,
  type SavedScore,
  type Score,
  type ScoreList,
  type SettingTables,
  type Store,
  StoreError,
  TOP_PLACES,
  type UnfinishedGame,
} from "../store.ts";
import { entryOf } from "./entry.ts";
import { historyOf, isMeasurable, measureGame, putFigures, putSeat } from "./history.ts";
import { cleanName } from "./player_name.ts";
import { bestOf, orderedLists, type RankedGame, withRanks } from "./ranking.ts";
import { nameGame, putGame } from "./saving.ts";
import { isOfAgents } from "./score_list.ts";
import { mergedChanges } from "./settings_merge.ts";
import { fillFromReplays, isPruningDue, needsFilling, pruneReplays } from "./shelving.ts";
import type { Ledger, Storage, StoredGame } from "./storage.ts";

const RECENT_GAMES = 100;
const PLAYED_ELSEWHERE = "this game was saved before with a result as good, which stands";

/** The store's rules, over any storage. */
export class GameStore implements Store {
  #filling: Promise<void> | undefined;

  constructor(private readonly storage: Storage) {}

  async scoreLists(): Promise<ScoreList[]> {
    return await this.#read(orderedLists) ?? [];
  }

  async topScores(list: ScoreList, count: number = TOP_PLACES): Promise<Score[]> {
    const games = await this.#read((ledger) => bestOf(ledger, list, count));
    return games?.map(this.#scoreOf) ?? [];
  }

  async recentGames(): Promise<Score[]> {
    const games = await this.#read((ledger) => withRanks(ledger, recentOf(ledger)));
    return games?.map(this.#scoreOf) ?? [];
  }

  async history(): Promise<PastGame[]> {
    if (needsFilling(this.storage)) await this.#fill();
    return await historyOf(this.storage);
  }

  /** Waits for nothing unless the store is new, so that a closing page can still save its game. */
  async saveGame(played: PlayedGame): Promise<SavedScore> {
    const { storage } = this;
    if (needsFilling(storage)) await this.#fill();
    const date = storage.now();
    const entry = { ...entryOf(played), date: date.toISOString() };
    // The replay comes first, so that no score ever names one that is not there.
    const { replay, warning } = this.#shelve(played, date);
    const figures = isMeasurable(entry)
      ? orUndefined(() => measureGame(played.replay, played.seat))
      : undefined;
    // A save that another will follow must not hold up the game, or the saves behind it.
    const wait = played.running || played.attempt === "repeat" ? "brief" : "long";
    try {
      const { stored, unused, isEarlierSave } = storage.write("the score", (ledger) => {
        const outcome = putGame(ledger, played, { ...entry, replay });
        if (!outcome.isEarlierSave) putFigures(ledger, outcome.id, figures);
        putSeat(ledger, outcome.id, played.seat);
        return { ...outcome, stored: withRanks(ledger, [ledger.game(outcome.id)!])[0] };
      }, wait);
      if (unused !== null) storage.replays.remove(unused);
      // If this fails the game is still saved, and a later save will try again.
      if (!played.running && isPruningDue(stored.id)) await pruneReplays(storage).catch(() => {});
      const remark = isEarlierSave ? { warning: warning ?? PLAYED_ELSEWHERE, isEarlierSave } : {};
      return { ...this.#scoreOf(stored), ...warning && { warning }, ...remark };
    } catch (error) {
      // If a game's final save fails, its replay stays, since nothing else is left of the game. The
      // replays of saves that will be repeated are removed, or they would pile up.
      if ((played.running || played.attempt) && replay !== null) storage.replays.remove(replay);
      throw error;
    }
  }

  // deno-lint-ignore require-await -- A failure must be a rejection.
  async nameScore(id: number, name: string): Promise<void> {
    this.storage.write("the name", (ledger) => nameGame(ledger, id, cleanName(name)));
  }

  async lastName(): Promise<string> {
    const name = await this.#read((ledger) => ledger.lastName());
    return name ? printable(name) : "";
  }

  async replayOf(id: number): Promise<Replay> {
    const game = await this.#withReplay((ledger) => ledger.game(id));
    if (game === null) throw new StoreError(`no saved game has the id ${id}`);
    return game.replay;
  }

  async lastReplay(): Promise<Replay | null> {
    return (await this.#withReplay((ledger) => ledger.latest(1).at(0)))?.replay ?? null;
  }

  unfinishedGame(id?: number): Promise<UnfinishedGame | null> {
    return this.#withReplay((ledger) => {
      const game = id === undefined ? ledger.latest(1, "unfinished").at(0) : ledger.game(id);
      return game?.unfinished && this.#placeOf(game) !== null ? game : undefined;
    });
  }

  settings(): Promise<Settings> {
    return this.storage.settings();
  }

  saveSettings(changes: Partial<Settings>, before?: SettingTables): Promise<void> {
    return this.storage.changeSettings((stored) => mergedChanges(stored, changes, before));
  }

  async solvedPuzzles(pack: string): Promise<string[]> {
    return await this.#read((ledger) => ledger.solved(pack)) ?? [];
  }

  // deno-lint-ignore require-await -- A failure must be a rejection.
  async markSolved(pack: string, puzzle: string): Promise<void> {
    this.storage.write("the puzzle", (ledger) => ledger.addSolved(pack, puzzle));
  }

  async notes(book: string): Promise<Note[]> {
    return await this.#read((ledger) => ledger.notes(book)) ?? [];
  }

  // deno-lint-ignore require-await -- A failure must be a rejection.
  async keepNotes(book: string, changes: NoteChange[]): Promise<void> {
    this.storage.write("your progress", (ledger) => {
      for (const [key, text] of changes) ledger.setNote(book, key, text);
    });
  }

  async #read<T>(query: (ledger: Ledger) => T): Promise<T | undefined> {
    if (needsFilling(this.storage)) await this.#fill();
    return this.storage.read(query);
  }

  #fill(): Promise<void> {
    return this.#filling ??= fillFromReplays(this.storage).finally(() => this.#filling = undefined);
  }

  #shelve(played: PlayedGame, date: Date): { replay: string | null; warning?: string } {
    try {
      return { replay: this.storage.replays.add(played.replay, date) };
    } catch (error) {
      if (played.attempt) throw error;
      return { replay: null, warning: messageOf(error) };
    }
  }

  #placeOf({ replay }: Pick<StoredGame, "replay">): string | null {
    return replay === null ? null : this.storage.replays.locate(replay);
  }

  async #withReplay(
    find: (ledger: Ledger) => StoredGame | undefined,
  ): Promise<{ id: number; replay: Replay } | null> {
    const game = await this.#read(find);
    if (game === undefined) return null;
    try {
      const place = this.#placeOf(game);
      if (place === null) throw new StoreError(`the replay of game ${game.id} is no longer kept`);
      return { id: game.id, replay: await this.storage.replays.read(place) };
    } catch (error) {
      // A save of the same game may have replaced its replay just now.
      if (this.storage.read(find)?.replay !== game.replay) return await this.#withReplay(find);
      throw error instanceof InputError ? new StoreError(error.message) : error;
    }
  }

  #scoreOf = ({ merit: _merit, seed: _seed, replay, ...game }: RankedGame): Score => ({
    ...game,
    name: printable(game.name),
    winner: game.winner && printable(game.winner),
    date: printable(game.date),
    replayFile: this.#placeOf({ replay }),
  });
}

/** Agents' unfinished games are left out. Reading a ledger of many years whole would be slow. */
function recentOf(ledger: Ledger, count: number = RECENT_GAMES): StoredGame[] {
  const latest = ledger.latest(count);
  const shown = latest.filter(({ list, over }) => over || !isOfAgents(list));
  const needsMore = shown.length < RECENT_GAMES && latest.length === count;
  return needsMore ? recentOf(ledger, 4 * count) : shown.slice(0, RECENT_GAMES);
}
