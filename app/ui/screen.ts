import type { Limits } from "../../agents/agent.ts";
import type { Match } from "../../engine/match.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import type { MatchSetup, Setup } from "../../engine/setup.ts";
import type { ButtonEvent, EditEvent, KeyEvent } from "../../render/frontend.ts";
import type { View } from "../../render/scene.ts";
import type { DrillName, TacticRules } from "../player/drills/names.ts";
import type { MoveRecord } from "../player/move_record.ts";
import type { Pack } from "../player/puzzles/pack.ts";
import type { Score } from "../player/store.ts";
import type { Terms } from "./friend/link.ts";
import type { Services } from "./host.ts";
import type { KeyGuard } from "./input/key_guard.ts";
import type { Pad } from "./input/key_map.ts";
import type { TextField } from "./input/text_field.ts";
import type { Feedback, Offer } from "./offer.ts";
import type { AgentPlan, GameSession } from "./session.ts";
import type { GivenPosition } from "./sharing.ts";
import type { DuelPlan } from "./versus/plan.ts";

/** A state machine that offers actions and describes itself. Screens stack; the top one is live. */
export interface Screen {
  view(): View;
  /** What can be done now. Unless one of them is the way back, going back closes the screen. */
  offers?(): readonly Offer[];
  edit?(event: EditEvent): Feedback;
  /** While there is one, keys and pastes type into it. */
  readonly field?: TextField;
  /** Gets the keys that mean nothing else. Only the box that rebinds keys has a use for them. */
  captureKey?(event: KeyEvent): Feedback;

  /** The seats that are played from this front end, whose buttons come to `press`. */
  readonly pads?: readonly Pad[];
  press?(event: ButtonEvent): void;
  /** Keeps out what was meant for a game that has just ended. */
  readonly guard?: KeyGuard;

  /** Ticks wanted each second, for now: 0 or none to stand still, `Infinity` for all there are. */
  readonly pace?: number;
  /** Whether a move awaits the next tick, which may then come one tick early. Actions wait for it. */
  readonly eager?: boolean;
  /**
   * For a screen with `pads`: how many of the next ticks will change nothing unless input comes. The
   * loop may sleep through them, and play them together when it wakes.
   */
  readonly stillTicks?: number;
  tick?(): Tick;

  /** While this holds, and for a moment at most, the last scene stays up and input waits. */
  readonly isLoading?: boolean;
  /** What closing it would throw away, in a sentence. Every way out then asks first. */
  readonly stake?: string;
  interrupt?(cause: Interruption): void;
  /** Called when the screen that covered it has gone. */
  uncover?(): void;
  /** Called once, when the screen goes for any reason. The program waits for it before it ends. */
  close?(): void | Promise<void>;
}

/** Another screen has come on top, the window cannot be seen, or the keyboard has gone elsewhere. */
export type Interruption = "cover" | "hide" | "blur";

/** What came of a tick. After `waiting`, no time passes until any `wake` or a change of pace. */
export type Tick = "changed" | "same" | "waiting";

/** Whose game a replay is. */
export interface OwnGame {
  /** The player's seat in a game of two. Default: the first. */
  readonly seat?: number;
  /** Its id in the store, if it was saved. */
  readonly id?: number;
}

/** Whose game to review, and how. */
export interface ReviewOptions extends OwnGame {
  /** Those of the agent that played, where they are known. */
  readonly limits?: Limits;
}

/** Whose game to replay, and from where. */
export interface ReplayOptions extends OwnGame {
  /** The replay opens there, paused. */
  readonly frame?: number;
}

/** Makes the screens that lead to each other, so that none imports another. */
export interface Screens {
  menu(): Screen;
  options(): Screen;
  /** A person plays on from where the game stands. */
  play(session: GameSession): Screen;
  /** An agent plays on from where the game stands. */
  handOver(session: GameSession): Screen;
  /** An agent plays the game that a benchmark plays for this setup. */
  watch(setup: Setup, plan: AgentPlan): Screen;
  /** The first duel or race of a series. */
  duel(setup: MatchSetup, plan: DuelPlan): Screen;
  /** A person plays the first of two seats on from where it stands. */
  takeOverDuel(match: Match): Screen;
  /** Waits for a friend on another computer. It needs `friends.host`. */
  host(terms: Terms): Screen;
  /** Joins the friend who hosts at this address. It needs `friends`. */
  join(address: string): Screen;
  replay(replay: Replay, options?: ReplayOptions): Screen;
  review(game: Replay | MoveRecord, options?: ReviewOptions): Screen;
  /** Takes a board and pieces, to play, watch or analyse from. */
  position(given?: GivenPosition): Screen;
  /** The top tens, with a game that was just saved marked in its own. */
  scores(saved?: Score): Screen;
  /** @param rules Those of the tactics. By default they suit the game that the settings name. */
  drill(name: DrillName, rules?: TacticRules): Screen;
  puzzles(pack: Pack): Promise<Screen>;
}

/** What a screen may know and do. */
export interface Context extends Services {
  readonly screens: Screens;
  /** The live screen. Slow work checks that its own is still on top before it opens another. */
  readonly top: Screen | undefined;
  /** Whether the window cannot be seen. A game must not run then. */
  readonly isHidden: boolean;
  /** Covers the top screen with another. */
  open(screen: Screen): void;
  /** Closes the top screen, without asking, and shows another in its place. */
  replace(screen: Screen): void;
  /** Closes the top screen, asking first if it has a `stake`. Under the last one lies the menu. */
  back(): void;
  /** What going back leads to, in a word. */
  readonly backLabel: string;
  /** Closes every screen and ends the loop, asking first if any has a `stake`. */
  quit(): void;
  /** Shows what comes of some work as the top screen's notice, once it has. */
  notify(feedback: Feedback): void;
  /** Settles once the games of the screens that have closed are in the store. */
  saved(): Promise<unknown>;
}
