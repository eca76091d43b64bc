import { counted } from "../../../../engine/counted.ts";
import type { Column, ListScene, Plot } from "../../../../render/scene.ts";
import {
  averaged,
  bestPoint,
  type Period,
  periodFor,
  PERIODS,
  type Progress,
  progressOf,
  type Trend,
} from "../../../player/progress/trends.ts";
import { listTitle } from "../../../player/scores/score_list.ts";
import type { PastGame } from "../../../player/store.ts";
import { Backlog } from "../../coach/backlog.ts";
import { keyed, type Offer, primary, when } from "../../offer.ts";
import { localDay } from "../../scores/columns.ts";
import { gameTitle } from "../../scores/titles.ts";
import type { Context } from "../../screen.ts";
import { chooser, type ListItem } from "../list_items.ts";
import { type List, ListScreen } from "../list_screen.ts";

const COLUMNS: readonly Column[] = [
  { title: "Figure", align: "left" },
  { title: "Best", align: "right" },
  { title: "Lately", align: "right" },
  { title: "Change", align: "right" },
];

/**
 * A plot's axis starts this share of the values' range below the lowest, so that a best time still
 * has a bar.
 */
const FOOT = 0.25;

/** For each kind of game: the bests, and a plot of the figure that the cursor is on. */
export class TrendsScreen extends ListScreen {
  readonly #trends: Trends;

  constructor(context: Context) {
    const trends = new Trends(context);
    super(context, () => trends.list(), () => trends.load());
    this.#trends = trends;
  }

  override offers(): Offer[] {
    return [...this.#trends.offers(super.view().selected), ...super.offers()];
  }

  override view(): ListScene {
    const scene = super.view();
    return { ...scene, plot: this.#trends.plot(scene.selected) };
  }
}

class Trends {
  readonly #backlog: Backlog;
  #history: readonly PastGame[] | undefined;
  /** What has been worked out, and from how many games that were left to review. */
  #known: { readonly left: number; readonly kinds: readonly Progress[] } | undefined;
  /** The player's choices: the title of a list, and a period. */
  #kind: string | undefined;
  #period: Period | undefined;

  constructor(private readonly context: Context) {
    this.#backlog = new Backlog(context);
  }

  async load(): Promise<void> {
    if (this.#history) return;
    const history = await this.context.store.history();
    await this.#backlog.start(history.filter(({ isFinished }) => isFinished));
    this.#history = this.context.frontend.playsByGestures
      ? history.map((game) => ({ ...game, figures: { ...game.figures, finesseFaults: undefined } }))
      : history;
  }

  get #kinds(): readonly Progress[] {
    if (this.#history === undefined) return [];
    const { left, reviews } = this.#backlog;
    if (this.#known?.left !== left) {
      this.#known = { left, kinds: progressOf(this.#history, reviews) };
    }
    return this.#known.kinds;
  }

  get #shown(): Progress | undefined {
    return this.#kinds.find(({ list }) => listTitle(list) === this.#kind) ?? this.#kinds.at(0);
  }

  list(): List {
    const shown = this.#shown;
    const close = (): Promise<void> => this.#backlog.close();
    if (shown === undefined) {
      const text = ["Finish a game without help, and your figures will show here."];
      return { title: "Trends", text, items: [], close };
    }
    const { list, games, trends } = shown;
    const period = PERIODS[(PERIODS.indexOf(this.#periodOf(shown)) + 1) % PERIODS.length];
    return {
      title: `Trends: ${gameTitle(list)}`,
      text: [`${counted(games.length, "game")} since ${localDay(games[0].date)}.${this.#news()}`],
      columns: COLUMNS,
      items: trends.map((trend) => this.#itemOf(trend)),
      tabs: chooser("Other games", this.#kinds, shown, {
        show: ({ list }) => gameTitle(list),
        set: ({ list }) => void (this.#kind = listTitle(list)),
      }),
      offers: [keyed("period", `plot by ${period}`, "p", () => void (this.#period = period))],
      close,
    };
  }

  plot(row: number | undefined): Plot | undefined {
    const shown = this.#shown;
    if (shown === undefined || row === undefined) return undefined;
    const [{ measure, points }, period] = [shown.trends[row], this.#periodOf(shown)];
    const columns = averaged(points, period);
    const values = columns.map(({ value }) => value);
    const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
    const floor = Math.max(low - FOOT * (high - low), 0);
    const days = new Set([points[0], points.at(-1)!].map(({ game }) => localDay(game.date)));
    return {
      values,
      isMain: true,
      range: [floor, high],
      labels: [measure.text(floor), measure.text(high)],
      marked: columns.indexOf(bestPoint(measure, columns)),
      caption: `${measure.label} by ${period}, ${[...days].join(" to ")}`,
    };
  }

  offers(row: number | undefined): Offer[] {
    const game = row === undefined ? undefined : this.#shown?.trends[row].best.game;
    return when(game?.hasReplay, primary("best", "watch the best", () => this.#watch(game!)));
  }

  #periodOf({ games }: Progress): Period {
    return this.#period ?? periodFor(games);
  }

  #news(): string {
    const { left, failure } = this.#backlog;
    if (failure) return ` The coach failed: ${failure}`;
    return left > 0 ? ` Reviewing: ${left} to go.` : "";
  }

  #itemOf({ measure, best, recent, change }: Trend): ListItem {
    const { label, help, text, isLessBetter = false } = measure;
    const size = change === undefined ? "" : text(Math.abs(change));
    const hasChanged = change !== undefined && size !== text(0);
    const lately = recent.games > 1 ? `${recent.games} games` : "game";
    return {
      id: label,
      cells: [
        ...[label, text(best.value), text(recent.mean)],
        hasChanged ? `${change < 0 ? "-" : "+"}${size}` : size,
      ],
      mood: hasChanged ? change < 0 === isLessBetter ? "good" : "bad" : undefined,
      help: `${help} Best: ${localDay(best.game.date)}. Lately: your last ${lately}.`,
    };
  }

  async #watch({ id, seat }: PastGame): Promise<void> {
    const { context, context: { top } } = this;
    const replay = await context.store.replayOf(id);
    if (context.top === top) context.open(context.screens.replay(replay, { id, seat }));
  }
}
