import { checkLimits } from "../../agents/limits.ts";
import { InputError, printable } from "../../engine/errors.ts";
import type { LoadOptions } from "../plugins/load.ts";
import { resolveAgent, runsCode } from "../plugins/spec.ts";
import { limitsFrom } from "../cli/resolve_game.ts";
import { printError } from "../cli/output.ts";
import { infoOf } from "../formats/read.ts";
import { checkSize, makePlan, type Planned } from "./make_plan.ts";
import { enter, plannedAgents } from "./entrants/planned_agents.ts";
import { type BenchValues, PLAN_OPTIONS } from "./options.ts";
import { benchCommand, type BenchPlan, differenceOf } from "./plan.ts";
import type { Header } from "./result_file/format.ts";

/**
 * The run for `--resume`: the one that the options describe, or else the one in the `--out` file.
 */
export async function resumedRun(values: BenchValues, load: LoadOptions): Promise<Planned> {
  const header = await headerOf(values.out!);
  if (header === undefined) return makePlan(values, load);
  const { limits } = header.plan;
  if (limits.tapGap !== checkLimits(limits).tapGap) {
    printError(
      "stackwell: this run's earlier games, at --hz above 30, may score low",
    );
  }
  const silent = Object.entries(PLAN_OPTIONS).filter(([key]) => key !== "games")
    .every(([key, { fallback }]) => values[key as keyof typeof PLAN_OPTIONS] === fallback);
  if (silent) return storedRun(header, values);
  const { plan, specs } = await makePlan(values, load, header.plan.options);
  const former = asFirstStored(plan, values, header.plan);
  const isFormer = differenceOf({ ...header.plan, games: plan.games }, former) === undefined;
  return { plan: isFormer ? former : plan, specs };
}

async function headerOf(out: string): Promise<Header | undefined> {
  if (!infoOf(out)?.isFile) return undefined;
  await using reader = new (await import("./result_file/read.ts")).ResultReader(out);
  return await reader.header();
}

async function storedRun({ plan: stored, shard }: Header, values: BenchValues): Promise<Planned> {
  const { out, games = stored.games, budget = stored.budget } = values;
  const plan = { ...stored, games, budget };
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

/** The first release stored every option as typed, and gave no weights file its family's cap. */
function asFirstStored(plan: BenchPlan, values: BenchValues, stored: BenchPlan): BenchPlan {
  const cap = stored.options.includes("--max-lines") ? plan.limits.maxLines : null;
  const limits = limitsFrom(values, cap);
  const options = limits.maxLines === plan.limits.maxLines ? plan.options : stored.options;
  return { ...plan, limits, effort: values.effort ?? null, options };
}
