import { RULE_SETS } from "../../engine/rules/builtin.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import { didYouMean } from "../player/suggest.ts";

/** The built-in set with this name, in any letter case. */
export function builtInRules(name: string): Rules | undefined {
  const key = name.trim().toLowerCase();
  return Object.hasOwn(RULE_SETS, key) ? RULE_SETS[key] : undefined;
}

/** Whether a value that is no built-in name is meant as a path. */
export function looksLikePath(value: string): boolean {
  return /[./\\]/.test(value);
}

/** Ends a message about a word that is neither a rule set's name nor a path. */
export function knownRules(word: string): string {
  return `${didYouMean(word, Object.keys(RULE_SETS))}, or a rule file's path`;
}
