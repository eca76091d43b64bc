import type { Random } from "../../engine/random.ts";
import { classic } from "../../engine/rules/builtin.ts";
import type { FrameRules } from "../../engine/rules/rules.ts";
import { DEFAULT_LIMITS, type Limits } from "../agent.ts";
import { type Stage, StageTable } from "./stage.ts";

const COMPETITION_LEVEL = 18;
const COMPETITION_LINES = 230;
const FASTEST_LEVEL = 29;
const MISDROP = 0.02;

/**
 * A competition player's limits, or "any" for a level and limits drawn at random. "misdrops" is the
 * same with misdrops, and "late tap" the fastest level of `classic`.
 */
type Player = Competitor | "any" | "misdrops" | "late tap";

/** How a player of matches differs from the usual one. */
interface Competitor extends Partial<Limits> {
  readonly level?: number;
  readonly previews?: 0;
}

/** The games of a training run, and how far they stray from the best moves. */
export interface Course {
  /** Who plays each game, in turn. */
  readonly players: readonly Player[];
  /** The share of moves chosen for a random next piece, so that training sees what a search will. */
  readonly secondBestShare: number;
  /** The share of moves that are random, so that bad boards get values too. */
  readonly randomShare: number;
  /** Whether a match is followed by one from line 0. Random starts seldom reach the first lines. */
  readonly wholeMatches?: boolean;
}

const times = (count: number, player: Player): Player[] => Array(count).fill(player);

/** Learning from nothing leaves out the handicaps. */
export const BASICS: Course = {
  players: [
    ...times(3, { tapGap: 2 }),
    ...times(3, { tapGap: 3 }),
    ...times(4, { tapGap: 5 }),
    ...times(3, { tapGap: 2, reaction: 18 }),
    ...times(3, "any"),
  ],
  secondBestShare: 0.08,
  randomShare: 0.003,
};

/** A network that can play is ready for the handicaps, for slow fingers and for no preview. */
export const POLISH: Course = {
  players: [
    ...times(8, { tapGap: 2 }),
    ...times(6, { tapGap: 3 }),
    ...times(2, { tapGap: 5 }),
    { tapGap: 6 },
    ...times(4, { tapGap: 3, misdrop: MISDROP }),
    ...times(2, { tapGap: 6, reaction: 18, level: 19 }),
    ...times(2, { tapGap: 2, reaction: 18 }),
    { tapGap: 3, previews: 0 },
    ...times(4, "any"),
    "misdrops",
    "late tap",
  ],
  secondBestShare: 0.08,
  randomShare: 0.001,
};

/** A polished network learns most from whole matches of good play. */
export const FINISH: Course = {
  players: [
    ...times(22, { tapGap: 2 }),
    ...times(16, { tapGap: 3 }),
    ...times(4, { tapGap: 5 }),
    ...times(2, { tapGap: 6 }),
    ...times(7, { tapGap: 3, misdrop: MISDROP }),
    ...times(3, { tapGap: 6, reaction: 18, level: 19 }),
    ...times(3, { tapGap: 2, reaction: 18 }),
    ...times(2, { tapGap: 3, previews: 0 }),
    ...times(3, "any"),
    "misdrops",
    "late tap",
  ],
  secondBestShare: 0.04,
  randomShare: 0.0005,
  wholeMatches: true,
};

// What the random games draw from.
const LEVELS = [0, 5, 8, 9, 12, 15, 17, 18, 18, 19, 19, 24, 27, 28, 29, 29, 29, 29];
const TAP_GAPS = [2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 8];
const REACTIONS = [0, 0, 0, 0, 0, 0, 0, 0, 12, 18, 24, 60];
const LINE_CAPS = [COMPETITION_LINES, null];

/** Picks where training games start: mostly competition games from level 18, and some at random. */
export class Curriculum {
  readonly #tables = new Map<string, StageTable>();

  constructor(private readonly rules: FrameRules, readonly course: Course) {}

  /**
   * The stage at which the game with this index restarts, on an empty board.
   * @param isFirst First games always start at random lines, so that they do not run in step.
   */
  start(game: number, random: Random, isFirst: boolean): Stage {
    // An empty board can only come after an even number of lines.
    let lines = 2 * random.below(COMPETITION_LINES / 2);
    const player = this.course.players[game % this.course.players.length];
    if (typeof player !== "string") {
      if (this.course.wholeMatches && !isFirst) lines = 0;
      const { level = COMPETITION_LEVEL, previews, ...limits } = player;
      const rules = previews === undefined ? this.rules : { ...this.rules, previews };
      const stages = this.#stagesFor(rules, { ...limits, maxLines: COMPETITION_LINES });
      return stages.stageAt(stages.levelAfter(level, 0, lines), lines);
    }
    const any = <T>(values: readonly T[]): T => values[random.below(values.length)];
    const limits = {
      tapGap: any(TAP_GAPS),
      reaction: any(REACTIONS),
      maxLines: any(LINE_CAPS),
      misdrop: player === "misdrops" ? MISDROP : 0,
    };
    return player === "late tap"
      ? this.#stagesFor(classic, limits).stageAt(FASTEST_LEVEL, lines)
      : this.#stagesFor(this.rules, limits).stageAt(any(LEVELS), lines);
  }

  /** Whether to restart a game. One without a cap might never end by itself. */
  isOver({ finished, lines }: Stage): boolean {
    return finished || lines > COMPETITION_LINES + 20;
  }

  #stagesFor(rules: FrameRules, limits: Partial<Limits>): StageTable {
    const key = JSON.stringify([rules === classic, rules.previews, limits]);
    if (!this.#tables.has(key)) {
      const all = { ...DEFAULT_LIMITS, ...limits };
      this.#tables.set(key, new StageTable(rules, all, this.course !== BASICS));
    }
    return this.#tables.get(key)!;
  }
}
