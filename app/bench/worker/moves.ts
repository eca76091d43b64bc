import type { Agent, Turn } from "../../../agents/agent.ts";
import { checkedChoice } from "../../../agents/turn.ts";
import { userPath } from "../../formats/read.ts";
import { writingTo } from "../../formats/write.ts";
import { writeAll } from "../../formats/write_all.ts";
import { withoutRoutes } from "../../plugins/calls.ts";
import { roomFor } from "../moves_forecast.ts";
import type { SeatResult } from "../result_table.ts";

/** The version of the lines of `--moves`. */
const MOVES_FORMAT = 1;
const BUFFERED_CHARACTERS = 256 * 1024;

/** Which game a decision is of. */
export interface GameLabel {
  readonly agent: string;
  readonly game: number;
  /** In a duel. */
  readonly against?: string;
  readonly seat?: number;
}

/** A decision whose reward is not known yet. */
interface Decision {
  readonly turn: Turn;
  readonly choice: number;
  readonly ratings: readonly number[] | null;
}

/** Gives `write` a JSON line for each decision of one agent in one game. */
export class Recorder {
  #open: Decision | undefined;
  #move = 0;
  #latestScore = 0;
  #isFinished = false;

  constructor(private readonly label: GameLabel, private readonly write: (line: string) => void) {}

  /** The agent, which plays as it would otherwise. */
  follow(agent: Agent): Agent {
    return {
      name: agent.name,
      start: (game) => agent.start?.(game),
      choose: async (turn) => {
        this.#latestScore = turn.score;
        const placement = checkedChoice(turn, await agent.choose(turn));
        const ratings = await agent.rate?.(turn);
        this.#settle(turn.score, null);
        const choice = turn.placements.indexOf(placement);
        this.#open = { turn, choice, ratings: ratings === undefined ? null : Array.from(ratings) };
        return placement;
      },
      end: (result) => {
        this.#latestScore = result.score;
        return agent.end?.(result);
      },
    };
  }

  /** Writes the last decision with the game's end. Later decisions are ignored. */
  finish(end: SeatResult["end"] | "stopped"): void {
    this.#settle(this.#latestScore, end);
    this.#isFinished = true;
  }

  #settle(score: number, end: string | null): void {
    if (this.#open === undefined || this.#isFinished) return;
    const { turn, choice, ratings } = this.#open;
    const head = { format: MOVES_FORMAT, ...this.label, move: this.#move++ };
    const position = { ...withoutRoutes(turn), stack: undefined, falling: undefined };
    const result = { choice, ratings, reward: score - turn.score, end };
    this.write(JSON.stringify({ ...head, ...position, ...result }));
    this.#open = undefined;
  }
}

/** One worker's way into the file of `--moves`. It appends whole lines, so workers can share it. */
export class MoveFile implements Disposable {
  readonly #file: Deno.FsFile;
  #buffer = "";
  #failure: unknown;

  constructor(private readonly path: string) {
    this.#file = writingTo(path, () => Deno.openSync(userPath(path), { append: true }));
  }

  /** Whether a write has failed. The game should then stop. */
  get failed(): boolean {
    return this.#failure !== undefined;
  }

  /** Never throws, or the agent would get the blame. */
  readonly write = (line: string): void => {
    this.#buffer += `${line}\n`;
    if (this.#buffer.length >= BUFFERED_CHARACTERS) this.append();
  };

  /** Writes what is buffered. Throws a `Failure` if this or an earlier write failed. */
  flush(): void {
    this.append();
    if (this.failed) throw this.#failure;
  }

  [Symbol.dispose](): void {
    this.#file.close();
  }

  /** Writes what is buffered, and never throws. */
  append(): void {
    const text = this.#buffer;
    this.#buffer = "";
    // After a gap, later lines would pass for whole games.
    if (this.failed) return;
    try {
      writingTo(this.path, () => {
        if (text.length > roomFor(this.path)) throw new Error("the disk is nearly full");
        writeAll(this.#file, text);
      });
    } catch (error) {
      this.#failure = error;
    }
  }
}
