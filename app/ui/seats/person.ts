import { type Bindings, KEY_USES, type KeyChanges } from "../../player/keys.ts";
import { Controls } from "../input/controls.ts";
import type { Player } from "./seat.ts";

/** What the only person in a duel is called, until they have a name. */
export const YOU = "You";

const NO_KEYS = Object.fromEntries(KEY_USES.map((use) => [use, []])) as KeyChanges as Bindings;

/** The person at this front end, with their own name, keys and handling. */
export const PERSON: Player = person();

/**
 * Two people at one keyboard, left seat first. Their keys are letters and arrows, which every terminal
 * reports and every national layout has without Shift, and none needs to be held.
 */
export const TWO_PEOPLE: readonly [Player, Player] = [
  person("Left", {
    ...NO_KEYS,
    ...{ left: ["a"], right: ["d"], softDrop: ["s"], hardDrop: ["w"] },
    ...{ counterClockwise: ["c"], clockwise: ["v"], hold: ["b"] },
  }),
  person("Right", {
    ...NO_KEYS,
    ...{ left: ["left"], right: ["right"], softDrop: ["down"], hardDrop: ["up"] },
    ...{ counterClockwise: ["j"], clockwise: ["k"], hold: ["l"] },
  }),
];

function person(name?: string, keys?: Bindings): Player {
  return {
    isLive: true,
    handling: ({ settings }) => settings,
    sit({ context, match }) {
      const controls = new Controls();
      // The game may have been left with a button down, which would swallow its first press.
      if (match.game.frame > 0) controls.releaseAll();
      const input = {
        controls,
        get bindings() {
          return keys ?? context.bindings;
        },
      };
      return { name: name ?? (context.settings.name || YOU), controller: controls, input };
    },
  };
}
