import { modeNamed, modeRulesOf } from "../../../../engine/modes/registry.ts";
import type { Plot } from "../../../../render/scene.ts";
import { ownSeat } from "../../../player/scores/history.ts";
import { resultOf, resultText } from "../../../player/scores/result.ts";
import { isByTime, listTitle, scoreListOf } from "../../../player/scores/score_list.ts";
import type { Score, ScoreList } from "../../../player/store.ts";
import { keyed, when } from "../../offer.ts";
import {
  localDay,
  rankingColumns,
  RECENT_COLUMNS,
  type ScoreColumn,
} from "../../scores/columns.ts";
import { askForName } from "../../scores/rename.ts";
import { gameTitle } from "../../scores/titles.ts";
import type { Context, Screen } from "../../screen.ts";
import { openShared } from "../link_box.ts";
import { chooser, type ListItem } from "../list_items.ts";
import { type List, ListScreen } from "../list_screen.ts";
import { continueStored, playableRules } from "../new_game.ts";
import { raceOffer } from "../race_offer.ts";

/** A list, and perhaps a game to mark on it. */
type Marked = Pick<Score, "list"> & Partial<Pick<Score, "id">>;

/** The top tens, from that of a game just saved, which is marked, or else that of the last game. */
export function scoresScreen(context: Context, saved?: Marked): Screen {
  const { store } = context;
  let wanted = saved?.list;
  let list = wanted ?? listInForce(context);
  let lists = [list];
  let scores: Score[] = [];
  let latest: Score[] = [];

  async function load(): Promise<void> {
    const stored = await store.scoreLists();
    latest = await store.recentGames();
    const shown = wanted ?? latest.find(({ rank }) => rank !== null)?.list ?? list;
    scores = await store.topScores(shown);
    list = stored.find((other) => listTitle(other) === listTitle(shown)) ?? shown;
    lists = stored;
  }

  function turnTo(other: ScoreList): void {
    wanted = other;
    screen.reload();
  }

  const screen: ListScreen = new ListScreen(context, () => ({
    title: `Top ten: ${gameTitle(list)}`,
    ...tableOf(context, rankingColumns(list), scores, saved),
    plot: progressPlot(list, latest, saved?.id),
    tabs: chooser("Other lists", lists, list, { show: gameTitle, set: turnTo }),
  }), load);
  return screen;
}

function listInForce(context: Context): ScoreList {
  const mode = modeNamed(context.settings.mode);
  const isRanked = modeRulesOf(mode).ranking !== "none";
  return scoreListOf(playableRules(context), false, isRanked ? mode : undefined);
}

/** The latest games of every list. */
export function replaysScreen(context: Context): Screen {
  let games: Score[] = [];
  const { sharing } = context;
  const offers = when(
    sharing,
    keyed("file", "open a file", "f", () => openShared(context, sharing!.pickFile())),
  );
  return new ListScreen(
    context,
    () => ({ title: "Replays", ...tableOf(context, RECENT_COLUMNS, games), offers }),
    async () => void (games = await context.store.recentGames()),
  );
}

function tableOf(
  context: Context,
  fields: readonly ScoreColumn[],
  scores: readonly Score[],
  marked?: Marked,
): Omit<List, "title"> {
  const items = scores.map((score): ListItem => ({
    id: `game ${score.id}`,
    cells: fields.map((field) => String(field.of(score))),
    isMarked: score.id === marked?.id,
    ...usesOf(context, score),
  }));
  return {
    text: scores.length === 0 ? ["No games yet."] : [],
    columns: fields.map(({ title, align }) => ({ title, align })),
    items,
    verb: "replay",
  };
}

function usesOf(
  context: Context,
  score: Score,
): Pick<ListItem, "help" | "offers"> & { open(): Promise<void> } {
  const { id, unfinished, rank } = score;
  return {
    async open(): Promise<void> {
      const { top } = context;
      const replay = await context.store.replayOf(id);
      const seat = await ownSeat(context.store, id, replay);
      if (context.top === top) context.open(context.screens.replay(replay, { id, seat }));
    },
    // A narrow window has no room for all of this in the row.
    help: `${gameTitle(score.list)}, ${localDay(score.date)}${
      unfinished ? ", left in mid-play" : ""
    }.`,
    offers: [
      ...when(unfinished, keyed("continue", "continue", "c", () => continueStored(context, id))),
      ...when(
        rank !== null,
        keyed("rename", "rename", "n", () => askForName(context, score)),
        raceOffer(context, () => context.store.replayOf(id)),
      ),
    ],
  };
}

/** The results on one list among the latest games, which come newest first. It takes two. */
function progressPlot(
  list: ScoreList,
  latest: readonly Score[],
  markedId?: number,
): Plot | undefined {
  const games = latest
    .filter((game) => listTitle(game.list) === listTitle(list))
    .filter(({ rank, unfinished }) => rank !== null && !unfinished)
    .reverse();
  if (games.length < 2) return undefined;
  const sorted = games.toSorted((a, b) => resultOf(a) - resultOf(b));
  const [low, high] = [sorted[0], sorted.at(-1)!];
  return {
    values: games.map(resultOf),
    range: [resultOf(low), resultOf(high)],
    labels: [resultText(low), resultText(high)],
    marked: games.findIndex(({ id }) => id === markedId),
    caption: `The last ${games.length} ${isByTime(list) ? "times" : "scores"}, oldest first`,
  };
}
