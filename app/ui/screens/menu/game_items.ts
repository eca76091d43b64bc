import {
  amountOf,
  formatMode,
  modeRulesOf,
  MODES,
  parseMode,
} from "../../../../engine/modes/registry.ts";
import { RULE_SETS } from "../../../../engine/rules/builtin.ts";
import { hasFrames } from "../../../../engine/rules/rules.ts";
import { sentence } from "../../../player/errors.ts";
import { type GameChoice, withLevel } from "../../../player/levels.ts";
import { scoreListOf } from "../../../player/scores/score_list.ts";
import type { Feedback } from "../../offer.ts";
import { amountText, gameTitle, rulesTitle } from "../../scores/titles.ts";
import type { Context } from "../../screen.ts";
import { type Chooser, chooser, type ListItem } from "../list_items.ts";
import { newGame, playableRules, startLevel } from "../new_game.ts";

/** Menus offer the levels up to the one where Nintendo's gravity stops growing. */
const HIGHEST_LEVEL = 29;
/** A mode with more numbers than this is offered with half its default, the default, and twice. */
const MOST_AMOUNTS = 10;
/** Stands in a row that these rules or this mode have no use for, so that the other rows stay put. */
const NO_CHOICE = "none";

const RULE_SUMMARIES: Readonly<Record<string, string>> = {
  classic: "The plain old game, with a hard drop and no waiting between pieces.",
  nes: "The NES cartridge, frame for frame: no hard drop, no ghost.",
  pal: "The European NES cartridge: 50 frames a second, and faster levels.",
  modern: "Today's game: hold, five previews, wall kicks, T-spins and combos.",
  research: "The papers' game for agents: pieces drop straight down, with no clock.",
};

/** The game that `--mode` gives for this name alone. */
export function modeGame(name: string): GameChoice {
  return { rules: MODES[name].defaultRules ?? "classic", mode: formatMode({ name }) };
}

/** The game that `--rules` gives for this name alone. */
export function rulesGame(rules: string): GameChoice {
  return { rules, mode: "endless" };
}

export function isSameGame(a: GameChoice, b: GameChoice): boolean {
  return a.rules === b.rules && a.mode === b.mode;
}

/** The row that starts a game, with the level that the game remembers beside it. */
export function gameItem(context: Context, game: GameChoice, label?: string): ListItem {
  const mode = parseMode(game.mode);
  return {
    label: label ?? gameTitle(scoreListOf(playableRules(context, game.rules), false, mode)),
    help: game.mode === "endless" ? rulesSummary(game.rules) : modeSummary(game.mode),
    choice: rememberedLevel(context, game),
    open: () => context.open(newGame(context, {}, game)),
  };
}

/** The choice of a game's start level, which is stored for that game alone. */
export function rememberedLevel(context: Context, game: GameChoice): Chooser {
  const level = startLevel(playableRules(context, game.rules), context.settings, game);
  return levelChooser(
    context,
    game,
    level,
    (to) => context.changeSettings(withLevel(context.settings, game, to)),
  );
}

/** The choice of a start level, among those that the game's rules have. */
export function levelChooser(
  { ruleSets }: Context,
  game: GameChoice,
  level: number,
  set: (level: number) => Feedback,
): Chooser {
  const rules = ruleSets[game.rules];
  if (!hasFrames(rules)) return noChoice("Level");
  const levels = [...Array(HIGHEST_LEVEL + 1).keys()].filter((level) => level >= rules.firstLevel);
  return chooser("Level", levels, Math.max(level, rules.firstLevel), { set });
}

/** The rows that pick one of these rule sets, a mode, and the mode's number. */
export function kindItems(
  { ruleSets }: Context,
  ruleNames: readonly string[],
  game: GameChoice,
  set: (game: GameChoice) => undefined,
  modeNames: readonly string[] = Object.keys(MODES),
): ListItem[] {
  const rules = chooser("Rules", ruleNames, game.rules, {
    show: (name) => rulesTitle(ruleSets[name].name),
    set: (rules) => set({ ...game, rules }),
  });
  const setMode = (mode: string): void => set({ ...game, mode });
  const modeRows: ListItem[] = hasFrames(ruleSets[game.rules])
    ? modeChoosers(modeNames, game.mode, setMode).map((choice) => ({
      choice,
      help: modeSummary(game.mode),
    }))
    : [{ choice: noChoice("Mode") }, { choice: noChoice("Goal") }];
  return [{ choice: rules, help: rulesSummary(game.rules) }, ...modeRows];
}

function modeChoosers(
  names: readonly string[],
  chosen: string,
  set: (mode: string) => void,
): Chooser[] {
  const mode = parseMode(chosen);
  const byName = chooser("Mode", names, mode.name, {
    show: sentence,
    set: (name) => set(formatMode({ name })),
  });
  const range = modeRulesOf(mode).amount;
  if (range === undefined) return [byName, noChoice("Goal")];
  const { min, max, default: usual } = range;
  const amounts = max - min < MOST_AMOUNTS
    ? Array.from({ length: max - min + 1 }, (_, index) => min + index)
    : [Math.ceil(usual / 2), usual, 2 * usual];
  const byAmount = chooser("Goal", amounts, amountOf(mode), {
    show: (amount) => amountText(mode.name, amount),
    set: (amount) => set(formatMode({ ...mode, amount })),
  });
  return [byName, byAmount];
}

function noChoice(label: string): Chooser {
  return chooser(label, [NO_CHOICE], NO_CHOICE, { set: () => {} });
}

function rulesSummary(name: string): string {
  return Object.hasOwn(RULE_SETS, name) ? RULE_SUMMARIES[name] : "From your rule file.";
}

function modeSummary(text: string): string {
  const mode = parseMode(text);
  return modeRulesOf(mode).summary(amountOf(mode));
}
