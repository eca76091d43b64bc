import { SEARCHERS } from "../../agents/built_in.ts";
import { FAMILIES } from "../../agents/registry.ts";
import type { AgentOptions } from "../../agents/agent.ts";
import type { Values } from "../cli/command.ts";
import { integer, valued } from "../cli/options.ts";
import { printError } from "../cli/output.ts";
import { forAgents, only } from "../cli/where.ts";
import { type FeatureModule, moduleIn, parseFeatures } from "./modules/features/option.ts";
import type { SandboxedFeatures } from "./modules/features/sandboxed.ts";
import type { ModuleFile } from "./modules/sandbox.ts";
import type { ChildOptions } from "./child/supervisor.ts";
import { DEFAULT_MOVE_TIMEOUT_MS, TIME_OPTIONS } from "./time_options.ts";

/** The help for an option that names an agent. */
export const AGENT_HELP =
  "a built-in name, a weights file (.json, .yaml), a module (.ts, .js), exec:COMMAND or tbp:COMMAND";

/** The options of every command that runs agents. */
export const AGENT_OPTIONS = {
  effort: only(
    integer("--effort <n>", "how hard an agent that searches thinks: more is stronger", {
      min: 0,
      max: Math.max(...FAMILIES.map(({ efforts }) => efforts?.max ?? 0)),
    }),
    SEARCHERS,
  ),
  features: only(
    valued(
      "--features <module>",
      "a module of your own features, for a weights file that weighs them",
      parseFeatures,
    ),
    forAgents(
      "weights files that weigh a feature of its module",
      ({ hasOwnFeatures }) => hasOwnFeatures === true,
    ),
  ),
  ...TIME_OPTIONS,
};

/** How to load an agent. Each kind of agent takes what applies to it. */
export interface LoadOptions extends Pick<AgentOptions, "simd" | "effort"> {
  /** The features that a weights file may weigh, beside the built-in ones. */
  readonly features?: FeatureModule;
  /** The time that a module, a program or a bot has for each call. */
  readonly moveTimeoutMs?: number;
  /** How long a bot thinks before it is asked for a move. */
  readonly thinkMs?: number;
  /** Whether to keep all thinking out of this thread. Such an agent has no `playBulk`. */
  readonly offThread?: boolean;
  /** Takes each line that a module, a program or a bot logs. Default: standard error. */
  readonly onStderr?: (line: string) => void;
  /** See `ChildOptions`. */
  readonly resultFile?: string;
}

/** What `AGENT_OPTIONS` ask of `loadAgent`. It loads a module of features, to learn their names. */
export async function loadOptionsOf(
  values: Partial<Values<typeof AGENT_OPTIONS>>,
): Promise<LoadOptions> {
  const load = { effort: values.effort, moveTimeoutMs: values.moveTimeout, thinkMs: values.think };
  const file = moduleIn(values.features);
  if (file === undefined) return load;
  await using features = await openFeatures(file, load);
  return { ...load, features: features.module };
}

/** Loads a module of features into a sandbox. Close it when done. */
export async function openFeatures(
  file: ModuleFile,
  options: LoadOptions,
): Promise<SandboxedFeatures> {
  const { SandboxedFeatures } = await import("./modules/features/sandboxed.ts");
  return await SandboxedFeatures.open(file, childOptionsOf(options));
}

/**
 * For an agent of a class, whose logs would bury all else. A fault still quotes the end of the log.
 */
export function withoutLog(load: LoadOptions): LoadOptions {
  return { ...load, onStderr: () => {} };
}

/** What a user's code is allowed, with the defaults filled in. */
export function childOptionsOf(
  { moveTimeoutMs = DEFAULT_MOVE_TIMEOUT_MS, onStderr = printError, resultFile }: LoadOptions,
): ChildOptions {
  return { moveTimeoutMs, onStderr, resultFile };
}
