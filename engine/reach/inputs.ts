import { Button, type Buttons } from "../buttons.ts";
import type { Game, GameEvent, Reachable, Tap } from "../game.ts";
import { sameCells } from "../piece.ts";

/** A wait of this many frames is worth cutting short with Down, where the rules reward haste. */
const LONG_WAIT = 20;
/** As a tap gap: each press may follow the last at once. */
const NO_TAP_LIMIT = 1;
const SHIFTS = Button.left | Button.right;
const TURNS = Button.clockwise | Button.counterClockwise;

/** What steering needs of a game, beyond what a player does. */
export interface Steerable extends Game {
  /** The first frame from now, counting the next as 1, in which the tap limit allows a press. */
  firstPressFrame(tapGap: number): number;
  /**
   * Plays from one to `most` frames with no button held, and gives the last one's events. The
   * earlier ones have none.
   */
  idle(most: number): readonly GameEvent[];
  /** A copy whose time never runs out. A route may wait for gravity longer than the mode lasts. */
  withoutTimeLimit(): Steerable;
}

/** Presses the buttons that take a game's falling piece to its lock. */
class Steering {
  /** If set, it takes in the buttons of every frame. */
  inputs: Buttons[] | undefined = undefined;
  /** The frame of the game in which steering began. A route counts its frames from there. */
  readonly #start: number;
  #nextPress: number;
  #lock: (GameEvent & { type: "lock" }) | undefined = undefined;
  /** Whether presses were left over when the piece locked. */
  #cutShort = false;

  /** @param limit If given, steering stops after this many frames, and never drops the piece. */
  constructor(
    private readonly game: Steerable,
    private readonly tapGap: number,
    private readonly limit?: number,
  ) {
    this.#start = game.frame;
    this.#nextPress = tapGap === NO_TAP_LIMIT ? 1 : game.firstPressFrame(tapGap);
  }

  get hasLocked(): boolean {
    return this.#lock !== undefined;
  }

  /** The falling piece's row. */
  get #row(): number {
    return this.game.phase.kind === "falling" ? this.game.phase.piece.y : Infinity;
  }

  get #frames(): number {
    return this.game.frame - this.#start;
  }

  get #done(): boolean {
    return this.#lock !== undefined || this.game.phase.kind === "over" ||
      this.#frames === this.limit;
  }

  /** Presses each tap of a route in its own frame, and notes the piece's row before each. */
  patiently(route: Tap | undefined, rows?: number[]): this {
    if (route === undefined) return this;
    this.patiently(route.previous, rows);
    this.#idleUntil(Math.max(route.frame, this.#nextPress));
    rows?.push(this.#row);
    this.#press(route.buttons);
    return this;
  }

  /** Holds Down to each of those rows in place of waiting for gravity. */
  hastily(route: Tap | undefined, rows: readonly number[]): this {
    for (const [index, { buttons }] of tapsOf(route).entries()) {
      if (this.#row < rows[index]) {
        this.#press(Button.down);
        while (!this.#done && this.#row < rows[index]) this.#step(Button.down);
      }
      this.#press(buttons);
    }
    return this;
  }

  /** Ends the move with a hard drop, where the rules have one. */
  finish(): this {
    if (this.game.rules.hardDrop && this.limit === undefined) this.#press(Button.hardDrop);
    return this.letFall();
  }

  letFall(): this {
    this.#idleUntil(Infinity);
    return this;
  }

  /** Whether the move came out as this placement. */
  made({ cells, spin = "none" }: Reachable): boolean {
    if (this.#lock === undefined || this.#cutShort) return false;
    return sameCells(this.#lock.cells, cells) && this.#lock.spin === spin;
  }

  #press(buttons: Buttons): void {
    this.#idleUntil(this.#nextPress);
    if (this.#done) this.#cutShort ||= buttons !== Button.hardDrop;
    else this.#step(buttons);
    this.#nextPress = this.#frames + this.tapGap;
  }

  /** Holds nothing until `frame` is the next. */
  #idleUntil(frame: number): void {
    const last = Math.min(frame - 1, this.limit ?? Infinity);
    while (this.#frames < last && !this.#done) this.#watch(this.game.idle(last - this.#frames));
    const { inputs } = this;
    while (inputs !== undefined && inputs.length < this.#frames) inputs.push(Button.none);
  }

  #step(buttons: Buttons): void {
    this.inputs?.push(buttons);
    this.#watch(this.game.step(buttons));
  }

  #watch(events: readonly GameEvent[]): void {
    for (let i = 0; i < events.length; i++) {
      const event = events[i];
      if (event.type === "lock") this.#lock = event;
    }
  }
}

/**
 * Plays a placement in the game, up to the frame of its lock. Without one, the piece just falls.
 * Answers whether it has locked.
 * @param limit If given, play stops after this many frames, and the piece is never hard-dropped.
 */
export function steer(
  game: Steerable,
  placement: Reachable | undefined,
  tapGap: number,
  limit?: number,
): boolean {
  const steering = new Steering(game, tapGap, limit);
  if (placement === undefined) return steering.letFall().hasLocked;
  return follow(steering, placement, rowsToHurryTo(game, placement, tapGap)).hasLocked;
}

/** The buttons, frame by frame, with which `steer` would play a placement. */
export function inputsFor(game: Steerable, placement: Reachable, tapGap: number): Buttons[] {
  const rehearsal = new Steering(game.withoutTimeLimit(), tapGap);
  const inputs = rehearsal.inputs = [];
  follow(rehearsal, placement, rowsToHurryTo(game, placement, tapGap));
  return inputs;
}

function follow(steering: Steering, { route }: Reachable, rows?: readonly number[]): Steering {
  return (rows ? steering.hastily(route, rows) : steering.patiently(route)).finish();
}

/** The row of each tap, if the route has a long wait that Down can cut short with the same result. */
function rowsToHurryTo(
  game: Steerable,
  placement: Reachable,
  tapGap: number,
): number[] | undefined {
  if (!game.rules.hardDrop || longestWait(placement.route) <= tapGap + LONG_WAIT) return undefined;
  const rows: number[] = [];
  new Steering(game.withoutTimeLimit(), tapGap).patiently(placement.route, rows);
  const hasty = follow(new Steering(game.withoutTimeLimit(), tapGap), placement, rows);
  return hasty.made(placement) ? rows : undefined;
}

function longestWait(route: Tap | undefined): number {
  let longest = 0;
  for (let tap = route; tap !== undefined; tap = tap.previous) {
    longest = Math.max(longest, tap.frame - (tap.previous?.frame ?? 0));
  }
  return longest;
}

/** Whether the placement's route, stepped through the game, really locks the piece there. */
export function routeHolds(game: Steerable, placement: Reachable): boolean {
  return follow(new Steering(game.withoutTimeLimit(), NO_TAP_LIMIT), placement).made(placement);
}

/** The shifts and turns on a route. */
export function countMoves(route: Tap | undefined): number {
  let moves = 0;
  for (let tap = route; tap !== undefined; tap = tap.previous) moves += movesIn(tap.buttons);
  return moves;
}

/** The shifts and turns in one press. */
export function movesIn(buttons: Buttons): number {
  return (buttons & SHIFTS ? 1 : 0) + (buttons & TURNS ? 1 : 0);
}

/** A route's presses, first to last. */
export function tapsOf(route: Tap | undefined): Tap[] {
  const taps: Tap[] = [];
  for (let tap = route; tap !== undefined; tap = tap.previous) taps.unshift(tap);
  return taps;
}
