// A search keeps a mask of columns for each orientation and row of its piece. The two are one
// number, a *place*, which indexes the tables here. Making tables would be much of a search's work,
// so there is one set for good, and a search runs to its end before the next begins.
//
// V8 looks an import or an export up at every use, but builds a local constant into the code. So no
// function lives here, and each user of a table takes it into a constant of its own.

/** What a place gains from one orientation to the next, and from one row to the next. */
export const TURN = 16;
export const ROW = 4 * TURN;
/** The most rows that the tables can hold, hidden ones included. */
const MAX_ROWS = 128;

/** All tables by place. They are interleaved, so that one fill empties them. */
export const byPlace = new Int16Array(MAX_ROWS * ROW);

export const [
  /** Where the piece is in the board and overlaps nothing. */
  fit,
  /** Positions that are known to be no spin, however the piece turns into them. */
  spinless,
  /** Resting positions from which nothing new can come, unless by a spin. */
  explored,
  /** Resting positions that a flight has started from, or will. */
  springboards,
  /** Under slow gravity: positions in the air that the piece has fallen into, free to press. */
  passed,
  /** The positions that the flood has reached, and those of them that it has turned from. */
  flooded,
  turned,
] = Array.from({ length: 7 }, (_, table) => byPlace.subarray(table));

/** Where the flights, and the flood, have found that the piece can lock. Each takes three tables. */
export const [landed, floodLanded] = [byPlace.subarray(7), byPlace.subarray(10)];

/** The squares that a search looks for, if it wants only those. */
export const wanted = byPlace.subarray(13);

/** Kicks can keep a piece aloft for ever, so a flight ends after twice the well's depth. */
export const LONGEST_FALL = 80;
/** What a flight adds to a place to get its layer, before anything has fallen. */
export const FIRST_LIFT = (LONGEST_FALL + MAX_ROWS) * ROW;

const byLayer = new Int16Array(FIRST_LIFT + MAX_ROWS * ROW);

export const [
  /** By layer: where the piece can be now. */
  occupied,
  /** Where it can be with a press allowed. */
  ready,
  /** Where a press could lead somewhere new: just ready, or ready and just fallen. */
  fresh,
  /** 1 if the layer is in `layers`. */
  isListed,
] = Array.from({ length: 4 }, (_, table) => byLayer.subarray(table));

/** By layer plus column: the trail by which the piece got there. */
export const trailAt = new Int32Array(byLayer.length);
/** The flight's layers, oldest first. Of two routes to a placement, the older layer's is kept. */
export const layers = new Int32Array(byLayer.length / TURN);
/** Those of them that are falling, in the same order. */
export const falling = new Int32Array(layers.length);
