import { type Agent, featuresOf } from "stackwell";

export default {
  name: "flat",
  stateless: true,
  choose({ stack, placements }) {
    const costs = placements
      .map((placement) => featuresOf(stack, placement))
      .map(({ holes, bumpiness, landingHeight }) => 8 * holes + bumpiness + 3 * landingHeight);
    return placements[costs.indexOf(Math.min(...costs))];
  },
} satisfies Agent;
