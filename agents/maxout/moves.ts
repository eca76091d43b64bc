import type { Speeds } from "./context.ts";
import { MAX_POSES, POSES, type Poses, ROWS_IN_WELL, SPAWN_ROW } from "./poses.ts";
import { MoveFilter } from "./move_filter.ts";

/** A pose is entered at most once in each row. */
const MAX_FALLS = MAX_POSES * ROWS_IN_WELL;
/** The most moves that a piece can have: a pose cannot rest in two neighbouring rows. */
export const MAX_MOVES = MAX_FALLS / 2;

const ALL_ROWS = (1 << ROWS_IN_WELL) - 1;

/**
 * A breadth-first search over falls. A fall is a pose and the unbroken run of rows that it drops
 * through, kept as a bit mask so that one AND tries a press in every one of them.
 */
class Falls {
  count = 0;
  readonly pose = new Int32Array(MAX_FALLS);
  readonly rows = new Int32Array(MAX_FALLS);
  /** The frame, counted from 0, in which the next press is allowed. */
  readonly ready = new Int32Array(MAX_FALLS);
  readonly parent = new Int32Array(MAX_FALLS);
  /** For each pose, the rows that some fall passes through. */
  readonly reached = new Int32Array(MAX_POSES);

  /** @param fit For each pose, the rows in which it fits. */
  constructor(private readonly fit: Int32Array) {}

  explore(poses: Poses, timing: Speeds, start: number, row: number, frame: number): void {
    const { fit, reached } = this;
    const { firstPress, presses } = poses;
    const { framesPerRow, tapGap } = timing;
    for (let pose = 0; pose < poses.count; pose++) reached[pose] = 0;
    this.count = 0;
    this.#add(start, row, frame, -1);

    for (let fall = 0; fall < this.count; fall++) {
      const ready = this.ready[fall];
      const readyRow = SPAWN_ROW - (ready / framesPerRow | 0);
      if (readyRow < 0) continue;
      const rows = this.rows[fall] & (2 << readyRow) - 1;
      const end = firstPress[this.pose[fall] + 1];
      for (let press = firstPress[this.pose[fall]]; press < end; press += 2) {
        const pose = presses[press + 1];
        let fresh = rows & fit[pose] & ~reached[pose];
        if (fresh === 0) continue;
        for (fresh &= fit[presses[press]]; fresh !== 0; fresh &= ~reached[pose]) {
          const entry = 31 - Math.clz32(fresh);
          this.#add(
            pose,
            entry,
            Math.max(ready, (SPAWN_ROW - entry) * framesPerRow) + tapGap,
            fall,
          );
        }
      }
    }
  }

  #add(pose: number, entry: number, ready: number, parent: number): void {
    const landing = 32 - Math.clz32(~this.fit[pose] & (1 << entry) - 1);
    const rows = (2 << entry) - (1 << landing);
    const fall = this.count++;
    this.pose[fall] = pose;
    this.rows[fall] = rows;
    this.ready[fall] = ready;
    this.parent[fall] = parent;
    this.reached[pose] |= rows;
  }
}

/**
 * Finds where a piece can lock, tucks and spins included, without allocating. The search uses it
 * for future pieces. It may miss a rare move that the engine finds, since it enters each position
 * by the fewest taps only, but it lists none that cannot be played.
 */
export class MoveGenerator {
  count = 0;
  poses = POSES[0];
  readonly pose = new Int32Array(MAX_MOVES);
  readonly row = new Int32Array(MAX_MOVES);
  readonly #fall = new Int32Array(MAX_MOVES);
  readonly #fit = new Int32Array(MAX_POSES);
  readonly #listed = new Int32Array(MAX_POSES);
  readonly #damage = new Int32Array(MAX_MOVES);
  readonly #filter = new MoveFilter();
  readonly #falls = new Falls(this.#fit);
  readonly #adjustments = new Falls(this.#fit);

  /** Lists the moves on the board whose ten columns start at `at`. None if the spawn is blocked. */
  find(columns: Int32Array, at: number, piece: number, timing: Speeds): void {
    const poses = this.poses = POSES[piece];
    this.#findFits(columns, at);
    this.count = 0;
    if (this.#fit[poses.spawn] >> SPAWN_ROW === 0) return;
    const falls = this.#falls;
    falls.explore(poses, timing, poses.spawn, SPAWN_ROW, timing.wait);
    for (let fall = 0; fall < falls.count; fall++) {
      const pose = falls.pose[fall];
      const landing = falls.rows[fall] & -falls.rows[fall];
      if ((this.#listed[pose] & landing) !== 0) continue;
      this.#listed[pose] |= landing;
      this.pose[this.count] = pose;
      this.row[this.count] = 31 - Math.clz32(landing);
      this.#fall[this.count++] = fall;
    }
  }

  /** Drops the moves that `MoveFilter` finds not worth rating. */
  prune(columns: Int32Array, at: number, slack: number): void {
    const { pose, row, poses, count } = this;
    const damage = this.#damage;
    this.#filter.load(columns, at);
    let least = ROWS_IN_WELL * 4;
    for (let move = 0; move < count; move++) {
      damage[move] = this.#filter.squaresCovered(poses, pose[move], row[move]);
      least = Math.min(least, damage[move]);
    }
    let kept = 0;
    for (let move = 0; move < count; move++) {
      if (damage[move] > least + slack && !this.#filter.mayClear(poses, pose[move], row[move])) {
        continue;
      }
      pose[kept] = pose[move];
      row[kept] = row[move];
      this.#fall[kept++] = this.#fall[move];
    }
    this.count = kept;
  }

  /** The moves that a misdrop may turn this one into. Unlike the rest, this allocates. */
  nearMisses(move: number): number[] {
    const isNear = this.poses.misdrops[this.pose[move]];
    const misses: number[] = [];
    for (let other = 0; other < this.count; other++) {
      if (isNear[this.pose[other]] === 1) misses.push(other);
    }
    return misses;
  }

  /** Plays toward a move until the next piece shows. `isOpen` then says what is still in reach. */
  commitTo(move: number, timing: Speeds): void {
    const { pose, rows, ready, parent } = this.#falls;
    const { reaction, tapGap, framesPerRow } = timing;
    let fall = this.#fall[move];
    while (fall > 0 && ready[fall] - tapGap >= reaction) fall = parent[fall];
    const frame = Math.max(ready[fall], Math.min(reaction, ROWS_IN_WELL * framesPerRow));
    this.#adjustments.explore(this.poses, timing, pose[fall], 31 - Math.clz32(rows[fall]), frame);
    this.#adjustments.reached[this.pose[move]] |= 1 << this.row[move];
  }

  /** Whether the move can still be played after the last `commitTo`. */
  isOpen(move: number): boolean {
    return (this.#adjustments.reached[this.pose[move]] >> this.row[move] & 1) === 1;
  }

  #findFits(columns: Int32Array, at: number): void {
    const { count, squares } = this.poses;
    for (let pose = 0; pose < count; pose++) {
      let blocked = 0;
      for (let square = 8 * pose; square < 8 * pose + 8; square += 2) {
        // Two solid rows go under the column, as its floor.
        blocked |= (columns[at + squares[square]] << 2 | 3) >> 2 - squares[square + 1];
      }
      this.#fit[pose] = ~blocked & ALL_ROWS;
      this.#listed[pose] = 0;
    }
  }
}
