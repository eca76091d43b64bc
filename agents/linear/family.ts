import { DEFAULT_CAPS, type Family, isEasierThan, type Member } from "../family.ts";
import { FEATURE_NAMES, type FeatureName } from "../features/features.ts";
import type { Method } from "../learn/learner.ts";
import type { LinearModel, WeightsFile } from "../learn/weights_file.ts";
import { survivesRounding } from "./evaluator.ts";
import bcts from "../weights/bcts.json" with { type: "json" };
import dellacherie from "../weights/dellacherie.json" with { type: "json" };
import dt10 from "../weights/dt10.json" with { type: "json" };
import dt20 from "../weights/dt20.json" with { type: "json" };
import eltetris from "../weights/eltetris.json" with { type: "json" };
import lee from "../weights/lee.json" with { type: "json" };

/** Imported once: Deno may settle a second `import` while the module still awaits its kernel. */
let code: Promise<typeof import("./linear.ts")> | undefined;

/** The agents that rate a placement by a weighted sum of features. */
export const linear: Family<LinearModel> = {
  agents: {
    lee: published(lee, "Four simple features, tuned by a genetic algorithm"),
    dellacherie: published(dellacherie, "Six features, tuned by hand"),
    eltetris: published(eltetris, "Six features, tuned by a particle swarm"),
    bcts: published(bcts, "Eight features, tuned by cross-entropy"),
    dt10: published(dt10, "Nine features, learned by policy iteration on 10x10"),
    dt20: published(dt20, "Nine features, learned by policy iteration, best on 10x20"),
    lookahead: {
      summary: "dellacherie+1: also weighs the next piece",
      lookahead: 1,
      model: () => dellacherie,
    },
  },
  methods: {
    "cma": { ...method("cma"), usualFor: () => true },
    "cross-entropy": method("crossEntropy"),
  },
  defaultFor: (rules) => rules.previews > 0 ? "lookahead" : "dt20",
  cap: (rules, lookahead) =>
    lookahead > 0 && isEasierThan(10, rules) ? DEFAULT_CAPS.foresight : undefined,
  // Revision 0 rounded all weights, however far apart.
  revision: (_, model) => model && !survivesRounding(model.weights) ? 1 : 0,
  create: async (name, { weights }, options) =>
    (await (code ??= import("./linear.ts"))).linearAgent(name, weights, options),
};

/** Sets of features by name: each published agent's, `dt` for those of dt10 and dt20, and `all`. */
export const FEATURE_SETS: Readonly<Record<string, readonly FeatureName[]>> = {
  dt: featuresIn(dt10),
  ...Object.fromEntries(
    [lee, dellacherie, eltetris, bcts, dt10, dt20].map((file) => [file.name, featuresIn(file)]),
  ),
  all: FEATURE_NAMES,
};

function featuresIn({ weights }: LinearModel): FeatureName[] {
  return FEATURE_NAMES.filter((name) => name in weights);
}

function published(file: WeightsFile<LinearModel>, summary: string): Member<LinearModel> {
  return { summary, source: file.source, weights: file.weights, model: () => file };
}

function method(optimizer: "cma" | "crossEntropy"): Method {
  return {
    searches: true,
    prepare: async (rules, { features = FEATURE_SETS.dt, ...asked }) =>
      (await import("./training.ts")).linearTraining(optimizer, rules, { ...asked, features }),
  };
}
