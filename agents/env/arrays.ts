import { FEATURE_NAMES } from "../features/features.ts";
import { placementActions, type PlacementKind } from "./actions.ts";
import type { WellLayout } from "./well.ts";

/** What a learner is shown: features or a board for each action, or the one board and the queue. */
export const OBSERVATIONS = ["features", "afterstates", "board"] as const;
export type Observation = (typeof OBSERVATIONS)[number];

/** What a step earns: what it adds to the lines, the score or the attack, or the duel's outcome. */
export const REWARDS = ["lines", "score", "attack", "win"] as const;
export type Reward = (typeof REWARDS)[number];

/** The options that decide what a learner is shown. */
export interface Showing {
  readonly actions: "placements" | "buttons";
  readonly observation: Observation;
  readonly placements: PlacementKind;
  readonly details: boolean;
  readonly reward: Reward;
  readonly isDuel: boolean;
}

/** The figures that are kept for each game: by every environment, and then by some. */
const FIGURES = [
  "game",
  "lines",
  "score",
  "pieces",
  "level",
  "attack",
  "goal",
  "cleared",
  "holes",
  "bumpiness",
  "height",
] as const;
const OPTIONAL_FIGURES = {
  /** The placements for which there was no action left. */
  leftOut: ({ actions, placements }, { frames }) =>
    frames && actions === "placements" && placements === "all",
  combo: ({ details }) => details,
  backToBack: ({ details }) => details,
  pending: ({ details, isDuel }) => details || isDuel,
  opponentPending: ({ isDuel }) => isDuel,
  /** 1 for a duel that is won, -1 for one that is lost, and otherwise 0. */
  outcome: ({ isDuel }) => isDuel,
} satisfies Record<string, (showing: Showing, well: WellLayout) => boolean>;

export type InfoName = (typeof FIGURES)[number] | keyof typeof OPTIONAL_FIGURES;

interface ArrayType<A> {
  new (buffer: ArrayBuffer, offset: number, length: number): A;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

/**
 * What an environment shows of its games. Each array has the games one after another, and is
 * overwritten by every step. One that the environment does not use is empty.
 */
export class EnvironmentArrays {
  readonly rewards!: Float64Array;
  /** The arrays of `info`, one after another. */
  readonly figures!: Float64Array;
  /** For each action, a row in the order of `FEATURE_NAMES`. */
  readonly features!: Float32Array;
  /** Ended by the rules, and cut off by a limit. */
  readonly terminated!: Uint8Array;
  readonly truncated!: Uint8Array;
  /** For each placement action, 1 if it is legal. */
  readonly mask!: Uint8Array;
  /** The piece, the previews, and any hold: 1 + the place in `PIECE_KINDS`, or 0 for none. */
  readonly queue!: Uint8Array;
  /** For each action, the board that it leaves. With drops or details, that has its hidden rows. */
  readonly afterstates!: Uint8Array;
  /** Visible rows, top first: 1 for a locked square, 2 for one of the falling piece. */
  readonly board!: Uint8Array;
  readonly opponentBoard!: Uint8Array;
  /** With details: what each action earns, sends and clears, and x and y of its four squares. */
  readonly actionReward!: Float32Array;
  readonly actionAttack!: Int16Array;
  readonly actionLines!: Int8Array;
  readonly actionCells!: Int8Array;
  /** With details: 1 for an action that uses hold; 1 for a mini T-spin and 2 for a full one. */
  readonly actionHold!: Int8Array;
  readonly actionSpin!: Int8Array;

  readonly info: Readonly<Record<InfoName, Float64Array>>;
  /** The figures that are kept, in their order in `figures`. */
  readonly infoNames: readonly InfoName[];
  /** Each array that is used. They lie in `bytes` in this order, without gaps. */
  readonly fields: Record<string, { readonly type: string; readonly shape: readonly number[] }> =
    {};
  readonly bytes: Uint8Array;
  readonly observation: Observation;
  /** The placement actions, or 0 where actions are buttons. */
  readonly slots: number;

  constructor(readonly size: number, well: WellLayout, showing: Showing) {
    const { actions, observation, placements } = showing;
    const optional = Object.keys(OPTIONAL_FIGURES) as (keyof typeof OPTIONAL_FIGURES)[];
    const kept = optional.filter((name) => OPTIONAL_FIGURES[name](showing, well));
    this.infoNames = [...FIGURES, ...kept];
    this.observation = observation;
    this.slots = actions === "placements" ? placementActions(well, placements) : 0;

    const layout = Object.entries(this.#shapes(well, showing))
      .map(([name, [type, shape]]) => ({
        name,
        type,
        shape,
        length: shape.reduce((a, b) => a * b),
      }));
    const { buffer } = this.bytes = new Uint8Array(
      layout.reduce((sum, { type, length }) => sum + type.BYTES_PER_ELEMENT * length, 0),
    );
    let offset = 0;
    for (const { name, type, shape, length } of layout) {
      Object.assign(this, { [name]: new type(buffer, offset, length) });
      offset += type.BYTES_PER_ELEMENT * length;
      if (length === 0) continue;
      this.fields[name] = { type: type.name.replace("Array", "").toLowerCase(), shape };
    }
    this.info = Object.fromEntries([...FIGURES, ...optional].map((name) => {
      const at = this.infoNames.indexOf(name);
      return [name, this.figures.subarray(at * size, at < 0 ? 0 : (at + 1) * size)];
    })) as Record<InfoName, Float64Array>;
  }

  /** What another program needs to read `bytes`. Types are named as NumPy names them. */
  get layout(): object {
    return { observation: this.observation, info: this.infoNames, fields: this.fields };
  }

  /** The type and shape of each array. The wider types come first, so that all are aligned. */
  #shapes(
    { width, height, hiddenRows, previews, hold }: WellLayout,
    { observation, placements, details, isDuel }: Showing,
  ): Record<string, [type: ArrayType<unknown>, shape: number[]]> {
    const { size, slots } = this;
    const only = (isUsed: boolean, ...shape: number[]): number[] => isUsed ? [size, ...shape] : [0];
    const afterRows = height + (details || placements === "drops" ? hiddenRows : 0);
    return {
      rewards: [Float64Array, [size]],
      figures: [Float64Array, [this.infoNames.length, size]],
      features: [Float32Array, only(observation === "features", slots, FEATURE_NAMES.length)],
      actionReward: [Float32Array, only(details, slots)],
      actionAttack: [Int16Array, only(details, slots)],
      terminated: [Uint8Array, [size]],
      truncated: [Uint8Array, [size]],
      mask: [Uint8Array, [size, slots]],
      queue: [Uint8Array, [size, 1 + previews + Number(hold)]],
      afterstates: [Uint8Array, only(observation === "afterstates", slots, afterRows, width)],
      board: [Uint8Array, only(observation === "board", height, width)],
      opponentBoard: [Uint8Array, only(isDuel, height, width)],
      actionCells: [Int8Array, only(details, slots, 4, 2)],
      actionLines: [Int8Array, only(details, slots)],
      actionHold: [Int8Array, only(details, slots)],
      actionSpin: [Int8Array, only(details, slots)],
    };
  }
}
