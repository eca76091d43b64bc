import { RULE_SETS } from "../../../../engine/rules/builtin.ts";
import type { Line, Plot, ShownFigure } from "../../../../render/scene.ts";
import { keyOf } from "../../../player/drills/exercise.ts";
import { CLEAR_LEAD, findTactics, TACTIC_GAMES } from "../../../player/drills/find_tactics.ts";
import type { TacticRules } from "../../../player/drills/names.ts";
import { currentRating, RATINGS, ratingsAfter } from "../../../player/drills/rating.ts";
import { type Streak, streakAfter, streakNote } from "../../../player/drills/streak.ts";
import {
  FULL_STOCK,
  nextTactic,
  spareTactic,
  starterTactics,
  STOCK,
  type Tactic,
  type ThemeName,
  THEMES,
} from "../../../player/drills/tactics.ts";
import { causeOf } from "../../../player/errors.ts";
import { OpenNote } from "../../../player/notebook.ts";
import { loadReviewer } from "../../coach/reviewer.ts";
import type { OpenAgent } from "../../host.ts";
import { figure } from "../../scene/game_scene.ts";
import { rulesTitle } from "../../scores/titles.ts";
import type { Context } from "../../screen.ts";
import { type Drill, type DrillQuestion, streakFigures } from "./drill.ts";

/** More are found than are asked, so that the stock can drift toward the player's rating. */
const FINDS_AN_ANSWER = 2;
/** The latest themes, which the next tactic should not repeat. */
const RECENT_THEMES = 4;
/** With fewer ratings, a plot shows no trend. */
const FEWEST_PLOTTED = 5;

/** Positions from an agent's games. They are found ahead, while the player thinks. */
export class TacticsDrill implements Drill {
  readonly title: string;
  whyNone: Line = "The coach is playing a game, to find the next tactic.";
  readonly #ratings: OpenNote<number[]>;
  readonly #streak: OpenNote<Streak>;
  readonly #stock = new Set<Tactic>();
  readonly #agents: Promise<OpenAgent>[] = [];
  #themes: ThemeName[] = [];
  /** The finds that are wanted even if the stock is full. */
  #wanted = 0;
  #resumeFinding = (): void => {};
  #isOpen = true;

  constructor(private readonly context: Context, private readonly rules: TacticRules) {
    this.title = `${rulesTitle(rules)} tactics`;
    this.#ratings = new OpenNote(context.store, RATINGS, rules, []);
    this.#streak = streakNote(context.store, `tactics ${rules}`);
  }

  get #rating(): number {
    return currentRating(this.#ratings.value);
  }

  get figures(): ShownFigure[] {
    return [figure("Rating", this.#rating), ...streakFigures(this.#streak.value)];
  }

  async open(onMore: () => void): Promise<void> {
    try {
      await Promise.all([this.#ratings.load(), this.#streak.load()]);
      const isOfRules = ({ exercise }: Tactic): boolean => exercise.rules === this.rules;
      const stored = [...(await STOCK.read(this.context.store)).values()].filter(isOfRules);
      for (const tactic of stored) this.#stock.add(tactic);
      const isNewcomer = stored.length === 0 && this.#ratings.value.length === 0;
      if (isNewcomer) this.#add(...starterTactics().filter(isOfRules));
    } finally {
      this.#keepFinding(onMore).catch((error) => {
        this.whyNone = { text: `The coach failed: ${causeOf(error)}`, mood: "bad" };
        this.context.wake();
      });
    }
  }

  next(): DrillQuestion | undefined {
    const tactic = nextTactic([...this.#stock], this.#rating, this.#themes);
    if (tactic === undefined) return undefined;
    const { exercise, theme, rating } = tactic;
    this.#stock.delete(tactic);
    this.#themes = [...this.#themes, theme].slice(-RECENT_THEMES);
    this.#resumeFinding();
    const { title, task } = THEMES[theme];
    return {
      exercise,
      task: { title, text: [task], figures: [figure("Difficulty", rating)] },
      leastCost: CLEAR_LEAD,
      count: (isRight) => this.#count(tactic, isRight),
    };
  }

  async close(): Promise<void> {
    this.#isOpen = false;
    this.#resumeFinding();
    await Promise.allSettled(this.#agents.map(async (agent) => (await agent).close()));
  }

  #count({ exercise, rating }: Tactic, isRight: boolean): ReturnType<DrillQuestion["count"]> {
    const before = this.#rating;
    const storing = Promise.all([
      this.#ratings.change((ratings) => ratingsAfter(ratings, rating, isRight)),
      this.#streak.change((streak) => streakAfter(streak, isRight)),
      STOCK.write(this.context.store, [[keyOf(exercise), null]]),
    ]);
    this.#wanted = FINDS_AN_ANSWER - 1;
    const change = this.#rating - before;
    const title = `Rating ${this.#rating} (${change < 0 ? "" : "+"}${change})`;
    const figures = streakFigures(this.#streak.value);
    return { outcome: { title, figures, plot: ratingPlot(this.#ratings.value) }, storing };
  }

  async #keepFinding(onMore: () => void): Promise<void> {
    if (!this.#isOpen) return;
    const { context, rules } = this;
    this.#agents.push(
      loadReviewer(context.agents, RULE_SETS[rules]),
      context.agents.load(RULE_SETS[rules], undefined, { effort: TACTIC_GAMES[rules].effort }),
    );
    const [usual, deep] = await Promise.all(this.#agents);
    const tactics = findTactics(rules, { usual, deep }, context.newSeed(), () => this.#rating);
    for await (const tactic of tactics) {
      if (!this.#isOpen) return;
      this.#add(tactic);
      onMore();
      while (this.#isOpen && this.#stock.size >= FULL_STOCK && this.#wanted === 0) {
        await new Promise<void>((resolve) => this.#resumeFinding = resolve);
      }
      if (!this.#isOpen) return;
    }
  }

  #add(...tactics: Tactic[]): void {
    const changes: [string, Tactic | null][] = [];
    for (const tactic of tactics) {
      this.#stock.add(tactic);
      changes.push([keyOf(tactic.exercise), tactic]);
    }
    while (this.#stock.size > FULL_STOCK) {
      const spare = spareTactic([...this.#stock], this.#rating);
      this.#stock.delete(spare);
      changes.push([keyOf(spare.exercise), null]);
      this.#wanted = Math.max(this.#wanted - 1, 0);
    }
    // A stock that cannot be kept only makes the next sitting start later.
    STOCK.write(this.context.store, changes).catch(() => {});
  }
}

function ratingPlot(ratings: readonly number[]): Plot | undefined {
  if (ratings.length < FEWEST_PLOTTED) return undefined;
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  return { values: ratings, range: [low, high], labels: [String(low), String(high)] };
}
