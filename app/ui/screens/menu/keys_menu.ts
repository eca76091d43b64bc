import type { KeyEvent } from "../../../../render/frontend.ts";
import { messageOf, sentence } from "../../../player/errors.ts";
import {
  bindKeys,
  KEY_USE_LABELS,
  KEY_USES,
  type KeyUse,
  type Layout,
  LAYOUT_NAMES,
  parseKey,
  useOf,
  withChanges,
} from "../../../player/keys.ts";
import { ask, openBox } from "../../dialog.ts";
import { backOffer, type Feedback } from "../../offer.ts";
import type { Context, Screen } from "../../screen.ts";
import { chooser, type ListItem } from "../list_items.ts";
import { ListScreen } from "../list_screen.ts";

/** The layout, and the keys of each use. */
export function keysMenu(context: Context): Screen {
  const useItem = (use: KeyUse): ListItem => ({
    label: sentence(KEY_USE_LABELS[use]),
    detail: context.bindings[use].join(" ") || "(none)",
    open: () => askForKey(context, use),
  });
  return new ListScreen(context, () => ({
    title: "Keys",
    items: [
      {
        choice: chooser("Layout", LAYOUT_NAMES, context.settings.layout, {
          set: (layout) => resetKeys(context, { layout }, `Change to ${layout}?`, "change"),
        }),
        help: "Where the keys that move and rotate a piece lie.",
      },
      {
        label: "Reset",
        help: "Goes back to the layout's own keys.",
        open: () => resetKeys(context, {}, "Reset the keys?", "reset"),
      },
      ...KEY_USES.map(useItem),
    ],
  }));
}

/** Asks before rebindings are lost. */
function resetKeys(
  context: Context,
  also: { layout?: Layout },
  title: string,
  yes: string,
): Feedback {
  const change = (): Feedback => context.changeSettings({ ...also, keys: {} });
  if (Object.keys(context.settings.keys).length === 0) return change();
  const text = "The keys that you have rebound will be forgotten.";
  ask(context, { title, text, yes, no: "keep my keys", yesKey: "y" }, change);
}

function askForKey(context: Context, use: KeyUse): void {
  const overlay = {
    title: sentence(KEY_USE_LABELS[use]),
    text: ["Press the new key."],
    wantsKey: true,
  };
  // Any key can be the answer but the one that cancels. Esc can only ever be bound to going back.
  const cancel = { ...backOffer("cancel", () => context.back()), use: undefined, keys: ["escape"] };
  const takesEscape = use === "menu" && !context.bindings.menu.includes("escape");
  openBox(context, () => overlay, {
    offers: () => [takesEscape ? { ...cancel, use, keys: [] } : cancel],
    captureKey({ key, motion }: KeyEvent): Feedback {
      // Until Shift comes up, it may be on its way to a sign such as "?".
      if (motion !== (key === "shift" ? "release" : "press")) return;
      context.back();
      return rebind(context, use, key);
    },
  });
}

/** A use that loses its last key this way gets the one that was given up. */
async function rebind(context: Context, use: KeyUse, key: string): Promise<string | undefined> {
  const { bindings, settings } = context;
  const loser = useOf(bindings, parseKey(key));
  const isSwap = loser !== undefined && loser !== use && bindings[loser].length === 1;
  const swap = isSwap ? { [loser]: bindings[use].slice(0, 1) } : {};
  const keys = withChanges(settings.keys, { ...swap, [use]: [key] });
  try {
    bindKeys(settings.layout, keys);
  } catch (error) {
    return `That ${messageOf(error)}.`;
  }
  const warning = await context.changeSettings({ keys });
  const swapped = isSwap ? context.bindings[loser].join(" ") || "no key" : undefined;
  return warning ?? (swapped && `"${KEY_USE_LABELS[loser!]}" now has ${swapped}.`);
}
