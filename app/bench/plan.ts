import type { Limits } from "../../agents/agent.ts";
import { digest } from "../../engine/digest.ts";
import type { Mode } from "../../engine/modes/mode.ts";
import { formatMode } from "../../engine/modes/registry.ts";
import { VERSUS } from "../../engine/modes/versus.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import { commandLine } from "../cli/words.ts";

/** The most games in a run, over all its agents: each takes about 50 bytes of memory. */
export const MAX_GAMES = 20_000_000;
/** The most agents in a run. */
export const MAX_AGENTS = 200;
/** The longest name that an agent is reported under. */
export const MAX_AGENT_NAME = 200;
/** The longest cause of a failure that is kept. */
export const MAX_CAUSE_LENGTH = 500;
/** The most parts that a run may be split into. */
export const MAX_SHARDS = 100_000;

/** One of a run's agents. */
export interface PlannedAgent {
  /** What reports call it; no two are alike. */
  readonly name: string;
  /** The value of `--agent` that loads it. */
  readonly source: string;
  /** A hash of its code or weights. */
  readonly fingerprint: string;
  /** Whether it was named by `--agent LABEL=SPEC`. */
  readonly labelled?: true;
  /** The folder of `--agents` in which it was found. */
  readonly folder?: string;
  /** The module of `--features`, if it weighs a feature from there. */
  readonly features?: string;
  /** Why it cannot be loaded. It then plays no game. */
  readonly error?: string;
}

/** All that decides a run's results. Plain data. */
export interface BenchPlan {
  readonly agents: readonly PlannedAgent[];
  /** For each agent, or in a tournament for each pair. */
  readonly games: number;
  readonly seed: number;
  readonly rules: Rules;
  /** Left out for endless games and for duels. */
  readonly mode?: Mode;
  readonly level: number;
  readonly limits: Limits;
  readonly effort: number | null;
  /** The milliseconds a move of the `tbp:` bots, where that is not the default. */
  readonly think?: number;
  /** The options that describe a game, for commands to repeat. */
  readonly options: readonly string[];
  /** Whether the agents fight each other. */
  readonly versus?: true;
  /** The seconds of `--budget`. */
  readonly budget?: number;
  /** The only game to play, which is then the last of `games`. Such a plan is never stored. */
  readonly game?: number;
}

/** Part `index` of `count`, from 1. It has every `count`th game, starting with game `index` - 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** A run that is not split. */
export const WHOLE: Shard = { index: 1, count: 1 };

/** The shard that has nothing but the plan's one game, if it names one. */
export function shardOfGame({ game }: BenchPlan): Shard | undefined {
  return game === undefined ? undefined : { index: game + 1, count: game + 1 };
}

/** The shard as `--shard` spells it. */
export function shardName({ index, count }: Shard): string {
  return `${index}/${count}`;
}

/** How many of so many games fall to the shard. */
export function gamesIn({ games }: { readonly games: number }, { index, count }: Shard): number {
  return Math.ceil((games - index + 1) / count);
}

/** The games of the whole run, if all its agents play. */
export function sizeOf(agents: number, games: number, versus?: boolean): number {
  return games * (versus ? agents * (agents - 1) / 2 : agents);
}

/** The first way in which the games of two plans differ, such as `seed 1, not 2`. */
export function differenceOf(found: BenchPlan, wanted: BenchPlan): string | undefined {
  const [ours, theirs] = [settingsOf(found), settingsOf(wanted)];
  const key = Object.keys({ ...ours, ...theirs })
    .find((key) => digest(ours[key] ?? null) !== digest(theirs[key] ?? null));
  if (key === undefined) return undefined;
  const [one, other] = [ours[key] ?? "none", theirs[key] ?? "none"];
  if (typeof one === "object" || typeof other === "object") return `rules that differ in ${key}`;
  return `${key} ${one}, not ${other}`;
}

function settingsOf(plan: BenchPlan): Record<string, unknown> {
  const { games, seed, rules: { name, ...details }, level, limits, effort, think } = plan;
  const game = { mode: modeName(plan), games, seed, rules: name, ...details, level };
  const { tapGap, maxLines, ...others } = limits;
  const named = { "frames between presses": tapGap, "--max-lines": maxLines };
  return { ...game, ...named, ...others, effort, think };
}

/** What is played: `endless`, `sprint:40` or `versus`. */
export function modeName({ mode, versus }: BenchPlan): string {
  return formatMode(versus ? VERSUS : mode);
}

/** The command that plays the whole run. */
export function benchCommand(plan: BenchPlan): string {
  const { agents, games, game, seed, options, versus, budget } = plan;
  const entered = agents.flatMap(({ name, source, labelled, folder }, index) => {
    if (folder === undefined) return ["--agent", labelled ? `${name}=${source}` : source];
    return agents.findIndex((other) => other.folder === folder) < index ? [] : ["--agents", folder];
  });
  return commandLine([
    "bench",
    ...versus ? ["--versus"] : [],
    ...entered,
    ...featuresOption(agents),
    ...game === undefined ? ["--games", `${games}`] : ["--game", `${game}`],
    ...["--seed", `${seed}`, ...options],
    ...budget === undefined ? [] : ["--budget", `${budget}`],
  ]);
}

/** The command that shows one game of the run: an agent's, or a duel of two in their seats. */
export function showCommand(plan: BenchPlan, seats: readonly number[], game: number): string {
  const agents = seats.flatMap((agent) => ["--agent", plan.agents[agent].source]);
  const which = ["--seed", `${plan.seed}`, "--game", `${game}`];
  const features = featuresOption(seats.map((agent) => plan.agents[agent]));
  const command = plan.versus ? "versus" : "watch";
  return commandLine([command, ...agents, ...features, ...which, ...plan.options]);
}

function featuresOption(agents: readonly PlannedAgent[]): string[] {
  const module = agents.find(({ features }) => features)?.features;
  return module === undefined ? [] : ["--features", module];
}
