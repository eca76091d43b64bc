/** The drills, as `--drill` names them. */
export const DRILLS = ["mistakes", "tactics", "finesse"] as const;

export type DrillName = (typeof DRILLS)[number];

/** The rule sets that have tactics. */
export const TACTIC_RULES = ["modern", "nes"] as const;

export type TacticRules = (typeof TACTIC_RULES)[number];

/** The tactics that suit a player of these rules. */
export function tacticRulesFor(rules: string): TacticRules {
  return rules === "nes" || rules === "pal" ? "nes" : "modern";
}
