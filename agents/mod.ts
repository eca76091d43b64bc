/**
 * The agents, as the library `stackwell/agents` offers them.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { builtInAgent, DEFAULT_LIMITS, playGame } from "stackwell/agents";
 * import { research } from "stackwell/engine";
 *
 * const agent = await builtInAgent("bcts");
 * const limits = { ...DEFAULT_LIMITS, maxLines: 100 };
 * assert.equal((await playGame(agent, { rules: research, seed: 1 }, limits)).end, "capped");
 * ```
 *
 * @module
 */
export {
  type Agent,
  type BatchAgent,
  DEFAULT_LIMITS,
  type GameEnd,
  type GameStart,
  type Limits,
  type Reason,
  type Turn,
} from "./agent.ts";
export { builtInAgent } from "./built_in.ts";
export type { EnvironmentArrays } from "./env/arrays.ts";
export { Environment, type EnvironmentState } from "./env/environment.ts";
export type { EnvironmentOptions } from "./env/options.ts";
export { FEATURE_NAMES, type FeatureName, featuresOf } from "./features/features.ts";
export { featureTable } from "./features/table.ts";
export type { Feature, Features } from "./features/user_features.ts";
export type { AfterstateView } from "./features/view.ts";
export { optimize, type OptimizeOptions } from "./learn/optimize.ts";
export { linearAgent, lookaheadAgent, type Weights } from "./linear/linear.ts";
export { type Hooks, type Outcome, playGame } from "./play_game.ts";
export { Pilot } from "./pilot.ts";
export { type DuelOutcome, playDuel } from "./play_duel.ts";
export { positionOf } from "./turn.ts";
