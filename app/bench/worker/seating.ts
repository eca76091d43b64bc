import type { Agent } from "../../../agents/agent.ts";
import { type Hooks, playPlannedGame } from "../../../agents/play_game.ts";
import type { LoadedAgent } from "../../plugins/load.ts";
import { type BenchPlan, MAX_CAUSE_LENGTH } from "../plan.ts";
import type { GameResult, SeatResult } from "../result_table.ts";

/** A game that is about to be played, with its agents in their seats. */
export interface Seating {
  readonly plan: BenchPlan;
  readonly game: number;
  readonly seats: readonly number[];
  readonly players: readonly LoadedAgent[];
  /** For each seat, whether its first move includes a start-up, and so is not timed. */
  readonly isStarting: readonly boolean[];
  /** The agent as it is to play in that seat. */
  record(agent: Agent, seat: number): Agent;
  /** Tells the budget how long an agent took for some more pieces. */
  charge(agent: number, ms: number, pieces: number): void;
  shouldStop(progress: { readonly lines: number }): boolean;
}

/** Plays one agent's game. It has no result if it was stopped. */
export async function playAlone(seating: Seating): Promise<GameResult | undefined> {
  const { plan: { rules, mode, level, seed, limits }, game, seats: [agent] } = seating;
  const clock = seating.players[0].waitedMs ?? (() => performance.now());
  let [ms, charged, chargedAt] = [0, 0, clock()];
  const charge = (placed: number): void => {
    const now = clock();
    if (charged > 0 || !seating.isStarting[0]) {
      seating.charge(agent, now - chargedAt, placed - charged);
      ms += now - chargedAt;
    }
    charged = placed;
    chargedAt = now;
  };
  const shouldStop: Hooks["shouldStop"] = (progress) => {
    charge(progress.placed);
    return seating.shouldStop(progress);
  };
  const player = seating.record(seating.players[0], 0);
  const outcome = await playPlannedGame(player, { rules, mode, level, seed, game }, limits, {
    shouldStop,
  });
  charge(outcome.pieces);
  if (outcome.end === "stopped") return undefined;
  const { lines, score, pieces, clears, attack, frames } = outcome;
  const end = outcome.end === "over" && outcome.goal ? "goal" : outcome.end;
  const error = causeOf(outcome);
  return { agent, game, end, lines, score, pieces, clears, ms, error, attack, frames };
}

/** Plays a duel. It has no result if it was stopped. */
export async function playPair(seating: Seating): Promise<GameResult | undefined> {
  const { plan: { rules, seed, limits }, game, seats, players, shouldStop } = seating;
  const [{ playDuel }, { timed }] = await Promise.all([
    import("../../../agents/play_duel.ts"),
    import("./stopwatch.ts"),
  ]);
  const watches = await Promise.all(
    players.map((player, seat) => {
      let isStarting = seating.isStarting[seat];
      return timed(player, (ms, moves) => {
        if (!isStarting) seating.charge(seats[seat], ms, moves);
        isStarting = false;
      });
    }),
  );
  const [a, b] = watches.map(({ agent }, seat) => seating.record(agent, seat));
  const { winner, sides } = await playDuel([a, b], { rules, seed, game }, limits, { shouldStop });
  if (winner === undefined) return undefined;
  const [first, opponent] = await Promise.all(sides.map(async (side, seat): Promise<SeatResult> => {
    const played = winner === "draw" ? "drawn" : winner === seat ? "won" : "over";
    const end = side.error === undefined ? played : "failed";
    const ms = await watches[seat].cpuMs();
    return { ...side, agent: seats[seat], end, ms, error: causeOf(side) };
  }));
  return { ...first, game, opponent };
}

function causeOf({ pieces, error }: { pieces: number; error?: string }): string | undefined {
  return error === undefined ? error : `move ${pieces + 1}: ${error}`.slice(0, MAX_CAUSE_LENGTH);
}
