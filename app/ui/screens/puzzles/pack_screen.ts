import { type ListItem, ListScreen } from "../list_screen.ts";
import type { Context, Screen } from "../../screen.ts";
import { describeGoal } from "../../../player/puzzles/goal.ts";
import { PackProgress } from "../../../player/puzzles/progress.ts";
import type { Pack, Puzzle } from "../../../player/puzzles/pack.ts";
import { PuzzleScreen } from "./puzzle_screen.ts";

/** The list of a pack's puzzles, from which the open ones are played. */
export function puzzlesScreen(context: Context, pack: Pack): Screen {
  let progress: PackProgress | undefined;
  const screen = new ListScreen(context, () => ({
    title: pack.title,
    text: progress && [`${progress.tally()}.`],
    verb: "play",
    items: progress ? itemsOf(context, progress) : [],
  }));
  return screen.expect(
    PackProgress.resume(pack, context.store).then((resumed) => (progress = resumed).takeWarning()),
  );
}

function itemsOf(context: Context, progress: PackProgress): ListItem[] {
  const next = progress.nextUnsolved();
  return progress.pack.puzzles.map((puzzle) => {
    const state = progress.stateOf(puzzle);
    const cells = [puzzle.title, state, describeGoal(puzzle.goal), puzzle.rules.name];
    if (state === "locked") return { cells, help: howToOpen(progress.pack, puzzle) };
    const choose = (): void => context.open(new PuzzleScreen(context, progress, puzzle));
    return { cells, choose, marked: puzzle === next };
  });
}

function howToOpen({ puzzles }: Pack, puzzle: Puzzle): string {
  const keys = puzzles.filter(({ exits }) => exits.some(({ to }) => puzzles[to] === puzzle));
  return `It opens when you solve ${keys.map(({ title }) => `"${title}"`).join(" or ")}.`;
}
