import process from "node:process";
import type { GenerationResult } from "../../agents/learn/learner.ts";
import type { WeightsFile } from "../../agents/learn/weights_file.ts";
import { printable } from "../../engine/errors.ts";
import { curveLines } from "../../render/report/curve.ts";
import { duration, measured, whole, wholeCount } from "../../render/report/numbers.ts";
import type { LiveText } from "../cli/live_text.ts";
import { printError } from "../cli/output.ts";
import { Forecast, secondsLeft } from "../jobs/forecast.ts";
import type { TrainingPlan } from "./plan.ts";

const CURVE_ROOM = { columns: 80, rows: 8 };
/** Small generations and final games can end by the hundred in a second. */
const REDRAW_MS = 100;

/**
 * The learning curve and a line of status, redrawn on standard error where that is a terminal.
 * Anywhere, it says so when a run is a long one.
 */
export class TrainingDisplay implements Disposable {
  readonly #started: number;
  readonly #forecast = new Forecast();
  /** When the stage under way was first shown, and how far it was then. */
  #stage: { readonly since: number; readonly from: number } | undefined;
  #drawnAt = -Infinity;

  constructor(
    private readonly live: LiveText | undefined,
    private readonly generations: number,
    private readonly unit: string,
    private readonly now: () => number = () => performance.now(),
    private readonly log: (line: string) => void = printError,
  ) {
    this.#started = now();
  }

  /** Shows the generations that are done. */
  learning(curve: readonly GenerationResult[]): void {
    const score = curve.length > 0 ? `: ${measured(curve.at(-1)!.score)} ${this.unit}` : "";
    // Better weights play longer games, and the final games are still to come.
    const left = this.#foresee(curve.length, this.generations, true);
    const status = `generation ${whole(curve.length)} of ${whole(this.generations)}${score}`;
    this.#draw(curve, status, left);
  }

  /** Shows how far the final games are. */
  testing(curve: readonly GenerationResult[], played: number, games: number): void {
    if (played === 0) [this.#drawnAt, this.#stage] = [-Infinity, undefined];
    const left = this.#foresee(played, games, false);
    this.#draw(curve, `final score: game ${whole(played)} of ${whole(games)}`, left);
  }

  [Symbol.dispose](): void {
    this.live?.clear();
  }

  /** The seconds that the stage still needs. It prints a notice if one is due. */
  #foresee(done: number, total: number, isLowerBound: boolean): number {
    const now = this.now();
    const { since, from } = this.#stage ??= { since: now, from: done };
    const left = secondsLeft((now - since) / 1000, done - from, total - done);
    const notice = this.#forecast.notice((now - this.#started) / 1000, left, isLowerBound);
    if (notice !== undefined) {
      this.live?.clear();
      this.log(notice);
    }
    return left;
  }

  #draw(curve: readonly GenerationResult[], status: string, left: number): void {
    if (this.live === undefined || this.now() < this.#drawnAt + REDRAW_MS) return;
    this.#drawnAt = this.now();
    // A terminal that does not know its size says 0.
    const columns = Math.min(process.stderr.columns || Infinity, CURVE_ROOM.columns);
    const rows = Math.min(Math.max((process.stderr.rows || Infinity) - 3, 1), CURVE_ROOM.rows);
    const lines = curveLines(curve.map(({ score }) => score), this.generations, { columns, rows });
    const seconds = Math.ceil((this.#drawnAt - this.#started) / 1000);
    const rest = Number.isFinite(left) && left > 0 ? `; ${duration(Math.ceil(left))} left` : "";
    this.live([...lines, `${status} (${duration(seconds)}${rest})`].join("\n"));
  }
}

/** What a finished run prints about its learning. */
export function curveReport(
  curve: readonly GenerationResult[],
  unit: string,
  seconds: number,
): string[] {
  const pieces = curve.reduce((sum, { pieces }) => sum + pieces, 0);
  return [
    ...curveLines(curve.map(({ score }) => score), curve.length, CURVE_ROOM),
    `${wholeCount(curve.length, "generation")}, scored in ${unit}; ${measured(pieces)} pieces; ` +
    duration(seconds),
    "",
  ];
}

/** What a finished run prints about its weights. */
export function weightsReport({ out }: TrainingPlan, file: WeightsFile): string[] {
  const weights = "weights" in file ? Object.entries(file.weights) : [];
  const width = Math.max(20, ...weights.map(([name]) => name.length + 1));
  const lines = weights.map(([name, weight = 0]) => {
    const isTiny = weight !== 0 && Math.abs(weight) < 0.001;
    return name.padEnd(width) + (isTiny ? weight.toExponential(1) : weight.toFixed(3)).padStart(8);
  });
  if (lines.length > 0) lines.push("");
  const score = file.trained?.score;
  if (score !== undefined) {
    const [mean, low, high] = [score.mean, ...score.ci95].map(measured);
    const games = wholeCount(score.games, "fresh game");
    lines.push(`Score: ${mean} ${score.unit} (95%: ${low} to ${high}) over ${games}`);
    if (score.capped > 0) lines.push(`The line cap stopped ${whole(score.capped)} of them.`);
    lines.push(`Check: ${score.command}`);
  }
  return [...lines, `Weights: ${out}`].map(printable);
}
