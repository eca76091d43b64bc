import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { InputError, printable, quote } from "../../engine/errors.ts";
import { RULE_SETS } from "../../engine/rules/builtin.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import { wholeCount } from "../../render/report/numbers.ts";
import { entrantAt, entrantsIn } from "../bench/entrants/class_folder.ts";
import type { Entrant } from "../bench/entrants/labels.ts";
import { enter } from "../bench/entrants/planned_agents.ts";
import { infoOf } from "../formats/read.ts";
import { type CheckResult, checksOf } from "../plugins/check/run.ts";
import { checkEntry } from "../plugins/entry.ts";
import { AGENT_HELP, AGENT_OPTIONS, loadOptionsOf, withoutLog } from "../plugins/options.ts";
import { isAgentFile } from "../plugins/spec.ts";
import { BATCH_DEFAULTS } from "../cli/batch_options.ts";
import { defineCommand, type Values } from "../cli/command.ts";
import { repeatable, text, toggle } from "../cli/options.ts";
import { ExitCode, print } from "../cli/output.ts";
import { applicable, resolveGame } from "../cli/resolve_game.ts";
import { onlyAll } from "../cli/where.ts";
import { didYouMean } from "../player/suggest.ts";

const OPTIONS = {
  ...onlyAll({
    rules: repeatable("--rules <name|file>", "check under these rules only; may be repeated"),
    agent: text("--agent <agent>", "the agent to check, named as in the other commands"),
    agents: text("--agents <folder>", "check each file or folder in it, as bench enters them"),
    ...AGENT_OPTIONS,
  }, { place: "agents check", obstacle: ({ operands }) => operands?.length === 0 }),
  json: toggle("--json", "print JSON"),
};

type Options = Values<typeof OPTIONS>;

const MARKS = { passed: "ok  ", failed: "FAIL", skipped: "skip" } as const;

export default defineCommand({
  operands: {
    "[check]": "try an agent on awkward positions",
    "[agent]": `${AGENT_HELP}; or a folder or a script that is to be handed in for a class`,
  },
  options: OPTIONS,
  examples: [
    "agents",
    "agents check my_agent.ts",
    'agents check "exec:python3 my_agent.py"',
    "agents check my_folder/",
  ],
  async run(options, [action, operand]) {
    if (action === undefined) return list(options.json);
    if (action.toLowerCase() !== "check") {
      throw new InputError(`unknown action ${quote(action)}; ${didYouMean(action, ["check"])}`);
    }
    const agent = operand ?? options.agent;
    const named = [operand, options.agent, options.agents].filter((name) => name !== undefined);
    if (named.length === 0) {
      throw new InputError(`agents check needs an agent: ${AGENT_HELP}`);
    }
    if (named.length > 1) throw new InputError("agents check takes one agent, or else --agents");
    const failed = agent === undefined
      ? await checkClass(options.agents!, options)
      : await checkOne(agent, options);
    return failed === 0 ? ExitCode.success : ExitCode.failure;
  },
});

function list(json: boolean): void {
  const agents = Object.entries(BUILT_IN_AGENTS)
    .map(([name, { summary, source, weights }]) => ({ name, summary, source, weights }));
  if (json) return print(JSON.stringify({ format: 1, agents }));
  const width = Math.max(...agents.map(({ name }) => name.length)) + 2;
  for (const { name, summary, source } of agents) {
    print(name.padEnd(width) + summary);
    const { efforts } = BUILT_IN_AGENTS[name].family;
    if (source !== undefined) print(`${" ".repeat(width)}Source: ${source}`);
    if (efforts !== undefined) print(`${" ".repeat(width)}--effort: 0 to ${efforts.max}`);
  }
  print("\nAn agent made of weights looks N pieces ahead as NAME+N, such as bcts+1.");
  print(`--agent takes ${AGENT_HELP}.`);
}

/** Gives the number of checks that failed. An agent that cannot be loaded is an `InputError`. */
async function checkOne(agent: string, options: Options): Promise<number> {
  const load = await loadOptionsOf(options);
  const [{ spec, player, error }] = await enter([entrantOf(agent)], load.features);
  if (spec === undefined) throw new InputError(printable(`cannot load ${agent}: ${error}`));
  const ruleSets = await ruleSetsOf(options);
  applicable(options, { options: OPTIONS }, { players: [player!] });
  await checkEntry(spec).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`cannot load ${printable(agent)}: ${error.message}`);
  });
  if (spec.entry !== undefined && !options.json) print(`It runs as ${printable(spec.text)}\n`);

  const checks: CheckResult[] = [];
  for await (const result of checksOf(spec, ruleSets, load)) {
    checks.push(result);
    if (!options.json) show(result);
  }
  const failed = failuresIn(checks).length;
  print(
    options.json
      ? JSON.stringify({ format: 1, agent, failed, checks })
      : `\n${verdictOn(agent, failed)}`,
  );
  return failed;
}

/** Gives the number of entrants that failed a check. Only their failures are shown. */
async function checkClass(folder: string, options: Options): Promise<number> {
  const [load, ruleSets] = [withoutLog(await loadOptionsOf(options)), await ruleSetsOf(options)];
  const agents = [];
  for (const { label, spec, error } of await enter(entrantsIn(folder), load.features)) {
    const checks: CheckResult[] = [];
    try {
      if (spec === undefined) throw new InputError(error!);
      await checkEntry(spec);
      for await (const result of checksOf(spec, ruleSets, load)) checks.push(result);
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      checks.push({ name: "can be loaded", status: "failed", detail: cause.message });
    }
    const failures = failuresIn(checks);
    agents.push({ agent: label, failed: failures.length, checks });
    if (options.json) continue;
    print(verdictOn(label!, failures.length));
    failures.forEach(show);
  }
  const failed = agents.filter(({ failed }) => failed > 0).length;
  if (options.json) print(JSON.stringify({ format: 1, failed, agents }));
  return failed;
}

/** What `--agent` would take, or else a folder or a program's file as `--agents` would enter it. */
function entrantOf(agent: string): Entrant {
  const found = Object.hasOwn(BUILT_IN_AGENTS, agent) ? undefined : infoOf(agent);
  const isEntry = found !== undefined && (found.isDirectory || !isAgentFile(agent));
  return isEntry && entrantAt(agent) || { source: agent };
}

async function ruleSetsOf(options: Options): Promise<Rules[]> {
  const names = options.rules.length > 0 ? options.rules : Object.keys(RULE_SETS);
  const games = names.map((rules) => resolveGame({ rules }, { ...BATCH_DEFAULTS, options: {} }));
  return (await Promise.all(games)).map(({ setup }) => setup.rules);
}

function failuresIn(checks: readonly CheckResult[]): CheckResult[] {
  return checks.filter(({ status }) => status === "failed");
}

function verdictOn(agent: string, failed: number): string {
  const summary = failed === 0 ? "passed every check" : `failed ${wholeCount(failed, "check")}`;
  return `${printable(agent)} ${summary}.`;
}

function show({ name, status, detail }: CheckResult): void {
  print(`${MARKS[status]}  ${printable(name)}`);
  for (const line of detail?.split("\n") ?? []) print(`        ${printable(line)}`);
}
