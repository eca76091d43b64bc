import { DEFAULT_LIMITS, type Limits, type Scope } from "../../agents/agent.ts";
import { checkEffort, checkScope, defaultCap } from "../../agents/family.ts";
import { checkLimits } from "../../agents/limits.ts";
import { WIDTH } from "../../engine/board.ts";
import type { Mode } from "../../engine/modes/mode.ts";
import { checkMode, formatMode, modeNamed, modeRulesOf } from "../../engine/modes/registry.ts";
import { RULE_SETS, uncapped } from "../../engine/rules/builtin.ts";
import { checkLevel, withRuleOptions } from "../../engine/rules/options.ts";
import { hasFrames, type Rules } from "../../engine/rules/rules.ts";
import { objectionTo, refuseMisplaced } from "../../engine/where.ts";
import { findRules } from "../formats/find_rules.ts";
import type { Options, Values } from "./command.ts";
import { framesASecond, type LIMIT_OPTIONS, type RULE_OPTIONS } from "./game_options.ts";
import { warn } from "./output.ts";
import { type AgentFacts, type Facts, givenOptions } from "./where.ts";

type AgentValues = {
  readonly effort?: number;
  readonly moveTimeout?: number;
  readonly think?: number;
  readonly features?: readonly string[];
};

/** The values of the options that bear on a game. A command has some of them. */
export type GameValues =
  & Partial<Values<typeof RULE_OPTIONS & typeof LIMIT_OPTIONS>>
  & AgentValues
  & { readonly width?: number; readonly height?: number; readonly mode?: string };

/** How a command reads the options. */
export interface GameDefaults {
  /** All the command's options. Each says where it applies. */
  readonly options: Options;
  /** A rule set's name or a rule file. */
  readonly rules: string;
  /** For built-in rules without frames. */
  readonly height?: number;
  /** Whether games that have no goal get the default line cap. */
  readonly capped?: boolean;
  /** The most that the default cap may be. */
  readonly greatestCap?: number;
  /** The kinds of agent that may play beside the named ones, and so give an option its use. */
  readonly unnamed?: readonly AgentFacts[];
  /** Whether one game is taken from a run. An option for the run's other agents is then left out. */
  readonly hasOtherAgents?: boolean;
  /** If a stored run is being resumed: the words of its command. No option is then refused. */
  readonly stored?: readonly string[];
}

/** The checked game that the options describe. */
export interface CheckedGame {
  /** The rules have no cap on the score. An endless game has no `mode`. */
  readonly setup: { readonly rules: Rules; readonly level: number; readonly mode?: Mode };
  readonly limits: Limits;
  /** The options to print and store: those that have an effect, with the rules and the height. */
  readonly values: GameValues;
}

/** Turns any command's options into a game that its agents can play, or throws an `InputError`. */
export async function resolveGame(
  given: GameValues,
  defaults: GameDefaults,
  playersFor: (rules: Rules) => readonly AgentFacts[] | Promise<readonly AgentFacts[]> = () => [],
): Promise<CheckedGame> {
  const mode = modeNamed(given.mode);
  const named = given.rules ?? modeRulesOf(mode).defaultRules;
  const source = named ?? defaults.rules;
  const { rules: found, builtIn } = await findRules(source, uncapped);
  const height = given.height ?? (builtIn && !hasFrames(found) ? defaults.height : undefined);
  const rules = withRuleOptions(found, { ...given, height }, flagOf);
  const level = checkLevel(rules, hasFrames(rules) ? given.level : undefined, flagOf);
  if (mode) checkMode(mode, rules);
  const players = await playersFor(rules);
  const better = named === undefined ? rulesInPlaceOf(rules, players) : undefined;
  if (better) return resolveGame({ ...given, rules: better }, defaults, playersFor);
  for (const player of players) checkScope(scopeOf(player), rules, `${player.name} cannot play`);

  const values = {
    ...applicable(given, defaults, { rules, mode, players }),
    rules: source,
    ...given.mode && { mode: mode && formatMode(mode) },
    ...!hasFrames(rules) && { height: rules.height },
    // `--width 10` changes nothing in built-in rules, so it makes no other run.
    ...builtIn && given.width === WIDTH && { width: undefined },
  };
  const isCapped = defaults.capped && !modeRulesOf(mode).goal;
  const cap = isCapped ? defaultCap(rules, players, defaults.greatestCap) : null;
  const limits = checkLimits(limitsFrom(values, cap, rules));
  return { setup: { rules, level, ...mode && { mode } }, limits, values };
}

/** The values of the options that apply to this game and these agents. Any other is refused. */
export function applicable<V extends AgentValues>(
  values: V,
  { options, unnamed = [], hasOtherAgents, stored }: Omit<GameDefaults, "rules">,
  game: Omit<Facts, "flags">,
): V {
  const { given, flags } = givenOptions(options, values);
  const facts = { ...game, flags, players: game.players && [...game.players, ...unnamed] };
  if (stored === undefined) {
    refuseMisplaced(given, hasOtherAgents ? { ...facts, players: undefined } : facts);
    for (const { name, family } of game.players ?? []) checkEffort(family, name, values.effort);
  }
  // A stored run goes on exactly as it began, with the options that its command names.
  const unused = given.filter((option) => {
    const objection = stored?.includes(option.name) ? undefined : objectionTo(option, facts);
    if (objection) warn(`${objection}; the ${stored ? "run" : "game"} goes on without it`);
    return objection;
  });
  return { ...values, ...Object.fromEntries(unused.map(({ key }) => [key, undefined])) };
}

/** If the agents cannot play the default rules, and just one built-in set suits them: its name. */
function rulesInPlaceOf(rules: Rules, players: readonly AgentFacts[]): string | undefined {
  const suits = (set: Rules): boolean => players.every((p) => scopeOf(p)?.has(set) ?? true);
  if (suits(rules)) return undefined;
  const suited = Object.values(RULE_SETS).filter(suits);
  return suited.length === 1 ? suited[0].name : undefined;
}

function scopeOf({ family, botScope }: AgentFacts): Scope | undefined {
  return family?.scope ?? botScope;
}

/** The limits that the options ask for, unchecked. `cap` holds where `--max-lines` is not given. */
export function limitsFrom(values: GameValues, cap: number | null = null, rules?: Rules): Limits {
  const { hz, reaction = 0, misdrop = 0, maxLines = cap } = values;
  const rate = framesASecond(rules);
  return { tapGap: hz ? Math.ceil(rate / hz) : DEFAULT_LIMITS.tapGap, reaction, misdrop, maxLines };
}

function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
