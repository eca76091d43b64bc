import type { Figure as Measure } from "../../../engine/figures/figure.ts";
import { FIGURES } from "../../../engine/figures/registry.ts";
import type { Tally } from "../../../engine/figures/tally.ts";
import type { GameView } from "../../../engine/game.ts";
import { modeRulesOf } from "../../../engine/modes/registry.ts";
import type { GameScene, ShownFigure } from "../../../render/scene.ts";
import { isTimed } from "../../player/scores/entry.ts";
import { timeText } from "../../player/clock_time.ts";
import { figure } from "./game_scene.ts";

/** Stands for a figure that has no value. */
export const NO_VALUE = "-";

/** What players' abbreviations stand for. */
export const EXPLANATIONS: Readonly<Record<string, string>> = {
  PPS: "pieces per second",
  KPP: "keys per piece",
  APM: "attack per minute",
};

const FORMATS: Readonly<Record<Measure["unit"], (value: number) => string>> = {
  count: String,
  rate: (value) => value.toFixed(value < 10 ? 2 : 1),
  share: (value) => `${Math.round(100 * value)}%`,
  seconds: (value) => timeText(value),
};

/** The figures that count key presses, and so say nothing of swipes and taps. */
const KEY_FIGURES = ["keysPerPiece", "finesseFaults"];

/** The figures of a game's scene: how its mode stands, and how it is being played. */
export function figuresOf(
  game: GameView,
  tally: Tally,
  isByGestures = false,
): Pick<GameScene, "figures" | "playFigures"> {
  const playFigures = Object.entries(tally.values(game))
    .filter(([name]) => FIGURES[name].suits(game) && !(name === "seconds" && isTimed(game.mode)))
    .filter(([name]) => !(isByGestures && KEY_FIGURES.includes(name)))
    .map(([name, value]) => {
      const { label, unit } = FIGURES[name];
      return {
        label,
        value: value === null ? NO_VALUE : FORMATS[unit](value),
        help: EXPLANATIONS[label],
      };
    });
  return { figures: mainFigures(game), playFigures };
}

/** A rate, such as pieces a second, as it is shown. */
export function rateText(value: number | null): string {
  return value === null ? NO_VALUE : FORMATS.rate(value);
}

/** A share, such as the tetris rate, as it is shown. */
export function shareText(value: number | null): string {
  return value === null ? NO_VALUE : FORMATS.share(value);
}

/**
 * Whether the clock that is on show has moved on in the last frame.
 * @param later Asks instead about the frame that comes this many after it.
 */
export function hasClockTicked({ clock, mode, rules }: GameView, later = 0): boolean {
  const ticksPerFrame = (isTimed(mode) ? 10 : 1) / rules.framesPerSecond;
  const frame = clock + later;
  return Math.floor(frame * ticksPerFrame) > Math.floor((frame - 1) * ticksPerFrame);
}

/** What the mode is ranked by comes first, then what is left to do. */
export function mainFigures(game: GameView): ShownFigure[] {
  const { score, lines, clock, remaining = 0, rules, mode, phase } = game;
  const { ranking, goal } = modeRulesOf(mode);
  const time = (label: string, frames: number): ShownFigure => ({
    label,
    value: timeText(frames / rules.framesPerSecond, phase.kind === "over" ? 2 : 1),
  });
  const first = {
    ...ranking === "time" ? time("Time", clock) : figure("Score", score),
    isMain: true,
  };
  if (goal === undefined || game.goal) return [first, figure("Lines", lines)];
  if (goal.unit === "frames") return [first, figure("Lines", lines), time("Time left", remaining)];
  return [first, figure(goal.unit === "rows" ? "Rows left" : "Lines left", remaining)];
}
