import { AgentError, type BuiltInAgent } from "../../agents/agent.ts";
import { familyOf } from "../../agents/built_in.ts";
import { createAgent } from "../../agents/family.ts";
import type { TrainingTask } from "../../agents/learn/learner.ts";
import type { Model } from "../../agents/learn/weights_file.ts";
import { type Outcome, playPlannedGame } from "../../agents/play_game.ts";
import { servePool } from "../jobs/pool/serve.ts";
import type { SandboxedFeatures } from "../plugins/modules/features/sandboxed.ts";
import { openFeatures } from "../plugins/options.ts";
import type { ModuleFile } from "../plugins/modules/sandbox.ts";

/** Each model plays the task's games from `first` to `first` + `count` - 1: a job each. */
export interface TrainingBatch {
  readonly task: TrainingTask;
  readonly models: readonly Model[];
  readonly first: number;
  readonly count: number;
  /** The user's features that the models weigh. */
  readonly own?: OwnFeatures;
}

/** A module of features, and the time that they have for a move. */
export interface OwnFeatures {
  readonly module: ModuleFile;
  readonly moveTimeoutMs?: number;
}

/** It lasts from batch to batch, until one comes that needs none. */
let sandbox: SandboxedFeatures | undefined;

async function agentOf(model: Model): Promise<BuiltInAgent> {
  if (sandbox !== undefined && "weights" in model) return sandbox.agent("trainee", model);
  return await createAgent(familyOf(model), "trainee", model);
}

servePool<TrainingBatch, Outcome>(async ({ task, models, first, count, own }) => {
  const { rules, level, seed, limits } = task;
  if (own === undefined) await sandbox?.close();
  sandbox = own && (sandbox ?? await openFeatures(own.module, own));
  let player: { readonly model: Model; readonly agent: BuiltInAgent } | undefined;
  return {
    async run(job, context): Promise<Outcome> {
      const model = models[Math.floor(job / count)];
      if (player?.model !== model) player = { model, agent: await agentOf(model) };
      const setup = { rules, level, seed, game: first + job % count };
      const outcome = await playPlannedGame(player.agent, setup, limits, {
        shouldStop: context.cancelled,
      });
      if (outcome.end === "failed") throw new AgentError(`the agent failed: ${outcome.error}`);
      return outcome;
    },
  };
});
