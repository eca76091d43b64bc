import { WIDTH } from "../../engine/board.ts";
import { FEATURE_NAMES } from "../features/features.ts";
import { DROP_SLOTS } from "../features/table.ts";
import type { Well } from "./well.ts";

/** What a learner is shown: features or a board for each action, or the one board and the queue. */
export const OBSERVATIONS = ["features", "afterstates", "board"] as const;
export type Observation = (typeof OBSERVATIONS)[number];

/** The figures that an environment keeps for each game. */
export const INFO_NAMES = [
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
export type InfoName = (typeof INFO_NAMES)[number];

/** Actions under frame rules, without hold. Tucks and spins seldom bring a piece to half as many. */
const REACH_SLOTS = 128;

/** How many placement actions there are. */
export function placementSlots({ frames, hold }: Well): number {
  return frames ? REACH_SLOTS * (hold ? 2 : 1) : DROP_SLOTS;
}

/**
 * What an environment shows of its games. Each array has the games one after another, and is
 * overwritten by every step. One that the environment does not use is empty.
 */
export class EnvironmentArrays {
  readonly rewards: Float64Array;
  /** The arrays of `info`, one after another. */
  readonly figures: Float64Array;
  /** For each action, a row in the order of `FEATURE_NAMES`. */
  readonly features: Float32Array;
  /** Ended by the rules, and cut off by a limit. */
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  /** For each placement action, 1 if it is legal. */
  readonly mask: Uint8Array;
  /** The piece, the previews, and any hold: 1 + the place in `PIECE_KINDS`, or 0 for none. */
  readonly queue: Uint8Array;
  /** For each action, the board that it leaves. */
  readonly afterstates: Uint8Array;
  /** Visible rows, top first: 1 for a locked square, 2 for one of the falling piece. */
  readonly board: Uint8Array;

  readonly info: Readonly<Record<InfoName, Float64Array>>;
  /** Each array that is used. They lie in `bytes` in this order, without gaps. */
  readonly fields: Record<string, { readonly type: string; readonly shape: readonly number[] }> =
    {};
  readonly bytes: Uint8Array;

  /** @param slots The placement actions, or 0 where actions are buttons. */
  constructor(readonly size: number, well: Well, readonly observation: Observation, slots: number) {
    const only = (shown: Observation, ...shape: number[]): number[] =>
      observation === shown ? [size, ...shape] : [0];
    const { width = WIDTH } = well;
    const queue = 1 + well.previews + Number(well.hold);
    const layout = {
      rewards: [Float64Array, [size]],
      figures: [Float64Array, [INFO_NAMES.length, size]],
      features: [Float32Array, only("features", slots, FEATURE_NAMES.length)],
      terminated: [Uint8Array, [size]],
      truncated: [Uint8Array, [size]],
      mask: [Uint8Array, [size, slots]],
      queue: [Uint8Array, [size, queue]],
      afterstates: [Uint8Array, only("afterstates", slots, well.height, width)],
      board: [Uint8Array, only("board", well.height, width)],
    } as const;

    const lengthOf = (shape: readonly number[]): number => shape.reduce((a, b) => a * b);
    let end = 0;
    const places = new Map<string, [offset: number, length: number]>();
    for (const [name, [type, shape]] of Object.entries(layout)) {
      places.set(name, [end, lengthOf(shape)]);
      end += type.BYTES_PER_ELEMENT * lengthOf(shape);
      if (lengthOf(shape) === 0) continue;
      this.fields[name] = { type: type.name.replace("Array", "").toLowerCase(), shape };
    }
    const { buffer } = this.bytes = new Uint8Array(end);
    const bytesOf = (name: string): Uint8Array => new Uint8Array(buffer, ...places.get(name)!);
    this.rewards = new Float64Array(buffer, ...places.get("rewards")!);
    this.figures = new Float64Array(buffer, ...places.get("figures")!);
    this.features = new Float32Array(buffer, ...places.get("features")!);
    this.terminated = bytesOf("terminated");
    this.truncated = bytesOf("truncated");
    this.mask = bytesOf("mask");
    this.queue = bytesOf("queue");
    this.afterstates = bytesOf("afterstates");
    this.board = bytesOf("board");
    this.info = Object.fromEntries(
      INFO_NAMES.map((name, at) => [name, this.figures.subarray(at * size, (at + 1) * size)]),
    ) as Record<InfoName, Float64Array>;
  }
}
