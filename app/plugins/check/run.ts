import { AgentError } from "../../../agents/agent.ts";
import { InputError } from "../../../engine/errors.ts";
import type { Rules } from "../../../engine/rules/rules.ts";
import { checkEntry } from "../entry.ts";
import { loadAgent, type LoadedAgent, type LoadOptions } from "../load.ts";
import { withoutLog } from "../options.ts";
import type { AgentSpec } from "../spec.ts";
import { type Check, type CheckContext, CHECKS } from "./checks.ts";

/** How one check went. */
export interface CheckResult {
  readonly name: string;
  readonly status: "passed" | "failed" | "skipped";
  /** What is wrong, or why it was skipped. Later lines show the board. */
  readonly detail?: string;
}

const PAUSE_MS = 50;

/** All the checks of an agent, and a note for a module that a class would not take as it is. */
export async function* checksOf(
  spec: AgentSpec,
  ruleSets: readonly Rules[],
  options: LoadOptions,
): AsyncGenerator<CheckResult> {
  let isFit = true;
  // In a worker, built-in agents' answers go through the same checks as a user's agent's.
  const load = (): Promise<LoadedAgent> => loadAgent(spec, { ...options, offThread: true });
  for await (const result of checkAgent(load, ruleSets)) {
    isFit &&= result.status !== "failed";
    yield result;
  }
  if (!isFit || spec.kind !== "module" || spec.entry !== undefined) return;
  if (await playsAsEntry({ ...spec, entry: spec.path }, ruleSets, options)) return;
  const detail = "it needs other files; for a class, hand in a folder, and check that";
  yield { name: "plays as a single file", status: "skipped", detail };
}

async function playsAsEntry(
  spec: AgentSpec,
  ruleSets: readonly Rules[],
  options: LoadOptions,
): Promise<boolean> {
  try {
    await checkEntry(spec);
    for await (
      const { status } of checkAgent(() => loadAgent(spec, withoutLog(options)), ruleSets)
    ) {
      if (status !== "skipped") return status === "passed";
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return false;
}

/** Tries an agent under each of these rules that it plays, and reports check by check. */
export async function* checkAgent(
  load: () => Promise<LoadedAgent>,
  ruleSets: readonly Rules[],
): AsyncGenerator<CheckResult> {
  const copies: LoadedAgent[] = [];
  const fresh = async (): Promise<LoadedAgent> => copies[copies.push(await load()) - 1];
  const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  try {
    const agent = await fresh();
    let contexts = ruleSets.map((rules): CheckContext => ({ agent, rules, fresh, pause }));
    for (const check of CHECKS) {
      const fitting = contexts.filter((context) => check.applies?.(context) ?? true);
      if (fitting.length === 0) continue;
      const { result, refusals } = await attempt(check, fitting);
      contexts = contexts.filter((context) => !refusals.has(context));
      for (const [{ rules }, detail] of refusals) {
        yield { name: `plays ${rules.name}`, status: "skipped", detail };
      }
      yield result;
      // If the most basic check fails, the others would fail for the same reason.
      if (check === CHECKS[0] && result.status === "failed") return;
    }
  } finally {
    await Promise.all(copies.map((copy) => copy.close()));
  }
}

/** Runs a check up to its first fault. An agent may refuse some rules, but not all. */
async function attempt(
  { name, once, run }: Check,
  contexts: readonly CheckContext[],
): Promise<{ result: CheckResult; refusals: Map<CheckContext, string> }> {
  const refusals = new Map<CheckContext, string>();
  for (const context of once ? contexts.slice(0, 1) : contexts) {
    try {
      await run(context);
    } catch (error) {
      if (error instanceof AgentError) {
        const detail = `under ${context.rules.name}: ${error.message}`;
        return { result: { name, status: "failed", detail }, refusals };
      }
      if (!(error instanceof InputError)) throw error;
      if (refusals.set(context, error.message).size === contexts.length) throw error;
    }
  }
  return { result: { name, status: "passed" }, refusals };
}
