import type { Agent, Reason } from "../../../../agents/agent.ts";
import { BUILT_IN_AGENTS } from "../../../../agents/registry.ts";
import { type Decision, positionOf } from "../../../../agents/turn.ts";
import type { FeatureName } from "../../../../agents/features/features.ts";
import type { Setup } from "../../../../engine/setup.ts";
import type { Panel, ShownFigure } from "../../../../render/scene.ts";
import { prosAndCons } from "../../../player/review/ranking.ts";

/** The rows that the sentence keeps, long or short. */
const SENTENCE_ROWS = 4;
/** The terms shown: those that weigh most. */
const MOST_REASONS = 9;

const FEATURE_WORDS: Readonly<Record<FeatureName, string>> = {
  landingHeight: "landing height",
  erodedCells: "own squares cleared",
  cleared: "lines cleared",
  rowTransitions: "gaps in rows",
  columnTransitions: "gaps in columns",
  holes: "holes",
  cumulativeWells: "deep wells",
  cumulativeWellsFast: "deep, wide wells",
  holeDepth: "cover on holes",
  rowsWithHoles: "rows with holes",
  patternDiversity: "varied surface",
  aggregateHeight: "stack height",
  bumpiness: "rough surface",
};

/** The terms of a weights file in a player's words. Any other agent's stand as it names them. */
const WORDS = new Map(Object.entries({
  ...FEATURE_WORDS,
  attack: "rows sent",
  base: "all else",
  blocksSpawn: "blocks next piece",
  board: "rating of the stack",
  burn: "burnt lines",
  lookahead: "next pieces",
  presses: "few key presses",
  rows: "shape of rows",
  squares: "low stack",
  tooHigh: "too high",
}));

/** Why the agent chose as it did. Only choices that get drawn are looked into. */
export class Reasons {
  #worded: { readonly choice: Decision; readonly sentence: string } | undefined;
  #asked: Decision | undefined;
  #isAsking = false;
  #terms: ShownFigure[] = [];

  constructor(private readonly setup: Setup, private readonly wake: () => void) {}

  /**
   * A sentence on the move, as the review has them. The author of an agent also gets the terms of its
   * rating, which wake the screen when they come.
   */
  panelFor(agent: Agent, choice: Decision | undefined): Panel {
    if (choice && choice !== this.#worded?.choice) {
      this.#worded = { choice, sentence: sentenceOn(choice, this.setup) };
    }
    const hasTerms = agent.explain && !Object.hasOwn(BUILT_IN_AGENTS, agent.name.split("+")[0]);
    if (choice && hasTerms && choice !== this.#asked && !this.#isAsking) {
      void this.#ask(agent, choice);
    }
    const text = [this.#worded?.sentence ?? ""];
    return { title: "Why here", text, textRows: SENTENCE_ROWS, figures: this.#terms };
  }

  async #ask(agent: Agent, choice: Decision): Promise<void> {
    this.#asked = choice;
    this.#isAsking = true;
    try {
      this.#terms = termsOf(await agent.explain!(choice.turn, choice.placement));
    } catch {
      // A benchmark never asks for reasons, so failing to give them must not change the game.
      this.#terms = [];
    }
    this.#isAsking = false;
    this.wake();
  }
}

function sentenceOn({ turn, placement }: Decision, { rules, mode }: Setup): string {
  const move = { placement, grade: "best" } as const;
  return `It ${
    prosAndCons(positionOf(turn, rules, mode), move, move, mode) || "builds on the stack"
  }.`;
}

/** Keeps the agent's own order, so that the rows stand still from piece to piece. */
function termsOf(reasons: readonly Reason[]): ShownFigure[] {
  const weightiest = reasons
    .toSorted((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution))
    .slice(0, MOST_REASONS);
  const total = reasons.reduce((sum, { contribution }) => sum + contribution, 0);
  const figures = reasons.filter((reason) => weightiest.includes(reason))
    .map(({ name, contribution }) => ({
      label: WORDS.get(name) ?? name,
      value: signed(contribution),
    }));
  return figures.length === 0 ? [] : [...figures, { label: "total", value: signed(total) }];
}

function signed(value: number): string {
  const digits = Math.abs(value) < 1000 ? Number(value.toPrecision(3)) : Math.round(value);
  return `${value > 0 ? "+" : ""}${Math.abs(value) < 1 ? Number(value.toFixed(2)) : digits}`;
}
