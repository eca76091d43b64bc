import { Button, type Buttons } from "../buttons.ts";
import * as gravity from "../gravity.ts";
import * as grid from "./grid.ts";
import type { Ground } from "./ground.ts";
import { isWorthKeeping, keepDescent, keptDescent } from "./open_air.ts";
import * as flying from "./progress.ts";
import { landsOnTouch, lastOpenRow, type Query } from "./query.ts";
import * as tables from "./tables.ts";
import { NO_PRESS } from "./trails.ts";

const { TICKS_PER_FRAME } = gravity;
const { lowestBit, shiftColumns, turnOfPlace, unshiftColumns } = grid;
const { explored, falling, fit, fresh, layers, occupied, passed, ready, spinless, trailAt } =
  tables;
const { LONGEST_FALL, ROW, TURN } = tables;
const { progress } = flying;
const { left: LEFT, right: RIGHT, clockwise: CLOCKWISE, counterClockwise: COUNTER } = Button;

/** From this many frames a row on, a frame more or less in one row opens no new move. */
const SLOW_GRAVITY = 8 * TICKS_PER_FRAME;
/** In place of a kick's number: the press was a shift alone. */
const NO_TURN = -1;

/**
 * Plays all input sequences at once, frame by frame, until the piece has landed in every one.
 * Gravity strikes them all in the same frames, so one mask operation moves a whole layer.
 */
export class Flight {
  readonly #query: Query;
  readonly #landsOnTouch: boolean;
  readonly #hasLockDelay: boolean;
  readonly #keepsPassed: boolean;
  /** The first place under the open air. */
  readonly #firstLow: number;

  constructor(private readonly ground: Ground) {
    const query = this.#query = ground.query;
    this.#landsOnTouch = landsOnTouch(query);
    this.#hasLockDelay = query.lockDelay !== null;
    this.#keepsPassed = this.#hasLockDelay && query.ticksPerRow >= SLOW_GRAVITY;
    this.#firstLow = grid.placeOf(query.board, 0, lastOpenRow(query.board, ground.piece) + 1);
  }

  /** Flies the query's own piece, which is here. This must be the first flight over the ground. */
  fromTheAir(place: number, column: number): void {
    const descent = keptDescent(this.ground.piece, this.#query);
    if (descent === undefined) this.#descend(place, column);
    else {
      progress.resume(descent.progress);
      this.ground.trails.resume(descent.trails);
      const masks = descent.passed;
      for (let i = 0; i < masks.length; i += 2) passed[masks[i]] = masks[i + 1];
    }
    this.#fly(false);
  }

  /** Flies from the ground's starts, with a press in frame 1. */
  fromRest(): void {
    const { starts, trails } = this.ground;
    this.ground.starts = [];
    progress.begin(0);
    for (let i = 0; i < starts.length; i++) {
      const { place, column, trail, frame } = starts[i];
      const epoch = trails.epoch(trail) + frame + this.ground.waitAt(trail, frame) - 1;
      const layer = place + progress.lift;
      progress.list(layer);
      trailAt[layer + column] = trails.withEpoch(trail, epoch);
      fresh[layer] |= 1 << column;
    }
    this.#fly(false);
  }

  /** Flies through the open air, and keeps the result for later searches. */
  #descend(place: number, column: number): void {
    const query = this.#query;
    progress.begin(query.fallProgress);
    trailAt[place + progress.lift + column] = NO_PRESS;
    progress.occupy(place + progress.lift, 1 << column, query.firstPress);
    if (!isWorthKeeping(query)) return;
    this.#fly(true);
    const masks: number[] = [];
    for (let at = 0; this.#keepsPassed && at < this.#firstLow; at += TURN) {
      if (passed[at] !== 0) masks.push(at, passed[at]);
    }
    const descent = { progress: progress.keep(), trails: this.ground.trails.keep(), passed: masks };
    keepDescent(this.ground.piece, query, descent);
  }

  /** @param staysHigh Whether to pause before a frame in which a layer would leave the open air. */
  #fly(staysHigh: boolean): void {
    const { ticksPerRow } = this.#query;
    while (progress.rowsFallen < LONGEST_FALL && !this.ground.isComplete) {
      const frames = this.#framesToNextChange();
      const ticks = progress.fallProgress + frames * TICKS_PER_FRAME;
      const falls = Math.max(Math.floor(ticks / ticksPerRow), 0);
      if (staysHigh && progress.lowest - progress.lift + falls * ROW >= this.#firstLow) return;
      progress.frame += frames;
      progress.fallProgress = ticks - falls * ticksPerRow;
      progress.endCooldowns();
      this.#press();
      if (falls > 0 && !this.#fallRows(falls)) return;
    }
  }

  #framesToNextChange(): number {
    for (let i = 0; i < progress.count; i++) if (fresh[layers[i]] !== 0) return 1;
    const toFall = Math.ceil((this.#query.ticksPerRow - progress.fallProgress) / TICKS_PER_FRAME);
    return Math.max(1, Math.min(toFall, progress.nextReady - progress.frame));
  }

  /** Single buttons go first, so that a route presses two at once only to save time. */
  #press(): void {
    const { count, lift } = progress;
    for (let i = 0; i < count; i++) {
      const columns = fresh[layers[i]], place = layers[i] - lift;
      if (columns === 0) continue;
      const open = fit[place] & this.#news(place, NO_TURN);
      if ((columns >> 1 & open) !== 0) {
        this.#arrive(place, place, columns >> 1 & open, -1, LEFT, NO_TURN);
      }
      if ((columns << 1 & open) !== 0) {
        this.#arrive(place, place, columns << 1 & open, 1, RIGHT, NO_TURN);
      }
      this.#turnBothWays(place, columns, 0, Button.none);
    }
    for (let i = 0; i < count; i++) {
      const columns = fresh[layers[i]], place = layers[i] - lift;
      if (columns === 0) continue;
      // Turning from a column a second time would lead nowhere new.
      const others = fit[place] & ~columns;
      const left = columns >> 1 & others, right = columns << 1 & others & ~left;
      if (left !== 0) this.#turnBothWays(place, left, -1, LEFT);
      if (right !== 0) this.#turnBothWays(place, right, 1, RIGHT);
      fresh[layers[i]] = 0;
    }
  }

  #turnBothWays(from: number, columns: number, dx: number, shift: Buttons): void {
    const { clockwise, counterClockwise } = this.ground.piece;
    this.#turn(from, columns, dx, shift | CLOCKWISE, clockwise[turnOfPlace(from)]);
    this.#turn(from, columns, dx, shift | COUNTER, counterClockwise[turnOfPlace(from)]);
  }

  #turn(
    from: number,
    columns: number,
    dx: number,
    buttons: Buttons,
    kicks: readonly grid.GridKick[],
  ): void {
    for (let i = 0, untried = columns; i < kicks.length && untried !== 0; i++) {
      const kick = kicks[i];
      const place = from + kick.step;
      const arrived = shiftColumns(untried & kick.columns, kick.dx) & fit[place];
      if (arrived === 0) continue;
      untried &= ~unshiftColumns(arrived, kick.dx);
      const news = arrived & this.#news(place, kick.index);
      if (news !== 0) this.#arrive(from, place, news, dx + kick.dx, buttons, kick.index);
    }
  }

  /** The columns of a place in which a press could bring something new. Most presses bring nothing. */
  #news(place: number, kick: number): number {
    const taken = occupied[place + progress.lift] | passed[place];
    if (!this.#landsOnTouch) return ~taken;
    const airborne = fit[place + ROW];
    const maySpin = kick !== NO_TURN && this.ground.canSpin;
    const done = maySpin ? explored[place] & spinless[place] : explored[place];
    return ~(airborne & taken | done);
  }

  /** Takes in the positions that a press reaches, each `dx` right of where it was in `from`. */
  #arrive(
    from: number,
    place: number,
    columns: number,
    dx: number,
    buttons: Buttons,
    kick: number,
  ): void {
    const { frame, lift } = progress;
    const { ground, ground: { trails } } = this;
    const layer = place + lift, before = from + lift - dx;
    const resting = this.#landsOnTouch ? columns & ~fit[place + ROW] : 0;
    for (let rest = resting; rest !== 0; rest &= rest - 1) {
      const column = lowestBit(rest);
      const spin = kick === NO_TURN ? "none" : ground.spinAt(place, column, kick);
      ground.land(
        place,
        column,
        spin,
        trails.pressed(trailAt[before + column], frame, buttons),
        frame,
      );
    }

    const added = (this.#hasLockDelay ? columns & ~resting : columns) & ~occupied[layer];
    if (added === 0) return;
    for (let rest = added; rest !== 0; rest &= rest - 1) {
      const column = lowestBit(rest);
      trailAt[layer + column] = trails.pressed(trailAt[before + column], frame, buttons);
    }
    progress.occupy(layer, added, frame + this.#query.tapGap);
  }

  /** Answers whether any position is left. */
  #fallRows(rows: number): boolean {
    let count = 0;
    for (let i = 0; i < progress.count; i++) {
      if (occupied[layers[i]] !== 0) falling[count++] = layers[i];
    }
    for (let row = 0; row < rows && count > 0; row++) count = this.#fall(count);
    return count > 0;
  }

  /**
   * Lowers the first `count` of `falling` by a row, and gives how many are left. Without a lock delay
   * a piece leaves the flight when it fails to fall; with one, once it rests.
   */
  #fall(count: number): number {
    const lift = progress.lift -= ROW;
    let left = 0;
    for (let i = 0; i < count; i++) {
      const layer = falling[i], place = layer - lift;
      const blocked = this.#hasLockDelay ? 0 : occupied[layer] & ~fit[place];
      if (blocked !== 0) {
        if (!this.#landsOnTouch) this.#land(layer, place - ROW, blocked);
        progress.vacate(layer, blocked);
      }
      const touching = this.#landsOnTouch ? occupied[layer] & ~fit[place + ROW] : 0;
      if (touching !== 0) this.#land(layer, place, touching);
      const gone = this.#hasLockDelay ? touching | occupied[layer] & passed[place] : 0;
      if (gone !== 0) progress.vacate(layer, gone);
      if (this.#keepsPassed) passed[place] |= ready[layer];
      // In open air one row is like the next, so falling opens no new move there.
      if (place >= this.#firstLow) fresh[layer] = ready[layer];
      if (occupied[layer] !== 0) falling[left++] = layer;
    }
    return left;
  }

  #land(layer: flying.Layer, place: number, columns: number): void {
    // A piece that spawned into the stack and is still in it tops out instead.
    const inside = columns & fit[place];
    for (let rest = this.ground.ofInterest(place, inside); rest !== 0; rest &= rest - 1) {
      const column = lowestBit(rest);
      this.ground.land(place, column, "none", trailAt[layer + column], progress.frame);
    }
  }
}
