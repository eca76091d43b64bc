import { counted } from "../../../../engine/counted.ts";
import { hasFrames } from "../../../../engine/rules/rules.ts";
import { LazyScreen } from "../lazy_screen.ts";
import { type List, type ListItem, ListScreen } from "../list_screen.ts";
import { continueStored, newGame, playableRules } from "../new_game.ts";
import { listOfReplay, listTitle } from "../../../player/scores/score_list.ts";
import type { Context, Screen } from "../../screen.ts";
import type { UnfinishedGame } from "../../../player/store.ts";
import { levelItem, modeItems, rulesItem } from "./game_items.ts";
import { keysMenu } from "./keys_menu.ts";
import { optionsMenu } from "./options_menu.ts";
import { replaysScreen, scoresScreen } from "./scores_screen.ts";
import { watchMenu } from "./watch_menu.ts";

/** The way to everything. */
export function mainMenu(
  context: Context,
  covers: boolean,
  saving: Promise<unknown>,
): Screen {
  let unfinished: UnfinishedGame | null = null;

  async function findUnfinished(): Promise<void> {
    await saving;
    const game = await context.store.unfinishedGame();
    if (game && !context.isContinuing(game.id)) unfinished = game;
  }

  async function openPuzzles(): Promise<void> {
    // The pack comes first: on a page whose server is gone, only its failure has words for that.
    const puzzles = await context.screens.puzzles(await context.puzzles());
    if (screen.isLive) context.open(puzzles);
  }

  const opens = (label: string, menu: (context: Context) => Screen, help?: string): ListItem => ({
    cells: [label],
    help,
    choose: () => context.open(menu(context)),
  });
  const list = (): List => ({
    title: "Stackwell",
    isLast: !covers,
    items: [
      ...covers ? [{ cells: ["Back"], choose: () => context.back() }] : [],
      { cells: ["New game"], choose: () => context.startOver(newGame(context)) },
      ...unfinished ? [continueItem(context, screen, unfinished)] : [],
      ...gameItems(context),
      opens("Versus", lazyVersusMenu, "A duel, in which your clears send garbage."),
      opens("Watch an agent", watchMenu, "See the computer play, and why it moves as it does."),
      opens("Your own position", () => context.screens.position(), "Paste a board or a fumen."),
      { cells: ["Puzzles"], help: "Short lessons, with no clock.", choose: openPuzzles },
      opens("Scores", scoresScreen),
      opens("Replays", replaysScreen),
      opens("Keys", keysMenu),
      opens("Options", optionsMenu),
      ...context.frontend.canQuit ? [{ cells: ["Quit"], choose: () => context.quit() }] : [],
    ],
  });
  const screen: ListScreen = new ListScreen(context, list);
  return screen.expect(findUnfinished());
}

function lazyVersusMenu(context: Context): Screen {
  return new LazyScreen(context, "Versus", async () => {
    const { versusMenu } = await import("./versus_menu.ts");
    return () => versusMenu(context);
  });
}

function continueItem(context: Context, screen: ListScreen, game: UnfinishedGame): ListItem {
  const list = listTitle({ ...listOfReplay(game.replay), aided: false });
  return {
    cells: ["Continue", `${list}, ${counted(game.replay.result.score, "point")}`],
    help: "The last game that was left in mid-play. Earlier ones are under Replays.",
    choose: () => continueStored(context, game.id, screen),
  };
}

function gameItems(context: Context): ListItem[] {
  const { ruleSets, settings } = context;
  const playable = playableRules(context);
  const names = Object.keys(ruleSets).filter((name) => hasFrames(ruleSets[name]));
  const current = names.includes(settings.rules) ? settings.rules : playable.name;
  return [
    rulesItem(context, names, current, (rules) => context.changeSettings({ rules })),
    ...modeItems(settings.mode, (mode) => context.changeSettings({ mode })),
    levelItem(playable, settings.level, (level) => context.changeSettings({ level })),
  ];
}
