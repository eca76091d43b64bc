import type { Random } from "../random.ts";

const POWER_ON = 0x8988;
const PERIOD = 32767;
/** What the cartridge adds to a second roll, by the piece drawn before. */
const OFFSETS = [2, 7, 8, 10, 11, 14, 18];
const KINDS = OFFSETS.length;
const ROLLS = 8;

/** One step of the console's 16-bit shift register. */
export function stepLfsr(lfsr: number): number {
  return lfsr >> 1 | ((lfsr >> 1 ^ lfsr >> 9) & 1) << 15;
}

function needsSecondRoll(roll: number, last: number): boolean {
  return roll === KINDS || roll === last;
}

function secondRoll(roll: number, last: number): number {
  return (roll + (last < 0 ? 0 : OFFSETS[last])) % KINDS;
}

const FOLLOWER_ODDS = OFFSETS.map((_, last) => {
  const odds = OFFSETS.map(() => 0);
  for (let first = 0; first < ROLLS; first++) {
    for (let second = 0; second < ROLLS; second++) {
      odds[needsSecondRoll(first, last) ? secondRoll(second, last) : first] += 1 / ROLLS ** 2;
    }
  }
  return odds;
});

/** The chance of each piece after piece `last`, taken over all of the cartridge's rolls. */
export function followerOdds(last: number): readonly number[] {
  return FOLLOWER_ODDS[last];
}

/** All that decides an `LfsrDealer`'s rolls, as plain data. */
export type LfsrState = readonly [lfsr: number, drawn: number, last: number];

/** The cartridge's randomizer. Its register steps every frame, so timing decides the pieces. */
export class LfsrDealer {
  /** @param given Pieces that were drawn already, and are dealt first. */
  constructor(
    private lfsr: number,
    private drawn: number,
    private readonly given: number[],
    private last = -1,
  ) {}

  /** A new game on a console that has been on for a random number of frames. */
  static afterPowerOn(random: Random): LfsrDealer {
    const dealer = new LfsrDealer(POWER_ON, 0, []);
    for (let frames = random.below(PERIOD); frames > 0; frames--) dealer.tick();
    const first = dealer.draw();
    dealer.tick();
    dealer.given.push(first, dealer.draw());
    return dealer;
  }

  tick(): void {
    this.lfsr = stepLfsr(this.lfsr);
  }

  /** Steps the register, and gives its high byte. */
  nextByte(): number {
    this.tick();
    return this.lfsr >> 8;
  }

  draw(): number {
    return this.last = this.given.shift() ?? this.roll();
  }

  get state(): LfsrState {
    return [this.lfsr, this.drawn, this.last];
  }

  set state(state: LfsrState) {
    [this.lfsr, this.drawn, this.last] = state;
  }

  clone(): LfsrDealer {
    return new LfsrDealer(this.lfsr, this.drawn, [...this.given], this.last);
  }

  private roll(): number {
    const first = ((this.lfsr >> 8) + ++this.drawn) % ROLLS;
    if (!needsSecondRoll(first, this.last)) return first;
    return secondRoll(this.nextByte() % ROLLS, this.last);
  }
}
