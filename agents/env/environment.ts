import { checkWhole, InputError, quote } from "../../engine/errors.ts";
import type { FrameRules } from "../../engine/rules/rules.ts";
import { MAX_SEED, type Setup } from "../../engine/setup.ts";
import { buttonActions } from "./actions.ts";
import { EnvironmentArrays } from "./arrays.ts";
import { DuelEpisode, Duels } from "./duels.ts";
import { ButtonEpisode, type Episode, PlacementEpisode, type SavedEpisode } from "./episodes.ts";
import { Observer } from "./observer.ts";
import { type CheckedOptions, checkOptions, type EnvironmentOptions } from "./options.ts";
import { describePlay, type EnvironmentState, openState, sealState } from "./state.ts";
import { wellOf } from "./well.ts";

export type { EnvironmentState };

/** How many games are brought into the processor's cache at a time. */
const PREFETCHED = 32;

/** Which games a reset starts. Given neither a seed nor a game, it starts the next ones. */
export interface ResetOptions {
  readonly seed?: number;
  /** The index of the first game, or an index for each. */
  readonly game?: number | readonly number[];
  /** For each game, whether to reset it. Default: all. */
  readonly mask?: readonly boolean[];
}

/**
 * Many games stepped at once, for reinforcement learning. Each `reset` and `step` leaves its
 * results in `arrays`. The first games are the setup's `game` and those after it. When one ends,
 * the next step ignores its action and starts the game whose index is `size` higher. In self-play,
 * two neighbours are the seats of one game, so there are half as many.
 */
export class Environment {
  readonly size: number;
  /** An action is a whole number below this. */
  readonly actions: number;
  readonly arrays: EnvironmentArrays;
  readonly #options: CheckedOptions;
  readonly #episodes: readonly Episode[];
  /** The places that share a game. */
  readonly #seats: number;
  readonly #steps: Float64Array;
  readonly #seeds: number[];
  #hasStarted = false;
  /** Kept only so that the compiler does not drop the reads of `#prefetch`. */
  #prefetched = 0;

  constructor(readonly setup: Setup, options: EnvironmentOptions = {}) {
    const checked = this.#options = checkOptions(setup, options);
    const { size, limits } = checked;
    const well = wellOf(setup.rules);
    this.size = size;
    this.arrays = new EnvironmentArrays(size, well, checked);
    this.actions = this.arrays.slots || buttonActions(setup.rules as FrameRules);
    const observer = new Observer(this.arrays, well, { ...checked, tapGap: limits.tapGap });
    this.#episodes = episodesFor(observer, setup, checked);
    this.#seats = checked.opponent === "self" ? 2 : 1;
    this.#steps = new Float64Array(size);
    this.#seeds = Array(size).fill(setup.seed ?? 0);
    // The engine refuses some setups only when a game starts.
    this.#episodes[0].start(setup);
    if (setup.board !== undefined && this.#episodes[0].end === "over") {
      throw new InputError("the board leaves no room for the first piece");
    }
  }

  reset({ seed, game, mask }: ResetOptions = {}): void {
    checkWhole("seed", seed ?? 0, 0, MAX_SEED);
    for (const index of [game ?? 0].flat()) checkWhole("game", index, 0, MAX_SEED);
    if (typeof game === "object") this.#checkList("game", game);
    if (mask !== undefined) this.#checkList("the reset mask", mask);
    if (mask?.some((isReset) => !isReset)) this.#checkStarted();
    const goesOn = seed === undefined && game === undefined && this.#hasStarted;
    const first = game ?? this.setup.game ?? 0;
    for (let at = 0; at < this.size; at++) {
      if (mask !== undefined && !mask[at]) continue;
      const given = typeof first === "number" ? first + Math.floor(at / this.#seats) : first[at];
      this.#seeds[at] = seed ?? this.#seeds[at];
      this.#start(at, goesOn ? this.#nextGame(at) : given);
    }
    this.#hasStarted = true;
  }

  /** Plays an action in each game. If one of them is refused, no game moves. */
  step(actions: ArrayLike<number>): void {
    this.#check(actions);
    const { rewards, terminated, truncated, info } = this.arrays;
    const { reward } = this.#options;
    const earned = info[reward === "win" ? "outcome" : reward];
    const seats = this.#seats;
    for (let first = 0; first < this.size; first += seats) {
      if (first % PREFETCHED === 0) this.#prefetch(first, actions);
      if (terminated[first] | truncated[first]) {
        for (let at = first; at < first + seats; at++) this.#start(at, this.#nextGame(at));
        continue;
      }
      for (let at = first; at < first + seats; at++) {
        if (this.#isLegal(at, actions[at])) this.#episodes[at].play(actions[at]);
        else this.#episodes[at].forfeit!();
      }
      for (let at = first; at < first + seats; at++) {
        const linesBefore = info.lines[at], earnedBefore = earned[at];
        this.#steps[at]++;
        this.#show(at);
        info.cleared[at] = info.lines[at] - linesBefore;
        rewards[at] = earned[at] - earnedBefore;
      }
    }
  }

  /** One game as a player sees it. Only buttons have a falling piece, and only duels an opponent. */
  view(index = 0): Pick<Episode, "position" | "falling" | "opponent" | "sides"> {
    this.#checkStarted();
    checkWhole("index", index, 0, this.size - 1);
    const { position, falling, opponent, sides } = this.#episodes[index];
    return {
      position,
      falling,
      opponent,
      sides: sides.map(({ position, falling }) => ({ position, falling })),
    };
  }

  /** The state from which `restore` goes on, with the same pieces to come. */
  save(): EnvironmentState {
    this.#checkStarted();
    const [seed] = this.#seeds;
    const games = this.#episodes.map((episode, at) => ({
      ...this.#seeds[at] !== seed && { seed: this.#seeds[at] },
      game: this.arrays.info.game[at],
      steps: this.#steps[at],
      terminated: this.arrays.terminated[at],
      episode: episode.save(),
    }));
    return sealState(describePlay(this.setup, this.#options), { seed, games });
  }

  /** Takes up what `save` gave, here or in an environment like this one. Rewards become 0. */
  restore(state: EnvironmentState): void {
    const saved = openState(state, describePlay(this.setup, this.#options));
    saved.games.forEach(({ seed = saved.seed, game, steps, terminated, episode }, at) => {
      this.#seeds[at] = seed;
      this.#start(at, game, episode);
      this.#steps[at] = steps;
      if (terminated && this.#episodes[at].end === undefined) this.#episodes[at].forfeit?.();
      this.#show(at);
    });
    this.#hasStarted = true;
  }

  /**
   * Other games, or the learner's own work, have pushed a game out of the cache, and a step would wait
   * for each of its objects in turn. In a loop that only reads them, the waits for many games overlap.
   */
  #prefetch(first: number, actions: ArrayLike<number>): void {
    const end = Math.min(first + PREFETCHED, this.size);
    for (let at = first; at < end; at++) {
      this.#prefetched ^= this.#episodes[at].prefetch?.(actions[at]) ?? 0;
    }
  }

  #nextGame(at: number): number {
    return this.arrays.info.game[at] + this.size / this.#seats;
  }

  #start(at: number, game: number, saved?: SavedEpisode): void {
    const { rewards, info } = this.arrays;
    this.#episodes[at].start({ ...this.setup, seed: this.#seeds[at], game }, saved);
    info.game[at] = game;
    this.#steps[at] = rewards[at] = info.cleared[at] = 0;
    this.#show(at);
  }

  #show(at: number): void {
    const { terminated, truncated } = this.arrays;
    const episode = this.#episodes[at];
    const { end } = episode;
    episode.show();
    terminated[at] = end === "over" ? 1 : 0;
    truncated[at] = end === "capped" || this.#steps[at] === this.#options.maxSteps ? 1 : 0;
  }

  #isLegal(at: number, action: number): boolean {
    const { mask, slots } = this.arrays;
    return slots === 0 || mask[at * slots + action] === 1;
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

  #checkList(name: string, list: readonly unknown[]): void {
    if (!Array.isArray(list) || list.length !== this.size) {
      throw new InputError(`${name} must list ${this.size} values, not ${quote(list)}`);
    }
    const odd = list.findIndex((value, at) => value !== list[at - at % this.#seats]);
    if (odd < 0) return;
    throw new InputError(`${name} must be the same for ${odd - 1} and ${odd}, which share a duel`);
  }

  #checkStarted(): void {
    if (!this.#hasStarted) throw new InputError("no game has started; call reset first");
  }
}

function episodesFor(observer: Observer, { seat = 0 }: Setup, options: CheckedOptions): Episode[] {
  const { size, actions, opponent, limits } = options;
  let duels: Duels;
  return Array.from({ length: size }, (_, at) => {
    if (actions === "buttons") return new ButtonEpisode(observer, at, limits);
    if (opponent === undefined) return new PlacementEpisode(observer, at, limits);
    if (opponent !== "self") {
      duels = new Duels(limits, { agent: opponent[at], seat: 1 - seat });
      return new DuelEpisode(observer, at, duels, seat, true);
    }
    if (at % 2 === 0) duels = new Duels(limits);
    return new DuelEpisode(observer, at, duels, at % 2, at % 2 === 0);
  });
}
