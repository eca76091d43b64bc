import {
  type DrillName,
  TACTIC_RULES,
  type TacticRules,
  tacticRulesFor,
} from "../../../player/drills/names.ts";
import { rulesTitle } from "../../scores/titles.ts";
import type { Context, Screen } from "../../screen.ts";
import { chooser } from "../list_items.ts";
import { ListScreen } from "../list_screen.ts";

/** The lessons, and the drills that follow them. */
export function practiceMenu(context: Context): Screen {
  let rules = tacticRulesFor(context.settings.rules);
  const drill = (name: DrillName) => (): void => context.open(context.screens.drill(name, rules));
  const finesse = {
    label: "Finesse",
    help: "Put each piece on its outline with the fewest keys.",
    open: drill("finesse"),
  };
  // Finesse counts keys, and a finger on the well presses none.
  const hasKeys = !context.frontend.playsByGestures;

  async function openLessons(): Promise<void> {
    // The pack is fetched before the screen's code. If a page's server is gone, this gives the
    // clearer error.
    const lessons = await context.screens.puzzles(await context.puzzles());
    if (context.top === screen) context.open(lessons);
  }

  const screen = new ListScreen(context, () => ({
    title: "Practice",
    items: [{
      label: "Lessons",
      help: "Short puzzles that teach one idea each.",
      open: openLessons,
    }, {
      label: "Your mistakes",
      help: "The worst positions of your own games, until you have learnt them.",
      open: drill("mistakes"),
    }, {
      label: "Tactics",
      help: "Find the one best move, and raise your rating.",
      choice: chooser<TacticRules>("Rules", TACTIC_RULES, rules, {
        show: rulesTitle,
        set: (chosen) => void (rules = chosen),
      }),
      open: drill("tactics"),
    }, ...hasKeys ? [finesse] : []],
  }));
  return screen;
}
