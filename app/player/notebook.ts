import * as v from "valibot";
import { orUndefined } from "../../engine/errors.ts";
import type { Store } from "./store.ts";

/** A whole number from 0, in a note. */
export const COUNT = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** One kind of small record about a player, such as a rating. Each note has a key of its own. */
export class Notebook<T> {
  /** @param name The notes are stored under it, so it must not change. It has no slash. */
  constructor(readonly name: string, private readonly schema: v.GenericSchema<unknown, T>) {}

  /** All the notes, by key. One that is damaged, or of another shape, is passed over. */
  async read(store: Store): Promise<Map<string, T>> {
    const notes = new Map<string, T>();
    for (const [key, text] of await store.notes(this.name)) {
      const { success, output } = v.safeParse(this.schema, orUndefined(() => JSON.parse(text)));
      if (success) notes.set(key, output);
    }
    return notes;
  }

  /** Stores these notes, all or none, and leaves the others as they are. Null removes one. */
  write(store: Store, notes: Iterable<readonly [key: string, note: T | null]>): Promise<void> {
    return store.keepNotes(
      this.name,
      Array.from(notes, ([key, note]) => [key, note === null ? null : JSON.stringify(note)]),
    );
  }

  /** Changes one note as it is stored now, since another window may have changed it. */
  async update(store: Store, key: string, change: (stored: T | undefined) => T): Promise<T> {
    const note = change((await this.read(store)).get(key));
    await this.write(store, [[key, note]]);
    return note;
  }
}

/** One note that a screen shows and changes. A change shows at once, and is stored in its turn. */
export class OpenNote<T> {
  value: T;
  #storing: Promise<unknown> = Promise.resolve();

  /** @param blank What the note says until it is first written. */
  constructor(
    private readonly store: Store,
    private readonly book: Notebook<T>,
    private readonly key: string,
    private readonly blank: T,
  ) {
    this.value = blank;
  }

  async load(): Promise<void> {
    this.value = (await this.book.read(this.store)).get(this.key) ?? this.blank;
  }

  async change(change: (note: T) => T): Promise<void> {
    const { store, book, key, blank } = this;
    this.value = change(this.value);
    const update = (): Promise<T> => book.update(store, key, (stored) => change(stored ?? blank));
    await (this.#storing = this.#storing.then(update, update));
  }
}
