import { quote } from "../../engine/errors.ts";
import type { Reason } from "../agent.ts";
import type { Afterstate } from "../features/afterstate.ts";
import {
  type ByFeature,
  FEATURE_NAMES,
  type FeatureName,
  FEATURES,
  weighBoard,
  weighMove,
} from "../features/features.ts";
import type { UserFeatures } from "../features/user_features.ts";
import type { Measurable } from "../features/view.ts";

/** What each feature is multiplied by. A feature left out counts for nothing. */
export type Weights<Own extends string = never> = Partial<
  Readonly<Record<FeatureName | Own, number>>
>;

/** What losing the game takes off a rating: more than any weights can add. */
const LOSS = 2 ** 31;
/** The same with a user's features, whose values may be far larger. */
const LOSS_WITH_OWN = 2 ** 53;

/** The kernel multiplies 16-bit numbers. */
const LARGEST_WEIGHT = 2 ** 15 - 1;

/** The share of its size by which rounding may move a weight. */
const TOLERANCE = 0.01;

/**
 * The arithmetic of every linear agent. Weights are scaled and rounded to whole numbers, so a sum
 * is exact in any order, and plain code and the kernel agree on every tie. Weights that lie too far
 * apart for that are not rounded, and are left to plain code. A user's features may be fractions, so
 * their terms are summed apart, in one order, and added last.
 */
export class Evaluator {
  /** The weights, scaled. */
  readonly weights: ByFeature;
  /** Whether they are whole numbers, as the kernel needs. */
  readonly isRounded: boolean;
  /** What they were multiplied by. */
  readonly scale: number;
  /** The built-in features whose weight is not zero. */
  readonly features: readonly FeatureName[];
  /** The terms of a user's features, if any is weighed. */
  readonly own: OwnTerms | undefined;
  readonly loss: number;

  constructor(weights: Weights<string>, users?: UserFeatures) {
    checkWeights(weights, [...FEATURE_NAMES, ...users?.names ?? []]);
    this.isRounded = survivesRounding(weights);
    this.scale = this.isRounded ? decimalScale(weights) : binaryScale(weights);
    const scaled = (weight = 0): number =>
      this.isRounded ? Math.round(weight * this.scale) | 0 : weight * this.scale;
    const entries = FEATURE_NAMES.map((name) => [name, scaled(weights[name])]);
    this.weights = Object.fromEntries(entries);
    this.features = FEATURE_NAMES.filter((name) => this.weights[name] !== 0);
    const weighsOwn = users?.names.some((name) => weights[name]);
    this.own = weighsOwn ? new OwnTerms(users!, weights, this.scale) : undefined;
    this.loss = weighsOwn ? LOSS_WITH_OWN : LOSS;
  }

  /** The rating of a move and the board that it leaves. */
  rate(after: Afterstate): number {
    const { weights, features } = this;
    const builtIn = features.length && weighMove(weights, after) + weighBoard(weights, after);
    return this.own === undefined ? builtIn : builtIn + this.own.rate(after);
  }

  /** The part of the rating that is about the move alone. */
  rateMove(after: Afterstate): number {
    return weighMove(this.weights, after) + (this.own?.rateMove(after) ?? 0);
  }

  /** Each weighed feature's part in `rate`, in the units of the weights that were given. */
  explain(after: Afterstate): Reason[] {
    const builtIn = this.features.map((name): Reason => {
      const value = FEATURES[name](after);
      return { name, value, contribution: this.weights[name] * value / this.scale };
    });
    return [...builtIn, ...this.own?.explain(after) ?? []];
  }
}

/** The part of a rating that comes from a user's features. */
class OwnTerms {
  readonly #terms: readonly { readonly index: number; readonly weight: number }[];

  constructor(
    private readonly users: UserFeatures,
    weights: Weights<string>,
    private readonly scale: number,
  ) {
    this.#terms = users.names.map((name, index) => ({ index, weight: weights[name] ?? 0 }))
      .filter(({ weight }) => weight !== 0);
  }

  rate(after: Measurable): number {
    const terms = this.#terms;
    let sum = 0;
    for (let i = 0; i < terms.length; i++) {
      sum += terms[i].weight * this.users.measure(terms[i].index, after);
    }
    return sum * this.scale;
  }

  rateMove(after: Afterstate): number {
    let sum = 0;
    for (const { index, weight } of this.#terms) {
      sum += weight * this.users.measureMove(index, after);
    }
    return sum * this.scale;
  }

  explain(after: Afterstate): Reason[] {
    return this.#terms.map(({ index, weight }) => {
      const value = this.users.measure(index, after);
      return { name: this.users.names[index], value, contribution: weight * value };
    });
  }
}

function checkWeights(weights: Weights<string>, names: readonly string[]): void {
  for (const [name, weight = 0] of Object.entries(weights)) {
    if (!names.includes(name)) {
      throw new RangeError(`${quote(name)} is not a feature; allowed: ${names.join(", ")}`);
    }
    if (!Number.isFinite(weight)) {
      throw new RangeError(`the weight of ${name} must be a finite number, not ${quote(weight)}`);
    }
  }
}

/** Whether rounding keeps every built-in feature's weight close to its size, and unequal ones apart. */
export function survivesRounding(weights: Weights<string>): boolean {
  const scale = decimalScale(weights);
  const sizes = FEATURE_NAMES.map((name) => Math.abs(weights[name] ?? 0) * scale);
  return sizes.every((size) => Math.abs(Math.round(size) - size) <= TOLERANCE * size) &&
    new Set(sizes.map(Math.round)).size === new Set(sizes).size;
}

/** The largest factor of the form d × 10^n that fits, which keeps short decimal weights exact. */
function decimalScale(weights: Weights<string>): number {
  const room = LARGEST_WEIGHT / largestOf(weights);
  if (!Number.isFinite(room)) return 1;
  // Read from the digits, because logarithms and powers may differ between platforms.
  return Number(room.toExponential().replace(/\.\d+/, ""));
}

/** The largest power of two that fits. It changes no weight's digits, and so no tie. */
function binaryScale(weights: Weights<string>): number {
  const largest = largestOf(weights);
  let scale = 1;
  while (scale * largest < LARGEST_WEIGHT && scale < Number.MAX_VALUE / 2) scale *= 2;
  while (scale * largest > LARGEST_WEIGHT) scale /= 2;
  return scale;
}

function largestOf(weights: Weights<string>): number {
  return Math.max(0, ...Object.values(weights).map((weight = 0) => Math.abs(weight)));
}
