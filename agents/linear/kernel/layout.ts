// Where things lie in the kernel's memory. TypeScript and AssemblyScript both read this file.

/** One 32-bit whole-number weight for each of `KERNEL_FEATURES`. */
export const WEIGHTS_AT = 0;
/** How many moves of the last `play` cleared no row, one row, and so on to four, in 32 bits each. */
export const TALLY_AT = 96;
/** The board on its way in or out: a 16-bit mask a row, floor first. */
export const ROWS_AT = 128;
export const MAX_ROWS = 20;
/** A table's stacks may stick out of the well. Over this height, a column's wells overflow a byte. */
export const MAX_TABLE_ROWS = 22;
/** The pieces to play, a byte each, and one more to look ahead at. */
export const PIECES_AT = 256;
export const MAX_PIECES = 4096;
/**
 * In place of those pieces, moves of four 32-bit words: the piece's rows, 16 bits each and lowest
 * first; its lowest row; and the row just over it.
 */
export const MOVES_AT = PIECES_AT;
export const MOVE_BYTES = 16;
export const MAX_MOVES = MAX_PIECES / MOVE_BYTES;
/** A row of 32-bit floats, one for each of `KERNEL_FEATURES`, for each orientation and column. */
export const TABLE_AT = PIECES_AT + MAX_PIECES + 64;
export const TABLE_ROWS = 40;
export const TABLE_ROW_BYTES = 52;
/**
 * In place of that table, a record for each drop: a byte for each column's height after it, its
 * number (16 × orientation + x), and its doubled rating in 32 bits.
 */
export const RECORD_BYTES = 16;
export const RECORD_DROP = 10;
export const RECORD_RATING = 12;
/** A byte for each row of the table: 1 if that drop exists and does not lose. */
export const LEGAL_AT = TABLE_AT + TABLE_ROWS * TABLE_ROW_BYTES;
/** From here on, the memory is the kernel's own. */
export const PRIVATE_AT = LEGAL_AT + 96;

/** What `best` answers when every drop loses. */
export const NO_RATING = -0x7fffffff;
