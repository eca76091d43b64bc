// The figures that players of the cartridge go by.
import type { GameView } from "../game.ts";
import { type Figure, isNintendo, ratio } from "./figure.ts";

const TETRIS = 4;

/** The share of the lines that were cleared by tetrises. */
export const tetrisRate: Figure = {
  label: "Tetris rate",
  unit: "share",
  suits: isNintendo,
  value: (game) => ratio(TETRIS * tetrisesOf(game), game.lines),
};

/** The lines since the last tetris. It remembers the lines at each, since one may be undone. */
export const burn: Figure<readonly number[]> = {
  label: "Burn",
  unit: "count",
  suits: isNintendo,
  start: ({ lines }) => [lines],
  next(marks, { game }) {
    const count = tetrisesOf(game) + 1;
    if (count === marks.length) return marks;
    return count > marks.length ? [...marks, game.lines] : marks.slice(0, count);
  },
  value: ({ lines }, marks) => lines - marks.at(-1)!,
};

function tetrisesOf({ clears }: GameView): number {
  return clears[TETRIS - 1];
}

interface Drought {
  readonly now: number;
  readonly longest: number;
}

/** The pieces since the last I, the falling one included. */
export const drought: Figure<Drought> = {
  label: "Drought",
  unit: "count",
  suits: isNintendo,
  start: (game) => afterSpawn({ now: 0, longest: 0 }, game),
  next: (before, { game, events }) =>
    events.some(({ type }) => type === "spawn") ? afterSpawn(before, game) : before,
  value: (_, { now }) => now,
};

export const longestDrought: Figure<Drought> = {
  ...drought,
  label: "Max drought",
  value: (_, { longest }) => longest,
};

function afterSpawn(before: Drought, { phase }: GameView): Drought {
  if (phase.kind !== "falling") return before;
  const now = phase.piece.shape.kind === "I" ? 0 : before.now + 1;
  return { now, longest: Math.max(now, before.longest) };
}

/** The score once the first clear that raises the level is paid. */
export const transition: Figure<number | null> = {
  label: "Transition",
  unit: "count",
  suits: (game) => isNintendo(game) && game.levelRises,
  start: () => null,
  next: (score, { game, events }) =>
    score ?? (events.some(({ type }) => type === "levelUp") ? game.score : null),
  value: (_, score) => score,
};
