import { isRankedByTime, modeRulesOf } from "../../engine/modes/registry.ts";
import { framesPerRow, hasFrames } from "../../engine/rules/rules.ts";
import { attackTableOf, USUAL_ATTACK } from "../../engine/versus/attack.ts";
import type { GameStart, Turn } from "../agent.ts";
import * as at from "./layout.ts";

/** A piece must cross a tall stack to reach the shaft, so a row's fall must last this many taps. */
const TAPS_A_ROW = 5;

/** What to play this turn for. `knowsFourWide` is whether the weights were trained for that. */
export function styleOf(turn: Turn, game: GameStart, knowsFourWide: boolean): number {
  if (turn.pending !== undefined) return at.DUEL;
  if (isRankedByTime(game.mode)) return at.CLEAR;
  return knowsFourWide && suitsFourWide(turn, game) ? at.FOUR_WIDE : at.SOLO;
}

/**
 * Four-wide combos make the most attack, but T-spins make more points a line. They also need a
 * stack near the top and no slips, which is nothing to teach a person.
 */
function suitsFourWide({ level }: Turn, { rules, mode, limits, coaching }: GameStart): boolean {
  const { levelRises, goal } = modeRulesOf(mode);
  if (coaching || levelRises || goal?.unit === "lines" || limits.misdrop > 0) return false;
  const { combo } = attackTableOf(rules);
  const combosPay = USUAL_ATTACK.combo.every((usual, i) => (combo[i] ?? combo.at(-1)) >= usual);
  return combosPay && hasFrames(rules) && framesPerRow(rules, level) >= TAPS_A_ROW * limits.tapGap;
}
