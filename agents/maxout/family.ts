import type { Scope } from "../agent.ts";
import type { Family } from "../family.ts";
import type { ValueModel } from "../learn/weights_file.ts";

const scope: Scope = {
  needs: "rules like nes or classic: 20 rows, Nintendo rotation and no hold",
  has: (rules) =>
    rules.step !== "placement" && rules.height === 20 && !rules.hold &&
    (rules.step === "cartridge" || rules.rotation === "nintendo"),
};

/** The agents that play Nintendo's game for score, with a learned network. */
export const maxout: Family<ValueModel> = {
  agents: {
    maxout: {
      summary: "Plays nes and classic for score, with a learned network",
      model: async () => (await import("./weights.json", { with: { type: "json" } })).default,
    },
  },
  kind: "maxout",
  scope,
  efforts: { max: 4 },
  methods: {
    maxout: {
      usualFor: (rules) => rules.step === "cartridge",
      polishes: true,
      prepare: async (_, { network }) => (await import("./learner.ts")).trainingFrom(network),
    },
  },
  defaultFor: (rules) => scope.has(rules) ? "maxout" : undefined,
  create: async (...args) => (await import("./agent.ts")).maxoutAgent(...args),
};
