import { hasAttack } from "../../engine/rules/rules.ts";
import type { Scope } from "../agent.ts";
import type { Family } from "../family.ts";
import type { ValueModel } from "../learn/weights_file.ts";

const scope: Scope = {
  needs: "rules like modern: 20 rows, SRS kicks, T-spins, hold and a preview",
  has: (rules) =>
    rules.step === "standard" && hasAttack(rules) && rules.height === 20 && rules.kicks !== null &&
    rules.hold && rules.previews > 0,
};

/** The agents that play the guideline game, alone or in duels, with a learned network. */
export const rival: Family<ValueModel> = {
  agents: {
    rival: {
      summary: "Plays modern and versus for attack, with a learned network",
      model: async () => (await import("./weights.json", { with: { type: "json" } })).default,
    },
  },
  kind: "rival",
  scope,
  efforts: { max: 10_000_000, review: 900 },
  methods: { rival: { prepare: async () => (await import("./learner.ts")).training } },
  defaultFor: (rules) => scope.has(rules) ? "rival" : undefined,
  // Revision 0 did not count the time that a move takes in a race.
  revision: () => 1,
  create: async (...args) => (await import("./agent.ts")).rivalAgent(...args),
};
