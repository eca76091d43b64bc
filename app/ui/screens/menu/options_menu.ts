import { counted } from "../../../../engine/counted.ts";
import { LOOK_CHOICES, type Looks } from "../../../../render/frontend.ts";
import { type ListItem, ListScreen } from "../list_screen.ts";
import type { Context, Screen } from "../../screen.ts";
import { FRAME_MS, HANDLING_RANGES, type Settings } from "../../../player/settings.ts";
import { choiceItem } from "./choice_item.ts";

const LOOK_LABELS: Readonly<Record<keyof Looks, string>> = {
  colors: "Colours",
  glyphs: "Glyphs",
  palette: "Palette",
  bell: "Bell",
  sound: "Sound",
};

const FACTORS = [null, 1, 2, 5, 6, 10, 15, 20, 30, 40, 60, 100, "instant"] as const;
const RULES_OWN = "as the rules";
const SCOPE = "For modern rules, from the next game on.";

/** Looks, sound and handling. */
export function optionsMenu(context: Context): Screen {
  function item<Name extends keyof Settings>(
    label: string,
    name: Name,
    values: readonly Settings[Name][],
    wording: { help?: string; show?(value: Settings[Name]): string } = {},
  ): ListItem {
    const set = (value: Settings[Name]) => context.changeSettings({ [name]: value });
    return choiceItem(label, values, context.settings[name], { ...wording, set });
  }

  return new ListScreen(context, () => ({
    title: "Options",
    items: [
      item("Ghost", "ghost", [true, false], { help: "Shows where the piece would land." }),
      item("Statistics", "statistics", [true, false], {
        help: "Shows your figures, and how often each piece has come.",
      }),
      ...context.frontend.looksOffered.map((name) =>
        item(LOOK_LABELS[name], name, LOOK_CHOICES[name])
      ),
      item("DAS", "shiftDelay", framesIn(HANDLING_RANGES.shiftDelay), {
        help: `How long a held key waits before the piece slides. ${SCOPE}`,
        show: showFrames,
      }),
      item("ARR", "shiftRepeat", framesIn(HANDLING_RANGES.shiftRepeat), {
        help: `How long each step of a slide takes. ${SCOPE}`,
        show: showFrames,
      }),
      item("SDF", "softDropFactor", FACTORS, {
        help: `How many times faster than gravity a soft drop is. ${SCOPE}`,
        show: (factor) => typeof factor === "number" ? `${factor}×` : factor ?? RULES_OWN,
      }),
    ],
  }));
}

function framesIn({ min, max }: { min: number; max: number }): (number | null)[] {
  return [null, ...Array.from({ length: max - min + 1 }, (_, i) => min + i)];
}

function showFrames(frames: number | null): string {
  if (frames === null) return RULES_OWN;
  if (frames === 0) return "0, instant";
  return `${counted(frames, "frame")}, ${Math.round(frames * FRAME_MS)} ms`;
}
