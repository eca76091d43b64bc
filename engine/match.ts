import type { Buttons } from "./buttons.ts";
import { createGame } from "./create.ts";
import { type End, endOf } from "./end.ts";
import { InputError, quote } from "./errors.ts";
import type { Controller, Game, GameEvent, GameView } from "./game.ts";
import { isDuel, type Winner, winnerOf } from "./modes/versus.ts";
import { Recording } from "./replay/recording.ts";
import { type MatchSetup, setupOfSeat } from "./setup.ts";
import { garbageRulesOf } from "./versus/garbage.ts";
import { checkRace, raceWinner } from "./versus/race.ts";

/** Holds a game still until somebody takes it over. */
const NOBODY: Controller = { buttons: () => undefined };

/** A controller that plays these buttons, one entry a frame, and then holds the game still. */
export function scripted(inputs: ArrayLike<Buttons>): Controller {
  return { buttons: ({ frame }) => inputs[frame] };
}

/** A new match like this one, in which each seat repeats the buttons that it has played so far. */
export function rerunOf({ setup, seats }: Match): Match {
  const rerun = new Match(setup);
  rerun.seats.forEach((seat, index) => seat.controller = scripted(seats[index].inputs));
  return rerun;
}

/** One player's place in a match. */
export interface Seat {
  readonly game: GameView;
  /** Assign another at any time to take the seat over. */
  controller: Controller;
  /** The buttons that were held in the last frame, and what happened in it. */
  readonly buttons: Buttons;
  readonly events: readonly GameEvent[];
  /** The buttons of every frame so far. */
  readonly inputs: Uint16Array;
  /** In a duel: the opponent's garbage rows that are on their way, and not yet pending. */
  readonly incoming: number;
  /** Whether its game plays no more frames. */
  readonly isOver: boolean;
}

/** An attack on its way. Its rows are pending once the well that it goes to has played `frame`. */
interface Travelling {
  readonly frame: number;
  readonly rows: number;
}

class PlayedSeat implements Seat {
  buttons: Buttons = 0;
  events: readonly GameEvent[] = [];
  /** Kept while the other seat is not ready, since asking again would lose a key press. */
  #answer: Buttons | undefined;

  constructor(
    readonly game: Game,
    public controller: Controller,
    /** Where a recording that it plays again ends. */
    readonly lastFrame = Infinity,
    readonly recording = new Recording(),
    /** Soonest first. */
    public travelling: readonly Travelling[] = [],
  ) {}

  get isOver(): boolean {
    return this.game.phase.kind === "over" || this.game.frame >= this.lastFrame;
  }

  get incoming(): number {
    return this.travelling.reduce((sum, { rows }) => sum + rows, 0);
  }

  get inputs(): Uint16Array {
    return this.recording.buttons;
  }

  isReady(opponent?: GameView): boolean {
    const answer = this.#answer ?? this.controller.buttons(this.game, opponent);
    if (answer !== undefined && !Number.isInteger(answer)) {
      const allowed = "a mask of buttons, or undefined while it is not ready";
      throw new InputError(
        `a controller must answer at once with ${allowed}, not ${quote(answer)}`,
      );
    }
    this.#answer = answer;
    return answer !== undefined;
  }

  step(): void {
    this.recording.add(this.buttons = this.#answer!);
    this.#answer = undefined;
    this.events = this.game.step(this.buttons);
  }

  /** Plays a frame of a duel, and sends any attack on its way. */
  stepAgainst(opponent: PlayedSeat): void {
    const { game } = this;
    const sentBefore = game.sent;
    this.step();
    if (game.sent === sentBefore) return;
    const frame = game.frame + garbageRulesOf(game.rules).travel;
    opponent.travelling = [...opponent.travelling, { frame, rows: game.sent - sentBefore }];
  }

  /** Makes the garbage that has arrived pending. */
  receive(): void {
    while (this.travelling.length > 0 && this.travelling[0].frame <= this.game.frame) {
      this.game.receive(this.travelling[0].rows);
      this.travelling = this.travelling.slice(1);
    }
  }

  /** Lets a frame of a race pass after this seat's game has ended. */
  sitOut(): void {
    this.buttons = 0;
    this.events = [];
  }
}

/**
 * A game played frame by frame, by whoever holds its controller. It records every frame.
 * A duel and a race have two seats; `game`, `controller` and the like are the first one's.
 */
export class Match implements Seat {
  /** Set this once an agent plays or advises. */
  aided = false;
  /** With two seats: the names of those who play, by seat. */
  players: readonly string[] | undefined;
  #seats: readonly PlayedSeat[];

  /** @param maxLines The lines at which the game is stopped. Two seats have no cap. */
  constructor(
    readonly setup: MatchSetup,
    controller: Controller = NOBODY,
    public maxLines: number | null = null,
  ) {
    const first = new PlayedSeat(createGame(setup), controller);
    if (setup.race) checkRace(setup);
    this.#seats = hasTwoSeats(setup)
      ? [first, new PlayedSeat(createGame(setupOfSeat(setup, 1)), NOBODY, setup.racedGame?.frames)]
      : [first];
  }

  get seats(): readonly Seat[] {
    return this.#seats;
  }

  get game(): GameView {
    return this.#seats[0].game;
  }

  get controller(): Controller {
    return this.#seats[0].controller;
  }

  set controller(controller: Controller) {
    this.#seats[0].controller = controller;
  }

  get buttons(): Buttons {
    return this.#seats[0].buttons;
  }

  get events(): readonly GameEvent[] {
    return this.#seats[0].events;
  }

  get inputs(): Uint16Array {
    return this.#seats[0].inputs;
  }

  get incoming(): number {
    return this.#seats[0].incoming;
  }

  get isOver(): boolean {
    return this.#seats[0].isOver;
  }

  /** The frames played so far. In a race, a game that has ended counts no more of them. */
  get frame(): number {
    return Math.max(this.#seats[0].game.frame, this.#seats.at(-1)!.game.frame);
  }

  /** Why no more frames are played, once that is so. In a race the survivor plays on. */
  get end(): End | undefined {
    const [first, second] = [this.#seats[0], this.#seats.at(1)];
    if (second === undefined) return endOf(first.game, this.maxLines, first.isOver);
    const isOver = this.setup.race ? first.isOver && second.isOver : first.isOver || second.isOver;
    return isOver ? "over" : undefined;
  }

  /**
   * Who has won a duel or a race. A race may be decided before its end, but not one against a
   * recording: the game that is played counts by itself too, and so is always finished.
   */
  get winner(): Winner | undefined {
    if (this.#seats.length === 1) return undefined;
    if (this.setup.racedGame && this.end === undefined) return undefined;
    if (this.setup.race) return raceWinner(this.#seats[0], this.#seats[1]);
    return winnerOf(this.#seats.map(({ isOver }) => isOver));
  }

  /** Plays a frame. Answers false, and plays none, after the end or if a controller is not ready. */
  step(): boolean {
    if (this.end !== undefined) return false;
    const [first, second] = [this.#seats[0], this.#seats.at(1)];
    if (second !== undefined) {
      return this.setup.race ? stepRace(this.#seats) : stepDuel(first, second);
    }
    if (!first.isReady()) return false;
    first.step();
    return true;
  }

  /**
   * Whether one seat can play its next frame without the other. In a duel it may be ahead by as many
   * frames as garbage travels, since every attack that can reach it by then is known.
   */
  canStepSeat(index: number): boolean {
    const [{ game, isOver }, other] = [this.#seats[index], this.#seats[1 - index]];
    if (isOver || this.setup.race) return !isOver;
    return game.frame - other.game.frame <= garbageRulesOf(game.rules).travel;
  }

  /**
   * Plays a frame of one of two seats, if it can and its controller is ready. The games are those that
   * `step` gives, but a seat may pass the frame that decides the match, so `winner` is not final.
   */
  stepSeat(index: number): boolean {
    const [seat, other] = [this.#seats[index], this.#seats[1 - index]];
    const opponent = this.setup.race ? undefined : other;
    if (!this.canStepSeat(index) || !seat.isReady(opponent?.game)) return false;
    if (opponent === undefined) seat.step();
    else seat.stepAgainst(opponent);
    seat.receive();
    other.receive();
    return true;
  }

  /** An independent copy with the same controllers. Keeping one is the way to undo or to seek. */
  clone(): Match {
    const copy = new Match(this.setup, NOBODY, this.maxLines);
    copy.aided = this.aided;
    copy.players = this.players;
    copy.#seats = this.#seats.map(({ game, controller, lastFrame, recording, travelling }) =>
      new PlayedSeat(game.clone(), controller, lastFrame, recording.clone(), travelling)
    );
    return copy;
  }
}

/** Whether a match of this setup is a duel or a race. */
export function hasTwoSeats({ mode, race }: Pick<MatchSetup, "mode" | "race">): boolean {
  return race === true || isDuel(mode);
}

/** Garbage arrives only once both have played the frame, so the attacks of one frame cross. */
function stepDuel(first: PlayedSeat, second: PlayedSeat): boolean {
  const isReady = first.isReady(second.game);
  if (!second.isReady(first.game) || !isReady) return false;
  first.stepAgainst(second);
  second.stepAgainst(first);
  first.receive();
  second.receive();
  return true;
}

/** Each plays as if alone, so a controller is shown no opponent. */
function stepRace(seats: readonly PlayedSeat[]): boolean {
  if (seats.map((seat) => seat.isOver || seat.isReady()).includes(false)) return false;
  for (const seat of seats) seat.isOver ? seat.sitOut() : seat.step();
  return true;
}
