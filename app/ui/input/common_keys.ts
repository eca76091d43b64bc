import type { InputEvent } from "../../../render/frontend.ts";
import type { Hint } from "../../../render/scene.ts";
import { type Action, hintsFor } from "../../player/keys.ts";
import type { Context } from "../screen.ts";

/** The key of an event that is a fresh press. */
export function pressedKey(event: InputEvent): string | undefined {
  return event.type === "key" && event.motion === "press" ? event.key : undefined;
}

/** The key of an event that is a press, or a repeat of a held key. */
export function struckKey(event: InputEvent): string | undefined {
  return event.type === "key" && event.motion !== "release" ? event.key : undefined;
}

/** Does what `menu`, `quit` and `mute` do on any screen that has no other use for them. */
export function doCommonAction(context: Context, action: Action | undefined): void {
  if (action === "menu") context.openMenu();
  else if (action === "quit") context.quit();
  else if (action === "mute") {
    const look = soundLook(context);
    void context.changeSettings({ [look]: !context.settings[look] });
  }
}

/** The hints for `doCommonAction`. */
export function commonHints(context: Context, menuLabel = "menu"): Hint[] {
  const look = soundLook(context);
  const isAudible = context.settings[look];
  return hintsFor(context.bindings, {
    [menuLabel]: ["menu"],
    quit: context.frontend.canQuit ? ["quit"] : [],
    [isAudible ? "mute" : "sound"]: isAudible || look === "sound" ? ["mute"] : [],
  });
}

function soundLook({ frontend }: Context): "sound" | "bell" {
  return frontend.looksOffered.includes("sound") ? "sound" : "bell";
}
