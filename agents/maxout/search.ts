import type { Kernel } from "./kernel.ts";
import { SLOT_LOSSES } from "./layout.ts";
import { MAX_MOVES } from "./moves.ts";
import { ODDS, PIECES, Ply } from "./ply.ts";
import type { Stage } from "./stage.ts";

/** Which moves are searched deeper: at most `width`, within the share `margin` of the best loss. */
interface Beam {
  readonly width: number;
  readonly margin: number;
}

/** The beam at the root, for each further piece of depth. */
const ROOT_BEAMS: readonly Beam[] = [
  { width: 6, margin: 0.2 },
  { width: 4, margin: 0.07 },
  { width: 3, margin: 0.02 },
];
/** Beams as deep as the usual ones, which give up no move for being far behind. */
export const WIDE_BEAMS: readonly Beam[] = ROOT_BEAMS.map(({ width }) => ({
  width,
  margin: Infinity,
}));
/** The moves that are followed below the root. */
const INNER_BEAM: Beam = { width: 2, margin: 0.025 };

/** The slot of the board that a search starts from. */
export const ROOT_SLOT = 0;

/** Expectimax over the pieces to come, along the few moves that the network likes best. */
export class Expectimax {
  readonly #plies: readonly Ply[];

  /** @param first The first of the slots in which to keep the boards of the search. */
  constructor(
    private readonly kernel: Kernel,
    first = ROOT_SLOT + 1,
    private readonly beams = ROOT_BEAMS,
  ) {
    this.#plies = Array.from(
      { length: beams.length + 1 },
      (_, level) => new Ply(kernel, first + level * MAX_MOVES),
    );
  }

  /** The moves to choose from. The caller fills it. */
  get root(): Ply {
    return this.#plies[0];
  }

  /**
   * The loss of each of the root's moves, if `next` follows. Each round looks a piece further at
   * fewer moves, up to `depth` pieces; a move that drops out keeps its distance from the best.
   */
  losses(next: number, depth: number): number[] {
    let losses = this.#shallowLosses(this.root, next);
    let candidates = [...losses.keys()];
    for (let round = 0; round < depth; round++) {
      candidates = narrowed(candidates, losses, this.beams[round]);
      if (round === 0) candidates = this.#withTetris(candidates, losses);
      if (candidates.length < 2) break;
      const deeper = candidates.map((move) =>
        this.root.lossWith(move, this.#lossAfter(0, move, next, round))
      );
      const shift = Math.min(...deeper) - losses[candidates[0]];
      losses = losses.map((loss) => loss + shift);
      candidates.forEach((move, index) => losses[move] = deeper[index]);
    }
    return losses;
  }

  /** For when `next` is not known: looks one piece past the root's best moves for every piece. */
  sharpen(): void {
    const { root, kernel } = this;
    for (let next = 0; next < PIECES; next++) {
      const losses = this.#shallowLosses(root, next);
      for (const move of narrowed([...losses.keys()], losses, INNER_BEAM)) {
        kernel.losses[(root.first + move) * SLOT_LOSSES + next] = this.#lossAfter(0, move, next, 0);
      }
    }
  }

  /**
   * A tetris is searched however poor it looks. It may leave a board so low that training seldom
   * saw one, and a board that the network fears is never played, so the fear is never corrected.
   */
  #withTetris(candidates: number[], losses: readonly number[]): number[] {
    const tetris = losses.findIndex((loss, move) =>
      this.root.cleared[move] === 4 && loss < Infinity
    );
    return tetris < 0 || candidates.includes(tetris) ? candidates : [...candidates, tetris];
  }

  #shallowLosses(ply: Ply, next: number): number[] {
    const losses: number[] = [];
    for (let move = 0; move < ply.count; move++) {
      losses.push(ply.open[move] === 1 ? ply.loss(move, next) : Infinity);
    }
    return losses;
  }

  /** What is lost from `piece` on, after a move of the ply at `level`. */
  #lossAfter(level: number, move: number, piece: number, depth: number): number {
    const parent = this.#plies[level];
    if (parent.ends[move] === 1) return 0;
    return this.#lossOf(level + 1, parent.first + move, piece, parent.stageAfter(move), depth);
  }

  #lossOf(level: number, slot: number, piece: number, stage: Stage, depth: number): number {
    const ply = this.#plies[level];
    ply.expand(slot, piece, stage);
    const shallow = ply.expectedLoss(ODDS[piece]);
    if (depth === 0 || ply.count === 0) return shallow;

    let mean = 0;
    for (let next = 0; next < PIECES; next++) {
      const losses = this.#shallowLosses(ply, next);
      let least = Infinity;
      for (const move of narrowed([...losses.keys()], losses, INNER_BEAM)) {
        const later = this.#lossAfter(level, move, next, depth - 1);
        least = Math.min(least, ply.lossWith(move, later) + ply.misdropLoss(move, next));
      }
      mean += ODDS[piece][next] * least;
    }
    return mean;
  }
}

/** The moves inside the beam, best first. */
function narrowed(
  moves: readonly number[],
  losses: readonly number[],
  { width, margin }: Beam,
): number[] {
  const least = moves.reduce((low, move) => Math.min(low, losses[move]), Infinity);
  return moves.filter((move) => losses[move] <= least + Math.abs(least) * margin)
    .sort((a, b) => losses[a] - losses[b])
    .slice(0, width);
}
