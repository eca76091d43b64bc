import { DEFAULT_LIMITS } from "../../../../agents/agent.ts";
import type { Placement } from "../../../../engine/placement.ts";
import { kindOf } from "../../../../engine/position.ts";
import { RULE_SETS } from "../../../../engine/rules/builtin.ts";
import type { GameScene, ListScene, Panel } from "../../../../render/scene.ts";
import {
  answerTo,
  type Exercise,
  exercisePosition,
  isRight,
  isSameAnswer,
  modeOf,
} from "../../../player/drills/exercise.ts";
import { causeOf } from "../../../player/errors.ts";
import type { RecordedMove } from "../../../player/move_record.ts";
import { gravestFault } from "../../../player/review/faults.ts";
import { type GradedMove, gradeMove } from "../../../player/review/review.ts";
import { loadReviewer } from "../../coach/reviewer.ts";
import { commonOffers } from "../../common_offers.ts";
import type { OpenAgent } from "../../host.ts";
import { backOffer, bound, type Offer, primary, when } from "../../offer.ts";
import { verdictScene } from "../../scene/move_well.ts";
import type { Context, Screen } from "../../screen.ts";
import { OnePiece } from "../../seats/one_piece.ts";
import { OnePieceScreen } from "../one_piece_screen.ts";
import { copyOffer } from "../link_box.ts";
import type { Drill, DrillQuestion } from "./drill.ts";

/** A question, from when it is asked until the next one. */
interface Turn {
  readonly question: DrillQuestion;
  readonly piece: OnePiece;
  /** Whether the best move is outlined. */
  isShown: boolean;
  /** What the first answer came to. Later tries count for nothing. */
  outcome?: Panel;
}

/** Asks a drill's positions one after another, and shows each answer beside the best move. */
export class DrillScreen extends OnePieceScreen {
  isLoading = true;
  #turn: Turn | undefined;
  /** The coach of each rule set that has come up. It is loaded while the player thinks. */
  readonly #coaches = new Map<string, Promise<OpenAgent>>();
  #storing: Promise<unknown> | undefined;
  #isOpen = true;

  constructor(private readonly context: Context, private readonly drill: Drill) {
    super();
    context.notify(
      drill.open(() => this.#askIfIdle()).finally(() => {
        this.isLoading = false;
        this.#askIfIdle();
      }),
    );
  }

  protected get piece(): OnePiece | undefined {
    return this.#turn?.piece;
  }

  protected judge({ played }: RecordedMove): void {
    this.context.notify(this.#answer(this.#turn!, played));
  }

  offers(): Offer[] {
    const turn = this.#turn;
    if (turn === undefined || turn.piece.move) return commonOffers(this.context);
    return [
      ...when(turn.outcome, primary("next", "next", () => this.#askNext())),
      bound("restart", "start over", () => turn.piece.startOver()),
      ...when(!turn.isShown, bound("coach", "show the answer", () => this.#giveUp(turn))),
      ...commonOffers(this.context),
    ];
  }

  view(): GameScene | ListScene {
    const { title, figures, whyNone } = this.drill;
    if (this.#turn === undefined) {
      return { kind: "list", title, text: [this.isLoading ? "Loading…" : whyNone], rows: [] };
    }
    const { piece, isShown, question: { exercise: { best }, task } } = this.#turn;
    const [scene, { position }] = [piece.scene(), piece];
    const mark = { role: "advice" as const, kind: kindOf(position, best), cells: best.cells };
    const lock = position.rules.hardDrop ? "drop it" : "push it down on the stack";
    return {
      ...scene,
      ...{ title, figures, panels: [task] },
      // Only on the cartridge does the level limit where a piece can go.
      level: scene.levelColors ? scene.level : undefined,
      well: { ...scene.well, marks: isShown ? [mark] : undefined },
      status: isShown
        ? `${best.useHold ? "Hold, then go" : "Go"} to the outline.`
        : `No clock: the piece locks only when you ${lock}.`,
    };
  }

  async close(): Promise<void> {
    this.#isOpen = false;
    const coaches = Array.from(this.#coaches.values(), async (coach) => (await coach).close());
    await Promise.allSettled([this.drill.close(), this.#storing, ...coaches]);
  }

  #askIfIdle(): void {
    if (this.#turn === undefined && this.#isOpen) this.#askNext();
    this.context.wake();
  }

  #askNext(): void {
    const question = this.drill.next();
    this.#turn = question && {
      question,
      piece: new OnePiece(this.context, exercisePosition(question.exercise), "untimed"),
      isShown: false,
    };
    // If it fails to load, that is told when it is needed.
    if (question) this.#coachOf(question.exercise).catch(() => {});
  }

  #coachOf({ rules }: Exercise): Promise<OpenAgent> {
    const coach = this.#coaches.get(rules) ?? loadReviewer(this.context.agents, RULE_SETS[rules]);
    this.#coaches.set(rules, coach);
    return coach;
  }

  #giveUp(turn: Turn): void {
    this.#count(turn, false);
    turn.isShown = true;
    turn.piece.startOver();
  }

  #count(turn: Turn, isRight: boolean): Panel {
    if (turn.outcome) return turn.outcome;
    const { outcome, storing } = turn.question.count(isRight);
    this.#storing = Promise.allSettled([this.#storing, storing]);
    this.context.notify(storing.then(() => {}));
    return turn.outcome = outcome;
  }

  async #grade({ exercise, leastCost }: DrillQuestion, played: Placement): Promise<GradedMove> {
    const answer = answerTo(exercise, played);
    if (isSameAnswer(played, exercise.best)) return { ...answer, advised: played, cost: 0 };
    const limits = { ...DEFAULT_LIMITS, tapGap: exercise.tapGap };
    // A coach may refuse rules without hold, though it can rate a turn that has none.
    const game = { rules: RULE_SETS[exercise.rules], mode: modeOf(exercise) };
    const move = await gradeMove(answer, await this.#coachOf(exercise), limits, game);
    if (leastCost === undefined) return move;
    // The search that found the answer went deeper than this one.
    const fault = gravestFault(answer.position, played, exercise.best, game.mode);
    return { ...move, advised: exercise.best, fault, cost: Math.max(move.cost, leastCost) };
  }

  async #answer(turn: Turn, played: Placement): Promise<string | void> {
    const move = await this.#grade(turn.question, played).catch(causeOf);
    if (!this.#isOpen) return;
    if (typeof move === "string") {
      turn.piece.startOver();
      return `The coach could not grade it: ${move}`;
    }
    const outcome = this.#count(turn, isRight(move.cost));
    if (isRight(move.cost)) this.context.frontend.play("levelUp");
    this.context.open(this.#verdictScreen(turn, move, outcome));
  }

  /** A screen of its own, so that a late tap on the well does nothing there. */
  #verdictScreen(turn: Turn, move: GradedMove, outcome: Panel): Screen {
    const { context } = this;
    const scene = verdictScene(move, "Your move", modeOf(turn.question.exercise), outcome);
    const tryAgain = (): void => {
      turn.isShown ||= !isRight(move.cost);
      turn.piece.startOver();
      context.back();
    };
    return {
      view: () => scene,
      offers: () => [
        { ...primary("next", "next", () => (this.#askNext(), context.back())), keys: ["n"] },
        bound("restart", "try again", tryAgain),
        copyOffer(context, () => move.position),
        backOffer("leave", () => (context.back(), context.back())),
        ...commonOffers(context),
      ],
    };
  }
}
