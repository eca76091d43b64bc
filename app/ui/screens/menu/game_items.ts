import {
  amountOf,
  formatMode,
  modeRulesOf,
  MODES,
  parseMode,
} from "../../../../engine/modes/registry.ts";
import { RULE_SETS } from "../../../../engine/rules/builtin.ts";
import type { FrameRules } from "../../../../engine/rules/rules.ts";
import { sentence } from "../../../player/errors.ts";
import type { Context } from "../../screen.ts";
import type { ListItem } from "../list_screen.ts";
import { startLevel } from "../new_game.ts";
import { choiceItem, type Setter } from "./choice_item.ts";

/** Menus offer the levels up to the one where Nintendo's gravity stops growing. */
const HIGHEST_LEVEL = 29;
/** A mode with more numbers than this is offered with half its default, the default, and twice. */
const MOST_AMOUNTS = 10;

const RULE_SUMMARIES: Readonly<Record<string, string>> = {
  classic: "The plain old game, with a hard drop and no waiting between pieces.",
  nes: "The NES cartridge, frame for frame: no hard drop, no ghost.",
  pal: "The European NES cartridge: 50 frames a second, and faster levels.",
  modern: "Today's game: hold, five previews, wall kicks, T-spins and combos.",
  research: "The papers' game for agents: pieces drop straight down, with no clock.",
};

/** The row that picks one of these rule sets. */
export function rulesItem(
  { ruleSets }: Context,
  names: readonly string[],
  chosen: string,
  set: Setter<string>,
): ListItem {
  const help = Object.hasOwn(RULE_SETS, chosen) ? RULE_SUMMARIES[chosen] : "From your rule file.";
  return choiceItem("Rules", names, chosen, { help, show: (name) => ruleSets[name].name, set });
}

/** The row that picks the mode, and one for its number if it has one. */
export function modeItems(chosen: string, set: Setter<string>): ListItem[] {
  const mode = parseMode(chosen);
  const { summary, amount: range } = modeRulesOf(mode);
  const help = summary(amountOf(mode));
  const byName = choiceItem("Mode", Object.keys(MODES), mode.name, {
    help,
    set: (name) => set(formatMode({ name })),
  });
  if (range === undefined) return [byName];
  const { min, max, default: usual, unit } = range;
  const offered = max - min < MOST_AMOUNTS
    ? Array.from({ length: max - min + 1 }, (_, index) => min + index)
    : [Math.ceil(usual / 2), usual, 2 * usual];
  const amounts = [...new Set([...offered, amountOf(mode)])].sort((a, b) => a - b);
  const byAmount = choiceItem(sentence(unit), amounts, amountOf(mode), {
    help,
    set: (amount) => set(formatMode({ ...mode, amount })),
  });
  return [byName, byAmount];
}

/** The row that sets the start level, among those that these rules have. */
export function levelItem(rules: FrameRules, chosen: number | null, set: Setter<number>): ListItem {
  const levels = [...Array(HIGHEST_LEVEL + 1).keys()].filter((level) => level >= rules.firstLevel);
  return choiceItem("Start level", levels, startLevel(rules, { level: chosen }), {
    help: "On a higher level, pieces fall faster and lines pay more.",
    set,
  });
}
