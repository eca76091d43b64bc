import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { InputError, printable, quote } from "../../engine/errors.ts";
import { RULE_SETS } from "../../engine/rules/builtin.ts";
import { counted } from "../../render/report/numbers.ts";
import { checkAgent, type CheckResult } from "../plugins/check/run.ts";
import { loadAgent } from "../plugins/load.ts";
import { AGENT_HELP, AGENT_OPTIONS, loadOptionsOf } from "../plugins/options.ts";
import { findAgent, playerOf } from "../plugins/spec.ts";
import { BATCH_DEFAULTS } from "../cli/batch_options.ts";
import { defineCommand, type Values } from "../cli/command.ts";
import { ExitCode } from "../cli/exit.ts";
import { repeatable, toggle } from "../cli/options.ts";
import { print } from "../cli/output.ts";
import { applicable, resolveGame } from "../cli/resolve_game.ts";
import { onlyAll } from "../cli/where.ts";
import { didYouMean } from "../player/suggest.ts";

const OPTIONS = {
  ...onlyAll({
    rules: repeatable("--rules <name|file>", "check under these rules only; may be repeated"),
    ...AGENT_OPTIONS,
  }, { place: "agents check", obstacle: ({ operands }) => operands?.length === 0 }),
  json: toggle("--json", "print JSON"),
};

const MARKS = { passed: "ok  ", failed: "FAIL", skipped: "skip" } as const;

export default defineCommand({
  operands: { "[check]": "try an agent on awkward positions", "[agent]": AGENT_HELP },
  options: OPTIONS,
  examples: ["agents", "agents check my_agent.ts", 'agents check "exec:python3 my_agent.py"'],
  async run(options, [action, agent]) {
    if (action === undefined) return list(options.json);
    if (action.toLowerCase() !== "check") {
      throw new InputError(`unknown action ${quote(action)}; ${didYouMean(action, ["check"])}`);
    }
    if (agent === undefined) throw new InputError(`agents check needs an agent: ${AGENT_HELP}`);
    return await check(agent, options);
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

async function check(text: string, options: Values<typeof OPTIONS>): Promise<number> {
  const load = await loadOptionsOf(options);
  const spec = await findAgent(text, load.features);
  const names = options.rules.length > 0 ? options.rules : Object.keys(RULE_SETS);
  const games = names.map((rules) => resolveGame({ rules }, { ...BATCH_DEFAULTS, options: {} }));
  const ruleSets = (await Promise.all(games)).map(({ setup }) => setup.rules);
  applicable(options, { options: OPTIONS }, { players: [await playerOf(spec)] });

  const results: CheckResult[] = [];
  // In a worker, built-in agents' answers go through the same checks as a user's agent's.
  const loadOptions = { ...load, offThread: true };
  for await (const result of checkAgent(() => loadAgent(spec, loadOptions), ruleSets)) {
    results.push(result);
    if (!options.json) show(result);
  }
  const failed = results.filter(({ status }) => status === "failed").length;
  const summary = failed === 0 ? "passed every check" : `failed ${counted(failed, "check")}`;
  print(
    options.json
      ? JSON.stringify({ format: 1, agent: text, failed, checks: results })
      : `\n${printable(text)} ${summary}.`,
  );
  return failed === 0 ? ExitCode.success : ExitCode.failure;
}

function show({ name, status, detail }: CheckResult): void {
  print(`${MARKS[status]}  ${printable(name)}`);
  for (const line of detail?.split("\n") ?? []) print(`        ${printable(line)}`);
}
