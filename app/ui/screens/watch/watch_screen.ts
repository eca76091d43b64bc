import { counted } from "../../../../engine/counted.ts";
import type { GameEnd } from "../../../../agents/agent.ts";
import { FIGURES } from "../../../../engine/figures/registry.ts";
import { formatMode } from "../../../../engine/modes/registry.ts";
import { MAX_SEED } from "../../../../engine/setup.ts";
import type { GameScene, Overlay, Panel } from "../../../../render/scene.ts";
import { commonOffers } from "../../common_offers.ts";
import { ask } from "../../dialog.ts";
import { bound, keyed, type Offer, primary, when } from "../../offer.ts";
import { gameTitle } from "../../scores/titles.ts";
import { playAgain } from "../new_game.ts";
import { type AgentPlan, HAND_OVER_PLAN } from "../../session.ts";
import { Playback } from "../../input/playback.ts";
import type { OpenAgent } from "../../host.ts";
import type { Context, Interruption, Screen, Tick } from "../../screen.ts";
import { causeOf, sentence } from "../../../player/errors.ts";
import type { Reasons } from "./reasons.ts";
import type { WatchedGame } from "./watched_game.ts";

const END_TITLES = { capped: "Line cap reached", failed: "The agent failed" };
/** The figures by which players would judge an agent. */
const RATES = [FIGURES.pps, FIGURES.apm, FIGURES.tetrisRate].map(({ label }) => label);

/** An agent playing. */
export class WatchScreen implements Screen {
  readonly #playback: Playback;
  #reasons: Reasons | undefined;
  readonly #loading: Promise<void>;
  #agent: OpenAgent | undefined;
  #end: { readonly reason: GameEnd["reason"]; readonly text: string } | undefined;
  /** The saving of the game, or nothing to wait for once a person has it. */
  #keeping: Promise<void> | undefined;
  #warning: string | undefined;
  /** Whether the agent knows of the end, which may come on show more than once. */
  #isAgentTold = false;

  constructor(
    private readonly context: Context,
    private readonly watched: WatchedGame,
    private readonly plan: AgentPlan,
  ) {
    this.#playback = new Playback(plan.speed);
    // A page whose server has gone can still show the game, without the reasons.
    this.#loadReasons().then(() => context.wake(), () => {});
    this.#loading = this.#loadAgent()
      .then((agent) => void (this.#agent = agent), (error) => this.#fail(error))
      .then(() => context.wake());
  }

  get pace(): number {
    if (this.#agent === undefined || this.#end) return 0;
    return this.watched.isSkipping ? Infinity : this.#playback.pace(this.watched.pace);
  }

  tick(): Tick {
    const { watched } = this;
    if (watched.session) watched.session.isSilent = watched.isSkipping || !this.#playback.isAudible;
    try {
      const outcome = watched.step(this.#agent!);
      if (outcome instanceof Promise) {
        void outcome.then(() => this.context.wake());
        return "waiting";
      }
      this.#playback.stepped();
      this.#noteEnd();
      return outcome || this.#end ? "changed" : "same";
    } catch (error) {
      this.#fail(error);
      return "changed";
    }
  }

  interrupt(cause: Interruption): void {
    if (cause !== "blur") this.#playback.stop();
  }

  offers(): Offer[] {
    if (this.watched.isSkipping && !this.#end) return commonOffers(this.context);
    const review = (): void => this.#review();
    const stepBack = { ...bound("stepBack", "step back", () => this.#stepBack()), repeats: true };
    return [
      ...this.#end
        ? [primary("next", "next game", () => this.#playAnother(1))]
        : this.#playback.offers(),
      ...when(this.watched.stepBack, this.#end ? stepBack : { ...stepBack, group: "step" }),
      ...when(!this.#end, this.#playback.stepOffer()),
      ...when(this.#canTakeOver, bound("takeOver", "take over", () => this.#takeOver())),
      keyed("review", "review", "v", review),
      { ...bound("coach", "review", review), isUnlisted: true },
      bound("restart", "restart", () => this.#restart()),
      ...commonOffers(this.context),
    ];
  }

  view(): GameScene {
    const scene = this.watched.scene();
    const { seed = 0, game = 0, rules, mode } = this.watched.setup;
    const agent = this.#agent;
    const isPlaying = agent !== undefined && !this.#end && !this.watched.isSkipping;
    return {
      ...scene,
      title: `${agent?.name ?? "An agent"} plays ${
        gameTitle({ rules: rules.name, mode: formatMode(mode) })
      }`,
      panels: isPlaying ? this.#panels(agent, scene) : undefined,
      status: `${this.#progress}, seed ${seed}, game ${game}`,
      overlay: this.#overlay(scene),
    };
  }

  async close(): Promise<void> {
    await Promise.all([this.#keep(), this.#loading.then(() => this.#agent?.close())]);
  }

  /** The review's code and the list of agents are imported late, to spare `play`'s first frame. */
  async #loadReasons(): Promise<void> {
    const { Reasons } = await import("./reasons.ts");
    this.#reasons = new Reasons(this.watched.setup, () => this.context.wake());
  }

  async #loadAgent(): Promise<OpenAgent> {
    const { context: { agents, settings }, plan, watched: { setup: { rules } } } = this;
    if (plan.agent !== undefined || settings.agent === null) return agents.load(rules, plan.agent);
    const { usualAgent } = await import("../../versus/take_over.ts");
    return agents.load(rules, usualAgent(settings, rules));
  }

  get #progress(): string {
    const { from = 1 } = this.plan;
    if (!this.watched.isSkipping) return this.#playback.label;
    return from < 0 ? "Playing to the end first" : `Skipping to move ${from}`;
  }

  #panels(agent: OpenAgent, { playFigures = [] }: GameScene): Panel[] {
    const figures = playFigures.filter(({ label }) => RATES.includes(label));
    const why = this.#reasons?.panelFor(agent, this.watched.choice);
    if (why === undefined) return [];
    return [{ ...why, figures: [...figures, ...why.figures ?? []] }];
  }

  #stepBack(): string | void {
    this.#playback.stop();
    if (this.watched.stepBack!()) this.#end = undefined;
    else if (this.watched.standing.placed > 0) return "Earlier moves are not kept.";
  }

  /** Asks first where a person's own game would end. */
  #restart(): void {
    const restart = (): void => this.#playAnother(0);
    if (this.#end || !this.watched.session?.isPersonal) return restart();
    ask(
      this.context,
      { title: "Restart?", text: "This game will end here.", yes: "restart" },
      restart,
    );
  }

  /** The agent's limits say what it could reach, unless a person has played some of the game. */
  #review(): void {
    const { context, plan, watched } = this;
    const limits = watched.session?.isPersonal ? undefined : plan.limits;
    context.open(context.screens.review(watched.played(), { limits }));
  }

  get #canTakeOver(): boolean {
    return this.watched.session !== undefined && this.#keeping === undefined;
  }

  #takeOver(): void {
    this.#keeping = Promise.resolve();
    this.context.replace(this.context.screens.play(this.watched.session!));
  }

  /**
   * Moves on by this many games of the seed. If a person handed this game over, they play the new
   * one themselves.
   */
  #playAnother(games: number): void {
    const { context, watched: { setup, session } } = this;
    void this.#keep({ isGivenUp: true });
    if (session && this.plan === HAND_OVER_PLAN) {
      return context.replace(playAgain(context, session));
    }
    const game = ((setup.game ?? 0) + games) % (MAX_SEED + 1);
    const plan = { ...this.plan, speed: this.#playback.speed };
    context.replace(context.screens.watch({ ...setup, game }, plan));
  }

  #noteEnd(): void {
    const { end, ending: { reason = "" }, standing: { lines } } = this.watched;
    if (end) {
      this.#finish(
        end,
        end === "over" ? reason : `Stopped at ${counted(lines, "line")}, still alive.`,
      );
    }
  }

  #fail(error: unknown): void {
    const { setup: { game = 0 }, standing: { placed } } = this.watched;
    const name = this.#agent?.name ?? "The agent";
    const text = `${name} failed in game ${game}, move ${placed + 1}: ${causeOf(error)}`;
    this.watched.noteFailure?.();
    this.plan.onFault?.(text);
    this.#finish("failed", text);
  }

  #finish(reason: GameEnd["reason"], text: string): void {
    this.#end = { reason, text };
    // A game that is merely stopped can still be taken over.
    if (reason === "over") void this.#keep();
    if (this.#isAgentTold) return;
    this.#isAgentTold = true;
    const { lines, score } = this.watched.standing;
    // The game is decided; an error in the agent's `end` changes nothing.
    new Promise((done) => done(this.#agent?.end?.({ lines, score, reason }))).catch(() => {});
  }

  #keep({ isGivenUp } = { isGivenUp: false }): Promise<void> | undefined {
    const { session } = this.watched;
    return this.#keeping ??= session?.saveIfBegun({ abandoned: isGivenUp }).then((warning) => {
      this.#warning = warning;
      this.context.wake();
    });
  }

  #overlay({ figures }: GameScene): Overlay | undefined {
    if (this.#end === undefined) return undefined;
    return {
      aside: true,
      title: { ...END_TITLES, over: this.watched.ending.title }[this.#end.reason],
      text: this.#warning ? [this.#end.text, sentence(this.#warning)] : [this.#end.text],
      mood: this.#end.reason === "failed" ? "bad" : undefined,
      figures: figures.slice(0, 2),
    };
  }
}
