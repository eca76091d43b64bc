/**
 * A seeded source of random numbers (xoshiro128**), the same on every platform.
 * Each list of keys, such as a seed and a game's index, gives an unrelated stream.
 */
export class Random {
  #a = 0x243f6a88;
  #b = 0x13198a2e;
  #c = 0x299f31d0;
  #d = 0x082efa98;

  /** @param keys Whole numbers from 0 to 2^53 - 1. Every bit of each counts. */
  constructor(...keys: readonly number[]) {
    for (const key of keys) {
      this.#mixIn(key >>> 0);
      // Inverted, a key's high bits cannot be taken for a small key that follows it.
      if (key >= 2 ** 32) this.#mixIn(~(key / 2 ** 32));
    }
  }

  /** A whole number from 0 to 2^32 - 1. */
  uint32(): number {
    const a = this.#a, b = this.#b, c = this.#c ^ a, d = this.#d ^ b;
    this.#a = a ^ d;
    this.#b = b ^ c;
    this.#c = c ^ b << 9;
    this.#d = rotateLeft(d, 11);
    return Math.imul(rotateLeft(Math.imul(b, 5), 7), 9) >>> 0;
  }

  /** A number from 0 up to, but not including, 1. */
  fraction(): number {
    return this.uint32() / 2 ** 32;
  }

  /** A whole number from 0 to `count` - 1. */
  below(count: number): number {
    return this.fraction() * count >>> 0;
  }

  /** All that decides the numbers to come, as plain data. */
  get state(): readonly number[] {
    return [this.#a, this.#b, this.#c, this.#d];
  }

  set state(state: readonly number[]) {
    [this.#a, this.#b, this.#c, this.#d] = state;
  }

  /** A copy that goes on to give the same numbers. */
  clone(): Random {
    const copy = new Random();
    copy.#a = this.#a;
    copy.#b = this.#b;
    copy.#c = this.#c;
    copy.#d = this.#d;
    return copy;
  }

  #mixIn(word: number): void {
    this.#a = scramble(this.#a + this.#d + word);
    this.#b = scramble(this.#b + this.#a);
    this.#c = scramble(this.#c + this.#b + word);
    this.#d = scramble(this.#d + this.#c);
  }
}

function rotateLeft(bits: number, by: number): number {
  return bits << by | bits >>> (32 - by);
}

/** MurmurHash3's finalizer: every input bit reaches every output bit. */
function scramble(value: number): number {
  let bits = Math.imul(value ^ value >>> 16, 0x85ebca6b);
  bits = Math.imul(bits ^ bits >>> 13, 0xc2b2ae35);
  return bits ^ bits >>> 16;
}
