import { DEFAULT_CAPS } from "../../agents/family.ts";
import { FAMILIES } from "../../agents/registry.ts";
import { InputError } from "../../engine/errors.ts";
import { checkMode } from "../../engine/modes/registry.ts";
import { VERSUS } from "../../engine/modes/versus.ts";
import { withGarbageRules } from "../../engine/versus/garbage.ts";
import { BATCH_OPTIONS } from "../cli/batch_options.ts";
import { MODE_OPTION } from "../cli/game_options.ts";
import { resolveGame } from "../cli/resolve_game.ts";
import type { AgentFacts } from "../cli/where.ts";
import { optionWords } from "../cli/words.ts";
import type { LoadOptions } from "../plugins/load.ts";
import { AGENT_OPTIONS } from "../plugins/options.ts";
import { DEFAULT_THINK_MS } from "../plugins/time_options.ts";
import { secretSeed } from "../random_seed.ts";
import { entrantsIn } from "./entrants/class_folder.ts";
import { checkLabels, type Entrant, parseEntrants } from "./entrants/labels.ts";
import { BENCH_OPTIONS, type BenchValues, DEFAULTS, VERSUS_DEFAULTS } from "./options.ts";
import { type BenchPlan, MAX_AGENTS, MAX_GAMES, type Shard, sizeOf } from "./plan.ts";
import { enter, plannedAgents, type Specs } from "./entrants/planned_agents.ts";

/** What a class may hand in: code, or weights of any family. */
const ANY_ENTRANT: readonly AgentFacts[] = [undefined, ...FAMILIES]
  .map((family) => ({ name: "an entrant", family, lookahead: 0, hasOwnFeatures: true }));

/** A plan, and how to load its agents on this machine. */
export interface Planned {
  readonly plan: BenchPlan;
  readonly specs: Specs;
  /** The shard in the result file, where the plan was read from one. */
  readonly shard?: Shard;
}

/**
 * The run that the options ask for. Throws an `InputError` if an agent or a rule is not fit.
 * @param stored The options of the run that is being resumed, if one is.
 */
export async function makeBenchPlan(
  given: BenchValues,
  load: LoadOptions,
  stored?: readonly string[],
): Promise<Planned> {
  const versus = given.versus || undefined;
  const defaults = {
    ...versus ? VERSUS_DEFAULTS : DEFAULTS,
    // An opponent ends the game, so no default cap may.
    capped: !versus,
    options: BENCH_OPTIONS,
    // Any entrant of a class may be one that hardly loses.
    ...given.agents.length > 0 && { greatestCap: DEFAULT_CAPS.roomy, unnamed: ANY_ENTRANT },
    stored,
  };
  const { seed = given.agents.length > 0 ? classSeed(given) : defaults.seed, budget, game } = given;
  // A tournament plays each game twice, with the seats swapped.
  const games = game === undefined ? given.games ?? defaults.games : (game + 1) * (versus ? 2 : 1);
  const entrants = entrantsOf(given);
  if (game !== undefined && sizeOf(entrants.length, games, versus) > MAX_GAMES) {
    throw new InputError(`--game ${game} is past the limit of ${MAX_GAMES} games in a run`);
  }
  checkSize(entrants.length, games, versus);
  if (versus) checkTournament(entrants.length);
  checkLabels(entrants);
  const entered = await enter(entrants, load.features);
  // What a class has handed in must not decide the game, or late work would make it another run.
  const named = entered.flatMap(({ player, folder }) => folder === undefined ? [player!] : []);
  const { setup, limits, values } = await resolveGame(given, defaults, () => named);
  if (versus) checkMode(VERSUS, setup.rules);
  const { effort = null } = values;
  const think = values.think === DEFAULT_THINK_MS ? undefined : values.think;
  const maxLines = limits.maxLines ?? values.maxLines;
  const described = { mode: MODE_OPTION, ...BATCH_OPTIONS, ...AGENT_OPTIONS };
  const options = optionWords(described, { ...values, maxLines, features: undefined });
  const { agents, specs } = await plannedAgents(entered, setup.rules, load, given.workers);
  // A stored tournament that names no garbage rules goes on under the simulator's.
  const played = versus ? { ...setup, rules: withGarbageRules(setup.rules, {}) } : setup;
  const plan = { agents, games, seed, ...played, limits, effort, think, options, versus, budget };
  return { plan: game === undefined ? plan : { ...plan, game }, specs };
}

/** An entrant who knew the seed would know the pieces to come. */
function classSeed({ shard, game }: BenchValues): number {
  const seed = secretSeed();
  if (game !== undefined) throw new InputError("--game with --agents needs the run's --seed");
  if (shard === undefined || shard.count === 1) return seed;
  throw new InputError(
    `each shard of --agents would draw its own seed; give them all one secret, such as --seed ${seed}`,
  );
}

function entrantsOf({ agent, agents }: BenchValues): Entrant[] {
  const entrants = [...parseEntrants(agent), ...agents.flatMap(entrantsIn)];
  return entrants.length > 0 ? entrants : parseEntrants(DEFAULTS.agents);
}

function checkTournament(agents: number): void {
  if (agents < 2) {
    throw new InputError("--versus needs two agents or more; name one twice to let it play itself");
  }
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
