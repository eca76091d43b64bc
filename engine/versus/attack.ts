import type { AttackTable, Rules } from "../rules/rules.ts";
import type { ScoredLock } from "../standard/scoring.ts";

/** The guideline's table, for rules that name no other. */
export const USUAL_ATTACK: AttackTable = {
  lines: [0, 1, 2, 4],
  spin: [2, 4, 6],
  miniSpin: [0, 1],
  combo: [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
  backToBack: 1,
  perfectClear: 10,
};

/** The most rows that one entry of a table may give, and the most entries of its `combo`. */
export const MAX_ATTACK = 40;
export const MAX_COMBO_ENTRIES = 31;

/** The table that these rules attack by. */
export function attackTableOf(rules: Rules): AttackTable {
  return rules.step === "standard" && rules.attack || USUAL_ATTACK;
}

/** The garbage rows that a lock makes, before any cancel those that are pending. */
export function attackOf(table: AttackTable, lock: ScoredLock): number {
  const { rows, spin, backToBack, combo, perfect } = lock;
  if (rows === 0) return 0;
  if (perfect) return table.perfectClear;
  const mini = spin === "mini" ? table.miniSpin[rows - 1] : undefined;
  const spun = spin === "none" ? undefined : mini ?? table.spin[rows - 1];
  return (spun ?? table.lines[Math.min(rows, 4) - 1]) + (backToBack ? table.backToBack : 0) +
    table.combo[Math.min(combo, table.combo.length) - 1];
}
