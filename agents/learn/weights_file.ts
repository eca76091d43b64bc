import type { Weights } from "../linear/evaluator.ts";

/** The newest version of weights files. It adds a table's `rows` to version 1. */
export const WEIGHTS_FORMAT = 2;

/** The oldest version that can hold a model, so that as many releases as possible open its file. */
export function formatFor(model: Model): number {
  const tables = "tables" in model ? Object.values(model.tables) : [];
  return tables.some(({ rows }) => rows !== undefined) ? 2 : 1;
}

/** The most characters in a file's `name`. */
export const MAX_WEIGHTS_NAME = 100;

/** How `train` made a file. */
export interface Provenance {
  /** The command that trains the same weights again. */
  readonly command: string;
  readonly seed: number;
  readonly generations: number;
  readonly score?: FinalScore;
}

/** The mean over games that training never saw. */
export interface FinalScore {
  /** Plays the same games again. */
  readonly command: string;
  readonly games: number;
  /** How many of them a line cap stopped. */
  readonly capped: number;
  readonly unit: string;
  readonly mean: number;
  readonly ci95: readonly number[];
}

/** One weight for each feature that counts. */
export interface LinearModel {
  readonly weights: Weights<string>;
}

/** A learned value function. `kind` names the agent that can read its tables. */
export interface ValueModel {
  readonly kind: string;
  readonly tables: Readonly<Record<string, PackedTable>>;
}

/** What a learner finds. */
export type Model = LinearModel | ValueModel;

/** The contents of a weights file. */
export type WeightsFile<M extends Model = Model> = M & {
  readonly format: number;
  readonly name: string;
  /** Where published weights come from. */
  readonly source?: string;
  readonly trained?: Provenance;
};

/** Numbers rounded to 16 bits: each is `scale` times a little-endian integer of `data`. */
export interface PackedTable {
  readonly scale: number;
  /** If `data` leaves out rows, which are then zero: "1" for each row that it has, else "0". */
  readonly rows?: string;
  /** Base64. */
  readonly data: string;
}
