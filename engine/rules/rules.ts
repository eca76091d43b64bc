import { WIDTH } from "../board.ts";
import type { Cell } from "../piece.ts";
import type { RandomizerName } from "../randomizers.ts";

/** What every rule set has. Rules are plain data: they survive JSON and `postMessage`. */
interface CommonRules {
  /** For people to read; nothing behaves differently because of it. */
  readonly name: string;
  /** Visible rows. */
  readonly height: number;
  readonly randomizer: RandomizerName;
  /** Next pieces on show. */
  readonly previews: number;
}

/** What the rule sets that run frame by frame share. */
interface TimedRules extends CommonRules {
  readonly framesPerSecond: number;
  /** The lowest level, which the first entry of `gravity` belongs to. */
  readonly firstLevel: number;
  /** Frames a row, level by level. The last entry holds for all later levels. */
  readonly gravity: readonly number[];
  /** Points for one to four rows at the first level. */
  readonly points: readonly number[];
  /** The highest score that can be counted, or null for no limit. */
  readonly scoreCap: number | null;
  /** Frames from a sideways press to its first repeat. */
  readonly shiftDelay: number;
  /** Frames between later repeats. Under standard rules, 0 slides all the way at once. */
  readonly shiftRepeat: number;
  /** Whether the landing place may be drawn. */
  readonly ghost: boolean;
  readonly hardDrop: boolean;
  readonly hold: boolean;
}

/** Offsets to try in order, by turn (`"0R"`, `"R2"`, …). y grows downward. */
export type KickTable = Readonly<Record<string, readonly Cell[]>>;

/** The guideline's extra points, at the first level. */
export interface Bonuses {
  /** For a T-spin that clears no, one, two or three rows. */
  readonly spin: readonly number[];
  /** For a mini T-spin that clears no, one or two rows. */
  readonly miniSpin: readonly number[];
  /** Added when one to four rows leave the well empty. */
  readonly perfectClear: readonly number[];
  /** The factor on a tetris or T-spin clear that follows another. */
  readonly backToBack: number;
  /** Added once for each earlier piece in an unbroken run of clears. */
  readonly combo: number;
}

/** The garbage rows that a clear makes. */
export interface AttackTable {
  /** For one to four rows. */
  readonly lines: readonly number[];
  /** For a T-spin that clears one, two or three rows. */
  readonly spin: readonly number[];
  /** For a mini T-spin that clears one or two rows. */
  readonly miniSpin: readonly number[];
  /** Added for the first, second, … piece in a row that clears. The last entry holds from then on. */
  readonly combo: readonly number[];
  /** Added to a tetris or T-spin clear that follows another. */
  readonly backToBack: number;
  /** For a clear that leaves the well empty, in place of all the above. */
  readonly perfectClear: number;
}

/** How an attack reaches the other well of a duel. */
export interface GarbageRules {
  /** Whether both wells get the same pieces. Their holes are drawn apart either way. */
  readonly samePieces: boolean;
  /** Whether nothing rises at a lock that clears lines. */
  readonly blockedByClears: boolean;
  /** The most rows that rise at one lock. */
  readonly cap: number;
  /** The frames from an attack until its rows are pending. Until then they cannot be cancelled. */
  readonly travel: number;
  /** The chance that a rising row draws its hole again. */
  readonly holeChange: number;
}

/** The rules of `classic` and `modern`, which share one frame step. */
export interface StandardRules extends TimedRules {
  readonly step: "standard";
  readonly rotation: "nintendo" | "srs";
  /** Whether a turn may push the piece off a side wall. For rules without `kicks`. */
  readonly wallKick: boolean;
  readonly kicks: { readonly I: KickTable; readonly others: KickTable } | null;
  /**
   * While Left and Right are both held: neither acts, or the one pressed later does. A person's
   * handling has `newestCharges`, under which the other's auto-shift also stops charging meanwhile.
   */
  readonly opposingShifts: "cancel" | "newest" | "newestCharges";
  /**
   * Down either moves a row every so many frames, or multiplies gravity, up to at once. A person's
   * handling has `sdf`, a factor that takes gravity to be at least 0.05 rows a frame.
   */
  readonly softDrop:
    | { readonly repeat: number }
    | { readonly factor: number | "instant" }
    | { readonly sdf: number };
  readonly softDropPoints: number;
  readonly hardDropPoints: number;
  /** Frames that a piece may rest. With null it locks when gravity would next move it. */
  readonly lockDelay: number | null;
  /** Moves that may restart the lock delay before the piece reaches a new lowest row. */
  readonly lockResets: number;
  /** Whether locking wholly above the visible rows ends the game. */
  readonly lockOut: boolean;
  readonly bonuses: Bonuses | null;
  /** For rules with bonuses. Default: `USUAL_ATTACK`. */
  readonly attack?: AttackTable;
  /** For duels. Default: `USUAL_GARBAGE`. */
  readonly garbage?: GarbageRules;
}

/** The rules of the NES cartridge, whose timing has a frame step of its own. */
export interface CartridgeRules extends TimedRules {
  readonly step: "cartridge";
  /** Frames in which a game's first piece does not fall. */
  readonly startDelay: number;
  /** The level from which pieces fall two rows a frame, as in tournaments. Default: none. */
  readonly doubleSpeedLevel?: number | null;
}

/** The rules of the papers' game, which has no frames: a piece drops straight down. */
export interface ResearchRules extends CommonRules {
  readonly step: "placement";
  /** Columns. Default: ten. */
  readonly width?: number;
  /** The letters of the only pieces that are dealt, such as `SZ`. Default: all seven. */
  readonly pieces?: string;
}

/** Rules that are played with buttons, frame by frame. */
export type FrameRules = StandardRules | CartridgeRules;

/** Any rule set. */
export type Rules = FrameRules | ResearchRules;

/** The highest level that a game may start on. */
export const MAX_START_LEVEL = 255;
/** The widths that rules without frames allow. Every piece can lie flat in the narrowest. */
export const WIDTH_RANGE = { min: 4, max: WIDTH } as const;
/** The heights that rules without frames allow. */
export const HEIGHT_RANGE = { min: 4, max: 20 } as const;
/** The most next pieces that rules may show. */
export const MAX_PREVIEWS = 6;

/** Whether the rules are played frame by frame. */
export function hasFrames(rules: Rules): rules is FrameRules {
  return rules.step !== "placement";
}

/** The columns of the board. */
export function widthOf(rules: Rules): number {
  return hasFrames(rules) ? WIDTH : rules.width ?? WIDTH;
}

/** Whether clears make garbage for an opponent, as they do under the guideline's scoring. */
export function hasAttack(rules: Rules): boolean {
  return rules.step === "standard" && rules.bonuses !== null;
}

/** Whether the player can put a piece on hold. */
export function hasHold(rules: Rules): boolean {
  return hasFrames(rules) && rules.hold;
}

/** Whether a piece can make a half turn, as it can where there are kick tables. */
export function hasHalfTurn(rules: Rules): boolean {
  return rules.step === "standard" && rules.kicks !== null;
}

/** The level that a game starts on unless another is asked for. */
export function firstLevelOf(rules: Rules): number {
  return hasFrames(rules) ? rules.firstLevel : 0;
}

/** The frames that gravity takes for one row at this level. */
export function framesPerRow({ gravity, firstLevel }: FrameRules, level: number): number {
  return gravity[Math.min(level - firstLevel, gravity.length - 1)];
}

/** What points are multiplied by at this level. */
export function levelFactor({ firstLevel }: FrameRules, level: number): number {
  return level - firstLevel + 1;
}

/** The score as these rules can count it. */
export function cappedScore({ scoreCap }: FrameRules, score: number): number {
  return scoreCap !== null && score > scoreCap ? scoreCap : score;
}

/** The points for clearing `rows` rows at this level, without any bonus. */
export function clearPoints(rules: FrameRules, rows: number, level: number): number {
  return rows === 0 ? 0 : rules.points[Math.min(rows, 4) - 1] * levelFactor(rules, level);
}
