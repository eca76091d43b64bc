import type { Board } from "../../engine/board.ts";
import type { Placement } from "../../engine/placement.ts";
import * as afterstates from "./afterstate.ts";
import { Afterstate } from "./afterstate.ts";

// V8 looks an import up at every use but inlines a local constant, which speeds up these loops.
const { countBits } = afterstates;

/** Measures one thing about a move or the board that it leaves, in whole numbers or halves. */
type Feature = (after: Afterstate) => number;

/** The library. A feature named here and in one of the two sums below can be weighted and trained. */
export const FEATURES = {
  landingHeight,
  erodedCells,
  cleared,
  rowTransitions,
  columnTransitions,
  holes,
  cumulativeWells,
  cumulativeWellsFast,
  holeDepth,
  rowsWithHoles,
  patternDiversity,
  aggregateHeight,
  bumpiness,
} satisfies Record<string, Feature>;

/** The name of a feature in the library. */
export type FeatureName = keyof typeof FEATURES;

/** A number for every feature. */
export type ByFeature = Readonly<Record<FeatureName, number>>;

/** The names of all features. */
export const FEATURE_NAMES = Object.keys(FEATURES) as readonly FeatureName[];

const [before, scratch] = [new Afterstate(), new Afterstate()];

// The lists below are written out because V8 can then inline the features, and a loop is far slower.

/** The value of every feature for a placement on a board. */
export function featuresOf(board: Board, placement: Placement): ByFeature {
  // Once the board's heights are known, those after each of its placements follow quickly.
  void before.load(board).heights;
  const after = scratch.place(before, placement);
  return {
    landingHeight: landingHeight(after),
    erodedCells: erodedCells(after),
    cleared: cleared(after),
    rowTransitions: rowTransitions(after),
    columnTransitions: columnTransitions(after),
    holes: holes(after),
    cumulativeWells: cumulativeWells(after),
    cumulativeWellsFast: cumulativeWellsFast(after),
    holeDepth: holeDepth(after),
    rowsWithHoles: rowsWithHoles(after),
    patternDiversity: patternDiversity(after),
    aggregateHeight: aggregateHeight(after),
    bumpiness: bumpiness(after),
  };
}

/** The weighted sum of the features that describe the move. */
export function weighMove(weights: ByFeature, after: Afterstate): number {
  return term(weights.landingHeight, landingHeight, after) +
    term(weights.erodedCells, erodedCells, after) +
    term(weights.cleared, cleared, after);
}

/** The weighted sum of the features that describe the board, once its full rows have gone. */
export function weighBoard(weights: ByFeature, after: Afterstate): number {
  return term(weights.rowTransitions, rowTransitions, after) +
    term(weights.columnTransitions, columnTransitions, after) +
    term(weights.holes, holes, after) +
    term(weights.cumulativeWells, cumulativeWells, after) +
    term(weights.cumulativeWellsFast, cumulativeWellsFast, after) +
    term(weights.holeDepth, holeDepth, after) +
    term(weights.rowsWithHoles, rowsWithHoles, after) +
    term(weights.patternDiversity, patternDiversity, after) +
    term(weights.aggregateHeight, aggregateHeight, after) +
    term(weights.bumpiness, bumpiness, after);
}

function term(weight: number, feature: Feature, after: Afterstate): number {
  return weight === 0 ? 0 : weight * feature(after);
}

function landingHeight({ lowestRow, highestRow }: Afterstate): number {
  return (lowestRow + highestRow) / 2;
}

function erodedCells({ cleared, squaresCleared }: Afterstate): number {
  return cleared * squaresCleared;
}

function cleared(after: Afterstate): number {
  return after.cleared;
}

/** Filled squares beside empty ones. The walls are filled, so an empty row gives 2. */
function rowTransitions({ rows, top, height, fullRow }: Afterstate): number {
  let count = 2 * Math.max(height - top, 0);
  for (let row = 0; row < top; row++) {
    count += countBits((rows[row] | fullRow + 1) ^ (rows[row] << 1 | 1));
  }
  return count;
}

/** Filled squares over or under empty ones. The floor is filled and the sky is empty. */
function columnTransitions({ rows, top, fullRow }: Afterstate): number {
  let count = 0;
  let below = fullRow;
  for (let row = 0; row < top; below = rows[row++]) count += countBits(rows[row] ^ below);
  return count + countBits(below);
}

/** Empty squares with a filled one anywhere above. */
function holes({ rows, top }: Afterstate): number {
  let count = 0;
  for (let row = top - 1, covered = 0; row >= 0; covered |= rows[row--]) {
    count += countBits(covered & ~rows[row]);
  }
  return count;
}

/** Each well square counts itself and the empty squares straight under it. */
function cumulativeWells(after: Afterstate): number {
  return sumWells(after, false);
}

/** As `cumulativeWells`, but every empty square straight under a well square is one too. */
function cumulativeWellsFast(after: Afterstate): number {
  return sumWells(after, true);
}

/** Filled squares with a hole anywhere below. */
function holeDepth({ rows, top }: Afterstate): number {
  let count = 0;
  for (let row = 0, hollow = 0; row < top; hollow |= ~rows[row++]) {
    count += countBits(rows[row] & hollow);
  }
  return count;
}

function rowsWithHoles({ rows, top }: Afterstate): number {
  let count = 0;
  for (let row = top - 1, covered = 0; row >= 0; covered |= rows[row--]) {
    if ((covered & ~rows[row]) !== 0) count++;
  }
  return count;
}

/** How many of the steps -2, -1, 0, 1 and 2 occur between neighbouring columns. */
function patternDiversity({ heights, width }: Afterstate): number {
  let seen = 0;
  for (let x = 1; x < width; x++) {
    const step = heights[x] - heights[x - 1];
    // A branch here could not be predicted.
    seen |= +(step * step <= 4) << step + 2;
  }
  return countBits(seen);
}

function aggregateHeight({ heights, width }: Afterstate): number {
  let sum = 0;
  for (let x = 0; x < width; x++) sum += heights[x];
  return sum;
}

function bumpiness({ heights, width }: Afterstate): number {
  let sum = 0;
  for (let x = 1; x < width; x++) sum += Math.abs(heights[x] - heights[x - 1]);
  return sum;
}

/** The empty squares of a row that have a filled square or a wall on both sides. */
function wellSquares(row: number, lastColumn: number): number {
  return ~row & (row << 1 | 1) & (row >> 1 | lastColumn);
}

/**
 * Going down, each empty square adds the well squares met so far in its gap. Those counts are
 * kept in binary, a mask for each digit, which is far quicker than a loop over the columns.
 */
function sumWells({ rows, top, width }: Afterstate, reachDown: boolean): number {
  const lastColumn = 1 << width - 1;
  let sum = 0, wells = 0, ones = 0, twos = 0, fours = 0, eights = 0, sixteens = 0;
  for (let row = top - 1; row >= 0; row--) {
    const empty = ~rows[row];
    wells = wellSquares(rows[row], lastColumn) | (reachDown ? wells & empty : 0);
    const carry = wells & ones & twos & fours;
    fours = (fours ^ wells & ones & twos) & empty;
    twos = (twos ^ wells & ones) & empty;
    ones = (ones ^ wells) & empty;
    sum += countBits(ones) + 2 * countBits(twos) + 4 * countBits(fours);
    if ((carry | eights | sixteens) === 0) continue;
    sixteens = (sixteens ^ carry & eights) & empty;
    eights = (eights ^ carry) & empty;
    sum += 8 * countBits(eights) + 16 * countBits(sixteens);
  }
  return sum;
}
