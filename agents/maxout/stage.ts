import { levelAfter } from "../../engine/nes/scoring.ts";
import { type FrameRules, framesPerRow } from "../../engine/rules/rules.ts";
import { levelsGained } from "../../engine/standard/scoring.ts";
import type { Limits } from "../agent.ts";
import { contextOf, isHopeless, type Speeds } from "./context.ts";

// Losses are counted in lines: one is what a line earns as part of a tetris.

/** How much of the loss that comes a piece later counts now. */
export const DISCOUNT = 0.99;
/** Every loss has this added, since the network predicts a logarithm. */
export const BASE_LOSS = 2;
/** What clearing 0 to 4 rows loses, at 40, 100, 300 and 1200 points. */
export const BURN_LOSS = [0, 1 - 40 / 300, 2 - 100 / 300, 3 - 300 / 300, 0];

/** A last tetris can end this many lines past the cap. */
const OVERSHOOT = 3;
/** A top-out loses the lines left, times this, since later levels pay more for a line. */
const LATER_LINE_WORTH = 1.15;
/** The most lines that a top-out is charged for. */
const MAX_STAKE = 230;
/** From this many lines before the cap, it matters whether they divide into tetrises. */
const ALIGNMENT_HORIZON = 48;
const MEAN_ALIGNMENT_LOSS = (BURN_LOSS[1] + BURN_LOSS[2] + BURN_LOSS[3]) / 4;

/** The stages of games under one set of rules and limits. */
export class StageTable {
  readonly #stages = new Map<number, Stage>();

  /** @param isPolished Whether the network has learned the handicaps, and so is told of them. */
  constructor(readonly rules: FrameRules, readonly limits: Limits, readonly isPolished = false) {}

  stageAt(level: number, lines: number): Stage {
    const key = level * 2 ** 32 + lines;
    if (!this.#stages.has(key)) this.#stages.set(key, new Stage(this, level, lines));
    return this.#stages.get(key)!;
  }

  levelAfter(level: number, lines: number, cleared: number): number {
    if (this.rules.step === "cartridge") return levelAfter(level, lines, cleared);
    return level + levelsGained(lines, cleared);
  }

  timingAt(level: number): Speeds {
    const { rules, limits: { tapGap, reaction } } = this;
    return {
      framesPerRow: Math.max(Math.round(framesPerRow(rules, level)), 1),
      tapGap,
      // A hard drop is a tap too, and the next piece comes at once.
      wait: rules.step === "standard" && rules.hardDrop ? tapGap - 1 : 0,
      reaction: rules.previews > 0 ? reaction : Infinity,
    };
  }
}

/**
 * The stage to plan a real game from. The first level that is too fast for the player's taps is
 * treated as a line cap, so that the agent takes risks for the last lines before it.
 */
export function stageToPlay(
  rules: FrameRules,
  limits: Limits,
  level: number,
  lines: number,
  isPolished = false,
): Stage {
  // A reaction time hides only the newest preview, and the first is the one that is read.
  if (rules.previews > 1) limits = { ...limits, reaction: 0 };
  const stages = new StageTable(rules, limits, isPolished);
  if (isHopeless(stages.timingAt(level))) return stages.stageAt(level, lines);
  const horizon = Math.min(limits.maxLines ?? Infinity, lines + MAX_STAKE);
  for (let later = lines, reached = level; later < horizon; later++) {
    const next = stages.levelAfter(reached, later, 1);
    if (next > reached && isHopeless(stages.timingAt(next))) {
      const capped = { ...limits, maxLines: later + 1 };
      return new StageTable(rules, capped, isPolished).stageAt(level, lines);
    }
    reached = next;
  }
  return stages.stageAt(level, lines);
}

/** A level and a line count, with all that follows from them. */
export class Stage {
  readonly timing: Speeds;
  /** The chance of a misdrop that is planned for. */
  readonly misdrop: number;
  readonly context: Int32Array;
  /** Whether the line cap has been reached. */
  readonly finished: boolean;
  /** The loss of topping out here. */
  readonly topOutLoss: number;
  readonly #alignmentLoss: number;
  readonly #later: (Stage | undefined)[] = [this, undefined, undefined, undefined, undefined];

  constructor(private readonly stages: StageTable, readonly level: number, readonly lines: number) {
    const linesLeft = (stages.limits.maxLines ?? Infinity) - lines;
    const timingIn = (more: number): Speeds =>
      stages.timingAt(stages.levelAfter(level, lines, more));
    this.timing = timingIn(0);
    this.misdrop = stages.isPolished ? stages.limits.misdrop : 0;
    this.context = contextOf(timingIn, linesLeft, stages.isPolished ? stages.limits : undefined);
    this.finished = linesLeft <= 0;
    this.#alignmentLoss = alignmentLoss(linesLeft);
    const stake = Math.min(linesLeft, MAX_STAKE) + OVERSHOOT;
    this.topOutLoss = BASE_LOSS + LATER_LINE_WORTH * stake - this.#alignmentLoss;
  }

  /** The stage that clearing so many rows leads to. */
  after(cleared: number): Stage {
    const { stages, level, lines } = this;
    return this.#later[cleared] ??= stages.stageAt(
      stages.levelAfter(level, lines, cleared),
      lines + cleared,
    );
  }

  /** The loss of a move that clears so many rows, without what comes after it. */
  lossOf(cleared: number): number {
    const realigned = this.after(cleared).#alignmentLoss - this.#alignmentLoss;
    return BASE_LOSS * (1 - DISCOUNT) + BURN_LOSS[cleared] + realigned;
  }
}

/**
 * The loss that follows from the line count alone. The best game starts its last tetris one line
 * short of the cap, so up to three lines can be burnt at no further cost. Computing this spares the
 * network from learning it.
 */
function alignmentLoss(linesLeft: number): number {
  if (linesLeft <= 0) return OVERSHOOT + linesLeft;
  if (linesLeft >= ALIGNMENT_HORIZON) return MEAN_ALIGNMENT_LOSS;
  const certainty = 1 - linesLeft / ALIGNMENT_HORIZON;
  return MEAN_ALIGNMENT_LOSS + certainty * (BURN_LOSS[(linesLeft - 1) % 4] - MEAN_ALIGNMENT_LOSS);
}
