import { DEFAULT_LIMITS } from "../../../agents/agent.ts";
import { BUILT_IN_AGENTS } from "../../../agents/registry.ts";
import { digest } from "../../../engine/digest.ts";
import { type GarbageRules, hasFrames } from "../../../engine/rules/rules.ts";
import {
  garbageRulesOf,
  SIMULATOR_GARBAGE,
  USUAL_GARBAGE,
  withGarbageRules,
} from "../../../engine/versus/garbage.ts";
import type { BenchPlan } from "../plan.ts";

const WEIGHTS_FILE = /^(?!\s*exec:).*\.(json|ya?ml)$/i;

/**
 * The fingerprints of `lookahead` and `ace` that cover only their names, each with the full one.
 */
const NAME_FINGERPRINTS: Readonly<Record<string, string>> = {
  "4f572697dc6bec99": "4e94622d7cffce28",
  "8974d91dc18c38d4": "29a8eee38ec9c4e0",
};

/**
 * A stored plan, with the fingerprints that its agents get if they are unchanged. A program's
 * stored fingerprint may have two parts, of which the first is enough if it covers all the
 * program's code. In a class it does not, so those programs keep both parts, match nothing and play
 * again.
 */
export function withCurrentFingerprints(plan: BenchPlan): BenchPlan {
  const agents = plan.agents.map((agent) => {
    const renamed = agent.fingerprint.replace(/^\w{16}/, (hash) => NAME_FINGERPRINTS[hash] ?? hash);
    return { ...agent, fingerprint: agent.folder ? renamed : renamed.replace(/-\w{16}$/, "") };
  });
  return { ...plan, agents };
}

/** A stored plan with its garbage rules. A tournament that names none has the simulator's. */
export function withStatedGarbage(plan: BenchPlan): BenchPlan {
  if (!plan.versus || "garbage" in plan.rules) return plan;
  return { ...plan, rules: withGarbageRules(plan.rules, SIMULATOR_GARBAGE) };
}

/** When a command resumes a tournament that has the simulator's garbage rules, it keeps those. */
export function withGarbageOf(stored: BenchPlan, plan: BenchPlan): BenchPlan {
  const has = ({ versus, rules }: BenchPlan, garbage: GarbageRules): boolean =>
    versus === true && digest(garbageRulesOf(rules)) === digest(garbage);
  const goesOn = has(stored, SIMULATOR_GARBAGE) && has(plan, USUAL_GARBAGE);
  return goesOn ? { ...plan, rules: withGarbageRules(plan.rules, SIMULATOR_GARBAGE) } : plan;
}

/** The plan of a file of format 1, which may hold options that had no effect on its games. */
export function fromFormat1(plan: BenchPlan): BenchPlan {
  const isTimed = hasFrames(plan.rules);
  const hasEffort = plan.agents.some(({ source }) => maySearch(source));
  const unused = [
    ...isTimed ? ["--height"] : ["--level", "--hz", "--reaction", "--misdrop"],
    ...hasEffort ? [] : ["--effort"],
    ...plan.agents.every(({ source }) => isOurs(source)) ? ["--move-timeout"] : [],
  ];
  const isUnused = (word: string): boolean => unused.includes(word);
  const { maxLines } = plan.limits;
  return {
    ...plan,
    // A `tapGap` of 1 is kept. No game can have it, so such a run can be read but not resumed.
    limits: isTimed ? plan.limits : { ...DEFAULT_LIMITS, maxLines },
    effort: hasEffort ? plan.effort : null,
    options: plan.options.filter((word, i, words) => !isUnused(word) && !isUnused(words[i - 1])),
  };
}

/** Whether the agent is built in or a weights file, and so runs no user's code. */
function isOurs(source: string): boolean {
  const base = source.replace(/\+\d$/, "");
  return WEIGHTS_FILE.test(base) || Object.hasOwn(BUILT_IN_AGENTS, base.toLowerCase());
}

/** A weights file may hold a network that searches, which only its content would tell. */
function maySearch(source: string): boolean {
  const name = source.toLowerCase();
  if (!Object.hasOwn(BUILT_IN_AGENTS, name)) return WEIGHTS_FILE.test(source);
  return BUILT_IN_AGENTS[name].family.efforts !== undefined;
}
