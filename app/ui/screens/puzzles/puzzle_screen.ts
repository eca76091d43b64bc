import type { GameView } from "../../../../engine/game.ts";
import type { InputEvent } from "../../../../render/frontend.ts";
import type { GameScene, Hint, Overlay, Panel } from "../../../../render/scene.ts";
import { commonHints, doCommonAction, pressedKey } from "../../input/common_keys.ts";
import { Effects } from "../../scene/effects.ts";
import { figure, gameScene, iconOf, moveHints } from "../../scene/game_scene.ts";
import { Keyboard } from "../../input/keyboard.ts";
import { actionOf, hintsFor } from "../../../player/keys.ts";
import type { Context, Screen, Tick } from "../../screen.ts";
import { sentence } from "../../../player/errors.ts";
import type { History } from "../../untimed/history.ts";
import { fallingPiece } from "../../untimed/moves.ts";
import {
  describeFailure,
  describeGoal,
  type GoalStatus,
  judge,
} from "../../../player/puzzles/goal.ts";
import type { PackProgress } from "../../../player/puzzles/progress.ts";
import { type Puzzle, puzzlePosition, startPuzzle } from "../../../player/puzzles/pack.ts";
import { readingScreen } from "./reading_screen.ts";
import { type Solution, solving } from "../../../player/puzzles/solve.ts";

/** Frames between the last piece and the verdict, in which its rows can be seen to vanish. */
const VERDICT_DELAY = 20;
/** How long the search for a hint may hold up one frame. */
const SEARCH_SLICE_MS = 8;
const MOST_PREVIEWS = 5;
/** The first of these that has no other use opens the coach's words. */
const TALK_KEYS = ["t", "pagedown", "end", "home"];

/** One puzzle, played with the keys of the game. */
export class PuzzleScreen implements Screen {
  readonly #keyboard: Keyboard;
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
    this.#keyboard = new Keyboard(context);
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
    return this.#verdict === "open" && this.#keyboard.eager;
  }

  get #isDecided(): boolean {
    return this.#verdict !== "open" && this.#verdictIn === 0;
  }

  get #talkKey(): string {
    return TALK_KEYS.find((key) => !actionOf(this.context.bindings, key)) ?? TALK_KEYS[0];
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

  handle(event: InputEvent): void {
    if (this.#verdict === "open") this.#keyboard.handle(event);
    const key = pressedKey(event);
    if (key === undefined) return;
    const action = actionOf(this.context.bindings, key);
    if (action === "restart") this.#retry();
    else if (action === "stepBack" || action === undefined && key === "backspace") this.#undo();
    else if (action === "menu") this.context.back();
    else if (action === "coach") this.#askForHint();
    else if (key === this.#talkKey) this.#talk();
    else if (action !== "quit" && this.#verdict === "solved") this.#leaveBy(key);
    else doCommonAction(this.context, action);
  }

  close(): Promise<void> | undefined {
    return this.#saving;
  }

  scene(): GameScene {
    const { context, puzzle } = this;
    const game = this.#game;
    const base = gameScene(game, context);
    const left = puzzlePosition(puzzle, game).queue;
    const advice = typeof this.#solution === "object" ? this.#solution : undefined;
    const scene: GameScene = {
      ...base,
      title: puzzle.title,
      level: undefined,
      well: { ...base.well, marks: advice && [{ role: "advice", cells: advice.cells }] },
      figures: [figure("Pieces", left.length), figure("Lines", game.lines)],
      next: left.slice(1, 1 + MOST_PREVIEWS).map((kind) => iconOf(game.rules, kind)),
      statistics: undefined,
      panels: [this.#goalPanel()],
      status: this.#warning ? sentence(this.#warning) : this.#status(),
      hints: [...moveHints(game.rules, context), ...this.#hints()],
      overlay: this.#isDecided ? this.#overlay() : undefined,
    };
    return this.#effects.decorate(scene, this.#animated());
  }

  #goalPanel(): Panel {
    const { goal, coach } = this.puzzle;
    const text = [`${sentence(describeGoal(goal))}.`, ...coach];
    return { title: "Goal", text, more: { keys: [this.#talkKey], label: "reads on" } };
  }

  #talk(): void {
    this.context.open(readingScreen(this.context, this.scene(), this.#goalPanel(), this.#talkKey));
  }

  /** The game as the animations see it: they run on after its last piece, though it does not. */
  #animated(): GameView {
    const { phase } = this.#game;
    const shown = phase.kind === "over" ? { kind: "entering" as const } : phase;
    return { ...this.#game, frame: this.#ticks, phase: shown };
  }

  #status(): string {
    const solution = this.#solution;
    if (this.#search) return "Looking for a way...";
    if (solution === undefined) {
      return `No clock: a piece locks only when you ${
        this.#game.rules.hardDrop ? "drop it" : "push it down on the stack"
      }.`;
    }
    if (solution === "none") return "There is no way from here: undo or retry.";
    if (solution === "unknown") return "I found no way from here, though there may be one.";
    return solution.useHold ? "Hold, then go to the marked place." : "Go to the marked place.";
  }

  #hints(): Hint[] {
    const { bindings } = this.context;
    const own = hintsFor(bindings, {
      undo: ["stepBack"],
      retry: ["restart"],
      hint: this.#verdict === "open" ? ["coach"] : [],
      puzzles: ["menu"],
    });
    const talk = { keys: [this.#talkKey], label: "talk" };
    return [...own, talk, ...commonHints(this.context).filter(({ label }) => label !== "menu")];
  }

  #overlay(): Overlay {
    const { progress, puzzle } = this;
    if (this.#verdict === "failed") {
      const text = [describeFailure(puzzle.goal, this.#game)];
      return { title: "Not yet", text, hints: this.#hints() };
    }
    const exits = puzzle.exits.map(({ to }, index) => ({
      keys: [exitKey(index)],
      label: progress.pack.puzzles[to].title,
    }));
    const text = [`${progress.tally()}.`, ...this.#warning ? [sentence(this.#warning)] : []];
    const onward = exits.length > 0 ? exits : [{ keys: ["enter"], label: "go on" }];
    const others = hintsFor(this.context.bindings, { retry: ["restart"], puzzles: ["menu"] });
    return { title: "Solved", text, hints: [...onward, ...others] };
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
    this.#history.match.controller = this.#keyboard;
    this.#effects = new Effects((sound) => this.context.frontend.play(sound));
    this.#keyboard.releaseAll();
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

  #leaveBy(key: string): void {
    const { context, progress, puzzle: { exits } } = this;
    const exit = exits.find((_, index) => key === exitKey(index));
    if (exit === undefined && key !== "enter") return;
    const next = exit ? progress.pack.puzzles[exit.to] : progress.nextUnsolved();
    if (next === undefined) context.back();
    else context.replace(new PuzzleScreen(context, progress, next));
  }
}

function exitKey(index: number): string {
  return index === 0 ? "enter" : String(index + 1);
}
