import { orUndefined } from "../../../engine/errors.ts";
import { FIGURES } from "../../../engine/figures/registry.ts";
import { Tally } from "../../../engine/figures/tally.ts";
import { hasTwoSeats } from "../../../engine/match.ts";
import { playback, type Replay } from "../../../engine/replay/replay.ts";
import type { GameFigures, PastGame, Store } from "../store.ts";
import { isOfAgents } from "./score_list.ts";
import type { Ledger, Storage, StoredGame } from "./storage.ts";

/** The notebook with each finished game's figures, by its id. They outlast its replay. */
const FIGURES_BOOK = "figures";
/** The notebook with the player's seat in each game in which that is not the first. */
const SEATS_BOOK = "seats";
const KEPT_FIGURES = ["pps", "keysPerPiece", "finesseFaults", "apm", "tetrisRate"];

/** Whether a game's figures say something of a person's skill. */
export function isMeasurable(game: Pick<StoredGame, "list" | "over">): boolean {
  return game.over && isOwn(game);
}

/** The pieces that one seat of a game placed, and the figures that players of that game go by. */
export function measureGame(replay: Replay, seat = 0): GameFigures {
  const match = playback(replay);
  const { game } = match.seats[seat];
  const tally = new Tally(game);
  while (match.step()) tally.follow(match.seats[seat]);
  const values = tally.values(game);
  const kept = KEPT_FIGURES.filter((name) => FIGURES[name].suits(game) && values[name] !== null);
  const rounded = kept.map((name) => [name, Number(values[name]!.toFixed(4))]);
  return { pieces: game.placed, ...Object.fromEntries(rounded) };
}

/** Notes a game's figures, or forgets those of an earlier save of it. */
export function putFigures(ledger: Ledger, id: number, figures: GameFigures | undefined): void {
  ledger.setNote(FIGURES_BOOK, String(id), figures ? JSON.stringify(figures) : null);
}

/** Notes which seat of a game was the player's. */
export function putSeat(ledger: Ledger, id: number, seat = 0): void {
  if (seat !== 0) ledger.setNote(SEATS_BOOK, String(id), String(seat));
}

/**
 * The games that people have played unaided, in the order in which they were saved. Those that were
 * stored without figures get them now, from their replays.
 */
export async function historyOf(storage: Storage): Promise<PastGame[]> {
  const stored = storage.read((ledger) => ({
    games: ledger.latest(Infinity).filter(isOwn).reverse(),
    notes: new Map(ledger.notes(FIGURES_BOOK)),
    seats: new Map(ledger.notes(SEATS_BOOK)),
  }));
  const history: PastGame[] = [];
  const measured: PastGame[] = [];
  for (const game of stored?.games ?? []) {
    const { id, list, score, seconds, frames, date, over, unfinished, seed, merit, replay } = game;
    const place = replay && storage.replays.locate(replay);
    const noted = parseFigures(stored!.notes.get(String(id)));
    const seat = stored!.seats.get(String(id)) === "1" ? 1 : 0;
    const fresh = !noted && over && place
      ? await storage.replays.read(place).then((read) => measureGame(read, seat)).catch(() =>
        undefined
      )
      : undefined;
    history.push({
      ...{ id, list, score, seconds, frames, date, seat, figures: noted ?? fresh ?? {} },
      // Of a game that had lost its replay before its store was migrated, the ending is not known.
      isFinished: over || seed === null && !unfinished,
      isRanked: merit !== null,
      hasReplay: Boolean(place),
    });
    if (fresh) measured.push(history.at(-1)!);
  }
  if (measured.length > 0) keepFigures(storage, measured);
  return history;
}

/** A store that cannot be written to still shows its figures: they are measured again each time. */
function keepFigures(storage: Storage, games: readonly PastGame[]): void {
  orUndefined(() =>
    storage.write("the figures", (ledger) => {
      for (const { id, figures } of games) putFigures(ledger, id, figures);
    }, "brief")
  );
}

function parseFigures(text: string | undefined): GameFigures | undefined {
  const entries = orUndefined(() => Object.entries<number>(JSON.parse(text!)));
  return entries && Object.fromEntries(entries.filter(([, value]) => Number.isFinite(value)));
}

function isOwn({ list }: Pick<StoredGame, "list">): boolean {
  return !list.aided && !isOfAgents(list);
}

/** The seat that the player had in the stored game that has this id and this replay. */
export async function ownSeat(
  store: Store,
  id: number | undefined,
  { setup }: Replay,
): Promise<number> {
  if (!hasTwoSeats(setup)) return 0;
  return (await store.history()).find((game) => game.id === id)?.seat ?? 0;
}
