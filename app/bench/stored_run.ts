import { checkLimits } from "../../agents/limits.ts";
import { InputError, printable } from "../../engine/errors.ts";
import type { LoadOptions } from "../plugins/load.ts";
import { resolveAgent, runsCode } from "../plugins/spec.ts";
import { infoOf } from "../formats/read.ts";
import { checkSize, makeBenchPlan, type Planned } from "./make_plan.ts";
import { enter, plannedAgents } from "./entrants/planned_agents.ts";
import { type BenchValues, PLAN_OPTIONS } from "./options.ts";
import { benchCommand } from "./plan.ts";
import type { Header } from "./result_file/format.ts";
import { withGarbageOf } from "./result_file/migrate.ts";

/**
 * The run for `--resume`: the one that the options describe, or else the one in the `--out` file.
 */
export async function resumedRun(values: BenchValues, load: LoadOptions): Promise<Planned> {
  const header = await headerOf(values.out!);
  if (header === undefined) return makeBenchPlan(values, load);
  const silent = Object.entries(PLAN_OPTIONS).filter(([key]) => key !== "games")
    .every(([key, { fallback }]) => values[key as keyof typeof PLAN_OPTIONS] === fallback);
  if (silent) return storedRun(header, values);
  // A class keeps the seed that it drew, and its cap.
  const { plan } = header;
  const { seed = plan.seed, maxLines = plan.versus ? undefined : plan.limits.maxLines } = values;
  const wanted = values.agents.length === 0 ? values : { ...values, seed, maxLines };
  const planned = await makeBenchPlan(wanted, load, plan.options);
  return { ...planned, plan: withGarbageOf(plan, planned.plan) };
}

async function headerOf(out: string): Promise<Header | undefined> {
  if (!infoOf(out)?.isFile) return undefined;
  await using reader = new (await import("./result_file/read.ts")).ResultReader(out);
  return await reader.header();
}

async function storedRun({ plan: stored, shard }: Header, values: BenchValues): Promise<Planned> {
  const { out, games = stored.games, budget = stored.budget } = values;
  const plan = { ...stored, games, budget, limits: checkLimits(stored.limits) };
  checkSize(plan.agents.length, games, plan.versus);
  // A result file may come from anyone, so code runs only when the user names it.
  if (
    plan.agents.some(({ source, folder, features }) =>
      folder || features || runsCode(resolveAgent(source))
    )
  ) {
    const advice = `repeat its options: ${benchCommand(plan)}`;
    throw new InputError(printable(`to resume ${out}, whose agents run code, ${advice}`));
  }
  const entered = await enter(
    plan.agents.map(({ name, source, labelled }) => ({ source, label: labelled && name })),
  );
  const { agents, specs } = await plannedAgents(entered, plan.rules, {});
  return { plan: { ...plan, agents }, specs, shard };
}
