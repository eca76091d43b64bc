// The shape of the network and of the memory that it works in. The SIMD kernel compiles this file
// too, so it holds nothing but whole-number constants.
import { FAMILY_AT } from "../network/layout.ts";

/** Hidden units, and so the numbers in each row of the table. */
export const UNITS = 128;
/** The table's numbers are whole: this many bits lie after the binary point. */
export const FRACTION_BITS = 11;
/** A hidden unit below zero is shifted right by this, which gives it a slope of 1/16. */
export const LEAK_BITS = 4;
/** An untrained network predicts a loss of two to this power. */
export const OUTPUT_BIAS = 3;
/** Predictions stay between two to the minus this power and two to this power. */
export const OUTPUT_RANGE = 10;

/** The heights that a column can have. */
export const HEIGHTS = 21;
/** How many values each part of a context can take. `context.ts` says what they mean. */
export const PACES = 9;
export const PHASES = 6;
export const COUNTDOWNS = 49;
export const STAKES = 12;
export const SPEED_UPS = 7;
export const DELAYS = 4;

// The phases. Each has its own output layers, and the two handicaps have their own inputs too.
export const LAST_TETRIS = 0;
export const LAST_BUT_ONE = 1;
export const LATE_PREVIEW = 2;
export const USUAL = 3;
export const MISDROPS = 4;
export const LATE_TAP = 5;
export const FIRST_HANDICAP = MISDROPS;
export const HANDICAPS = PHASES - FIRST_HANDICAP;

// Where each group of inputs starts in the table. `inputs.ts` says what they mean.
export const HEIGHT_ROWS = 0;
export const SURFACE_ROWS = HEIGHT_ROWS + PACES * 10 * HEIGHTS;
export const HOLE_ROWS = SURFACE_ROWS + 7 * 9 * 9 * 9;
export const TUCK_ROWS = HOLE_ROWS + 10 * 4 * 3 * 3 * 3;
export const DAMAGE_ROWS = TUCK_ROWS + 2 * 3 * 4 * 5 * 3;
export const BURIAL_ROWS = DAMAGE_ROWS + 8 * 12;
export const LID_ROWS = BURIAL_ROWS + 8 * 10;
export const WELL_ROWS = LID_ROWS + 4 * 20;
export const READY_ROWS = WELL_ROWS + 10 * 7 * 6;
export const COUNTDOWN_ROWS = READY_ROWS + 4 * 17;
export const STAKE_ROWS = COUNTDOWN_ROWS + COUNTDOWNS;
export const SPEED_UP_ROWS = STAKE_ROWS + STAKES * HEIGHTS;
export const DELAY_ROWS = SPEED_UP_ROWS + (SPEED_UPS - 1) * HEIGHTS;
/** The output layers: for each pace and phase, one row a piece. */
export const OUTPUT_ROWS = DELAY_ROWS + (DELAYS - 1) * HEIGHTS;
/** The rows of the handicaps come last, since a network that is not polished has none. */
export const BASIC_ROWS = OUTPUT_ROWS + PACES * FIRST_HANDICAP * 7;
export const HANDICAP_OUTPUT_ROWS = BASIC_ROWS;
export const HANDICAP_ROWS = HANDICAP_OUTPUT_ROWS + PACES * HANDICAPS * 7;
export const ROWS = HANDICAP_ROWS + HANDICAPS * HEIGHTS;

// A slot holds one position as 32-bit words: ten columns, floor in bit 0, and then its context.
export const PACE = 10;
export const PHASE = 11;
export const COUNTDOWN = 12;
export const STAKE = 13;
export const SPEED_UP = 14;
export const DELAY = 15;
export const SLOT_WORDS = 16;
export const SLOTS = 2048;
/** A slot's predictions: one for each piece, and one of padding. */
export const SLOT_LOSSES = 8;

// Byte addresses.
export const SLOTS_AT = FAMILY_AT;
export const LOSSES_AT = SLOTS_AT + SLOTS * SLOT_WORDS * 4;
