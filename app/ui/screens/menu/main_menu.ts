import { counted } from "../../../../engine/counted.ts";
import { MODES } from "../../../../engine/modes/registry.ts";
import { hasFrames } from "../../../../engine/rules/rules.ts";
import type { GameChoice } from "../../../player/levels.ts";
import { listOfReplay } from "../../../player/scores/score_list.ts";
import type { UnfinishedGame } from "../../../player/store.ts";
import { gameTitle } from "../../scores/titles.ts";
import type { Context, Screen } from "../../screen.ts";
import { LazyScreen } from "../lazy_screen.ts";
import type { ListItem } from "../list_items.ts";
import { ListScreen } from "../list_screen.ts";
import { continueStored, newGame } from "../new_game.ts";
import {
  gameItem,
  isSameGame,
  kindItems,
  modeGame,
  rememberedLevel,
  rulesGame,
} from "./game_items.ts";
import { practiceMenu } from "./practice_menu.ts";

/** The games that are one step from the start. */
const FRONT_GAMES: Readonly<Record<string, GameChoice>> = {
  Classic: rulesGame("classic"),
  Sprint: modeGame("sprint"),
  NES: rulesGame("nes"),
};

/** The front door: a short list of things to do. */
export function mainMenu(context: Context): Screen {
  let unfinished: UnfinishedGame | null = null;

  async function findUnfinished(): Promise<void> {
    const before = JSON.stringify([unfinished?.id, unfinished?.replay.result]);
    // If the store fails now, the game that it offered before must not be offered again.
    unfinished = null;
    const game = unfinished = await context.store.unfinishedGame();
    if (game && JSON.stringify([game.id, game.replay.result]) !== before) screen.select("Continue");
  }

  const screen = new ListScreen(context, () => ({
    title: "Stackwell",
    items: [
      ...unfinished ? [continueItem(context, unfinished)] : [],
      ...ownGameItems(context),
      ...Object.entries(FRONT_GAMES).map(([label, game]) => gameItem(context, game, label)),
      link(
        context,
        "More games",
        moreGames,
        "The daily sprint, every other mode and rule set, and your own position.",
      ),
      link(context, "Versus", versusMenu, "A duel, in which your clears send garbage, or a race."),
      link(context, "Practice", practiceMenu, "Lessons and drills, with no clock."),
      link(context, "Watch", watchMenu, "See the AI play, and why it moves as it does."),
      link(context, "Progress", progressMenu, "Your trends, top tens and replays."),
      link(
        context,
        "Options",
        ({ screens }) => screens.options(),
        "Your name, controls, handling, looks and sound.",
      ),
      ...context.frontend.canQuit ? [{ label: "Quit", open: () => context.quit() }] : [],
    ],
  }), findUnfinished);
  const own = Object.keys(FRONT_GAMES).find((label) =>
    isSameGame(FRONT_GAMES[label], context.settings)
  );
  if (own) screen.select(own);
  return screen;
}

/** The row that opens another screen. */
function link(
  context: Context,
  label: string,
  make: (context: Context) => Screen,
  help: string,
): ListItem {
  return { label, help, open: () => context.open(make(context)) };
}

function continueItem(context: Context, game: UnfinishedGame): ListItem {
  const { replay } = game;
  return {
    label: "Continue",
    detail: `${gameTitle(listOfReplay(replay))}, ${counted(replay.result.score, "point")}`,
    help: "The last game that was left in mid-play. Earlier ones are among the replays.",
    open: () => continueStored(context, game.id),
  };
}

/** The game that the settings or the command's options name, unless it has a row already. */
function ownGameItems(context: Context): ListItem[] {
  const { settings } = context;
  const isOffered = playableNames(context).includes(settings.rules) && !isFrontGame(settings);
  return isOffered ? [{ ...gameItem(context, settings), id: "own game" }] : [];
}

function isFrontGame(game: GameChoice): boolean {
  return Object.values(FRONT_GAMES).some((front) => isSameGame(front, game));
}

function playableNames({ ruleSets }: Context): string[] {
  return Object.keys(ruleSets).filter((name) => hasFrames(ruleSets[name]));
}

function moreGames(context: Context): Screen {
  const games = [
    ...Object.keys(MODES).filter((name) => name !== "endless").map(modeGame),
    ...playableNames(context).map(rulesGame),
  ].filter((game) => !isFrontGame(game));
  return new ListScreen(context, () => ({
    title: "More games",
    items: [
      link(
        context,
        "Daily sprint",
        dailyMenu,
        "The same pieces for everyone, and a streak to keep.",
      ),
      ...games.map((game) => gameItem(context, game)),
      link(context, "Custom game", customGame, "Any mode under any rules."),
      link(
        context,
        "Your own position",
        () => context.screens.position(),
        "Paste a board or a fumen.",
      ),
    ],
  }));
}

function customGame(context: Context): Screen {
  const names = playableNames(context);
  const { rules, mode } = context.settings;
  let game: GameChoice = { rules: names.includes(rules) ? rules : names[0], mode };
  return new ListScreen(context, () => ({
    title: "Custom game",
    items: [
      { label: "Start", open: () => context.open(newGame(context, {}, game)) },
      ...kindItems(context, names, game, (chosen) => void (game = chosen)),
      { choice: rememberedLevel(context, game), help: "On a higher level, pieces fall faster." },
    ],
  }));
}

function progressMenu(context: Context): Screen {
  return new ListScreen(context, () => ({
    title: "Progress",
    items: [
      link(context, "Trends", trendsScreen, "Your bests, and how you improve over the weeks."),
      link(context, "Top tens", ({ screens }) => screens.scores(), "Your best games of each kind."),
      link(context, "Replays", replaysScreen, "Your latest games, to watch, review or continue."),
    ],
  }));
}

function trendsScreen(context: Context): Screen {
  return new LazyScreen(context, "Trends", async () => {
    const { TrendsScreen } = await import("./trends_screen.ts");
    return () => new TrendsScreen(context);
  });
}

function replaysScreen(context: Context): Screen {
  return new LazyScreen(context, "Replays", async () => {
    const { replaysScreen } = await import("./scores_screen.ts");
    return () => replaysScreen(context);
  });
}

function dailyMenu(context: Context): Screen {
  return new LazyScreen(context, "Daily sprint", async () => {
    const { dailyMenu } = await import("./daily_menu.ts");
    return () => dailyMenu(context);
  });
}

function versusMenu(context: Context): Screen {
  return new LazyScreen(context, "Versus", async () => {
    const { versusMenu } = await import("./versus_menu.ts");
    return () => versusMenu(context);
  });
}

function watchMenu(context: Context): Screen {
  return new LazyScreen(context, "Watch", async () => {
    const { watchMenu } = await import("./watch_menu.ts");
    return () => watchMenu(context);
  });
}
