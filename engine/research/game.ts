import { withRows } from "../board.ts";
import { dealerFor } from "../dealer.ts";
import type { SavedGame } from "../game.ts";
import { type GameState, lockPiece } from "../lock.ts";
import { PieceQueue } from "../piece_queue.ts";
import type { Placement } from "../placement.ts";
import { placementsOf, type Position, positionWith, startingPosition } from "../position.ts";
import type { Setup } from "../setup.ts";
import { canDrop } from "./drops.ts";

/** What a faster simulator did with the pieces that `upcoming` gave it. */
export interface DropsPlayed {
  /** The board that it left: one bit mask a row, floor first. */
  readonly rows: readonly number[];
  /** Pieces that it placed. */
  readonly placed: number;
  /** The singles, doubles, triples and tetrises that it made. */
  readonly clears: readonly number[];
}

/** What a `TurnGame` plays under rules without frames: a position and the pieces to come. */
export class DropGame {
  #placements: Placement[] | undefined = undefined;
  #canPlace: boolean | undefined = undefined;

  private constructor(
    readonly queue: PieceQueue,
    public position: Position,
    public placed: number,
    readonly clears: number[],
  ) {}

  static start(setup: Setup, saved?: SavedGame): DropGame {
    const start = saved
      ? { ...startingPosition(setup), ...saved.position }
      : startingPosition(setup);
    const clears = saved ? [...saved.clears] : [0, 0, 0, 0];
    const game = new DropGame(new PieceQueue(dealerFor(setup)), start, 0, clears);
    game.#moveOn(start, saved?.placed ?? 0, saved?.piecesTaken ?? 0);
    return game;
  }

  get canPlace(): boolean {
    const { board, queue } = this.position;
    return this.#canPlace ??= queue.length > 0 && canDrop(board, queue[0]);
  }

  get over(): boolean {
    return this.position.queue.length > 0 && !this.canPlace;
  }

  placements(): Placement[] {
    return this.#placements ??= placementsOf(this.position);
  }

  place({ cells }: Placement): void {
    const { position } = this;
    const after = lockPiece(position.rules, position, position.queue[0], cells, "none").state;
    const rows = after.lines - position.lines;
    if (rows > 0) this.clears[Math.min(rows, this.clears.length) - 1]++;
    this.#moveOn(after, 1, 1);
  }

  fastForward({ rows, placed, clears }: DropsPlayed): void {
    let { lines } = this.position;
    clears.forEach((times, index) => {
      this.clears[index] += times;
      lines += times * (index + 1);
    });
    const board = withRows(this.position.board, rows);
    this.#moveOn({ ...this.position, board, lines, score: lines }, placed, placed);
  }

  clone(): DropGame {
    return new DropGame(this.queue.clone(), this.position, this.placed, [...this.clears]);
  }

  save(): SavedGame {
    const { position: { rules: _, ...position }, queue, placed, clears } = this;
    return { position, piecesTaken: queue.taken, clock: 0, placed, clears: [...clears] };
  }

  #moveOn(state: GameState, placed: number, piecesTaken: number): void {
    const { rules, hold, timing, lockedOut } = this.position, { board } = state;
    this.placed += placed;
    this.queue.skip(piecesTaken);
    const queue = this.queue.kinds(1 + rules.previews);
    this.position = positionWith(state, { rules, board, queue, hold, timing, lockedOut });
    this.#placements = this.#canPlace = undefined;
  }
}
