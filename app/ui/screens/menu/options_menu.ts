import { counted } from "../../../../engine/counted.ts";
import { modern } from "../../../../engine/rules/builtin.ts";
import type { Looks } from "../../../../render/frontend.ts";
import { cleanName } from "../../../player/scores/player_name.ts";
import {
  FRAME_MS,
  HANDLING_RANGES,
  LOOK_CHOICES,
  type Settings,
} from "../../../player/settings.ts";
import { nameField } from "../../input/text_field.ts";
import type { Context, Screen } from "../../screen.ts";
import { chooser, type ListItem } from "../list_items.ts";
import { ListScreen } from "../list_screen.ts";
import { gamepadMenu } from "./gamepad_menu.ts";
import { keysMenu } from "./keys_menu.ts";

const LOOK_LABELS: Readonly<Record<keyof Looks, string>> = {
  colors: "Colours",
  glyphs: "Glyphs",
  palette: "Palette",
  bell: "Bell",
  sound: "Sound",
  touch: "Touch",
  gamepad: "Gamepad",
};

const LOOK_HELP: typeof LOOK_LABELS = {
  colors: "How many colours your terminal shows. Try fewer if the pieces look wrong.",
  glyphs: "Try ascii if the well looks crooked.",
  palette: "The pieces' colours. The second set is made for colour-blind eyes.",
  bell: "Rings the terminal's bell for lines, levels and the game's end.",
  sound: "The game's sound effects.",
  gamepad: "Rebind your gamepad's buttons.",
  touch: "Swipes and taps on the well, or buttons under your thumbs.",
};

const FACTORS = [null, 1, 2, 5, 6, 10, 15, 20, 30, 40, "instant"] as const;
const SCOPE = "For modern rules, from the next game on.";

/** The player's name, keys, handling, looks and sound. */
export function optionsMenu(context: Context): Screen {
  let lastName = "";

  function item<Name extends keyof Settings>(
    label: string,
    name: Name,
    values: readonly Settings[Name][],
    { help, show }: { help?: string; show?(value: Settings[Name]): string } = {},
  ): ListItem {
    const set = (value: Settings[Name]) => context.changeSettings({ [name]: value });
    return { choice: chooser(label, values, context.settings[name], { show, set }), help };
  }

  const framesItem = (label: string, name: "shiftDelay" | "shiftRepeat", help: string): ListItem =>
    item(label, name, framesIn(HANDLING_RANGES[name]), {
      help: `${help} ${SCOPE}`,
      show: (frames) => frames === null ? `usual: ${framesText(modern[name])}` : framesText(frames),
    });

  function lookItem(name: keyof Looks): ListItem {
    const [label, help] = [LOOK_LABELS[name], LOOK_HELP[name]];
    if (name === "gamepad") return { label, help, open: () => context.open(gamepadMenu(context)) };
    return item(label, name, LOOK_CHOICES[name], { help });
  }

  return new ListScreen(context, () => ({
    title: "Options",
    items: [
      {
        field: nameField(context.settings.name ?? lastName),
        help: "The name on your scores from now on.",
        submit: (text) => context.changeSettings({ name: cleanName(text) || null }),
      },
      context.frontend.lacksKeys ? lookItem("touch") : {
        label: "Keys",
        detail: context.settings.layout,
        help: "Pick a layout, or rebind any key.",
        open: () => context.open(keysMenu(context)),
      },
      framesItem("DAS", "shiftDelay", "How long a move is held before the piece slides."),
      framesItem("ARR", "shiftRepeat", "How long each step of a slide takes."),
      item("SDF", "softDropFactor", FACTORS, {
        help: `A soft drop's speed, by TETR.IO's numbers. ${SCOPE}`,
        show: (factor) => factor === null ? "usual: about 7" : String(factor),
      }),
      item("Ghost", "ghost", [true, false], { help: "Shows where the piece would land." }),
      item("Statistics", "statistics", [true, false], {
        help: "Shows your figures, and how often each piece has come.",
      }),
      ...context.frontend.looksOffered
        .filter((name) => name !== "touch" || !context.frontend.lacksKeys)
        .map(lookItem),
    ],
  }), async () => void (lastName = await context.store.lastName()));
}

function framesIn({ min, max }: { min: number; max: number }): (number | null)[] {
  return [null, ...Array.from({ length: max - min + 1 }, (_, i) => min + i)];
}

function framesText(frames: number): string {
  if (frames === 0) return "0, instant";
  return `${counted(frames, "frame")}, ${Math.round(frames * FRAME_MS)} ms`;
}
