import { sentence } from "../../../player/errors.ts";
import { DEFAULT_GAMEPAD, PAD_USES, type PadUse, rebindPad } from "../../../player/gamepad.ts";
import { KEY_USE_LABELS } from "../../../player/keys.ts";
import { ask, openBox } from "../../dialog.ts";
import { backOffer } from "../../offer.ts";
import type { Context, Screen } from "../../screen.ts";
import { ListScreen } from "../list_screen.ts";

/** The gamepad's input for each use. */
export function gamepadMenu(context: Context): Screen {
  const reset = (): void => {
    const text = "The buttons that you have rebound will be forgotten.";
    const question = { title: "Reset the gamepad?", text, yes: "reset", yesKey: "y" };
    ask(context, question, () => context.changeSettings({ gamepad: DEFAULT_GAMEPAD }));
  };
  return new ListScreen(context, () => ({
    title: "Gamepad",
    text: ["Plug in a pad and press any of its buttons. In a duel, each player can have one."],
    items: [
      ...PAD_USES.map((use) => ({
        label: sentence(KEY_USE_LABELS[use]),
        detail: context.settings.gamepad[use].join(", ") || "(none)",
        open: () => askForInput(context, use),
      })),
      { label: "Reset", help: "Goes back to the standard mapping.", open: reset },
    ],
  }));
}

function askForInput(context: Context, use: PadUse): void {
  const title = sentence(KEY_USE_LABELS[use]);
  openBox(context, () => ({ title, text: ["Press it on the pad."], wantsPadInput: true }), {
    offers: () => [backOffer("cancel", () => context.back())],
    edit(event) {
      if (event.type !== "padInput") return;
      context.back();
      const gamepad = rebindPad(context.settings.gamepad, use, event.input);
      return context.changeSettings({ gamepad });
    },
  });
}
