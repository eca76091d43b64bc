import type { InputEvent } from "../../../../render/frontend.ts";
import type { Panel, Scene } from "../../../../render/scene.ts";
import { doCommonAction, pressedKey } from "../../input/common_keys.ts";
import { actionOf } from "../../../player/keys.ts";
import type { Context, Screen } from "../../screen.ts";

/** All the words of a panel, page by page, in a box over its scene. `key` turns the page. */
export function readingScreen(context: Context, under: Scene, panel: Panel, key: string): Screen {
  let turns = 0;
  return {
    scene: () => ({
      ...under,
      hints: [],
      overlay: { ...panel, paging: { turns, key }, hints: [{ keys: ["escape"], label: "back" }] },
    }),
    handle(event: InputEvent): void {
      const pressed = pressedKey(event);
      if (pressed === undefined) return;
      const action = actionOf(context.bindings, pressed);
      if (pressed === key) turns++;
      else if (pressed === "escape" || action === "menu") context.back();
      else doCommonAction(context, action);
    },
  };
}
