import { digest } from "../../../engine/digest.ts";
import { Match } from "../../../engine/match.ts";
import { replayOf } from "../../../engine/replay/replay.ts";
import { MAX_SEED } from "../../../engine/setup.ts";
import { sentence } from "../../player/errors.ts";
import { cleanName } from "../../player/scores/player_name.ts";
import type { Services } from "../host.ts";
import { MatchView } from "../scene/match_view.ts";
import { withHandlings } from "../seats/handling.ts";
import { YOU } from "../seats/person.ts";
import type { Player, SeatedPlayer } from "../seats/seat.ts";
import { GameSession } from "../session.ts";
import type { Link, Message, Parting, Terms } from "./link.ts";
import { Round } from "./round.ts";

type MessageOf<Type> = Extract<Message, { type: Type }>;

/** After this long a silence both wells stand still, and go on with a countdown. */
const STALL_MS = 1000;
/** What those are called who have no name, by seat. */
const NAMELESS = ["Host", "Guest"];

/** Who plays at this computer. */
export interface Attendee {
  readonly player: Player;
  /** Default: the name in the settings. */
  readonly name?: string;
  /** Told of an agent's fault, which ends the meeting. */
  onFault?(message: string): void;
}

/** The host's terms, and where its first match is to begin, if not with a new seed. */
export type Invitation = Terms & Pick<MessageOf<"ready">, "pieces">;

/** A duel that is being played. */
export interface Running {
  readonly round: Round;
  readonly seat: SeatedPlayer;
  readonly view: MatchView;
  /** Whether the wells have changed since the screen last reset this. */
  hasChanged: boolean;
  /** Set once it is decided here, and waits for the friend to agree. */
  decided?: Match;
  friendsResult?: string;
}

/** One computer's side of all that two friends play, from the first hello to the parting. */
export class Meeting {
  /** The host has seat 0. */
  readonly seat: 0 | 1;
  terms: Terms | undefined;
  wins: readonly number[] = [0, 0];
  running: Running | undefined;
  /** The last duel, once it is over or abandoned. */
  played: GameSession | undefined;
  /** Why nothing more can be played, as a sentence, once that is so. */
  ending: string | undefined;
  readonly #hellos: (MessageOf<"hello"> | undefined)[] = [];
  #readies: (MessageOf<"ready"> | undefined)[] = [];
  readonly #pauses = [false, false];
  /** When the friend will have heard that this side can go on. Waiting for it keeps both in step. */
  #heardAt = 0;
  #pieces: MessageOf<"ready">["pieces"];
  #unfinished: Promise<unknown> = Promise.resolve();

  /** @param invitation Only the host has one. */
  constructor(
    private readonly context: Services,
    readonly link: Link,
    readonly entrant: Attendee,
    invitation?: Invitation,
  ) {
    this.seat = invitation ? 0 : 1;
    if (invitation) {
      const { setup, firstTo } = this.terms = invitation;
      this.#pieces = invitation.pieces;
      link.send({ type: "terms", setup, firstTo });
    }
    this.introduce();
    link.listen((message) => this.#receive(message), (why) => this.#end(`${sentence(why)}.`));
  }

  /** Both names, by seat. */
  get names(): string[] {
    return NAMELESS.map((nameless, seat) => {
      const name = cleanName(this.#hellos[seat]?.name ?? "");
      return name === "" || name === YOU ? nameless : name;
    });
  }

  get friendsName(): string {
    return this.names[1 - this.seat];
  }

  /** Whether the friend has said who they are and, if they host, what is played. */
  get hasMet(): boolean {
    return this.terms !== undefined && this.#hellos[1 - this.seat] !== undefined;
  }

  get isMatchOver(): boolean {
    return this.terms !== undefined && this.wins.includes(this.terms.firstTo);
  }

  get isStalled(): boolean {
    return this.link.silence > STALL_MS;
  }

  /** Whether both wells must stand still. */
  get isHeld(): boolean {
    return this.#pauses.includes(true) || this.isStalled ||
      this.context.clock.now() < this.#heardAt;
  }

  isReady(seat: number = this.seat): boolean {
    return this.#readies[seat] !== undefined;
  }

  hasPaused(seat: number = this.seat): boolean {
    return this.#pauses[seat];
  }

  isAgent(seat: number): boolean {
    return this.#hellos[seat]?.isAgent ?? false;
  }

  /** Tells the friend the name that this side now has. Not while it is ready or playing. */
  introduce(): void {
    const { player, name = this.context.settings.name ?? "" } = this.entrant;
    this.link.send(this.#hellos[this.seat] = { type: "hello", name, isAgent: !player.isLive });
  }

  /** Asks for the next duel, which begins once the friend has too. */
  ready(): void {
    if (!this.hasMet || this.isReady() || this.running || this.ending) return;
    const { context, seat } = this;
    const own = this.entrant.player.handling?.(context);
    const handling = own &&
      {
        shiftDelay: own.shiftDelay,
        shiftRepeat: own.shiftRepeat,
        softDropFactor: own.softDropFactor,
      };
    const pieces = seat === 0 ? this.#pieces ?? { seed: context.newSeed(), game: 0 } : undefined;
    this.pause(false);
    this.introduce();
    this.#announce(this.#readies[seat] = { type: "ready", handling, pieces });
    this.#beginIfReady();
  }

  pause(isPaused: boolean): void {
    if (this.#pauses[this.seat] === isPaused) return;
    this.#pauses[this.seat] = isPaused;
    this.running?.round.flush();
    this.#announce({ type: "pause", isPaused });
  }

  /** Plays a frame of the running duel. Call it only while the wells are not held. */
  step(): void {
    if (this.running?.decided === undefined) this.running?.round.step();
    this.#judge();
  }

  /** Leaves, if the meeting still goes on. Settles once the friend is told and all is saved. */
  async close(): Promise<void> {
    this.#part("left");
    await this.#unfinished;
  }

  #announce(message: Message): void {
    this.link.send(message);
    this.#heardAt = this.context.clock.now() + (this.link.roundTrip ?? 0) / 2;
  }

  #receive(message: Message): void {
    if (this.ending) return;
    if (!this.#isDue(message)) return this.#part("outOfTurn");
    const [friend, running] = [1 - this.seat, this.running!];
    switch (message.type) {
      case "frames":
        running.round.receive(message);
        // The next tick draws what comes of it.
        return this.#judge();
      case "result":
        running.friendsResult = message.check;
        running.round.catchUp();
        return this.#judge();
      case "bye":
        return this.#end(partingText(message.why, this.friendsName), message.frames);
      case "terms":
        this.terms = message;
        break;
      case "hello":
        this.#hellos[friend] = message;
        break;
      case "pause":
        this.#pauses[friend] = message.isPaused;
        break;
      case "ready":
        this.#readies[friend] = message;
        this.#beginIfReady();
    }
    this.context.wake();
  }

  /** Whether a friend who keeps to the protocol could send this now. */
  #isDue(message: Message): boolean {
    const isIdle = this.running === undefined && !this.isReady(1 - this.seat);
    switch (message.type) {
      case "terms":
        return this.terms === undefined;
      case "hello":
        return isIdle;
      case "ready":
        return isIdle && this.hasMet && (message.pieces !== undefined) === (this.seat === 1);
      case "frames":
      case "result":
        return this.running !== undefined && this.running.friendsResult === undefined;
      default:
        return true;
    }
  }

  #beginIfReady(): void {
    const [host, guest] = this.#readies;
    if (host === undefined || guest === undefined) return;
    const { context, seat: index, link } = this;
    const setup = { ...this.terms!.setup, ...host.pieces };
    const match = new Match(withHandlings(setup, [host.handling, guest.handling]));
    match.players = this.names;
    match.aided = this.isAgent(0) || this.isAgent(1);
    const seat = this.entrant.player.sit({ context, match, seat: index, isLive: true });
    const view = new MatchView(match, (sound) => context.frontend.play(sound));
    view.ownSeat = index;
    const follow = (moved: number): void =>
      void (view.follow(moved) && (running.hasChanged = true));
    const round = new Round(match, index, seat.controller, (frames) => link.send(frames), follow);
    const running: Running = this.running = { round, seat, view, hasChanged: false };
    if (this.isMatchOver) this.wins = [0, 0];
    [this.#readies, this.played] = [[], undefined];
  }

  /** Ends the duel if it has gone wrong, or if both sides have come to its end. */
  #judge(): void {
    const { running } = this;
    if (running === undefined) return;
    const { round, seat, friendsResult } = running;
    if (seat.fault !== undefined) {
      this.entrant.onFault?.(`${this.names[this.seat]} has stopped playing: ${seat.fault}`);
      return this.#part("agentFailed");
    }
    if (round.fault) return this.#part(round.fault);
    if (running.decided === undefined && round.isDecided) {
      round.flush();
      running.decided = round.replayed();
      this.link.send({ type: "result", check: digest(replayOf(running.decided)) });
    }
    if (friendsResult === undefined) return;
    const match = running.decided;
    if (!match || digest(replayOf(match)) !== friendsResult) return this.#part("wellsDiffer");
    this.wins = this.wins.map((wins, seat) => wins + Number(seat === match.winner));
    const { seed = 0, game = 0 } = match.setup;
    this.#pieces = this.isMatchOver ? undefined : { seed, game: (game + 1) % (MAX_SEED + 1) };
    this.#keep(match);
    this.context.wake();
  }

  #part(why: Parting): void {
    if (this.ending) return;
    const round = this.running?.round;
    round?.flush();
    round?.catchUp();
    const frames = round?.agreedFrames ?? 0;
    this.link.send({ type: "bye", why, frames });
    this.#end(partingText(why, this.names[this.seat]), frames);
  }

  /** A duel that was running is kept as far as both sides agree, and without a winner. */
  #end(ending: string, frames = Infinity): void {
    if (this.ending) return;
    this.ending = ending;
    const round = this.running?.round;
    if (round) {
      round.catchUp();
      const match = round.replayed(frames < Infinity ? frames : round.agreedFrames);
      this.#keep(match.winner === undefined ? match : round.replayed(match.frame - 1));
    }
    this.#outlive(this.link.close());
    this.context.wake();
  }

  #keep(match: Match): void {
    const isDecided = match.winner !== undefined;
    this.#outlive(this.running!.seat.close?.(isDecided));
    this.running = undefined;
    this.played = new GameSession(this.context, match, { seat: this.seat });
    if (this.isAgent(this.seat)) this.played.agentName = this.names[this.seat];
    else this.played.isPersonal = true;
    this.#outlive(this.played.saveIfBegun({ abandoned: !isDecided }));
  }

  #outlive(work: Promise<unknown> | undefined): void {
    this.#unfinished = Promise.all([this.#unfinished, work]);
  }
}

function partingText(why: Parting, who: string): string {
  return {
    left: `${who} has left.`,
    agentFailed: `The agent ${who} has stopped playing.`,
    wellsDiffer:
      "The wells differ between the two computers. Check that both run the same release.",
    outOfTurn: "The two computers do not follow the same protocol.",
  }[why];
}
