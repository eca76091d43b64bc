import type { Controller } from "../../../engine/game.ts";
import type { Match } from "../../../engine/match.ts";
import type { RacedGame } from "../../../engine/setup.ts";
import type { Bindings } from "../../player/keys.ts";
import type { Handling } from "../../player/settings.ts";
import type { Services } from "../host.ts";
import type { Controls } from "../input/controls.ts";

/** Someone who can take a seat: a person, an agent, a replay. A series seats them for each duel. */
export interface Player {
  /** Whether they play in real time. If anyone does, the match waits for nobody to think. */
  readonly isLive: boolean;
  /** How their held keys move a piece. Without it, they play by the rules' own numbers. */
  handling?(context: Services): Handling;
  /** The agent that would make an even match against them, where that is known. */
  equal?(): Player;
  /** Set for a replay: the game that it plays again. */
  readonly racedGame?: RacedGame;
  sit(place: Place): SeatedPlayer;
}

/** Where a player sits down. */
export interface Place {
  readonly context: Services;
  readonly match: Match;
  /** The index among the match's seats. */
  readonly seat: number;
  /** Whether anyone in the match plays in real time. */
  readonly isLive: boolean;
}

/** A player in one game. Screens know only this, and never who it is. */
export interface SeatedPlayer {
  /** It may change once the player has arrived. */
  readonly name: string;
  readonly controller: Controller;
  /** Settles once the player has arrived or failed to. It never rejects. */
  readonly arrived?: Promise<void>;
  /** Why the seat can play no more, once that is so. */
  readonly fault?: string;
  /** Set where the seat is played from this front end. */
  readonly input?: { readonly controls: Controls; readonly bindings: Bindings };
  /** Lets go of whatever it holds. `isDecided` is false for a game that is left in mid-play. */
  close?(isDecided: boolean): Promise<void>;
}
