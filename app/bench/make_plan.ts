import { InputError } from "../../engine/errors.ts";
import { checkMode, modeRulesOf, parseMode } from "../../engine/modes/registry.ts";
import { VERSUS } from "../../engine/modes/versus.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import { BATCH_OPTIONS } from "../cli/batch_options.ts";
import { MODE_OPTION, type Player, resolveGame } from "../cli/game_options.ts";
import { optionWords } from "../cli/words.ts";
import type { LoadOptions } from "../plugins/load.ts";
import { AGENT_OPTIONS } from "../plugins/options.ts";
import { DEFAULT_THINK_MS } from "../plugins/time_options.ts";
import { entrantsIn } from "./entrants/class_folder.ts";
import { checkLabels, type Entrant, parseEntrants } from "./entrants/labels.ts";
import { type BenchValues, DEFAULTS, VERSUS_DEFAULTS } from "./options.ts";
import { type BenchPlan, MAX_AGENTS, MAX_GAMES, type Shard, sizeOf } from "./plan.ts";
import { enter, plannedAgents, playersUnder, type Specs } from "./entrants/planned_agents.ts";

/** A plan, and how to load its agents on this machine. */
export interface Planned {
  readonly plan: BenchPlan;
  readonly specs: Specs;
  /** The shard in the result file, where the plan was read from one. */
  readonly shard?: Shard;
}

/** The run that the options ask for. Throws an `InputError` if an agent or a rule is not fit. */
export async function makePlan(given: BenchValues, load: LoadOptions): Promise<Planned> {
  const versus = given.versus || undefined;
  const hasGoal = given.mode !== undefined && modeRulesOf(parseMode(given.mode)).goal !== undefined;
  // A goal or an opponent ends the game, so no default cap may.
  const capped = !versus && !hasGoal;
  const defaults = { ...versus ? VERSUS_DEFAULTS : DEFAULTS, capped, strict: true };
  const { seed = defaults.seed, budget, game } = given;
  // A tournament plays each game twice, with the seats swapped.
  const games = game === undefined ? given.games ?? defaults.games : (game + 1) * (versus ? 2 : 1);
  const entrants = entrantsOf(given);
  if (game !== undefined && sizeOf(entrants.length, games, versus) > MAX_GAMES) {
    throw new InputError(`--game ${game} is past the limit of ${MAX_GAMES} games in a run`);
  }
  checkSize(entrants.length, games, versus);
  if (versus) checkTournament(given, entrants.length);
  checkLabels(entrants);
  const entered = await enter(entrants, load.features);
  const players = (rules: Rules): Player[] => playersUnder(rules, entered);
  const { setup, limits, values } = await resolveGame(given, defaults, players);
  if (versus) checkMode(VERSUS, setup.rules);
  const { effort = null } = values;
  const think = values.think === DEFAULT_THINK_MS ? undefined : values.think;
  const maxLines = limits.maxLines ?? values.maxLines;
  const described = { mode: MODE_OPTION, ...BATCH_OPTIONS, ...AGENT_OPTIONS };
  const options = optionWords(described, { ...values, maxLines, features: undefined });
  const { agents, specs } = await plannedAgents(entered, setup.rules, load, given.workers);
  const plan = { agents, games, seed, ...setup, limits, effort, think, options, versus, budget };
  return { plan: game === undefined ? plan : { ...plan, game }, specs };
}

function entrantsOf({ agent, agents }: BenchValues): Entrant[] {
  const entrants = [...parseEntrants(agent), ...agents.flatMap(entrantsIn)];
  return entrants.length > 0 ? entrants : parseEntrants(DEFAULTS.agents);
}

function checkTournament(given: BenchValues, agents: number): void {
  if (agents < 2) {
    throw new InputError("--versus needs two agents or more; name one twice to let it play itself");
  }
  const { level, reaction, maxLines } = BATCH_OPTIONS;
  const [flag] = optionWords({ mode: MODE_OPTION, level, reaction, maxLines }, given);
  if (flag !== undefined) throw new InputError(`${flag} is for games alone, not for --versus`);
}

/** Throws an `InputError` if a run is over a limit. */
export function checkSize(agents: number, games: number, versus?: boolean): void {
  if (agents > MAX_AGENTS) {
    throw new InputError(`${agents} agents are over the limit of ${MAX_AGENTS} in a run`);
  }
  if (sizeOf(agents, games, versus) > MAX_GAMES) {
    throw new InputError(
      `--games ${games} for ${agents} agents is over the limit of ${MAX_GAMES} games in a run`,
    );
  }
}
