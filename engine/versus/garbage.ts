import type { GarbageRules, Rules } from "../rules/rules.ts";

/** The duel that people know from Jstris and TETR.IO, for rules that name no other. */
export const USUAL_GARBAGE: GarbageRules = {
  samePieces: true,
  blockedByClears: true,
  cap: 8,
  travel: 20,
  holeChange: 0.3,
};

/** The duel of Cold Clear's battle simulator, in which garbage comes at once and nothing blocks it. */
export const SIMULATOR_GARBAGE: GarbageRules = {
  samePieces: false,
  blockedByClears: false,
  cap: 10,
  travel: 0,
  holeChange: 0.3,
};

/** How garbage moves in a duel under these rules. */
export function garbageRulesOf(rules: Rules): GarbageRules {
  return rules.step === "standard" && rules.garbage || USUAL_GARBAGE;
}

/** These rules with some of their garbage rules changed, and all of those written out. */
export function withGarbageRules<R extends Rules>(rules: R, changes: Partial<GarbageRules>): R {
  if (rules.step !== "standard") return rules;
  return { ...rules, garbage: { ...garbageRulesOf(rules), ...changes } };
}

/** The most pending rows that rise after a lock that has cleared so many lines. */
export function mostRising({ cap, blockedByClears }: GarbageRules, cleared: number): number {
  return cleared > 0 && blockedByClears ? 0 : cap;
}
