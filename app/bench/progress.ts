import { printable } from "../../engine/errors.ts";
import { duration, fileSize, whole, wholeCount } from "../../render/report/numbers.ts";
import { type LiveText, openLiveText } from "../cli/live_text.ts";
import { printError } from "../cli/output.ts";
import { Forecast, secondsLeft } from "../jobs/forecast.ts";
import { type BenchPlan, gamesIn, type Shard } from "./plan.ts";

/** How far a run is. */
export interface RunStatus {
  readonly played: number;
  /** The games that it will have in the end. It falls when an agent drops out. */
  readonly total: number;
  /** The games that this command has played, without those of an earlier one. */
  readonly done: number;
  /** The lines of each game that is being played. */
  readonly open: readonly number[];
  /** The size that the file of `--moves` is expected to reach. */
  readonly movesBytes?: number;
}

/** The time that a run still needs. */
export interface TimeLeft {
  readonly seconds: number;
  /** Whether no game has ended yet, and nothing says when one will. */
  readonly isLowerBound: boolean;
}

/** A shorter run needs no bar, and is spared loading its library. */
const QUIET_MS = 300;
const REDRAW_MS = 100;
const BAR_COLUMNS = 16;
/** From so many lines on, one game is slow enough to be worth following. */
const LONG_GAME = 50_000;
const MOST_NAMED = 6;

/** The heading above the progress bar. */
export function headingOf(plan: BenchPlan, shard: Shard): string {
  const { agents, versus, rules } = plan;
  const names = agents.length > MOST_NAMED
    ? wholeCount(agents.length, "agent")
    : agents.map((agent) => agent.name).join(", ");
  const games = versus
    ? "a tournament"
    : wholeCount(gamesIn(plan, shard), "game") + (agents.length > 1 ? " each" : "");
  return printable(`Playing ${games} of ${names} under ${rules.name} rules.`) +
    "\nCtrl-C stops and reports the games so far.";
}

/**
 * Counts the seconds of play, from the last time that no line or game had come yet. A program's
 * slow start would otherwise be forecast for each of its games.
 */
export function playClock(startMs: number): (status: RunStatus, nowMs: number) => number {
  return ({ done, open }, nowMs) => {
    if (done === 0 && open.every((lines) => lines === 0)) startMs = nowMs;
    return (nowMs - startMs) / 1000;
  };
}

/** An estimate from the last `seconds`. Until a game ends, those under way are set against `cap`. */
export function timeLeft(status: RunStatus, seconds: number, cap: number | null): TimeLeft {
  const { played, total, done, open } = status;
  const begun = open.reduce((sum, lines) => sum + Math.min(lines / (cap ?? Infinity), 1), 0);
  const isLowerBound = done + begun === 0;
  const pace = isLowerBound ? open.length : done + begun;
  return { seconds: secondsLeft(seconds, pace, total - played - begun), isLowerBound };
}

/** The words beside the bar, after `seconds` of play. */
export function progressText(status: RunStatus, seconds: number, cap: number | null): string {
  const { played, total, done, open, movesBytes } = status;
  const left = timeLeft(status, seconds, cap);
  const longest = Math.max(0, ...open);
  // Where games take over a second each, the count alone would look like a hang.
  const isSlow = longest >= LONG_GAME || done < seconds;
  return [
    `${whole(played)}/${wholeCount(total, "game")}`,
    !left.isLowerBound && left.seconds > 0 && `${duration(Math.ceil(left.seconds))} left`,
    movesBytes !== undefined && `${fileSize(movesBytes)} in all`,
    // The line has room for one of these two.
    movesBytes === undefined && isSlow && longest > 0 && `one at ${wholeCount(longest, "line")}`,
  ].filter(Boolean).join(", ");
}

/** A run's progress on standard error: a bar where that is a terminal, or else a rare forecast. */
export class ProgressBar implements Disposable {
  readonly #secondsOfPlay = playClock(performance.now());
  readonly #forecast = new Forecast();
  #timer: ReturnType<typeof setTimeout>;
  #live: LiveText | undefined;
  #ended = false;

  constructor(
    heading: string,
    private readonly status: () => RunStatus,
    private readonly cap: number | null,
  ) {
    this.#timer = setTimeout(() => void this.#open(heading), QUIET_MS);
  }

  /** Prints a line above the bar. */
  log(line: string): void {
    this.#live?.clear();
    printError(line);
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    this.#ended = true;
    this.#live?.clear();
  }

  async #open(heading: string): Promise<void> {
    this.#live = await openLiveText();
    if (this.#ended) return;
    if (this.#live !== undefined) printError(`${heading}\n`);
    this.#timer = setInterval(() => this.#show(), REDRAW_MS);
  }

  #show(): void {
    const status = this.status();
    const seconds = this.#secondsOfPlay(status, performance.now());
    const left = timeLeft(status, seconds, this.cap);
    const notice = this.#forecast.notice(seconds, left.seconds, left.isLowerBound);
    const { movesBytes } = status;
    const size = movesBytes === undefined ? "" : `, and ${fileSize(movesBytes)} of --moves`;
    if (notice !== undefined) this.log(notice + size);
    const bar = "█".repeat(BAR_COLUMNS * status.played / status.total || 0);
    this.#live?.(`${bar.padEnd(BAR_COLUMNS, "░")} ${progressText(status, seconds, this.cap)}`);
  }
}
