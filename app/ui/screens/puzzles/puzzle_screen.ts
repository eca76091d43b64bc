import type { GameView } from "../../../../engine/game.ts";
import { kindOf } from "../../../../engine/position.ts";
import type { ButtonEvent } from "../../../../render/frontend.ts";
import type { GameScene, Overlay, Panel } from "../../../../render/scene.ts";
import { commonOffers } from "../../common_offers.ts";
import { openBox } from "../../dialog.ts";
import { Controls } from "../../input/controls.ts";
import type { Pad } from "../../input/key_map.ts";
import { backOffer, bound, keyed, type Offer, primary, when } from "../../offer.ts";
import { Effects } from "../../scene/effects.ts";
import { figure, gameScene, iconOf } from "../../scene/game_scene.ts";
import type { Context, Screen, Tick } from "../../screen.ts";
import { sentence } from "../../../player/errors.ts";
import type { History } from "../../../player/untimed/history.ts";
import { fallingPiece } from "../../../player/untimed/moves.ts";
import {
  describeFailure,
  describeGoal,
  type GoalStatus,
  judge,
} from "../../../player/puzzles/goal.ts";
import type { PackProgress } from "../../../player/puzzles/progress.ts";
import { type Puzzle, puzzlePosition, startPuzzle } from "../../../player/puzzles/pack.ts";
import { type Solution, solving } from "../../../player/puzzles/solve.ts";

/** Frames between the last piece and the verdict, in which its rows can be seen to vanish. */
const VERDICT_DELAY = 20;
/** How long the search for a hint may hold up one frame. */
const SEARCH_SLICE_MS = 8;
const MOST_PREVIEWS = 5;

/** One puzzle, played with the keys of the game. */
export class PuzzleScreen implements Screen {
  readonly #controls = new Controls();
  readonly #history: History;
  #effects!: Effects;
  #verdict: GoalStatus = "open";
  #verdictIn = 0;
  #ticks = 0;
  #search: Generator<void, Solution> | undefined;
  #solution: Solution | undefined;
  #saving: Promise<void> | undefined;
  #warning: string | undefined;

  constructor(
    private readonly context: Context,
    private readonly progress: PackProgress,
    private readonly puzzle: Puzzle,
  ) {
    this.#history = startPuzzle(puzzle);
    this.#resume();
  }

  get #game(): GameView {
    return this.#history.game;
  }

  get pace(): number {
    return this.#isDecided ? 0 : this.#game.rules.framesPerSecond;
  }

  get eager(): boolean {
    return this.#verdict === "open" && this.#controls.eager;
  }

  get #isDecided(): boolean {
    return this.#verdict !== "open" && this.#verdictIn === 0;
  }

  get pads(): Pad[] {
    const isActive = !this.#isDecided;
    return [{ seat: 0, game: this.#game, bindings: this.context.bindings, isActive }];
  }

  tick(): Tick {
    const { match } = this.#history;
    const isOpen = this.#verdict === "open";
    const events = isOpen && match.step() ? match.events : [];
    this.#ticks++;
    const changed = this.#effects.follow(
      this.#animated(),
      events.filter(({ type }) => type !== "over"),
    );
    if (!isOpen) this.#verdictIn--;
    else if (events.some(({ type }) => type === "spawn" || type === "over")) this.#endTurn();
    else if (this.#search) this.#searchOn(this.#search);
    else if (!changed) return "same";
    return "changed";
  }

  press(event: ButtonEvent): void {
    if (this.#verdict === "open") this.#controls.handle(event);
  }

  interrupt(): void {
    this.#controls.releaseAll();
  }

  offers(): Offer[] {
    const { context } = this;
    const undo = bound("stepBack", "undo", () => this.#undo());
    const isSolved = this.#verdict === "solved";
    return [
      ...when(isSolved, ...this.#exitOffers()),
      { ...undo, keys: ["backspace"], isUnlisted: isSolved },
      { ...bound("restart", "retry", () => this.#retry()), isPrimary: this.#verdict === "failed" },
      ...when(this.#verdict === "open", bound("coach", "hint", () => this.#askForHint())),
      ...when(this.#verdict === "open", keyed("read", "read on", "t", () => this.#read())),
      backOffer("puzzles", () => context.back()),
      ...commonOffers(context),
    ];
  }

  close(): Promise<void> | undefined {
    return this.#saving;
  }

  view(): GameScene {
    const { context, puzzle } = this;
    const game = this.#game;
    const base = gameScene(game, context);
    const position = puzzlePosition(puzzle, game);
    const left = position.queue;
    const advice = typeof this.#solution === "object" ? this.#solution : undefined;
    const scene: GameScene = {
      ...base,
      title: puzzle.title,
      level: undefined,
      well: {
        ...base.well,
        marks: advice && [{ role: "advice", kind: kindOf(position, advice), cells: advice.cells }],
      },
      figures: [figure("Pieces left", left.length), figure("Lines", game.lines)],
      next: left.slice(1, 1 + MOST_PREVIEWS).map((kind) => iconOf(game.rules, kind)),
      statistics: undefined,
      panels: [this.#goalPanel()],
      status: this.#warning ? sentence(this.#warning) : this.#status(),
      overlay: this.#isDecided ? this.#overlay() : undefined,
    };
    return this.#effects.decorate(scene, this.#animated());
  }

  #goalPanel(): Panel {
    const { goal, coach } = this.puzzle;
    const text = [`${sentence(describeGoal(goal))}.`, ...coach];
    return { title: "Goal", text, more: "read" };
  }

  /** All the words of the goal, page by page, in a box. */
  #read(): void {
    let turns = 0;
    const overlay = (): Overlay => ({ ...this.#goalPanel(), paging: { turns, action: "page" } });
    openBox(this.context, overlay, {
      offers: () => [keyed("page", "next page", "t", () => void turns++)],
    });
  }

  /** The game as the animations see it: they run on after its last piece, though it does not. */
  #animated(): GameView {
    const { phase } = this.#game;
    const shown = phase.kind === "over" ? { kind: "entering" as const } : phase;
    return { ...this.#game, frame: this.#ticks, phase: shown };
  }

  #status(): string | undefined {
    if (this.#isDecided) return undefined;
    const solution = this.#solution;
    if (this.#search) return "Looking for a way...";
    if (solution === undefined) {
      return `A piece locks only when you ${
        this.#game.rules.hardDrop ? "drop it" : "push it down on the stack"
      }.`;
    }
    if (solution === "none") return "There is no way from here: undo or retry.";
    if (solution === "unknown") return "I found no way from here, though there may be one.";
    return solution.useHold ? "Hold, then go to the marked place." : "Go to the marked place.";
  }

  #overlay(): Overlay {
    const { progress, puzzle } = this;
    if (this.#verdict === "failed") {
      const text = [describeFailure(puzzle.goal, this.#game)];
      return { title: "Not yet", mood: "bad", text, aside: true };
    }
    const text = [`${progress.tally()}.`, ...this.#warning ? [sentence(this.#warning)] : []];
    // The titles of several exits need a wide box.
    return { title: "Solved", mood: "good", text, aside: puzzle.exits.length <= 1 };
  }

  #endTurn(): void {
    this.#search = this.#solution = undefined;
    this.#history.keep();
    this.#verdict = judge(this.puzzle.goal, this.#game);
    if (this.#verdict === "open") return;
    this.#verdictIn = VERDICT_DELAY;
    this.context.frontend.play(this.#verdict === "solved" ? "levelUp" : "over");
    if (this.#verdict === "solved") this.#saving = this.#save();
  }

  async #save(): Promise<void> {
    await this.progress.markSolved(this.puzzle);
    this.#warning = this.progress.takeWarning();
    if (this.#warning) this.context.report(this.#warning);
    this.context.wake();
  }

  #undo(): void {
    this.#history.undo();
    this.#resume();
  }

  #retry(): void {
    this.#history.returnTo(0);
    this.#resume();
  }

  #resume(): void {
    this.#history.match.controller = this.#controls;
    this.#effects = new Effects((sound) => this.context.frontend.play(sound));
    this.#controls.releaseAll();
    this.#verdict = "open";
    this.#search = this.#solution = undefined;
  }

  #askForHint(): void {
    if (this.#verdict !== "open" || !fallingPiece(this.#game)) return;
    this.#solution = undefined;
    this.#search = solving(this.puzzle, this.#history.match.clone().game);
  }

  #searchOn(search: Generator<void, Solution>): void {
    const { clock } = this.context;
    const until = clock.now() + SEARCH_SLICE_MS;
    let step = search.next();
    while (!step.done && clock.now() < until) step = search.next();
    if (step.done) [this.#search, this.#solution] = [undefined, step.value];
  }

  #exitOffers(): Offer[] {
    const { context, progress, puzzle: { exits } } = this;
    const goTo = (next: Puzzle | undefined): void =>
      next ? context.replace(new PuzzleScreen(context, progress, next)) : context.back();
    if (exits.length === 0) {
      return [primary("exit 1", "go on", () => goTo(progress.nextUnsolved()))];
    }
    return exits.map(({ to }, index) => {
      const [next, number] = [progress.pack.puzzles[to], String(index + 1)];
      const label = exits.length > 1 ? `go to "${next.title}"` : "next puzzle";
      return {
        ...keyed(`exit ${number}`, label, number, () => goTo(next)),
        isPrimary: index === 0,
      };
    });
  }
}
