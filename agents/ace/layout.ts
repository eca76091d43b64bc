// The network's shape and the kernel's memory. Both TypeScript and AssemblyScript read this file.
import { FAMILY_AT } from "../network/layout.ts";

/** The rows of board that the network sees. */
export const ROWS = 10;
/** Hidden units: the weights in one line of the table. */
export const UNITS = 32;
/** Fixed point: a weight has 10 fractional bits, and a risk has 20. */
export const WEIGHT_ONE = 1 << 10;
export const RISK_ONE = WEIGHT_ONE * WEIGHT_ONE;
/** The leaky ReLU shifts a negative sum right by this, which gives it a slope of 1/16. */
export const LEAK_BITS = 4;
/** Added to every risk, so that a new network starts in the middle of the range. */
export const RISK_OFFSET = -6 * RISK_ONE;
/** The risk of a drop that loses. */
export const LOSES = 0x7fffffff;

/** Steps between columns are cut off at this size. */
export const MAX_STEP = 3;
export const STEPS = 2 * MAX_STEP + 1;
export const HEIGHTS = ROWS + 1;
/** Holes beyond this many are not counted. */
export const MAX_HOLES = 20;
/** The kinds of row that are told apart by their holes, open squares, gaps and lid. */
export const LEVEL_KINDS = 4 * 11 * 4 * 2;

// Where each group of inputs starts in the table. inputs.ts says what they mean.
export const SURFACES = 0;
export const PAIRS = SURFACES + 7 * STEPS * STEPS * STEPS;
export const COLUMNS = PAIRS + 9 * HEIGHTS * HEIGHTS;
export const PATTERNS = COLUMNS + 10 * HEIGHTS * HEIGHTS;
export const LEVELS = PATTERNS + 4 * 1024;
export const HOLE_ROWS = LEVELS + ROWS * LEVEL_KINDS;
export const LID_ROWS = HOLE_ROWS + 512;
export const TOTALS = LID_ROWS + 512;
/** The table's last line weighs the hidden units. */
export const OUTPUT = TOTALS + (MAX_HOLES + 1) * HEIGHTS;
export const TABLE_LENGTH = (OUTPUT + 1) * UNITS;
/** The lines of the table that one board selects. */
export const INPUTS = 7 + 9 + 10 + 2 * ROWS + 3;

/** The most drops that a piece has, rounded up to whole vectors of eight. */
export const LANES = 40;
/** A drop is described by its four rows and its height. */
export const DROP_FIELDS = 5;

// Byte addresses.
export const BOARD_AT = FAMILY_AT;
export const RISKS_AT = BOARD_AT + 64;
export const CLEARED_AT = RISKS_AT + 4 * LANES;
export const BOARDS_AT = CLEARED_AT + 2 * LANES;
export const DROPS_AT = BOARDS_AT + 2 * LANES * (ROWS + 1);
