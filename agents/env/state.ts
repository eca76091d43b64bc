import { WIDTH } from "../../engine/board.ts";
import { digest } from "../../engine/digest.ts";
import { InputError, printable } from "../../engine/errors.ts";
import { NO_WAIT, type SavedGame } from "../../engine/game.ts";
import { formatMode } from "../../engine/modes/registry.ts";
import { firstLevelOf, widthOf } from "../../engine/rules/rules.ts";
import type { Setup } from "../../engine/setup.ts";
import type { SavedEpisode } from "./episodes.ts";
import type { CheckedOptions } from "./options.ts";

const STATE_FORMAT = 2;

/** All that an environment remembers. Plain data, which survives JSON. */
export interface EnvironmentState {
  readonly format: number;
  /** The games and the kind of action, in words, which a restoring environment must share. */
  readonly plays: string;
  readonly seed: number;
  readonly games: readonly {
    /** Only where it is not the seed above. */
    readonly seed?: number;
    readonly game: number;
    readonly steps: number;
    readonly terminated: number;
    readonly episode: SavedEpisode;
  }[];
  /** Of all the above. A state that was damaged or edited is refused. */
  readonly digest: string;
}

type Contents = Pick<EnvironmentState, "seed" | "games">;

/** The words that a state has in `plays`. */
export function describePlay(setup: Setup, { size, actions, opponent }: CheckedOptions): string {
  const { rules, mode, level = firstLevelOf(rules), seat = 0 } = setup;
  const games = `${size} × ${rules.name} ${formatMode(mode)}`;
  const columns = widthOf(rules) === WIDTH ? "" : `${widthOf(rules)} columns, `;
  const start = `${columns}${rules.height} rows, level ${level}, ${rules.randomizer} pieces`;
  const words = `${games}, ${start}, by ${actions}`;
  if (opponent === undefined) return words;
  return `${words}, ${opponent === "self" ? "in both seats" : `in seat ${seat}`}`;
}

/** The state of an environment that plays this. */
export function sealState(plays: string, { seed, games }: Contents): EnvironmentState {
  const state = { format: STATE_FORMAT, plays, seed, games };
  return { ...state, digest: digest(state) };
}

/** What a state of any format holds. One that is damaged, or of other play, is an `InputError`. */
export function openState(state: EnvironmentState, wanted: string): Contents {
  const { format, plays, seed, games, digest: expected } = { ...state };
  if (typeof format === "number" && format !== 1 && format !== STATE_FORMAT) {
    throw new InputError(
      `the state has format ${format}; this release reads up to ${STATE_FORMAT}`,
    );
  }
  if (digest({ format, plays, seed, games }) !== expected) {
    throw new InputError("the state is damaged: it is not as save gave it");
  }
  if (plays !== wanted) {
    throw new InputError(printable(`the state is of "${plays}", not of "${wanted}"`));
  }
  if (format === STATE_FORMAT) return { seed, games };
  return { seed, games: games.map((game) => ({ ...game, episode: fromFormat1(game.episode) })) };
}

/** Format 1 has no timing, since nothing held its pieces up, and its boards are all ten wide. */
function fromFormat1(episode: SavedEpisode): SavedEpisode {
  if (typeof episode === "string") return episode;
  const { position } = episode as SavedGame;
  const board = { ...position.board, width: WIDTH };
  return { ...episode, position: { ...position, board, timing: NO_WAIT } };
}
