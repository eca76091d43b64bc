import { Tally } from "../../../engine/figures/tally.ts";
import type { Match } from "../../../engine/match.ts";
import type { Sound } from "../../../render/frontend.ts";
import type { GameScene } from "../../../render/scene.ts";
import { type Splits, splitsSoFar } from "../../player/splits.ts";
import type { Services } from "../host.ts";
import { Effects } from "./effects.ts";
import { figuresOf, hasClockTicked } from "./figures.ts";
import { gameScene } from "./game_scene.ts";

/** Of the opponent, only what may send garbage is heard. */
const OPPONENT_SOUNDS: readonly Sound[] = ["clear", "tetris"];

/** What is seen and heard of a match: each seat's game, with its effects and figures. */
export class MatchView {
  /** The seat whose every move is heard. */
  ownSeat = 0;
  readonly #effects: readonly Effects[];
  /** Each seat's garbage, pending and on its way, and whether it still plays, as the last frame left it. */
  #states = "";
  /** A duel shows figures of its own. */
  readonly #tally: Tally | undefined;
  #splits: readonly Splits[] | undefined;

  /** @param tally The match's figures so far, where they are known already. */
  constructor(readonly match: Match, play: (sound: Sound) => void, tally?: Tally) {
    if (match.seats.length === 1) this.#tally = tally ?? Tally.of(match);
    this.#effects = match.seats.map((_, seat) =>
      new Effects((sound) =>
        (seat === this.ownSeat || OPPONENT_SOUNDS.includes(sound)) && play(sound)
      )
    );
  }

  /**
   * Takes in the frame that was just played. Answers whether it looks unlike the one before.
   * @param only The seat that has played it, where they take their frames apart.
   */
  follow(only?: number): boolean {
    this.#tally?.follow(this.match);
    this.#splits?.forEach((splits, seat) => splits.follow(this.match.seats[seat].game));
    const states = this.#states;
    if (this.match.seats.length > 1) {
      this.#states = this.match.seats.map((
        { game, incoming, isOver },
      ) => [game.pending, incoming, isOver]).join();
    }
    return this.match.seats
      .map(({ game, events, isOver }, seat) =>
        (only ?? seat) === seat &&
        (this.#effects[seat].follow(game, events) || !isOver && hasClockTicked(game))
      )
      .includes(true) || states !== this.#states;
  }

  /** Of a game alone: how many of the next frames look the same, if no button is held. */
  get stillFrames(): number {
    const { game, seats } = this.match;
    if (seats.length > 1) return 0;
    const most = Math.min(game.stillFrames, this.#effects[0].stillFrames(game));
    let frames = 0;
    while (frames < most && !hasClockTicked(game, frames + 1)) frames++;
    return frames;
  }

  /** Each seat's splits. They are kept only once they have been asked for. */
  get splits(): readonly Splits[] {
    return this.#splits ??= splitsSoFar(this.match);
  }

  scene(
    context: Pick<Services, "settings"> & Partial<Pick<Services, "frontend">>,
    seat = 0,
  ): GameScene {
    const { game } = this.match.seats[seat];
    const scene = this.#effects[seat].decorate(gameScene(game, context), game);
    if (this.#tally === undefined) return scene;
    const { figures, playFigures } = figuresOf(
      game,
      this.#tally,
      context.frontend?.playsByGestures,
    );
    const isDetailed = context.settings.statistics || this.match.end !== undefined;
    return { ...scene, figures, playFigures: isDetailed ? playFigures : undefined };
  }
}
