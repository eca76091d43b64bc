import type { InputEvent } from "../../../../render/frontend.ts";
import type { Scene } from "../../../../render/scene.ts";
import { pressedKey } from "../../input/common_keys.ts";
import {
  type Action,
  ACTION_LABELS,
  actionOf,
  ACTIONS,
  bindKeys,
  LAYOUT_NAMES,
  parseKey,
  withChanges,
} from "../../../player/keys.ts";
import { type ListItem, ListScreen } from "../list_screen.ts";
import type { Context, Screen } from "../../screen.ts";
import { messageOf, sentence } from "../../../player/errors.ts";
import { choiceItem } from "./choice_item.ts";

/** The layout, and each action's keys. */
export function keysMenu(context: Context): Screen {
  const actionItem = (action: Action): ListItem => ({
    cells: [sentence(ACTION_LABELS[action]), context.bindings[action].join(" ") || "(none)"],
    choose: () =>
      context.open(
        keyPrompt(context, list, action, (key) => list.expect(rebind(context, action, key))),
      ),
  });
  const list: ListScreen = new ListScreen(context, () => ({
    title: "Keys",
    verb: "rebind",
    items: [
      choiceItem("Layout", LAYOUT_NAMES, context.settings.layout, {
        help: "Where the keys that move and turn a piece lie.",
        set(layout) {
          const change = () => context.changeSettings({ layout, keys: {} });
          if (Object.keys(context.settings.keys).length === 0) return change();
          context.open(layoutQuestion(context, list, layout, () => list.expect(change())));
        },
      }),
      ...ACTIONS.map(actionItem),
    ],
  }));
  return list;
}

/** Asks before rebindings are lost. Enter, which led here, is no yes. */
function layoutQuestion(context: Context, list: Screen, layout: string, agree: () => void): Screen {
  const overlay = {
    title: `Change to ${layout}?`,
    text: ["The keys that you have rebound will be forgotten."],
    hints: [{ keys: ["y"], label: "change" }, { keys: ["escape"], label: "keep my keys" }],
  };
  return {
    scene: (): Scene => ({ ...list.scene(), hints: [], overlay }),
    handle(event: InputEvent): void {
      const key = pressedKey(event);
      if (key === undefined || key === "shift") return;
      context.back();
      if (key === "y") agree();
    },
  };
}

/** Asks for one key, over the list. */
function keyPrompt(
  context: Context,
  list: Screen,
  action: Action,
  use: (key: string) => void,
): Screen {
  const canCancel = action !== "menu";
  const overlay = {
    title: sentence(ACTION_LABELS[action]),
    text: ["Press the new key."],
    hints: canCancel ? [{ keys: ["escape"], label: "cancel" }] : [],
  };
  return {
    scene: (): Scene => ({ ...list.scene(), hints: [], overlay }),
    handle(event: InputEvent): void {
      if (event.type !== "key") return;
      const { key, motion } = event;
      // Until Shift comes up, it may be on its way to a sign such as "?".
      if (motion !== (key === "shift" ? "release" : "press")) return;
      context.back();
      if (key !== "escape" || !canCancel) use(key);
    },
  };
}

/** An action that loses its last key this way gets the one that was given up. */
async function rebind(context: Context, action: Action, key: string): Promise<string | undefined> {
  const { bindings, settings } = context;
  const loser = actionOf(bindings, parseKey(key));
  const isSwap = loser !== undefined && loser !== action && bindings[loser].length === 1;
  const swap = isSwap ? { [loser]: bindings[action].slice(0, 1) } : {};
  const keys = withChanges(settings.keys, { ...swap, [action]: [key] });
  try {
    bindKeys(settings.layout, keys);
  } catch (error) {
    return `That ${messageOf(error)}.`;
  }
  // The layout may have come from an option, and the keys make sense under no other.
  const warning = await context.changeSettings({ layout: settings.layout, keys });
  const swapped = isSwap ? context.bindings[loser].join(" ") || "no key" : undefined;
  return warning ?? (swapped && `"${ACTION_LABELS[loser!]}" now has ${swapped}.`);
}
