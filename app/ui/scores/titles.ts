import { counted } from "../../../engine/counted.ts";
import { ENDLESS, MODES } from "../../../engine/modes/registry.ts";
import { VERSUS } from "../../../engine/modes/versus.ts";
import { RULE_SETS } from "../../../engine/rules/builtin.ts";
import { sentence } from "../../player/errors.ts";
import { DAILY } from "../../player/scores/score_list.ts";
import type { ScoreList } from "../../player/store.ts";

const ACRONYMS = ["nes", "pal"];

/** A rule set's name as players write it. One from a user's file stays as they spelt it. */
export function rulesTitle(name: string): string {
  if (ACRONYMS.includes(name)) return name.toUpperCase();
  return Object.hasOwn(RULE_SETS, name) ? sentence(name) : name;
}

/** A mode's number with its unit: `40 lines`, `height 3`. */
export function amountText(mode: string, amount: number): string {
  const unit = MODES[mode]?.amount?.unit ?? "";
  return unit.endsWith("s") ? counted(amount, unit.slice(0, -1)) : `${unit} ${amount}`.trim();
}

/** A game in players' words: `NES`, `Sprint, 40 lines`, `Classic sprint, 20 lines (aided)`. */
export function gameTitle(list: Pick<ScoreList, "rules" | "mode"> & Partial<ScoreList>): string {
  const { rules, mode, changes, aided } = list;
  if (changes === DAILY) return aided ? "Daily sprint (aided)" : "Daily sprint";
  const [name, amount] = mode.split(":");
  const usualRules = name === VERSUS.name ? "modern" : MODES[name]?.defaultRules;
  const kind = name === ENDLESS.name
    ? rulesTitle(rules)
    : rules === usualRules
    ? sentence(name)
    : `${rulesTitle(rules)} ${name}`;
  const game = amount === undefined ? kind : `${kind}, ${amountText(name, Number(amount))}`;
  const notes = [changes, aided && "aided"].filter(Boolean);
  return notes.length === 0 ? game : `${game} (${notes.join("; ")})`;
}
