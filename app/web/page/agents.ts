import { AgentError } from "../../../agents/agent.ts";
import { NOT_DOWNLOADED } from "../../player/errors.ts";
import type { AgentSource } from "../../ui/host.ts";

const CLOSED = "the page was closed";

/** The built-in agents. Each is fetched when it is first wanted, and thinks in a worker. */
export const workerAgents: AgentSource = {
  async load(rules, name, options = {}) {
    // A game that is waiting for its agent must get on to being saved before the page is gone.
    const closed = new Promise<never>((_, reject) =>
      addEventListener("pagehide", () => reject(new AgentError(CLOSED)))
    );
    const code = Promise.all([
      import("../../../agents/built_in.ts"),
      import("../../plugins/remote.ts"),
    ]).catch(() => Promise.reject(new AgentError(NOT_DOWNLOADED)));
    const [{ defaultAgentFor }, { workerAgent }] = await Promise.race([code, closed]);

    const worker = new Worker("worker.js", { type: "module" });
    closed.catch(() => worker.dispatchEvent(new ErrorEvent("error", { message: CLOSED })));
    // A worker whose script could not be fetched fails with a bare event.
    let isMissing = false;
    worker.addEventListener("error", (event) => isMissing = !(event instanceof ErrorEvent));
    return workerAgent(worker, [name ?? defaultAgentFor(rules), options])
      .catch((error) => Promise.reject(isMissing ? new AgentError(NOT_DOWNLOADED) : error));
  },
};
