import { DEFAULT_LIMITS, type Limits } from "../../agents/agent.ts";
import type { GameView } from "../../engine/game.ts";
import type { Match } from "../../engine/match.ts";
import { modeRulesOf } from "../../engine/modes/registry.ts";
import { playback, replayOf } from "../../engine/replay/replay.ts";
import { type MatchSetup, recordedSetup } from "../../engine/setup.ts";
import type { GameScene, ShownFigure } from "../../render/scene.ts";
import { timeText } from "../player/clock_time.ts";
import { dailySetup, type DailyStanding, dayOf } from "../player/daily.ts";
import { type Splits, splitsToEnd } from "../player/splits.ts";
import { NO_VALUE } from "./scene/figures.ts";
import { splitFigures } from "./scene/splits.ts";
import { figure } from "./scene/game_scene.ts";
import { MatchView } from "./scene/match_view.ts";
import { canContinue } from "../player/scores/entry.ts";
import { DAILY, isByTime, listOfSetup } from "../player/scores/score_list.ts";
import type { Services } from "./host.ts";
import { gameTitle } from "./scores/titles.ts";
import type { PlayedGame, SavedScore, Score, ScoreList, UnfinishedGame } from "../player/store.ts";
import { causeOf, messageOf } from "../player/errors.ts";

/** How an agent plays a game, from the start or once it is handed over. */
export interface AgentPlan {
  /** As `--agent` takes it. Default: the one that the settings name. */
  readonly agent?: string;
  readonly limits: Limits;
  /** Times the real speed. */
  readonly speed: number;
  /** The move to start showing at, from 1, or if negative from the game's end. Default: 1. */
  readonly from?: number;
  /** Told of a fault of the agent's, which ends its game. */
  onFault?(message: string): void;
}

/** For a game that a person began. */
export const HAND_OVER_PLAN: AgentPlan = { limits: DEFAULT_LIMITS, speed: 1 };

/** A closed window can end the program without warning, and then loses about this much play. */
const SAVE_GAP_MS = 5000;

type SaveOptions = Pick<PlayedGame, "abandoned" | "running">;

interface Origin {
  /** The id of the unfinished game that this one goes on from. */
  readonly continues?: number;
  readonly agent?: AgentPlan;
  /** The player's seat, where that need not be the first. */
  readonly seat?: 0 | 1;
}

/** The setup with a new seed. A daily sprint becomes today's. */
export function withNewPieces({ newSeed, today }: Services, setup: MatchSetup): MatchSetup {
  const pieces = dayOf(setup) === undefined ? { seed: newSeed(), game: 0 } : dailySetup(today());
  return { ...setup, ...pieces };
}

/** One game from its start to its saving, whoever holds the controller meanwhile. */
export class GameSession {
  /** Whether a person has pressed a button in it. */
  isPersonal: boolean;
  /** The agent that has played in it, if one has. */
  agentName: string | undefined;
  isSilent = false;
  readonly agentPlan: AgentPlan;
  /** The id of its entry in the store, once it has one. */
  continues: number | undefined;
  /** Whether the last try to save it failed. */
  isUnsaved = false;
  /** The best unaided game before it, once the store has answered. */
  best: Score | undefined;
  /** What its latest save came to. */
  saved: SavedScore | undefined;
  /** How the daily sprint stands, once this game has counted for it. */
  daily: DailyStanding | undefined;
  readonly view: MatchView;
  /** Set for the sprint of the day on which it began, which may end after midnight. */
  readonly #day: number | undefined;
  #bestSplits: Splits | undefined;
  readonly #unaidedList: ScoreList;
  /** Whether it began in the middle of a game that has an entry of its own. */
  readonly #isTakenOver: boolean;
  readonly #seat: Origin["seat"];
  #savedAt: number;
  /** The frame at which this session last stored the game, or took it up. */
  #storedFrame: number;
  #saving: Promise<unknown> | undefined;

  constructor(private readonly context: Services, readonly match: Match, origin: Origin = {}) {
    this.agentPlan = origin.agent ?? HAND_OVER_PLAN;
    this.continues = origin.continues;
    this.#seat = origin.seat;
    this.isPersonal = origin.continues !== undefined;
    this.#isTakenOver = !this.isPersonal && match.game.frame > 0;
    this.#savedAt = context.clock.now();
    this.#storedFrame = match.game.frame;
    this.#unaidedList = listOfSetup(recordedSetup(match.setup));
    const day = dayOf(match.setup);
    if (day !== undefined && day === context.today()) this.#day = day;
    this.view = new MatchView(match, (sound) => this.isSilent || context.frontend.play(sound));
    // The first frame does not wait for the store; one that fails says so when it is saved to.
    Promise.resolve().then(() => this.#loadBest()).catch(messageOf);
  }

  get game(): GameView {
    return this.match.game;
  }

  /** Plays one frame. Answers whether the scene has changed, unless no frame could be played. */
  step(): boolean | undefined {
    if (!this.match.step()) return undefined;
    this.#saveNowAndThen();
    const { match, view } = this;
    const hasChanged = view.follow();
    if (match.setup.racedGame && match.isOver) {
      // Nobody waits for a recording to finish.
      this.isSilent = true;
      while (match.step()) view.follow();
    }
    return hasChanged;
  }

  /** False for a replay that was taken over, and in which nobody has moved since. */
  get isNew(): boolean {
    return !this.#isTakenOver || this.isPersonal || this.agentName !== undefined;
  }

  /** Whether an agent has played it, and no person. */
  get isByAgent(): boolean {
    return !this.isPersonal && this.agentName !== undefined;
  }

  scene(): GameScene {
    const { aided } = this.match;
    const scene = this.view.scene(this.context);
    return {
      ...scene,
      title: gameTitle({ ...this.#unaidedList, aided }),
      figures: [...scene.figures, ...this.#bestFigure()],
      splits: isByTime(this.#unaidedList)
        ? splitFigures(this.view.splits[0], this.#bestSplits)
        : undefined,
    };
  }

  /** Saves the game as it stands. Rejects with a `StoreError`. */
  async save(how: SaveOptions = {}): Promise<SavedScore> {
    const { settings, store } = this.context;
    // Only a game that a person has played is offered to be continued.
    const player = this.isByAgent
      ? { name: this.agentName, byAgent: true, abandoned: true }
      : { name: settings.name ?? undefined };
    const game = {
      replay: replayOf(this.match),
      ...how,
      ...player,
      ...this.#seat && { seat: this.#seat },
    };
    // A save that is under way may give the game its id. Otherwise a closing page must not wait.
    if (this.#saving && this.continues === undefined) await this.#saving;
    const saving = store.saveGame({ ...game, continues: this.continues });
    this.#saving = saving.then(({ id, isEarlierSave, warning }) => {
      this.continues = id;
      this.isUnsaved = warning !== undefined && !isEarlierSave;
      if (!isEarlierSave) this.#storedFrame = game.replay.result.frames;
    }, () => this.isUnsaved = true).then(() => this.#saving = undefined);
    return this.saved = await this.#countForDay(await saving);
  }

  /** Saves a game, if there is anything to keep. Resolves to any warning, which is also reported. */
  async saveIfBegun(how: SaveOptions): Promise<string | undefined> {
    if (!this.isNew || !this.#hasBegun) return undefined;
    const warning = await this.save(how).then(({ warning }) => warning, messageOf);
    if (warning) this.context.report(warning);
    return warning;
  }

  /** Saves a game that goes on. Call it when the window is hidden, as it may never come back. */
  saveProgress(): void {
    if (!this.isPersonal || this.match.end) return;
    if (!this.#hasBegun || this.game.frame === this.#storedFrame) return;
    this.#savedAt = this.context.clock.now();
    // The last save of the game says what is wrong, if anything still is.
    this.save({ running: true }).catch(messageOf);
  }

  /** This game as it is stored, if another window has played it further. */
  async playedElsewhere(): Promise<UnfinishedGame | undefined> {
    await this.#saving;
    if (this.continues === undefined) return undefined;
    const stored = await this.context.store.unfinishedGame(this.continues).catch(() => null);
    if (stored === null) return undefined;
    const { frames } = stored.replay.result;
    return frames !== this.#storedFrame && frames > this.game.frame ? stored : undefined;
  }

  /** Only a person's own, finished run of the day's sprint counts for the streak. */
  async #countForDay(saved: SavedScore): Promise<SavedScore> {
    const { context: { store }, game, view } = this;
    if (this.#day === undefined || !game.goal || saved.list.aided || saved.list.changes !== DAILY) {
      return saved;
    }
    const [own] = view.splits;
    const splits = own.marks(Infinity).map((count) => own.at(count)!);
    try {
      // Its schema library would delay the first frame of every game.
      const { recordDaily } = await import("../player/daily_record.ts");
      this.daily = await recordDaily(store, this.#day, {
        id: saved.id,
        pieces: game.placed,
        splits,
      });
      return saved;
    } catch (error) {
      return { ...saved, warning: saved.warning ?? causeOf(error) };
    }
  }

  get #hasBegun(): boolean {
    const { seats, setup } = this.match;
    const played = setup.racedGame ? seats.slice(0, 1) : seats;
    return played.some(({ game }) => game.placed > 0 || game.score > 0);
  }

  /**
   * Saves just after a lock, when a short wait for the disk is least in the way. A timed game, a race
   * or a duel must not wait at all.
   */
  #saveNowAndThen(): void {
    if (!canContinue(recordedSetup(this.match.setup))) return;
    if (this.#saving || !this.match.events.some(({ type }) => type === "lock")) return;
    if (this.context.clock.now() - this.#savedAt >= SAVE_GAP_MS) this.saveProgress();
  }

  #bestFigure(): ShownFigure[] {
    const { best, game, match } = this;
    if (modeRulesOf(game.mode).ranking === "none") return [];
    if (isByTime(this.#unaidedList)) {
      const own = game.goal && !match.aided ? game.clock / game.rules.framesPerSecond : Infinity;
      const seconds = Math.min(best?.seconds ?? Infinity, own);
      return [{ label: "Best", value: seconds < Infinity ? timeText(seconds, 2) : NO_VALUE }];
    }
    return [figure("Best", Math.max(best?.score ?? 0, match.aided ? 0 : game.score))];
  }

  async #loadBest(): Promise<void> {
    const { context, context: { store } } = this;
    const scores = await store.topScores(this.#unaidedList);
    const best = this.best = scores.find(({ id }) => id !== this.continues);
    context.wake();
    if (best === undefined || !isByTime(best.list)) return;
    [this.#bestSplits] = splitsToEnd(playback(await store.replayOf(best.id)));
    context.wake();
  }
}
