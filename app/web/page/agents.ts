import { AgentError } from "../../../agents/agent.ts";
import { NOT_DOWNLOADED } from "../../player/errors.ts";
import type { AgentSource } from "../../ui/host.ts";

/** The built-in agents. Each is fetched when it is first wanted, and thinks in a worker. */
export const workerAgents: AgentSource = {
  async load(rules, name, options = {}) {
    const [{ defaultAgentFor }, { workerAgent }] = await Promise.all([
      import("../../../agents/built_in.ts"),
      import("../../plugins/remote.ts"),
    ]).catch(() => Promise.reject(new AgentError(NOT_DOWNLOADED)));
    const worker = new Worker("worker.js", { type: "module" });
    // A game that is waiting for its agent must get on to being saved before the page is gone.
    const message = "the page was closed";
    addEventListener("pagehide", () => worker.dispatchEvent(new ErrorEvent("error", { message })));
    // A worker whose script could not be fetched fails with a bare event.
    let isMissing = false;
    worker.addEventListener("error", (event) => isMissing = !(event instanceof ErrorEvent));
    return workerAgent(worker, [name ?? defaultAgentFor(rules), options])
      .catch((error) => Promise.reject(isMissing ? new AgentError(NOT_DOWNLOADED) : error));
  },
};
