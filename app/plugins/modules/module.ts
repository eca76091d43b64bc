import { basename, extname } from "node:path";
import { type AgentInfo, agentName, type Call, proxyAgent } from "../calls.ts";
import type { LoadedAgent } from "../remote.ts";
import { type ModuleFile, Sandbox } from "./sandbox.ts";
import type { ChildOptions } from "../child/supervisor.ts";

/** An agent that is a user's module, run in a sandbox. Throws an `InputError` if it is none. */
export async function moduleAgent(file: ModuleFile, options: ChildOptions): Promise<LoadedAgent> {
  const sandbox = new Sandbox<Call>(file, import.meta.resolve("./host.ts"), options);
  const info = await sandbox.open() as AgentInfo;

  let lastStart: Call | undefined;
  const send = (call: Call): Promise<unknown> =>
    call.method === "end" ? sandbox.endGame(call) : sandbox.run((ask, isNew) => {
      if (call.method === "start") lastStart = call;
      else if (isNew && lastStart !== undefined) return ask(lastStart).then(() => ask(call));
      return ask(call);
    });

  const name = agentName(info.name, basename(file.path, extname(file.path)));
  const agent = proxyAgent({ ...info, name }, send);
  return { ...agent, cpuMs: () => sandbox.cpuMs(), close: () => sandbox.close() };
}
