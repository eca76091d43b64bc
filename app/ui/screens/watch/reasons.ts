import type { Agent, Reason } from "../../../../agents/agent.ts";
import type { Choice } from "../../../../agents/turn.ts";
import type { FeatureName } from "../../../../agents/features/features.ts";
import type { Panel } from "../../../../render/scene.ts";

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

/** The built-in agents' terms in a player's words. Any other agent's stand as it names them. */
const WORDS = new Map(Object.entries({
  ...FEATURE_WORDS,
  attack: "rows sent",
  base: "all else",
  blocksSpawn: "blocks next piece",
  board: "stack it leaves",
  burn: "burnt lines",
  lookahead: "next pieces",
  rows: "shape of rows",
  squares: "low stack",
  tooHigh: "too high",
}));

/** Why the agent chose as it did. It is asked only about choices that get drawn. */
export class Reasons {
  #asked: Choice | undefined;
  #isAsking = false;
  #panel: Panel | undefined;

  constructor(private readonly wake: () => void) {}

  /** The latest explanation. Asking for one of a new choice wakes the screen when it comes. */
  panelFor(agent: Agent, choice: Choice | undefined): Panel | undefined {
    if (choice && choice !== this.#asked && agent.explain && !this.#isAsking) {
      void this.#ask(agent, choice);
    }
    return this.#panel;
  }

  async #ask(agent: Agent, choice: Choice): Promise<void> {
    this.#asked = choice;
    this.#isAsking = true;
    try {
      this.#panel = panelOf(await agent.explain!(choice.turn, choice.placement));
    } catch {
      // A benchmark never asks for reasons, so failing to give them must not change the game.
      this.#panel = undefined;
    }
    this.#isAsking = false;
    this.wake();
  }
}

/** Keeps the agent's own order, so that the rows stand still from piece to piece. */
function panelOf(reasons: readonly Reason[]): Panel | undefined {
  const weightiest = reasons
    .toSorted((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution))
    .slice(0, MOST_REASONS);
  const total = reasons.reduce((sum, { contribution }) => sum + contribution, 0);
  const figures = reasons.filter((reason) => weightiest.includes(reason))
    .map(({ name, contribution }) => ({
      label: WORDS.get(name) ?? name,
      value: signed(contribution),
    }));
  if (figures.length === 0) return undefined;
  return { title: "Why here", figures: [...figures, { label: "total", value: signed(total) }] };
}

function signed(value: number): string {
  const digits = Math.abs(value) < 1000 ? Number(value.toPrecision(3)) : Math.round(value);
  return `${value > 0 ? "+" : ""}${Math.abs(value) < 1 ? Number(value.toFixed(2)) : digits}`;
}
