import type { Placement } from "../engine/placement.ts";
import { Random } from "../engine/random.ts";

/** How far the four squares move sideways, all told, when a piece is one column off. */
const ONE_COLUMN = 4;

/** Keeps the misdrops' random numbers apart from the agent's. */
const MISDROP_STREAM = 2;

/** What a misdrop depends on. */
export type Aim = Pick<Placement, "cells" | "useHold">;

/** Gives the placement that is really played for the one that an agent chose. */
export type Hand = <P extends Placement>(intended: P, all: readonly P[]) => P;

/**
 * A game's misdrops. Call the result once for each piece: by `chance`, that hand misses.
 * @param agentSeed The seed that the agent is told.
 * @param seed The seed of the pieces.
 */
export function misdrops(agentSeed: number, chance: number, seed: number | undefined): () => Hand {
  // An agent could foresee misdrops that follow from its own seed alone. That matters only where
  // the seed of the pieces is too large to be searched for.
  const random = new Random(
    agentSeed,
    MISDROP_STREAM,
    ...seed !== undefined && seed >= 2 ** 32 ? [seed] : [],
  );
  return () => {
    const misses = chance > 0 && random.fraction() < chance;
    return (intended, all) => misses ? nearMiss(intended, all, random) : intended;
  };
}

/** One of the near misses of `intended`, or `intended` if there is none. */
export function nearMiss<P extends Aim>(intended: P, all: readonly P[], random: Random): P {
  const misses = nearMisses(intended, all);
  return misses.length === 0 ? intended : misses[random.below(misses.length)];
}

/** The placements that are a column or a turn off `intended`. */
export function nearMisses<P extends Aim>(intended: P, all: readonly P[]): P[] {
  return all.filter(({ cells, useHold }) => {
    const off = cells.reduce((sum, [x], i) => sum + Math.abs(x - intended.cells[i][0]), 0);
    return useHold === intended.useHold && off > 0 && off <= ONE_COLUMN;
  });
}
