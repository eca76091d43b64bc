import * as v from "valibot";
import type { Board } from "../../../engine/board.ts";
import { isCovered } from "../../../engine/figures/finesse.ts";
import { boardAfter, type Placement } from "../../../engine/placement.ts";
import type { Position } from "../../../engine/position.ts";
import { sum } from "../../../engine/sum.ts";
import { COUNT, Notebook } from "../notebook.ts";
import { type MoveOutcome, outcomeOf, spinSlotOf } from "../review/outcome.ts";
import { type Stack, stackOf } from "../stack.ts";
import { EXERCISE } from "./exercise.ts";
import starters from "./starter_tactics.json" with { type: "json" };

interface Theme {
  readonly title: string;
  readonly task: string;
  /** The rating of its easiest tactics. */
  readonly base: number;
  /** Whether the best move is one of its kind. */
  fits(best: MoveOutcome, position: Position, before: Stack): boolean;
}

/** What a tactic can be about. It has the first theme that fits. */
export const THEMES = {
  tSpin: {
    title: "T-spin",
    task: "Spin the T into place.",
    base: 900,
    fits: ({ move }) => move.spin === "full" && move.cleared > 0,
  },
  tuck: {
    title: "Tuck",
    task: "Soft drop, then slide or spin the piece under an overhang.",
    base: 850,
    fits: ({ move }, { board }) => isCovered(board, move.cells),
  },
  slot: {
    title: "T-spin setup",
    task: "Build a slot for a T-spin.",
    base: 950,
    fits: ({ slot }, position) => slot >= 2 && slot > spinSlotOf(position),
  },
  dig: {
    title: "Dig",
    task: "Clear a way down to the holes.",
    base: 750,
    fits: ({ move, stack }, _, before) =>
      move.cleared > 0 && move.cleared < 4 && sum(stack.covers) < sum(before.covers),
  },
  well: {
    title: "Keep the well",
    task: "Stack for a tetris, and leave the well open.",
    base: 700,
    fits: ({ move, made, stack }, _, { wells, heights, holes }) =>
      wells.length === 1 && heights[wells[0]] === 0 && sum(holes) === 0 && made.length === 0 &&
      move.cleared === 0 && stack.heights[wells[0]] === 0,
  },
} as const satisfies Record<string, Theme>;

export type ThemeName = keyof typeof THEMES;

const THEME_NAMES = Object.keys(THEMES) as ThemeName[];

export const EASIEST_TACTIC = Math.min(...THEME_NAMES.map((name) => THEMES[name].base));

/** What a tactic's rating gains if it needs hold, and each time that its decoys double. */
const HARDER = { hold: 150, decoys: 140 };
/** A tactic counts as this much further from the player's rating for each recent one of its theme. */
const REPEAT_PENALTY = 150;

const TACTIC = v.object({ exercise: EXERCISE, theme: v.picklist(THEME_NAMES), rating: COUNT });

/** A position in which one move is clearly best. */
export type Tactic = v.InferOutput<typeof TACTIC>;

/** The tactics that were found and not yet asked, so that the next sitting starts at once. */
export const STOCK = new Notebook("tactics", TACTIC);

/** The tactics that are kept ready, for each rule set. */
export const FULL_STOCK = 20;

/** A newcomer's stock. It was found ahead of time, so that the first sitting need not wait either. */
export function starterTactics(): Tactic[] {
  return v.parse(v.array(TACTIC), starters);
}

/** The theme of a position with this best move, if it has one. */
export function themeOf(position: Position, best: Placement): ThemeName | undefined {
  const [outcome, before] = [outcomeOf(position, best), stackOf(position.board)];
  return THEME_NAMES.find((name) => THEMES[name].fits(outcome, position, before));
}

/** An estimate of how hard a tactic is. Its decoys are the moves that look as tidy as the best one. */
export function difficultyOf(
  theme: ThemeName,
  board: Board,
  best: Placement,
  others: readonly Placement[],
): number {
  const mess = messAfter(board, best);
  const decoys = others.filter((other) => messAfter(board, other) <= mess).length;
  const extra = (best.useHold ? HARDER.hold : 0) + HARDER.decoys * Math.log2(1 + decoys);
  return THEMES[theme].base + Math.round(extra);
}

/** The tactic nearest to the player's rating, with a leaning toward a change of theme. */
export function nextTactic(
  stock: readonly Tactic[],
  rating: number,
  recent: readonly ThemeName[],
): Tactic | undefined {
  return bySuitability(stock, rating, recent).at(0);
}

/** The tactic that a full stock can best spare: far from the rating, and of a theme that abounds. */
export function spareTactic(stock: readonly Tactic[], rating: number): Tactic {
  return bySuitability(stock, rating, stock.map(({ theme }) => theme)).at(-1)!;
}

function bySuitability(
  stock: readonly Tactic[],
  rating: number,
  themes: readonly ThemeName[],
): Tactic[] {
  const distance = (tactic: Tactic): number =>
    Math.abs(tactic.rating - rating) +
    REPEAT_PENALTY * themes.filter((theme) => theme === tactic.theme).length;
  return stock.toSorted((a, b) => distance(a) - distance(b));
}

/** How untidy a move looks at a glance. A hole counts as much as four steps in the surface. */
function messAfter(board: Board, move: Placement): number {
  const { holes, roughness } = stackOf(boardAfter(board, move));
  return 4 * sum(holes) + roughness;
}
