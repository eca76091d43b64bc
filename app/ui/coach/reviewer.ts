import type { Limits } from "../../../agents/agent.ts";
import { defaultAgentFor } from "../../../agents/built_in.ts";
import { BUILT_IN_AGENTS } from "../../../agents/registry.ts";
import type { Rules } from "../../../engine/rules/rules.ts";
import { causeOf } from "../../player/errors.ts";
import type { AgentSource, OpenAgent, Services } from "../host.ts";
import { ADVICE_LIMITS } from "./adviser.ts";
import { type MoveRecord, SLOWEST_TAP_GAP } from "../../player/move_record.ts";
import { type Review, review } from "../../player/review/review.ts";

/** The tap speeds on offer, in frames a press: 30 to 5 presses a second. */
export const TAP_GAPS = [2, 3, 4, 5, 6, 8, 10, SLOWEST_TAP_GAP];

/**
 * The coach's review of a game, as the review screen first shows it.
 * @param goOn Told of the share that is done, before every few moves; answers whether to carry on.
 */
export async function reviewGame(
  agents: AgentSource,
  record: MoveRecord,
  goOn?: (done: number) => boolean,
): Promise<Review> {
  const coach = await loadReviewer(agents, record.setup.rules);
  return await review(record, coach, limitsShownBy(record), goOn).finally(() => coach.close());
}

/** The effort at which the best agent for the rules gets through a long game in seconds. */
export function reviewEffort(rules: Rules): number | undefined {
  return BUILT_IN_AGENTS[defaultAgentFor(rules)].family.efforts?.review;
}

/** The agent that grades moves under these rules. */
export function loadReviewer(agents: AgentSource, rules: Rules): Promise<OpenAgent> {
  return agents.load(rules, undefined, { effort: reviewEffort(rules) });
}

/** How far a review has got, from the share that is done. */
export function reviewProgress(done: number): string {
  return `Reviewing the game: ${Math.floor(100 * done)}%`;
}

function limitsShownBy({ tapGap = ADVICE_LIMITS.tapGap }: MoveRecord): Limits {
  return { ...ADVICE_LIMITS, tapGap };
}

/** Reviews a game in the background, and again whenever the tap speed is changed. */
export class Reviewer {
  /** Set once it is ready. Until then, `status` says what is going on. */
  review: Review | undefined;
  status = "";
  /** Whether the tap speed has been changed. */
  isRetuned = false;
  #limits: Limits;
  readonly #agent: Promise<OpenAgent>;
  #running: Promise<void> = Promise.resolve();
  #keeping: Promise<void> | undefined;
  #isOpen = true;

  /**
   * @param limits By default, the tap speed is the one that the game shows.
   * @param keep Given the review at that first speed.
   */
  constructor(
    private readonly context: Pick<Services, "agents" | "wake">,
    readonly record: MoveRecord,
    limits?: Limits,
    private readonly keep?: (review: Review) => Promise<void>,
  ) {
    this.#limits = limits ?? limitsShownBy(record);
    this.#agent = loadReviewer(context.agents, record.setup.rules);
    this.#start();
  }

  get tapGap(): number {
    return this.#limits.tapGap;
  }

  setTapGap(tapGap: number): void {
    this.#limits = { ...this.#limits, tapGap };
    this.isRetuned = true;
    this.#start();
  }

  async close(): Promise<void> {
    this.#isOpen = false;
    // An agent that failed to load has been told of.
    await this.#agent.then((agent) => agent.close(), () => {});
    await this.#keeping;
  }

  /** An agent does one thing at a time, so a run waits for the one before it to give up. */
  #start(): void {
    const limits = this.#limits;
    const isWanted = (): boolean => this.#isOpen && this.#limits === limits;
    const goOn = (done: number): boolean => {
      if (isWanted()) this.#say(reviewProgress(done));
      return isWanted();
    };
    [this.review, this.status] = [undefined, "Reviewing the game"];
    this.#running = this.#running.then(async () => {
      const made = await review(this.record, await this.#agent, limits, goOn);
      if (!isWanted()) return;
      this.review = made;
      this.context.wake();
      if (!this.isRetuned) this.#keeping = this.keep?.(made);
    }).catch((error) => this.#say(`The review failed: ${causeOf(error)}`));
  }

  #say(status: string): void {
    if (status === this.status) return;
    this.status = status;
    this.context.wake();
  }
}
