import { type Store, StoreError } from "../store.ts";
import type { Pack, Puzzle } from "./pack.ts";

/** The solved puzzles of each pack, so that all who play from one store see each other's progress. */
const SOLVED = new WeakMap<Store, Map<string, Set<string>>>();

/** How far a player has got in a pack. */
export class PackProgress {
  /** Why progress could not be read or saved, until someone takes note of it. */
  #warning: string | undefined;
  readonly #solved: Set<string>;

  private constructor(readonly pack: Pack, private readonly store: Store) {
    const packs = SOLVED.get(store) ?? new Map<string, Set<string>>();
    this.#solved = packs.get(pack.id) ?? new Set();
    SOLVED.set(store, packs.set(pack.id, this.#solved));
  }

  /** Takes up the saved progress or, if that cannot be read, begins anew. */
  static async resume(pack: Pack, store: Store): Promise<PackProgress> {
    const progress = new PackProgress(pack, store);
    await progress.#tolerate(async () => {
      for (const id of await store.solvedPuzzles(pack.id)) progress.#solved.add(id);
    });
    return progress;
  }

  /** Where a puzzle stands. By exits, it opens once any puzzle with an exit to it is solved. */
  stateOf(puzzle: Puzzle): "solved" | "open" | "locked" {
    if (this.#solved.has(puzzle.id)) return "solved";
    if (this.pack.order === "any") return "open";
    const index = this.pack.puzzles.indexOf(puzzle);
    const leadsHere = ({ id, exits }: Puzzle): boolean =>
      this.#solved.has(id) && exits.some(({ to }) => to === index);
    return index === 0 || this.pack.puzzles.some(leadsHere) ? "open" : "locked";
  }

  /** The first puzzle that is open and unsolved, if any is. */
  nextUnsolved(): Puzzle | undefined {
    return this.pack.puzzles.find((puzzle) => this.stateOf(puzzle) === "open");
  }

  /** Such as `3 of 12 solved`. */
  tally(): string {
    const { puzzles } = this.pack;
    return `${puzzles.filter(({ id }) => this.#solved.has(id)).length} of ${puzzles.length} solved`;
  }

  /** Opens the puzzle's exits at once, and saves that if it can. */
  async markSolved({ id }: Puzzle): Promise<void> {
    this.#solved.add(id);
    await this.#tolerate(() => this.store.markSolved(this.pack.id, id));
  }

  /** What has gone wrong with the store since this was last asked. */
  takeWarning(): string | undefined {
    const warning = this.#warning;
    this.#warning = undefined;
    return warning;
  }

  async #tolerate(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      this.#warning = error.message;
    }
  }
}
