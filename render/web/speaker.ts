import type { Sound } from "../frontend.ts";

/** The game's sounds, and those that go with the page's own animations. */
export type PageSound = Sound | "count" | "fanfare";

/** Notes played one after another. */
interface Effect {
  readonly wave: OscillatorType;
  /** In hertz. */
  readonly notes: readonly number[];
  /** For each note. */
  readonly seconds: number;
  readonly volume: number;
  /** What each note's pitch is multiplied by while it sounds. */
  readonly bend?: number;
}

const EFFECTS: Readonly<Record<PageSound, Effect>> = {
  shift: { wave: "square", notes: [440], seconds: 0.025, volume: 0.025 },
  turn: { wave: "square", notes: [587, 784], seconds: 0.025, volume: 0.03 },
  hold: { wave: "triangle", notes: [659, 494], seconds: 0.05, volume: 0.12 },
  hardDrop: { wave: "sawtooth", notes: [330], seconds: 0.08, volume: 0.05, bend: 0.25 },
  lock: { wave: "triangle", notes: [147], seconds: 0.09, volume: 0.25, bend: 0.5 },
  clear: { wave: "square", notes: [523, 659, 784], seconds: 0.07, volume: 0.06 },
  tetris: {
    wave: "square",
    notes: [523, 659, 784, 1047, 784, 1047, 1319],
    seconds: 0.07,
    volume: 0.07,
  },
  levelUp: { wave: "triangle", notes: [784, 988, 1175, 1568], seconds: 0.1, volume: 0.18 },
  garbage: { wave: "sawtooth", notes: [98, 82], seconds: 0.08, volume: 0.12, bend: 0.8 },
  count: { wave: "sine", notes: [880], seconds: 0.12, volume: 0.12 },
  fanfare: {
    wave: "triangle",
    notes: [392, 523, 659, 784, 659, 784, 1047, 1047],
    seconds: 0.12,
    volume: 0.2,
  },
  over: { wave: "sawtooth", notes: [392, 330, 262, 196], seconds: 0.2, volume: 0.06, bend: 0.94 },
};

/** An effect is not repeated sooner than this, or a game at full speed would be all noise. */
const LEAST_GAP_SECONDS = 0.03;
const SILENCE = 0.001;

/** Synthesises the sound effects. */
export class Speaker {
  #audio: AudioContext | undefined;
  readonly #startedAt = new Map<PageSound, number>();

  /** Call this on a key press or a tap: until then, browsers let a page make no sound. */
  wake(): void {
    this.#audio ??= new AudioContext();
    // Safari has a third state, "interrupted", after a call or a locked screen.
    if (this.#audio.state !== "running") void this.#audio.resume();
  }

  /** Suspends audio until the next `wake`: even in silence, it keeps the processor busy. */
  rest(): void {
    void this.#audio?.suspend();
  }

  play(sound: PageSound): void {
    const audio = this.#audio;
    if (audio?.state !== "running") return;
    const now = audio.currentTime;
    if (now - (this.#startedAt.get(sound) ?? -Infinity) < LEAST_GAP_SECONDS) return;
    this.#startedAt.set(sound, now);
    const effect = EFFECTS[sound];
    effect.notes.forEach((pitch, i) => playNote(audio, effect, pitch, now + i * effect.seconds));
  }
}

function playNote(audio: AudioContext, effect: Effect, pitch: number, start: number): void {
  const end = start + effect.seconds;
  const oscillator = new OscillatorNode(audio, { type: effect.wave, frequency: pitch });
  oscillator.frequency.setValueAtTime(pitch, start)
    .exponentialRampToValueAtTime(pitch * (effect.bend ?? 1), end);
  const envelope = new GainNode(audio);
  envelope.gain.setValueAtTime(effect.volume, start)
    .setValueAtTime(effect.volume, start + effect.seconds / 2)
    .exponentialRampToValueAtTime(SILENCE, end);
  oscillator.connect(envelope).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(end);
}
