import { WIDTH } from "../../../engine/board.ts";
import { type Drop, DROPS, restingRow } from "../../../engine/research/drops.ts";
import { Afterstate } from "../../features/afterstate.ts";
import type { Measurable } from "../../features/view.ts";
import * as at from "./layout.ts";
import { kernel } from "./views.ts";

const { RECORD_BYTES, RECORD_DROP, RECORD_RATING } = at;

/** Each piece's drops, by the kernel's numbers. */
const NUMBERED = DROPS.map((drops) =>
  Array.from(
    { length: 64 },
    (_, number) => drops.find(({ shape, x }) => 16 * shape.turn + x === number),
  )
);

/** One of the drops that the kernel has rated. Its board is built only if more than heights is read. */
export class RecordedDrop implements Measurable {
  /** Which record it stands for. */
  index = 0;
  /** A copy, since a user's feature may itself use the kernel. */
  readonly #bytes = new Uint8Array(kernel.records.length);
  readonly #words = new Int32Array(this.#bytes.buffer);
  readonly #heights = Array.from(
    { length: at.TABLE_ROWS },
    (_, index) => new Uint8Array(this.#bytes.buffer, index * RECORD_BYTES, WIDTH),
  );
  readonly #after = new Afterstate();
  #before = this.#after;
  #piece = 0;
  /** The record whose board `#after` holds. */
  #built = -1;

  /** Takes the records that `rateDrops` has just written for this board and piece. */
  take(before: Afterstate, piece: number): void {
    this.#bytes.set(kernel.records);
    this.#before = before;
    this.#piece = piece;
    this.#built = -1;
  }

  get drop(): Drop {
    return NUMBERED[this.#piece][this.#bytes[this.index * RECORD_BYTES + RECORD_DROP]]!;
  }

  /** Its rating by the built-in features. */
  get rating(): number {
    return this.#words[this.index * RECORD_BYTES + RECORD_RATING >> 2] / 2;
  }

  get width(): number {
    return this.#before.width;
  }

  get heights(): ArrayLike<number> {
    return this.#heights[this.index];
  }

  get whole(): Afterstate {
    if (this.#built === this.index) return this.#after;
    this.#built = this.index;
    const { drop } = this;
    return this.#after.land(this.#before, drop.rows, restingRow(this.#before.heights, drop));
  }
}
