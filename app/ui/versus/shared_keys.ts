import { ACTIONS, type Bindings, type KeyChanges } from "../../player/keys.ts";

const NO_KEYS = Object.fromEntries(ACTIONS.map((action) => [action, []])) as KeyChanges as Bindings;

/**
 * The keys of two people at one keyboard, left seat first. They are letters and arrows, which every
 * terminal reports and every national layout has without Shift, and none needs to be held.
 */
export const SHARED_KEYS: readonly Bindings[] = [
  {
    ...NO_KEYS,
    ...{ left: ["a"], right: ["d"], softDrop: ["s"], hardDrop: ["w"] },
    ...{ counterClockwise: ["c"], clockwise: ["v"], hold: ["b"] },
  },
  {
    ...NO_KEYS,
    ...{ left: ["left"], right: ["right"], softDrop: ["down"], hardDrop: ["up"] },
    ...{ counterClockwise: ["j"], clockwise: ["k"], hold: ["l"] },
  },
];

/** All else that works while they play. A stray key beside theirs must not end the duel. */
export const SHARED_COMMANDS: Bindings = { ...NO_KEYS, pause: ["p"], menu: ["escape"] };
