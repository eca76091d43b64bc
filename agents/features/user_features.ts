import { InputError, quote } from "../../engine/errors.ts";
import { formatBoard } from "../../engine/notation.ts";
import { AgentError } from "../agent.ts";
import { FEATURE_NAMES } from "./features.ts";
import { type AfterstateView, LazyView, type Measurable } from "./view.ts";

/** The most features of a user's own, and the largest size of a value. */
const MAX_USER_FEATURES = 100;
const MAX_FEATURE_VALUE = 1e9;

const NAME = /^\p{L}[\p{L}\p{N}_-]{0,39}$/u;

/** Measures one thing about a move or the board that it leaves. */
export type Feature = (after: AfterstateView) => number;

/** A user's features, by name. */
export type Features<Name extends string = string> = Readonly<Record<Name, Feature>>;

/** Calls a user's features, each on its own copy of an afterstate, and checks their values. */
export class UserFeatures {
  readonly names: readonly string[];
  readonly #functions: readonly Feature[];
  readonly #view = new LazyView();
  /** The feature that was called and has not given a value, or -1. */
  #running = -1;

  /** Throws an `InputError` unless `features` maps new names to functions. */
  constructor(features: Features) {
    checkFeatures(features);
    this.names = Object.keys(features);
    this.#functions = Object.values(features);
  }

  /** The value of the feature at this place in `names`. An unfit one is an `AgentError`. */
  measure(index: number, after: Measurable): number {
    const feature = this.#functions[index];
    this.#running = index;
    const value: unknown = feature(LazyView.show(this.#view, after));
    if (typeof value === "number" && Math.abs(value) <= MAX_FEATURE_VALUE) {
      this.#running = -1;
      return value;
    }
    const given = value instanceof Promise ? "a promise" : quote(value);
    const limit = Number.isFinite(value) ? ` within ±${MAX_FEATURE_VALUE}` : "";
    throw this.blame(`returned ${given}, not a finite number${limit}`)!;
  }

  /** As `measure`, but 0 if the feature reads nothing but the board. */
  measureMove(index: number, after: Measurable): number {
    const value = this.measure(index, after);
    return LazyView.showedMove(this.#view) ? value : 0;
  }

  /** If a feature was cut short, as by an exception: an error that names it and its board. */
  blame(fault: string): AgentError | undefined {
    if (this.#running < 0) return undefined;
    const name = quote(this.names[this.#running]);
    this.#running = -1;
    const shown = LazyView.boardOf(this.#view);
    const board = formatBoard(shown).join("/") || ".".repeat(shown.width);
    return new AgentError(`on the board ${board} the feature ${name} ${fault}`);
  }
}

function checkFeatures(features: Features): void {
  const entries = typeof features === "object" ? Object.entries(features ?? {}) : [];
  if (entries.length === 0 || Array.isArray(features)) {
    const example = "{ tallest: ({ heights }) => Math.max(...heights) }";
    throw new InputError(`features must map names to functions, as in ${example}`);
  }
  if (entries.length > MAX_USER_FEATURES) {
    throw new InputError(`${entries.length} features are over the limit of ${MAX_USER_FEATURES}`);
  }
  // Weights files match names whatever their case, `-` and `_`.
  const folded = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");
  const taken = new Map<string, string>(FEATURE_NAMES.map((name) => [folded(name), name]));
  for (const [name, feature] of entries) {
    const refuse = (why: string): never => {
      throw new InputError(`the feature ${quote(name)} ${why}`);
    };
    if (typeof feature !== "function") refuse(`must be a function, not ${quote(feature)}`);
    if (!NAME.test(name)) refuse("needs a name of a letter and up to 39 letters, digits, - or _");
    if (name in Object.prototype || name === "prototype") refuse("has a name that is reserved");
    if (taken.has(folded(name))) refuse(`needs a new name: there is ${taken.get(folded(name))}`);
    taken.set(folded(name), name);
  }
}
