import type { Limits } from "../../agents/agent.ts";
import type { Match } from "../../engine/match.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import type { FrameRules } from "../../engine/rules/rules.ts";
import type { Setup } from "../../engine/setup.ts";
import type { InputEvent } from "../../render/frontend.ts";
import type { Scene } from "../../render/scene.ts";
import type { Services } from "./host.ts";
import type { Pack } from "../player/puzzles/pack.ts";
import type { AgentPlan, GameSession } from "./session.ts";
import type { Score } from "../player/store.ts";
import type { DuelPlan } from "./versus/plan.ts";

/** A state machine that turns events and time into a scene. Screens stack; the top one is live. */
export interface Screen {
  scene(): Scene;
  /** The scene is drawn again afterwards. Being covered by another screen comes as `hide`. */
  handle(event: InputEvent): void;
  /** Ticks wanted each second, for now: 0 or none to stand still, `Infinity` for all there are. */
  readonly pace?: number;
  /** Whether a move awaits the next tick, which may then come one tick early. Commands wait for it. */
  readonly eager?: boolean;
  tick?(): Tick;
  /** The id of the unfinished game that it is going on with, which no menu may offer. */
  readonly continues?: number;
  /** Called once, when the screen goes for any reason. The program waits for it before it ends. */
  close?(): void | Promise<void>;
}

/** What came of a tick. After `waiting`, no time passes until any `wake` or a change of pace. */
export type Tick = "changed" | "same" | "waiting";

/** Makes the screens that lead to each other, so that none imports another. */
export interface Screens {
  /**
   * @param covers Whether a screen lies under the menu.
   * @param saving Settles once the games that were just left are in the store.
   */
  menu(covers: boolean, saving: Promise<unknown>): Screen;
  /** A person plays on from where the game stands. */
  play(session: GameSession): Screen;
  /** An agent plays on from where the game stands. */
  handOver(session: GameSession): Screen;
  /** An agent plays the game that a benchmark plays for this setup. */
  watch(setup: Setup, plan: AgentPlan): Screen;
  /** The first duel of a series. */
  duel(setup: Setup<FrameRules>, plan: DuelPlan): Screen;
  /** A person plays the first seat of a duel on from where it stands. */
  takeOverDuel(match: Match): Screen;
  /** With a frame, the replay opens there, paused. */
  replay(replay: Replay, frame?: number): Screen;
  /** @param limits Those of the agent that played the game, where they are known. */
  review(replay: Replay, limits?: Limits): Screen;
  /** Takes a board and pieces, to play, watch or analyse from. */
  position(): Screen;
  /** The top tens. `saved` is marked, once `ready` says that the store has its name. */
  scores(saved?: Score, ready?: Promise<void>): Screen;
  puzzles(pack: Pack): Promise<Screen>;
}

/** What a screen may know and do. */
export interface Context extends Services {
  readonly screens: Screens;
  /** Whether some screen, covered or not, is going on with this unfinished game. */
  isContinuing(id: number): boolean;
  /** Covers the top screen with another. */
  open(screen: Screen): void;
  /** Closes the top screen and shows another in its place. */
  replace(screen: Screen): void;
  /** Closes every screen and shows this one. */
  startOver(screen: Screen): void;
  /** Closes the top screen. Under the last one lies the menu. */
  back(): void;
  openMenu(): void;
  /** Closes every screen and ends the loop or, where there is no quitting, shows the menu. */
  quit(): void;
}
