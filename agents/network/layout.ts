// How every network's kernel divides its memory. Both TypeScript and AssemblyScript read this file.
// What lies under `INPUTS_AT` is the family's own scratch space.

/** Inputs are 16-bit row numbers. Each has a vector to itself, so eight boards fit side by side. */
export const INPUT_BYTES = 16;
export const MAX_INPUTS = 128;
export const MAX_UNITS = 128;

// Byte addresses.
export const INPUTS_AT = 4096;
/** Holds the address after the last input that was fed. */
export const INPUTS_END_AT = INPUTS_AT + MAX_INPUTS * INPUT_BYTES;
/** The hidden units before the ReLU, in 16 bits. */
export const SUMS_AT = INPUTS_END_AT + 16;
/** The floats that `move` adds to a row. */
export const DIRECTION_AT = SUMS_AT + 2 * MAX_UNITS;
/** From here to the table lie the family's own positions and results. */
export const FAMILY_AT = 8192;
/** The weights in 16 bits. The same weights before rounding follow, as floats. */
export const TABLE_AT = 1 << 18;
