import { Button, type Buttons } from "../buttons.ts";
import type { Tap } from "../game.ts";
import { movesIn } from "./inputs.ts";
import type { Query } from "./query.ts";

/** How the piece got to one position: the number of a record in `Trails`. */
export type Trail = number;

/** The trail of the piece before any press of the search. */
export const NO_PRESS: Trail = 0;

/** The fields of a record. */
const FRAME = 0;
const EPOCH = 1;
const PREVIOUS = 2;
/** The buttons, and above them the shifts and turns of the whole trail. */
const PRESS = 3;
const RECORD = 4;
const BUTTON_BITS = 8;
const NONE_KEPT: Float64Array = new Float64Array(0);

/** The trails of the start of a search, from which other searches can go on. */
export interface KeptTrails {
  readonly records: Float64Array;
  /** By trail: the routes that have been asked for. */
  readonly routes: (Tap | undefined)[];
}

/** A search's presses, each with the one before it. Few become routes, so they are only numbers. */
export class Trails {
  /** Frames can be too many for 32 bits, where the rules have next to no gravity. */
  #records = new Float64Array(1024 * RECORD);
  #end = 0;
  /** The records that `resume` took over. They come before this search's own, and are not copied. */
  #kept = NONE_KEPT;
  #routes: KeptTrails["routes"] = [];
  #first: Tap | undefined = undefined;

  /** Forgets all trails but `NO_PRESS`. */
  begin({ route, firstPress, tapGap }: Query): void {
    this.#end = 0;
    this.#kept = NONE_KEPT;
    this.#routes = [];
    this.#first = route;
    this.#add(route?.frame ?? firstPress - tapGap, Button.none, NO_PRESS, route?.frame ?? 0);
  }

  /** The route's frame of the trail's last press. */
  pressFrame(trail: Trail): number {
    return this.#read(trail, FRAME);
  }

  /** The route's frame in which the trail's flight had its frame 0. */
  epoch(trail: Trail): number {
    return this.#read(trail, EPOCH);
  }

  /** The trail's shifts and turns. */
  moves(trail: Trail): number {
    return this.#read(trail, PRESS) >> BUTTON_BITS;
  }

  /** The trail with one more press, in this frame of its flight. */
  pressed(trail: Trail, frame: number, buttons: Buttons): Trail {
    const epoch = this.epoch(trail);
    const moves = this.moves(trail) + movesIn(buttons);
    return this.#add(epoch + frame, moves << BUTTON_BITS | buttons, trail, epoch);
  }

  /** The trail as it enters a new flight. */
  withEpoch(trail: Trail, epoch: number): Trail {
    return this.#add(this.pressFrame(trail), this.moves(trail) << BUTTON_BITS, trail, epoch);
  }

  routeOf(trail: Trail): Tap | undefined {
    if (trail === NO_PRESS) return this.#first;
    const routes = this.#routes;
    return trail < routes.length ? routes[trail] ??= this.#newRoute(trail) : this.#newRoute(trail);
  }

  keep(): KeptTrails {
    const records = this.#records.slice(0, this.#end);
    return { records, routes: Array(this.#end / RECORD).fill(undefined) };
  }

  /** Goes on from what `keep` gave in a search that began as this one did. */
  resume({ records, routes }: KeptTrails): void {
    this.#kept = records;
    this.#end = records.length;
    this.#routes = routes;
  }

  #read(trail: Trail, field: number): number {
    const at = trail * RECORD + field;
    return at < this.#kept.length ? this.#kept[at] : this.#records[at];
  }

  #newRoute(trail: Trail): Tap | undefined {
    const buttons = this.#read(trail, PRESS) & (1 << BUTTON_BITS) - 1;
    const previous = this.routeOf(this.#read(trail, PREVIOUS) | 0);
    if (buttons === Button.none) return previous;
    const frame = this.pressFrame(trail);
    // V8 would box a number that comes from the records, unless told that it is a small one.
    return { frame: frame < 2 ** 30 ? frame | 0 : frame, buttons, previous };
  }

  #add(frame: number, press: number, previous: Trail, epoch: number): Trail {
    const at = this.#end;
    if (at === this.#records.length) this.#grow();
    const records = this.#records;
    records[at + FRAME] = frame;
    records[at + PRESS] = press;
    records[at + PREVIOUS] = previous;
    records[at + EPOCH] = epoch;
    this.#end = at + RECORD;
    return at / RECORD | 0;
  }

  #grow(): void {
    const records = new Float64Array(2 * this.#records.length);
    records.set(this.#records);
    this.#records = records;
  }
}
