import { WIDTH } from "../../engine/board.ts";
import { digest } from "../../engine/digest.ts";
import { checkWhole, InputError, printable, quote } from "../../engine/errors.ts";
import { NO_WAIT } from "../../engine/game.ts";
import { formatMode } from "../../engine/modes/registry.ts";
import type { Piece } from "../../engine/piece.ts";
import type { Position } from "../../engine/position.ts";
import { firstLevelOf, type FrameRules, widthOf } from "../../engine/rules/rules.ts";
import { MAX_SEED, type Setup } from "../../engine/setup.ts";
import { EnvironmentArrays, placementSlots } from "./arrays.ts";
import {
  buttonActions,
  ButtonEpisode,
  type Episode,
  PlacementEpisode,
  type SavedEpisode,
} from "./episodes.ts";
import { Observer } from "./observer.ts";
import { type CheckedOptions, checkOptions, type EnvironmentOptions } from "./options.ts";
import { wellOf } from "./well.ts";

const STATE_FORMAT = 2;

/** All that an environment remembers. Plain data, which survives JSON. */
export interface EnvironmentState {
  readonly format: number;
  /** The games and the kind of action, in words, which a restoring environment must share. */
  readonly plays: string;
  readonly seed: number;
  readonly games: readonly {
    readonly game: number;
    readonly steps: number;
    readonly terminated: number;
    readonly episode: SavedEpisode;
  }[];
  /** Of all the above. A state that was damaged or edited is refused. */
  readonly digest: string;
}

/** Format 1 has no timing, since nothing held its pieces up, and its boards are all ten wide. */
function fromFormat1(episode: SavedEpisode): SavedEpisode {
  if (typeof episode === "string") return episode;
  const board = { ...episode.position.board, width: WIDTH };
  return { ...episode, position: { ...episode.position, board, timing: NO_WAIT } };
}

/**
 * Many games stepped at once, for reinforcement learning. Each `reset` and `step` leaves its
 * results in `arrays`. The first games are the setup's `game` and those after it. When one ends,
 * the next step ignores its action and starts the game whose index is `size` higher.
 */
export class Environment {
  readonly size: number;
  /** An action is a whole number below this. */
  readonly actions: number;
  readonly arrays: EnvironmentArrays;
  readonly #options: CheckedOptions;
  readonly #observers: readonly Observer[];
  readonly #steps: Float64Array;
  #episodes: Episode[] = [];
  #seed: number;

  constructor(readonly setup: Setup, options: EnvironmentOptions = {}) {
    const { size, actions, observation } = this.#options = checkOptions(setup, options);
    const well = wellOf(setup.rules);
    const slots = actions === "placements" ? placementSlots(well) : 0;
    this.size = size;
    this.actions = slots || buttonActions(setup.rules as FrameRules);
    this.arrays = new EnvironmentArrays(size, well, observation, slots);
    this.#observers = Array.from({ length: size }, (_, at) => new Observer(this.arrays, at, well));
    this.#steps = new Float64Array(size);
    this.#seed = setup.seed ?? 0;
    // The engine refuses some setups only when a game starts.
    this.#newEpisode(0);
  }

  /**
   * Starts a seed's games from the index `game`, or given neither, the next games.
   * `game` may also list an index for each game.
   */
  reset(
    { seed, game }: { readonly seed?: number; readonly game?: number | readonly number[] } = {},
  ): void {
    checkWhole("seed", seed ?? 0, 0, MAX_SEED);
    for (const index of [game ?? 0].flat()) checkWhole("game", index, 0, MAX_SEED);
    if (typeof game === "object" && game?.length !== this.size) {
      throw new InputError(`game must be an index, or list ${this.size}, not ${quote(game)}`);
    }
    const goesOn = seed === undefined && game === undefined && this.#episodes.length > 0;
    const first = game ?? this.setup.game ?? 0;
    this.#seed = seed ?? this.#seed;
    for (let at = 0; at < this.size; at++) {
      const given = typeof first === "number" ? first + at : first[at];
      this.#start(at, goesOn ? this.arrays.info.game[at] + this.size : given);
    }
  }

  /** Plays an action in each game. If one of them is refused, no game moves. */
  step(actions: ArrayLike<number>): void {
    this.#check(actions);
    const { rewards, terminated, truncated, info } = this.arrays;
    const earned = info[this.#options.reward];
    // Two short loops are quicker than one long one: the processor overlaps their waits for memory.
    for (let at = 0; at < this.size; at++) {
      if (terminated[at] | truncated[at] || !this.#isLegal(at, actions[at])) continue;
      this.#episodes[at].play(actions[at]);
    }
    for (let at = 0; at < this.size; at++) {
      if (terminated[at] | truncated[at]) {
        this.#start(at, info.game[at] + this.size);
        continue;
      }
      const linesBefore = info.lines[at], earnedBefore = earned[at];
      this.#steps[at]++;
      this.#show(at, !this.#isLegal(at, actions[at]));
      info.cleared[at] = info.lines[at] - linesBefore;
      rewards[at] = earned[at] - earnedBefore;
    }
  }

  /** One game as a player sees it. Only a game that is played by buttons has a falling piece. */
  view(index = 0): { readonly position: Position; readonly falling?: Piece } {
    this.#checkStarted();
    checkWhole("index", index, 0, this.size - 1);
    const { position, falling } = this.#episodes[index];
    return { position, falling };
  }

  /** The state from which `restore` goes on, with the same pieces to come. */
  save(): EnvironmentState {
    this.#checkStarted();
    const games = this.#episodes.map((episode, at) => ({
      game: this.arrays.info.game[at],
      steps: this.#steps[at],
      terminated: this.arrays.terminated[at],
      episode: episode.save(),
    }));
    const state = { format: STATE_FORMAT, plays: this.#plays(), seed: this.#seed, games };
    return { ...state, digest: digest(state) };
  }

  /** Takes up what `save` gave, here or in an environment like this one. Rewards become 0. */
  restore(state: EnvironmentState): void {
    const { format, plays, seed, games, digest: expected } = { ...state };
    if (typeof format === "number" && format !== 1 && format !== STATE_FORMAT) {
      throw new InputError(
        `the state has format ${format}; this release reads up to ${STATE_FORMAT}`,
      );
    }
    if (digest({ format, plays, seed, games }) !== expected) {
      throw new InputError("the state is damaged: it is not as save gave it");
    }
    if (plays !== this.#plays()) {
      throw new InputError(printable(`the state is of "${plays}", not of "${this.#plays()}"`));
    }
    this.#seed = seed;
    games.forEach(({ game, steps, terminated, episode }, at) => {
      this.#start(at, game, format === 1 ? fromFormat1(episode) : episode);
      this.#steps[at] = steps;
      this.#show(at, terminated === 1);
    });
  }

  #plays(): string {
    const { rules, mode, level = firstLevelOf(rules) } = this.setup;
    const games = `${this.size} × ${rules.name} ${formatMode(mode)}`;
    const columns = widthOf(rules) === WIDTH ? "" : `${widthOf(rules)} columns, `;
    const start = `${columns}${rules.height} rows, level ${level}, ${rules.randomizer} pieces`;
    return `${games}, ${start}, by ${this.#options.actions}`;
  }

  #newEpisode(game: number, saved?: SavedEpisode): Episode {
    const { actions, limits } = this.#options;
    const setup = { ...this.setup, seed: this.#seed, game };
    return new (actions === "buttons" ? ButtonEpisode : PlacementEpisode)(setup, limits, saved);
  }

  #start(at: number, game: number, saved?: SavedEpisode): void {
    const { rewards, info } = this.arrays;
    this.#episodes[at] = this.#newEpisode(game, saved);
    info.game[at] = game;
    this.#steps[at] = rewards[at] = info.cleared[at] = 0;
    this.#show(at, false);
  }

  #show(at: number, isForfeit: boolean): void {
    const { terminated, truncated, info } = this.arrays;
    const episode = this.#episodes[at];
    const { end, game } = episode;
    episode.show(this.#observers[at]);
    terminated[at] = Number(isForfeit || end === "over");
    truncated[at] = Number(end === "capped" || this.#steps[at] === this.#options.maxSteps);
    info.lines[at] = game.lines;
    info.score[at] = game.score;
    info.pieces[at] = game.placed;
    info.level[at] = game.level;
    info.attack[at] = game.attack;
    info.goal[at] = Number(game.goal);
  }

  #isLegal(at: number, action: number): boolean {
    const { mask } = this.arrays;
    return mask.length === 0 || mask[at * this.actions + action] === 1;
  }

  #check(actions: ArrayLike<number>): void {
    this.#checkStarted();
    if (actions.length !== this.size) {
      throw new InputError(`a step takes ${this.size} actions, not ${actions.length}`);
    }
    const { terminated, truncated } = this.arrays;
    const raises = this.#options.illegal === "raise";
    for (let at = 0; at < this.size; at++) {
      const action = actions[at];
      if (terminated[at] | truncated[at]) continue;
      const exists = Number.isInteger(action) && action >= 0 && action < this.actions;
      if (!exists || raises && !this.#isLegal(at, action)) throw this.#refusal(at, action, exists);
    }
  }

  #refusal(at: number, action: number, exists: boolean): InputError {
    const named = `action ${quote(action)}${this.size > 1 ? ` of environment ${at}` : ""}`;
    return new InputError(
      exists
        ? `${named} is illegal for the ${this.#episodes[at].position.queue[0]} piece here; ` +
          'choose one that the action mask allows, or set the option illegal to "end"'
        : `${named} is not a whole number from 0 to ${this.actions - 1}`,
    );
  }

  #checkStarted(): void {
    if (this.#episodes.length === 0) throw new InputError("no game has started; call reset first");
  }
}
