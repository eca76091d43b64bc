import * as grid from "./grid.ts";
import * as tables from "./tables.ts";

const { lowestBit } = grid;
const { FIRST_LIFT, fresh, isListed, layers, occupied, ready, ROW, trailAt } = tables;

/**
 * The positions with one orientation and row, which fall together. Its number is its place plus
 * the flight's `lift`, and so stays the same as it falls.
 */
export type Layer = number;

/** Columns of a layer that wait for the tap limit. */
interface Cooldown {
  readonly layer: Layer;
  columns: number;
  readonly readyAt: number;
}

/** What `Progress.keep` gives. */
export interface KeptProgress {
  readonly frame: number;
  readonly fallProgress: number;
  readonly lift: number;
  /** For each layer: its number, its three masks, and a trail for each occupied column. */
  readonly layers: readonly number[];
  readonly cooldowns: readonly Cooldown[];
}

/** How far a flight has come. The tables by layer are its own, so there is only one. */
class Progress {
  frame = 0;
  /** As in a `Query`. */
  fallProgress = 0;
  lift = FIRST_LIFT;
  /** How many of `layers` are in use. */
  count = 0;
  /** The layer in the lowest row. */
  lowest: Layer = 0;
  /** Soonest first, from `#nextCooldown` on. */
  #cooldowns: Cooldown[] = [];
  #nextCooldown = 0;

  get rowsFallen(): number {
    return (FIRST_LIFT - this.lift) / ROW | 0;
  }

  /** The frame in which the next press becomes allowed somewhere. */
  get nextReady(): number {
    const cooldowns = this.#cooldowns;
    return this.#nextCooldown < cooldowns.length ? cooldowns[this.#nextCooldown].readyAt : Infinity;
  }

  /** Starts a flight with no position in it. */
  begin(fallProgress: number): void {
    for (let i = 0; i < this.count; i++) {
      const layer = layers[i];
      occupied[layer] =
        ready[layer] =
        fresh[layer] =
        isListed[layer] =
          0;
    }
    this.frame =
      this.count =
      this.lowest =
      this.#nextCooldown =
        0;
    this.fallProgress = fallProgress;
    this.lift = FIRST_LIFT;
    this.#cooldowns = [];
  }

  list(layer: Layer): void {
    if (isListed[layer] === 1) return;
    isListed[layer] = 1;
    layers[this.count++] = layer;
    if (layer > this.lowest) this.lowest = layer;
  }

  occupy(layer: Layer, columns: number, readyAt: number): void {
    this.list(layer);
    occupied[layer] |= columns;
    this.#cooldowns.push({ layer, columns, readyAt });
  }

  vacate(layer: Layer, columns: number): void {
    const cooling = occupied[layer] & ~ready[layer] & columns;
    occupied[layer] &= ~columns;
    ready[layer] &= ~columns;
    if (cooling === 0) return;
    const cooldowns = this.#cooldowns;
    for (let i = this.#nextCooldown; i < cooldowns.length; i++) {
      if (cooldowns[i].layer === layer) cooldowns[i].columns &= ~columns;
    }
  }

  endCooldowns(): void {
    while (this.nextReady <= this.frame) {
      const { layer, columns } = this.#cooldowns[this.#nextCooldown++];
      ready[layer] |= columns;
      fresh[layer] |= columns;
    }
  }

  keep(): KeptProgress {
    const kept: number[] = [];
    for (const layer of layers.subarray(0, this.count)) {
      kept.push(layer, occupied[layer], ready[layer], fresh[layer]);
      for (let rest = occupied[layer]; rest !== 0; rest &= rest - 1) {
        kept.push(trailAt[layer + lowestBit(rest)]);
      }
    }
    const { frame, fallProgress, lift } = this;
    const cooldowns = this.#cooldowns.slice(this.#nextCooldown).map(copyOf);
    return { frame, fallProgress, lift, layers: kept, cooldowns };
  }

  resume({ frame, fallProgress, lift, layers: kept, cooldowns }: KeptProgress): void {
    this.begin(fallProgress);
    this.frame = frame;
    this.lift = lift;
    for (let i = 0; i < cooldowns.length; i++) this.#cooldowns.push(copyOf(cooldowns[i]));
    for (let i = 0; i < kept.length;) {
      const layer = kept[i++];
      this.list(layer);
      occupied[layer] = kept[i++];
      ready[layer] = kept[i++];
      fresh[layer] = kept[i++];
      for (let rest = occupied[layer]; rest !== 0; rest &= rest - 1) {
        trailAt[layer + lowestBit(rest)] = kept[i++];
      }
    }
  }
}

function copyOf({ layer, columns, readyAt }: Cooldown): Cooldown {
  return { layer, columns, readyAt };
}

export const progress = new Progress();
