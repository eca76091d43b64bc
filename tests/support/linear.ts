import * as fc from "fast-check";
import { FEATURE_NAMES } from "../../agents/features/features.ts";
import type { Weights } from "../../agents/linear/evaluator.ts";
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { emptyBoard, fullRowOf, WIDTH, withRows } from "../../engine/board.ts";

/** The names and weights of the built-in linear agents. */
export const PUBLISHED = Object.entries(BUILT_IN_AGENTS)
  .flatMap(([name, { weights }]) => weights ? [{ name, weights }] : []);

const someWeights = (weight: fc.Arbitrary<number>): fc.Arbitrary<Weights> =>
  fc.record(Object.fromEntries(FEATURE_NAMES.map((name) => [name, weight])), { requiredKeys: [] });

const FAULTS = [
  "rowTransitions",
  "cumulativeWells",
  "cumulativeWellsFast",
  "rowsWithHoles",
  "bumpiness",
];
const anyWeights = fc.oneof(
  // One feature that outweighs the rest shows a bound that is wrong for that feature alone.
  fc.tuple(fc.constantFrom(...FEATURE_NAMES), fc.constantFrom(-5, 5))
    .map(([name, weight]): Weights => ({ landingHeight: -1, holes: -1, [name]: weight })),
  someWeights(fc.integer({ min: -3, max: 3 })),
  someWeights(fc.integer({ min: -32767, max: 32767 })),
);

/** Published weights, any weights, and weights that dislike faults, for which the kernel prunes. */
export const weightSets: fc.Arbitrary<Weights> = fc.oneof(
  fc.constantFrom(...PUBLISHED.map(({ weights }) => weights)),
  anyWeights,
  {
    weight: 3,
    arbitrary: anyWeights.map((weights) =>
      Object.fromEntries(
        Object.entries(weights).map((
          [name, w],
        ) => [name, FAULTS.includes(name) ? -Math.abs(w) : w]),
      )
    ),
  },
);

function boardsOfWidth(width: number) {
  const [column, full] = [fc.integer({ min: 0, max: width - 1 }), fullRowOf(width)];
  const row = fc.oneof(
    fc.integer({ min: 0, max: full - 1 }),
    fc.tuple(column, column).map(([a, b]) => full & ~(1 << a | 1 << b)),
    fc.constant(full >> 1),
  );
  return fc.integer({ min: 4, max: 20 }).chain((height) =>
    fc.array(row, { maxLength: height, size: "max" }).map((rows) =>
      withRows(emptyBoard(height, 0, width), rows)
    )
  );
}

/** Boards of ten columns and every height, from noise to nearly full rows and deep wells. */
export const boards = boardsOfWidth(WIDTH);

/** The same, but half of them have four to nine columns. */
export const boardsOfAnyWidth = fc.oneof(
  boards,
  fc.integer({ min: 4, max: WIDTH - 1 }).chain(boardsOfWidth),
);
