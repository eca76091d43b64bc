import type { Agent } from "../../agents/agent.ts";
import { InputError, quote } from "../../engine/errors.ts";
import { infoOf } from "../formats/read.ts";
import type { SandboxedFeatures } from "../plugins/modules/features/sandboxed.ts";

/** Unpacking a network's weights takes far longer than answering a request. */
const loaded = new Map<string, Agent>();
const MOST_LOADED = 8;
/** The coarsest clock that a common file system has. */
const SETTLING_MS = 2000;

/** The agent that a request names. Its weights may name the features of the command line. */
export async function agentOf(name: string, own?: SandboxedFeatures): Promise<Agent> {
  const { resolveAgent, runsCode, withFeatures } = await import("../plugins/spec.ts");
  const named = resolveAgent(name);
  if (runsCode(named)) {
    const allowed = "a built-in agent or a weights file, since a request never runs code";
    throw new InputError(`agent is ${quote(name)}; it must be ${allowed}`);
  }
  const spec = await withFeatures(named, own?.module);
  if (spec.kind === "weights" && spec.features) return await own!.agentOfFile(spec);
  // A program that keeps the pipe open may rewrite a weights file between two requests.
  const key = spec.kind === "weights" ? `${name}\n${versionOf(spec.path)}` : name;
  if (!loaded.has(key)) {
    if (loaded.size === MOST_LOADED) loaded.clear();
    loaded.set(key, await (await import("../plugins/load.ts")).loadAgent(spec));
  }
  return loaded.get(key)!;
}

/**
 * A text that changes whenever the file does. Two quick writes can have the same time of change, so
 * a file that was just written gets a new text each time.
 */
function versionOf(path: string): string {
  const { mtime, size } = infoOf(path) ?? {};
  const isSettled = mtime && Date.now() - mtime.getTime() > SETTLING_MS;
  return isSettled ? `${mtime.getTime()} ${size}` : crypto.randomUUID();
}
