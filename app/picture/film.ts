import type { Agent, Limits } from "../../agents/agent.ts";
import { playDuel } from "../../agents/play_duel.ts";
import { playTurns } from "../../agents/play_game.ts";
import { type Board, withCells } from "../../engine/board.ts";
import type { Winner } from "../../engine/modes/versus.ts";
import type { Placement } from "../../engine/placement.ts";
import { kindOf, type Position, positionOfGame } from "../../engine/position.ts";
import { playback, type Replay } from "../../engine/replay/replay.ts";
import type { Setup } from "../../engine/setup.ts";
import { TurnGame } from "../../engine/turn_game.ts";
import { TurnDuel } from "../../engine/versus/turn_duel.ts";
import type { Side } from "../../render/picture/draw.ts";

/** What one picture shows: a game, or both sides of a duel. */
export type Still = readonly Side[];

/** The moves to show: `moves` of them from move `from`, which counts from the end if negative. */
export interface Stretch {
  readonly from: number;
  readonly moves: number;
}

/** A stretch of a game: each piece where it locked, and then the position that the last one left. */
export interface Film {
  readonly stills: readonly Still[];
  /** The number of the first move on show, from 1. */
  readonly firstMove: number;
  /** The moves that were played. A game is not played on past a stretch that counts from its start. */
  readonly played: number;
  /** The cause, if an agent failed. */
  readonly fault?: string;
}

/** Keeps those moves of a game that may turn out to be in the stretch. */
class Reel {
  #moves: { readonly locked: Still; readonly after: Still }[] = [];
  #played = 0;

  constructor(private readonly stretch: Stretch) {}

  get isFull(): boolean {
    const { from, moves } = this.stretch;
    return from > 0 && this.#played >= from + moves - 1;
  }

  add(locked: Still, after: Still): void {
    const { from } = this.stretch;
    if (++this.#played >= from) this.#moves.push({ locked, after });
    if (from < 0 && this.#moves.length > -2 * from) this.#moves = this.#moves.slice(from);
  }

  /** @param end The game as it now stands, which is shown if the stretch reaches that far. */
  film(end: Still, fault?: string): Film {
    const { from, moves } = this.stretch;
    const rest = from < 0 ? this.#moves.slice(from) : this.#moves;
    const shown = rest.slice(0, moves);
    const last = rest.length > moves ? shown.at(-1)!.after : end;
    const firstMove = this.#played - rest.length + 1;
    const stills = [...shown.map(({ locked }) => locked), last];
    return { stills, firstMove, played: this.#played, fault };
  }
}

/** Lets an agent play the game that `bench` plays with this setup. */
export async function filmGame(
  agent: Agent,
  setup: Setup,
  limits: Limits,
  stretch: Stretch,
): Promise<Film> {
  const reel = new Reel(stretch);
  const game = new class extends TurnGame {
    override place(placement: Placement): void {
      const { position, placed } = this;
      super.place(placement);
      // With a reaction time, a piece may have two turns.
      if (this.placed === placed) return;
      reel.add([lockedSide(position, placement, this.position)], [sideOf(this)]);
    }
  }(setup, limits);
  // Play in bulk would pass the single moves by.
  const byTurns = {
    name: agent.name,
    start: agent.start?.bind(agent),
    choose: agent.choose.bind(agent),
    end: agent.end?.bind(agent),
  };
  const { error, pieces } = await playTurns(byTurns, game, { shouldStop: () => reel.isFull });
  return reel.film([sideOf(game)], error && `${agent.name} failed on move ${pieces + 1}: ${error}`);
}

/** Lets two agents play the duel that `bench --versus` plays. A move is a piece of each. */
export async function filmDuel(
  agents: readonly [Agent, Agent],
  setup: Setup,
  limits: Limits,
  stretch: Stretch,
): Promise<Film> {
  const [reel, copy] = [new Reel(stretch), new TurnDuel(setup, limits)];
  const names = agents.map(({ name }) => name);
  const { winner, sides } = await playDuel(agents, setup, limits, {
    shouldStop: () => reel.isFull,
    onTurn(placements) {
      const before = copy.games.map(({ position }) => position);
      copy.place(placements);
      const locked = copy.games.map(({ position }, seat) =>
        lockedSide(before[seat], placements[seat], position)
      );
      reel.add(captioned(locked, names), captioned(copy.games.map(sideOf), names));
    },
  });
  const failed = sides.findIndex(({ error }) => error !== undefined);
  const fault = failed < 0 ? undefined : `${names[failed]} failed: ${sides[failed].error}`;
  return reel.film(captioned(copy.games.map(sideOf), names, winner), fault);
}

/** Plays a replay back. In a duel, a move is a piece of either side, or of both in one frame. */
export function filmReplay(replay: Replay, stretch: Stretch): Film {
  const [reel, match] = [new Reel(stretch), playback(replay)];
  const { seats } = match;
  const names = seats.length > 1 ? replay.players ?? ["Player 1", "Player 2"] : undefined;
  const now = (): Side[] =>
    seats.map(({ game }) => ({
      position: positionOfGame(game),
      falling: game.phase.kind === "falling" ? game.phase.piece : undefined,
    }));
  let boards = seats.map(({ game }) => game.board);
  // The cartridge clears and scores some frames after a lock, so a move ends with the next piece.
  let locked: Still | undefined;
  const endMove = (): void => {
    if (locked !== undefined) reel.add(locked, captioned(now(), names));
    locked = undefined;
  };
  while (!reel.isFull && match.step()) {
    const locks = seats.map(({ events }) => events.find((event) => event.type === "lock"));
    if (locks.some((lock) => lock !== undefined)) {
      const sides = now().map(({ position }, seat) => {
        const lock = locks[seat];
        return withBoard(
          position,
          lock ? withCells(boards[seat], lock.cells, lock.kind) : position.board,
        );
      });
      endMove();
      locked = captioned(sides, names);
    }
    if (match.game.phase.kind === "falling") endMove();
    boards = seats.map(({ game }) => game.board);
  }
  endMove();
  return reel.film(captioned(now(), names, match.winner));
}

function sideOf({ position, falling }: TurnGame): Side {
  return { position, falling };
}

/** The figures and the queue after a move, with the board before its full rows have gone. */
function lockedSide(before: Position, placement: Placement, after: Position): Side {
  return withBoard(after, withCells(before.board, placement.cells, kindOf(before, placement)));
}

function withBoard(position: Position, board: Board): Side {
  return { position: { ...position, board } };
}

function captioned(sides: Still, names?: readonly string[], winner?: Winner): Still {
  const verdict = (seat: number): string =>
    winner === "draw" ? "Draw: " : winner === seat ? "Won: " : "";
  return sides.map((side, seat) => ({ ...side, caption: names && verdict(seat) + names[seat] }));
}
