import { WIDTH } from "../../engine/board.ts";
import { hasFrames, widthOf } from "../../engine/rules/rules.ts";
import { DEFAULT_CAPS, type Family, isEasierThan } from "../family.ts";
import type { ValueModel } from "../learn/weights_file.ts";
import { ROWS } from "./layout.ts";

/** The agents that play by a learned chance of dying. */
export const ace: Family<ValueModel> = {
  agents: {
    ace: {
      summary: "Plays research to survive, with a learned network",
      model: async () => (await import("./weights.json", { with: { type: "json" } })).default,
    },
  },
  kind: "ace",
  scope: { needs: "a board of ten columns", has: (rules) => widthOf(rules) === WIDTH },
  efforts: { max: 2 },
  methods: {
    ace: {
      scope: {
        needs: "the research rules, with the uniform randomizer",
        has: (rules) => !hasFrames(rules) && rules.randomizer === "uniform",
      },
      prepare: async () => (await import("./learner.ts")).training,
    },
  },
  cap: (rules) => isEasierThan(8, rules) ? DEFAULT_CAPS.roomy : undefined,
  // Only a well taller than the network's rows is played differently in revision 1.
  revision: (rules) => rules.height > ROWS ? 1 : 0,
  create: async (...args) => (await import("./agent.ts")).aceAgent(...args),
};
