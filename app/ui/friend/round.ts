import { Button, type Buttons } from "../../../engine/buttons.ts";
import { digest } from "../../../engine/digest.ts";
import type { Controller, GameView } from "../../../engine/game.ts";
import { type Match, rerunOf, type Seat } from "../../../engine/match.ts";
import { cellsOf } from "../../../engine/piece.ts";
import type { Frames, Parting } from "./link.ts";

/** The frames whose buttons go in one message. */
export const FRAMES_A_MESSAGE = 3;
/** The buttons that count. The others would stop or rewind one well alone. */
const PLAYABLE = ~(Button.start | Button.undo | Button.wait);
/** The friend's frames that are kept back, so that their well moves evenly between messages. */
const CUSHION = FRAMES_A_MESSAGE + 1;
/** A friend who keeps to the protocol is never this many frames ahead. */
const MAX_BACKLOG = 1200;
/**
 * The frames by which one side may lead in a race. In a duel, the garbage's travel time sets that
 * limit.
 */
const MAX_RACE_LEAD = 60;
/** The side that is this many frames ahead of the other slows down to this share of its pace. */
const EASING = { from: 3, until: 1, pace: 0.96 };

/**
 * One duel or race on one of its two computers. The own well runs ahead of what is known of the
 * friend's, which it may for as long as garbage travels, so no frame is ever played twice.
 */
export class Round {
  /** Set once the friend's buttons cannot be trusted. */
  fault: Parting | undefined;
  /** Whether the last `step` had to wait for the friend. */
  isWaiting = false;
  readonly #friend: number;
  /** The friend's frames that have come, and are not yet played. */
  readonly #backlog: { readonly buttons: Buttons; readonly check?: string }[] = [];
  #sent = 0;
  /** The last frame at which the friend's well was found to be the same on both computers. */
  #checked = 0;
  /** The frames by which this side runs ahead of the friend, smoothed. */
  #advantage = 0;
  #isEasing = false;

  /** @param follow Called after each frame of either seat. */
  constructor(
    readonly match: Match,
    readonly seat: number,
    own: Controller,
    private readonly send: (frames: Frames) => void,
    private readonly follow: (seat: number) => void,
  ) {
    this.#friend = 1 - seat;
    match.seats[this.#friend].controller = { buttons: () => this.#backlog[0]?.buttons };
    match.seats[seat].controller = {
      buttons(game, opponent) {
        const buttons = own.buttons(game, opponent);
        return buttons && buttons & PLAYABLE;
      },
    };
  }

  /** The frames a second at which to call `step`. */
  get pace(): number {
    return this.match.setup.rules.framesPerSecond * (this.#isEasing ? EASING.pace : 1);
  }

  /** Whether there is a winner, whom no frame that is still to come can change. */
  get isDecided(): boolean {
    const [first, second] = this.match.seats.map(({ game }) => game);
    const hasCaughtUp = (game: GameView, other: GameView): boolean =>
      isOver(game) || game.frame >= other.frame;
    if (this.match.winner === undefined) return false;
    return isOver(first) ? hasCaughtUp(second, first) : hasCaughtUp(first, second);
  }

  /** How many frames both computers have, and are known to agree on. */
  get agreedFrames(): number {
    const [own, theirs] = [this.#game(this.seat), this.#game(this.#friend)];
    const isWhole = isOver(theirs) && this.#checked === theirs.frame;
    const ends = [isOver(own) ? Infinity : own.frame, isWhole ? Infinity : this.#checked];
    return Math.min(...ends, this.match.frame);
  }

  /** Plays the next frame of the own well, and what is due of the friend's. */
  step(): void {
    const own = this.#game(this.seat);
    this.#stepFriend();
    while ((this.#backlog.length > CUSHION || this.#mustWait) && this.#stepFriend());
    this.isWaiting = this.#mustWait;
    if (!this.isWaiting && this.match.stepSeat(this.seat)) this.follow(this.seat);
    if (own.frame - this.#sent >= FRAMES_A_MESSAGE || this.#mustWait || isOver(own)) this.flush();
  }

  /** Sends the own buttons that the friend does not have yet. */
  flush(): void {
    const own = this.match.seats[this.seat];
    const buttons = [...own.inputs.subarray(this.#sent)];
    this.#sent += buttons.length;
    if (buttons.length === 0) return;
    this.send({ type: "frames", buttons, check: checksumOf(own), lead: this.#lead });
  }

  receive({ buttons, check, lead }: Frames): void {
    buttons.forEach((held, i) =>
      this.#backlog.push({ buttons: held & PLAYABLE, ...i === buttons.length - 1 && { check } })
    );
    if (this.#backlog.length > MAX_BACKLOG) this.fault ??= "outOfTurn";
    // Both sides' leads include the same network delay. So half their difference is how far this
    // side really is ahead.
    const advantage = (this.#lead + buttons.length - lead) / 2;
    this.#advantage += (advantage - this.#advantage) / 10;
    this.#isEasing = this.#advantage > (this.#isEasing ? EASING.until : EASING.from);
  }

  /** Plays all of the friend's frames that have come. */
  catchUp(): void {
    while (this.#stepFriend());
  }

  /** The match with both wells at the same frame: where it was decided, or else after `frames`. */
  replayed(frames = Infinity): Match {
    const { players, aided } = this.match;
    const match = Object.assign(rerunOf(this.match), { players, aided });
    while (match.frame < frames && match.winner === undefined && match.step());
    return match;
  }

  get #lead(): number {
    return this.#game(this.seat).frame - this.#game(this.#friend).frame - this.#backlog.length;
  }

  get #mustWait(): boolean {
    const [own, theirs] = [this.#game(this.seat), this.#game(this.#friend)];
    if (isOver(own)) return false;
    if (!this.match.setup.race) return !this.match.canStepSeat(this.seat);
    return !isOver(theirs) && own.frame - theirs.frame >= MAX_RACE_LEAD;
  }

  #game(seat: number): GameView {
    return this.match.seats[seat].game;
  }

  #stepFriend(): boolean {
    if (this.fault || !this.match.stepSeat(this.#friend)) return false;
    const { check } = this.#backlog.shift()!;
    const friend = this.match.seats[this.#friend];
    if (check !== undefined) {
      if (check === checksumOf(friend)) this.#checked = friend.game.frame;
      else this.fault = "wellsDiffer";
    }
    this.follow(this.#friend);
    return true;
  }
}

/** Pending garbage is left out: the two computers may learn of it in different frames. */
function checksumOf({ game, inputs }: Seat): string {
  const { frame, board, score, sent, hold, next, phase } = game;
  const piece = phase.kind === "falling" ? cellsOf(phase.piece) : phase.kind;
  const buttons = inputs.subarray(-FRAMES_A_MESSAGE);
  return digest([frame, buttons, board.rows, piece, score, sent, hold, next].join());
}

function isOver({ phase }: GameView): boolean {
  return phase.kind === "over";
}
