import type { BuiltInAgent } from "../../agents/agent.ts";
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { programFile, SCRIPTS } from "../program_files.ts";
import { agentName } from "./calls.ts";
import { childOptionsOf, type LoadOptions, openFeatures } from "./options.ts";
import { DEFAULT_THINK_MS } from "./time_options.ts";
import { type LoadedAgent, workerAgent } from "./remote.ts";
import {
  agentFactsOf,
  type AgentSpec,
  type BuiltInSpec,
  type FileSpec,
  findAgent,
} from "./spec.ts";

export type { LoadedAgent, LoadOptions };

/**
 * Loads any kind of agent; throws an `InputError` if there is none to load. Its later faults are
 * `AgentError`s, after which it is fit for another game. Close it when done.
 */
export async function loadAgent(
  agent: AgentSpec | string,
  options: LoadOptions = {},
): Promise<LoadedAgent> {
  const spec = typeof agent === "string" ? await findAgent(agent, options.features) : agent;
  const loaded = await loadSpec(spec, options);
  return spec.label ? Object.assign(loaded, { name: agentName(spec.label, spec.text) }) : loaded;
}

async function loadSpec(spec: AgentSpec, options: LoadOptions): Promise<LoadedAgent> {
  const { simd, effort } = options;
  const allowed = childOptionsOf(options);
  if (spec.kind === "program" && spec.isBot) {
    const { thinkMs = DEFAULT_THINK_MS } = options;
    return (await import("./bots/bot.ts")).botAgent(spec, { ...allowed, thinkMs });
  }
  if (spec.kind === "program") {
    return (await import("./programs/program.ts")).programAgent(spec, allowed);
  }
  if (spec.kind === "module") {
    return (await import("./modules/module.ts")).moduleAgent(spec, allowed);
  }
  if (spec.kind === "weights" && spec.features) return await featureAgent(spec, options);
  if (options.offThread) {
    const worker = new Worker(programFile(SCRIPTS.agentWorker), { type: "module" });
    return workerAgent(worker, [spec, { simd, effort }]);
  }
  return Object.assign(await ownAgent(spec, options), { close: () => Promise.resolve() });
}

async function featureAgent(spec: FileSpec, options: LoadOptions): Promise<LoadedAgent> {
  const host = await openFeatures(spec.features!, options);
  try {
    const agent = await host.agentOfFile(spec, options.simd);
    return { ...agent, cpuMs: () => host.cpuMs(), close: () => host.close() };
  } catch (error) {
    await host.close();
    throw error;
  }
}

async function ownAgent(
  spec: BuiltInSpec | FileSpec,
  { simd, effort }: LoadOptions,
): Promise<BuiltInAgent> {
  // An effort is checked against the agents that the user names. It can still be too high for an
  // agent of a stored run, or for one that a screen switches to.
  const greatest = effort && (await agentFactsOf(spec)).family?.efforts?.max;
  const options = {
    simd,
    effort: effort && Math.min(effort, greatest ?? 0),
    lookahead: spec.lookahead,
  };
  if (spec.kind === "builtIn") return BUILT_IN_AGENTS[spec.name].load(options);
  return (await import("../formats/weights.ts")).loadWeights(spec.path, options);
}
