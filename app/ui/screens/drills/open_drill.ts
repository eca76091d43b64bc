import { type DrillName, type TacticRules, tacticRulesFor } from "../../../player/drills/names.ts";
import type { Context, Screen } from "../../screen.ts";
import { DrillScreen } from "./drill_screen.ts";
import { FinesseScreen } from "./finesse_screen.ts";
import { MistakesDrill } from "./mistakes_drill.ts";
import { TacticsDrill } from "./tactics_drill.ts";

export function openDrill(
  context: Context,
  name: DrillName,
  rules: TacticRules = tacticRulesFor(context.settings.rules),
): Screen {
  if (name === "finesse") return new FinesseScreen(context);
  const drill = name === "tactics" ? new TacticsDrill(context, rules) : new MistakesDrill(context);
  return new DrillScreen(context, drill);
}
