// The search's records, the network's shape and the kernel's memory.
// Both TypeScript and AssemblyScript read this file.
import { FAMILY_AT } from "../network/layout.ts";

// A state is this many whole numbers. The first ten are the columns, as bit masks from the floor up.
export const STATE = 21;
export const HOLD = 12;
export const COMBO = 13;
export const CHAIN = 14;
/** Garbage rows that rose during the search. Their holes are unknown, so they count as floor. */
export const BURIED = 15;
export const PENDING = 16;
/** The garbage that the move to this state made. */
export const ATTACK = 17;
/** The filled squares, but for buried ones. */
export const SQUARES = 18;
/** The reward still to come, in `VALUE_ONE`ths. */
export const VALUE = 19;
/** About how long the move to this state takes, counted in key presses. */
export const PRESSES = 20;
export const VALUE_ONE = 65536;
/** The value of a lost game. */
export const LOST = -12 * VALUE_ONE;

/** A stack that is higher than this anywhere, or than the well where pieces enter, is lost. */
export const HIGHEST_STACK = 26;
export const WELL_ROWS = 20;

// An outlook is what is known of the pieces after a state, and what the game is played for.
export const OUTLOOK = 4;
/** The next piece's number, or `UNKNOWN`. */
export const NEXT = 0;
export const UNKNOWN = 7;
/** The pieces before the next T and I; if none is in sight, `SIGHT` + the pieces that are. */
export const T_WAIT = 1;
export const I_WAIT = 2;
export const SIGHT = 5;
export const STYLE = 3;
/** Attack against an opponent. */
export const DUEL = 0;
/** Attack alone, on a low stack. */
export const SOLO = 1;
/** Clear lines early. This style has a network of its own. */
export const CLEAR = 2;
/** Attack alone by long combos, down a shaft of four columns beside a tall stack. */
export const FOUR_WIDE = 3;

export const UNITS = 64;
/** Weights are whole numbers, in which this stands for 1. */
export const WEIGHT_ONE = 4096;
/** A value is this many times the network's output. */
export const OUTPUT_SCALE = 8;
/** The steps of the output that make one step of a value. */
export const OUTPUT_STEPS = WEIGHT_ONE * WEIGHT_ONE / OUTPUT_SCALE / VALUE_ONE;

// Each input is a row of `UNITS` weights. These are the first rows of each group.
export const HEIGHTS = 0;
export const SURFACES = HEIGHTS + 10 * 22;
export const OVERHANGS = SURFACES + 8 * 81;
export const DEPTHS = OVERHANGS + 25 * 4 * 3;
export const LIDS = DEPTHS + 8 * 10 * 4;
export const SLOTS = LIDS + 10 * 10;
export const WELLS = SLOTS + 2 * 16 * 5;
export const HOLE_ROWS = WELLS + 10 * 9;
export const HOLE_RUNS = HOLE_ROWS + 20;
export const TRANSITIONS = HOLE_RUNS + 16;
export const PEAKS = TRANSITIONS + 40;
export const HOLDS = PEAKS + 22 * 2;
export const COMBOS = HOLDS + 7 * 2;
export const T_WAITS = COMBOS + 10;
export const I_WAITS = T_WAITS + 11 * 2;
export const NEXTS = I_WAITS + 11 * 2;
export const GARBAGE = NEXTS + 8;
/** The output weights, by the next piece. */
export const OUTPUTS = GARBAGE + 11 * 3;
export const ROWS = OUTPUTS + 8;

// The rows of both networks are followed by those of the details, which `DUEL` and `SOLO` have.
export const NOOKS = 2 * ROWS;
export const NOOK_GAPS = NOOKS + 512;
export const COVERS = NOOK_GAPS + 4 * 4 * 4 * 3;
export const LOW_ROWS = COVERS + 4 * 16;
export const THREATS = LOW_ROWS + 5 * 5 * 5;
export const DANGERS = THREATS + 16 * 3;

// The last rows are for `FOUR_WIDE` alone, which has its own output weights.
export const SHAFTS = DANGERS + 28;
export const RESIDUES = SHAFTS + 20 * 12;
export const RESIDUE_SIZES = RESIDUES + 256;
export const FOUR_WIDE_OUTPUTS = RESIDUE_SIZES + 16 * 5;
export const ALL_ROWS = FOUR_WIDE_OUTPUTS + 8;

/** Four orientations in ten columns can rest on at most this many places each, for two pieces. */
export const MOST_CHILDREN = 2 * 4 * 10 * 14;
/**
 * For each piece and orientation: four cells and five kicks each way, as x and y. Then its width,
 * and the presses that drop it in each column.
 */
export const SHAPE_FIELDS = 40;
export const SHAPE_WIDTH = 28;
export const SHAPE_PRESSES = 29;

// The rules are this many bytes. First come the attacks: by spin, rows, chain and combo, in that order.
export const COMBO_STEPS = 32;
export const PERFECT_ATTACK = 3 * 5 * 2 * COMBO_STEPS;
/** The most rows that rise, by the rows cleared. */
export const MOST_RISING = PERFECT_ATTACK + 1;
export const RULE_BYTES = MOST_RISING + 5;

export const STATE_AT = FAMILY_AT;
export const OUTLOOK_AT = STATE_AT + 4 * STATE;
export const SHAPES_AT = OUTLOOK_AT + 4 * OUTLOOK;
export const CHILDREN_AT = SHAPES_AT + 4 * 7 * 4 * SHAPE_FIELDS;
export const RULES_AT = CHILDREN_AT + 4 * STATE * MOST_CHILDREN;
