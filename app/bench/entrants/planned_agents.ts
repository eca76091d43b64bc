import { checkEffort, checkScope } from "../../../agents/family.ts";
import { InputError } from "../../../engine/errors.ts";
import type { Rules } from "../../../engine/rules/rules.ts";
import type { AgentFacts } from "../../cli/where.ts";
import type { FeatureModule } from "../../plugins/modules/features/option.ts";
import { checkEntry } from "../../plugins/entry.ts";
import { fingerprintOf } from "../../plugins/fingerprint.ts";
import { loadAgent, type LoadOptions } from "../../plugins/load.ts";
import { withoutLog } from "../../plugins/options.ts";
import { agentFactsOf, type AgentSpec, findAgent } from "../../plugins/spec.ts";
import { type Entrant, reportNames } from "./labels.ts";
import { MAX_CAUSE_LENGTH, type PlannedAgent } from "../plan.ts";

/** How to load each of a run's agents, where it can be loaded. */
export type Specs = readonly (AgentSpec | undefined)[];

/** An entrant, and what is known of it before it is loaded. With an `error`, nothing is. */
export interface Entered extends Entrant {
  readonly spec?: AgentSpec;
  readonly player?: AgentFacts;
}

/** Finds what each entrant is. */
export async function enter(
  entrants: readonly Entrant[],
  features?: FeatureModule,
): Promise<Entered[]> {
  const entered: Entered[] = [];
  for (const entrant of entrants) {
    const found = await unlessUnfit(entrant, async () => {
      const spec = { ...await findAgent(entrant.source, features), entry: entrant.entry };
      return { spec, player: await agentFactsOf(spec) };
    });
    entered.push({ ...entrant, ...found });
  }
  return entered;
}

/** Loads each agent once, a few at a time, to learn its name and that it can be loaded. */
export async function plannedAgents(
  entered: readonly Entered[],
  rules: Rules,
  load: LoadOptions,
  atOnce = 1,
): Promise<{ agents: PlannedAgent[]; specs: Specs }> {
  const tried: { name?: string; fingerprint?: string; error?: string }[] = [];
  const queue = entered.entries();
  await Promise.all(Array.from({ length: atOnce }, async () => {
    for (const [index, entrant] of queue) {
      // One that does not load needs its fingerprint too: it may be a change that has broken it.
      const made = await unlessUnfit(entrant, () => fingerprinted(entrant, rules));
      const loaded = "error" in made
        ? {}
        : await unlessUnfit(entrant, () => tryLoading(entrant, rules, load));
      tried[index] = { ...made, ...loaded };
    }
  }));
  const names = reportNames(entered, tried.map(({ name = "" }) => name));
  const agents = entered.map(({ source, label, folder, spec }, index): PlannedAgent => {
    const { fingerprint = "", error } = tried[index];
    const labelled = label !== undefined && folder === undefined || undefined;
    const features = spec?.kind === "weights" && spec.features && { features: spec.features.text };
    return { name: names[index], source, fingerprint, labelled, folder, error, ...features };
  });
  return { agents, specs: entered.map(({ spec }) => spec) };
}

async function fingerprinted(
  { spec, player }: Entered,
  rules: Rules,
): Promise<{ fingerprint: string }> {
  const revision = player!.family?.revision?.(rules, player!.model);
  return { fingerprint: await fingerprintOf(spec!) + (revision ? `.${revision}` : "") };
}

async function tryLoading(
  { spec, player, folder }: Entered,
  rules: Rules,
  load: LoadOptions,
): Promise<{ name: string }> {
  checkScope(player!.family?.scope, rules, `${player!.name} cannot play`);
  if (folder !== undefined) checkEffort(player!.family, player!.name, load.effort);
  await checkEntry(spec!);
  const agent = await loadAgent(spec!, folder === undefined ? load : withoutLog(load));
  await agent.close();
  return { name: agent.name };
}

/** An agent that the user named must be fit. What is wrong with one of a class is its `error`. */
async function unlessUnfit<T>(
  { folder, error }: Entrant,
  action: () => Promise<T>,
): Promise<T | { error: string }> {
  try {
    return error === undefined ? await action() : { error };
  } catch (cause) {
    // An error with a code is the system's, over a file that cannot be read.
    const isAgents = cause instanceof InputError || cause instanceof Error && "code" in cause;
    if (folder === undefined || !isAgents) throw cause;
    return { error: cause.message.split("\n")[0].slice(0, MAX_CAUSE_LENGTH) };
  }
}
