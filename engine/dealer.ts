import { isDuel } from "./modes/versus.ts";
import { parsePieceSet } from "./notation.ts";
import { PIECE_KINDS, type PieceKind } from "./piece.ts";
import { Random } from "./random.ts";
import { type Randomizer, type RandomizerName, RANDOMIZERS } from "./randomizers.ts";
import { LfsrDealer } from "./nes/lfsr.ts";
import type { Setup } from "./setup.ts";
import { garbageRulesOf } from "./versus/garbage.ts";

/** What `draw` gives once a fixed list of pieces has run out. */
export const NO_PIECE = -1;

/** Keeps a duel's second pieces apart from the first seat's, and from the agents' numbers. */
const SECOND_SEAT_STREAM = 3;

/** A game's source of pieces, numbered by their place in `PIECE_KINDS`. */
export interface Dealer {
  draw(): number;
  /** Called once a frame, for a dealer that time affects. */
  tick?(): void;
  /** As `FrameGame.prefetch`. */
  prefetch?(): number;
  /** A copy that deals the same pieces; or, given `random`, others that could follow as well. */
  clone(random?: Random): Dealer;
}

/** The dealer of the game that `setup` describes. */
export function dealerFor(setup: Setup): Dealer {
  const dealer = mainDealer(setup);
  return setup.firstPieces?.length ? afterList(numbered(setup.firstPieces), dealer) : dealer;
}

function mainDealer(setup: Setup): Dealer {
  const { rules, mode, seed = 0, game = 0, seat = 0, pieces, cartridge } = setup;
  if (cartridge?.lfsr !== undefined) {
    return new LfsrDealer(cartridge.lfsr, cartridge.drawn ?? 0, numbered(pieces ?? []));
  }
  if (pieces) return afterList(numbered(pieces));
  const isApart = seat === 1 && isDuel(mode) && !garbageRulesOf(rules).samePieces;
  const random = isApart ? new Random(seed, game, SECOND_SEAT_STREAM) : new Random(seed, game);
  const dealer = seededDealer(rules.randomizer, random);
  if (rules.step !== "placement" || rules.pieces === undefined) return dealer;
  return narrowed(dealer, numbered(parsePieceSet(rules.pieces)));
}

/** Passes over every piece that is not in the set. */
function narrowed(dealer: Dealer, set: readonly number[]): Dealer {
  return {
    draw(): number {
      let piece = dealer.draw();
      while (!set.includes(piece)) piece = dealer.draw();
      return piece;
    },
    clone: (random) => narrowed(dealer.clone(random), set),
  };
}

function numbered(pieces: readonly PieceKind[]): number[] {
  return pieces.map((kind) => PIECE_KINDS.indexOf(kind));
}

function seededDealer(name: RandomizerName, random: Random): Dealer {
  if (name === "lfsr") return LfsrDealer.afterPowerOn(random);
  return new SeededDealer(RANDOMIZERS[name], random, NO_PIECE, []);
}

/** Deals a list, and then the pieces of `rest`, if any. */
function afterList(pieces: readonly number[], rest?: Dealer, dealt = 0): Dealer {
  return {
    draw: () => dealt < pieces.length ? pieces[dealt++] : rest?.draw() ?? NO_PIECE,
    tick: () => rest?.tick?.(),
    clone: (random) => afterList(pieces, rest?.clone(random), dealt),
  };
}

class SeededDealer implements Dealer {
  constructor(
    private readonly randomizer: Randomizer,
    private readonly random: Random,
    public last: number,
    readonly pending: number[],
  ) {}

  draw(): number {
    return this.last = this.randomizer(this.random, this);
  }

  prefetch(): number {
    return this.pending.length > 0 ? this.pending[0] : 0;
  }

  clone(random = this.random.clone()): Dealer {
    return new SeededDealer(this.randomizer, random, this.last, [...this.pending]);
  }
}
