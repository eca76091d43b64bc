import type { Weights } from "../../../../agents/linear/evaluator.ts";
import type { Board } from "../../../../engine/board.ts";
import type { Placement } from "../../../../engine/placement.ts";
import type { PackedTurn } from "../../packed_turn.ts";

/** A linear agent that weighs a user's features. Plain data. */
export interface Recipe {
  readonly weights: Weights<string>;
  readonly lookahead?: number;
  readonly simd?: boolean;
}

/** What an agent in the sandbox can be asked. */
export type AgentRequest =
  | { readonly method: "choose" | "rate"; readonly turn: PackedTurn }
  | { readonly method: "explain"; readonly turn: PackedTurn; readonly placement: number }
  | {
    /** As a `PlayChunk`, but it may stop early, to keep a run responsive. */
    readonly method: "play";
    readonly board: Board;
    /** The pieces' numbers, in base64. */
    readonly pieces: string;
    readonly previews: number;
    readonly moves: number;
    readonly lines: number;
  };

/** What the host of a module of features can be asked. `seed` comes first in each game. */
export type Task =
  | AgentRequest & { readonly recipe: Recipe; readonly seed?: number }
  | { readonly method: "measure"; readonly board: Board; readonly placements: readonly Placement[] }
  | { readonly method: "spreads"; readonly width: number };

/** A task, and the time after which a feature is taken to hang. */
export type Request = Task & { readonly timeoutMs: number };

/** The answer to `play`: the moves that were made, and the fault that ended them, if one did. */
export interface BulkAnswer {
  /** Each move, as an index into its piece's drops in `DROPS_BY_WIDTH`. */
  readonly drops: number[];
  readonly fault?: string;
}

/** The answer to `measure`: for each placement, each feature's value. */
export type Measured = readonly Readonly<Record<string, number>>[];
