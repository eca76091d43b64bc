import { PIECE_KINDS } from "./piece.ts";
import type { Random } from "./random.ts";
import { followerOdds } from "./nes/lfsr.ts";

/** All that a randomizer remembers. Pieces are numbered by their place in `PIECE_KINDS`. */
export interface DrawHistory {
  /** The piece drawn last, or -1 before the first. */
  readonly last: number;
  /** Pieces still to come, for randomizers that decide several at once. */
  readonly pending: number[];
}

/** Draws the number of the next piece. */
export type Randomizer = (random: Random, history: DrawHistory) => number;

const KINDS = PIECE_KINDS.length;

function uniform(random: Random): number {
  return random.below(KINDS);
}

function reroll(random: Random, { last }: DrawHistory): number {
  const piece = uniform(random);
  return piece === last ? uniform(random) : piece;
}

function bag(random: Random, { pending }: DrawHistory): number {
  if (pending.length === 0) { for (let piece = 0; piece < KINDS; piece++) pending.push(piece); }
  const taken = random.below(pending.length);
  const piece = pending[taken];
  // `splice` would take longer than the rest of a spawn.
  for (let i = taken + 1; i < pending.length; i++) pending[i - 1] = pending[i];
  pending.pop();
  return piece;
}

function markov(random: Random, { last }: DrawHistory): number {
  if (last < 0) return uniform(random);
  const odds = followerOdds(last);
  let piece = 0;
  for (let roll = random.fraction() - odds[0]; roll >= 0; roll -= odds[piece]) piece++;
  return piece;
}

/** The randomizers whose pieces depend on the seed alone. */
export const RANDOMIZERS = { uniform, reroll, bag, markov } satisfies Record<string, Randomizer>;

/** `lfsr` is the cartridge's own, whose pieces also depend on the player's timing. */
export type RandomizerName = keyof typeof RANDOMIZERS | "lfsr";

/** Every name that a rule set's `randomizer` may hold. */
export const RANDOMIZER_NAMES = [...Object.keys(RANDOMIZERS), "lfsr"] as RandomizerName[];
