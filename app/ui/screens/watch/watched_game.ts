import type { BuiltInAgent, GameEnd } from "../../../../agents/agent.ts";
import type { Decision } from "../../../../agents/turn.ts";
import type { End } from "../../../../engine/end.ts";
import type { Replay } from "../../../../engine/replay/replay.ts";
import type { Setup } from "../../../../engine/setup.ts";
import type { GameScene } from "../../../../render/scene.ts";
import type { MoveRecord } from "../../../player/move_record.ts";
import type { GameSession } from "../../session.ts";

/** How many moves before a game's end its watching may start. */
export const MOST_MOVES_BACK = 10_000;

/** A game that an agent plays for people to see, a step at a time. */
export interface WatchedGame {
  readonly setup: Setup;
  /** Steps a second at the real speed. */
  readonly pace: number;
  /** Whether it is still on its way to the move that the plan starts at. */
  readonly isSkipping: boolean;
  readonly standing: Omit<GameEnd, "reason"> & { readonly placed: number };
  /** Set once the game's end is on show. */
  readonly end: End | undefined;
  /** The words for the game's end, once the rules or the mode have ended it. */
  readonly ending: { readonly title: string; readonly reason?: string };
  /** The move that is being made. */
  readonly choice: Decision | undefined;
  /** The game, where it has buttons: it can be saved, and a person can take it over. */
  readonly session?: GameSession;

  /**
   * Takes a step and answers whether the scene has changed, or else gives the agent's thinking to
   * wait for, which never rejects. Throws whatever the agent threw.
   */
  step(agent: BuiltInAgent): boolean | Promise<void>;
  /** Shows the move before, where that can be done. Answers false at the first one that is kept. */
  stepBack?(): boolean;
  /** Told when the agent could not be loaded, or has thrown. */
  noteFailure?(): void;
  /** The game so far, to be reviewed. */
  played(): Replay | MoveRecord;
  scene(): GameScene;
}
