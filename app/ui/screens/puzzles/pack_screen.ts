import type { ListItem } from "../list_items.ts";
import { ListScreen } from "../list_screen.ts";
import type { Context, Screen } from "../../screen.ts";
import { describeGoal } from "../../../player/puzzles/goal.ts";
import { PackProgress } from "../../../player/puzzles/progress.ts";
import type { Pack, Puzzle } from "../../../player/puzzles/pack.ts";
import { rulesTitle } from "../../scores/titles.ts";
import { PuzzleScreen } from "./puzzle_screen.ts";

const COLUMNS = ["Puzzle", "State", "Goal", "Rules"].map((title) => ({
  title,
  align: "left" as const,
}));

/** The list of a pack's puzzles, from which the open ones are played. */
export function puzzlesScreen(context: Context, pack: Pack): Screen {
  let progress: PackProgress | undefined;
  return new ListScreen(context, () => ({
    title: pack.title,
    text: progress && [`${progress.tally()}.`],
    verb: "play",
    columns: COLUMNS,
    items: progress ? itemsOf(context, progress) : [],
  }), async () => (progress = await PackProgress.resume(pack, context.store)).takeWarning());
}

function itemsOf(context: Context, progress: PackProgress): ListItem[] {
  const next = progress.nextUnsolved();
  return progress.pack.puzzles.map((puzzle) => {
    const state = progress.stateOf(puzzle);
    const cells = [puzzle.title, state, describeGoal(puzzle.goal), rulesTitle(puzzle.rules.name)];
    if (state === "locked") return { cells, help: howToOpen(progress.pack, puzzle) };
    const open = (): void => context.open(new PuzzleScreen(context, progress, puzzle));
    return {
      cells,
      open,
      isMarked: puzzle === next,
      mood: state === "solved" ? "good" : undefined,
    };
  });
}

function howToOpen({ puzzles }: Pack, puzzle: Puzzle): string {
  const keys = puzzles.filter(({ exits }) => exits.some(({ to }) => puzzles[to] === puzzle));
  return `It opens when you solve ${keys.map(({ title }) => `"${title}"`).join(" or ")}.`;
}
