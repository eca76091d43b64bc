import { builtInAgent, DEFAULT_LIMITS, Match, modern } from "../../app/library.ts";
import { playFrames } from "../../agents/play_game.ts";
import { entryOf } from "../../app/player/scores/entry.ts";
import { measureGame, putFigures } from "../../app/player/scores/history.ts";
import { writing } from "../../app/store/database.ts";
import { LocalStore } from "../../app/store/local_store.ts";
import { type Paths, pathsIn } from "../../app/store/paths.ts";
import { sqlLedger } from "../../app/store/sql_ledger.ts";
import { type Replay, replayOf } from "../../engine/replay/replay.ts";
import { inScratch } from "../support/stackwell.ts";
import { cpuSeconds, type Figure, percentile } from "./benchmark.ts";

const GAMES = 20_000;
const TRIES = 5;

/** The store of someone who has played twenty sprints a day for three years. */
export default async function* (): AsyncIterable<Figure> {
  const match = new Match({ rules: modern, seed: 1, mode: { name: "sprint" } });
  await playFrames(await builtInAgent("dt10"), match, DEFAULT_LIMITS);
  const replay = { ...replayOf(match), aided: false };
  yield* await inScratch(async (folder) => {
    const paths = pathsIn(folder, folder), store = new LocalStore(paths);
    const { list, replayFile } = await store.saveGame({ replay });
    fill(paths, replay, replayFile!);
    return [
      await timed("saving a game", () => store.saveGame({ replay }), 100),
      await timed("the top ten", () => store.topScores(list), 100),
      await timed("the recent games", () => store.recentGames(), 100),
      await timed("every game's figures, for the trends", () => store.history()),
    ];
  });
}

function fill(paths: Paths, replay: Replay, file: string): void {
  const [entry, figures] = [entryOf({ replay }), measureGame(replay)];
  writing(paths, (db) => {
    const ledger = sqlLedger(db);
    for (let game = 1; game < GAMES; game++) {
      const name = `20250101-000000000-${game.toString(16).padStart(8, "0")}.json`;
      Deno.linkSync(file, `${paths.replays}/${name}`);
      const merit = entry.merit! - game * 7919 % 3000;
      const stored = { ...entry, merit, name: "", date: "2025-01-01T00:00:00Z", replay: name };
      putFigures(ledger, ledger.put(stored), figures);
    }
  }, 0);
}

async function timed(name: string, work: () => Promise<unknown>, atMost?: number): Promise<Figure> {
  const times = [];
  for (let i = 0; i < TRIES; i++) {
    const before = cpuSeconds();
    await work();
    times.push(1000 * (cpuSeconds() - before));
  }
  return { name: `${GAMES} games: ${name}`, value: percentile(times, 0.5), unit: "CPU ms", atMost };
}
