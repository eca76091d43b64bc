import { Failure } from "../../engine/errors.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import { ownSeat } from "../player/scores/history.ts";
import { LocalStore } from "./local_store.ts";
import { readReplayFile } from "./replay_file.ts";

/** The replay in a file, or of a stored game, or else of the last game. Reading it verifies it. */
export async function findReplay(file?: string, id?: number): Promise<Replay> {
  if (file !== undefined) return readReplayFile(file);
  const store = new LocalStore();
  const replay = await (id === undefined ? store.lastReplay() : store.replayOf(id));
  if (replay === null) throw new Failure("no game has been recorded yet; play one first");
  return replay;
}

/** The id of a stored game, or else of the last game, and the player's seat in its replay. */
export async function findOwnGame(
  replay: Replay,
  id?: number,
): Promise<{ id?: number; seat: number }> {
  const store = new LocalStore();
  id ??= (await store.recentGames()).at(0)?.id;
  return { id, seat: await ownSeat(store, id, replay) };
}
