import { modeNamed, modeRulesOf } from "../../../../engine/modes/registry.ts";
import type { Replay } from "../../../../engine/replay/replay.ts";
import type { Column } from "../../../../render/scene.ts";
import { type ListItem, ListScreen } from "../list_screen.ts";
import { continueGame, playableRules } from "../new_game.ts";
import { progressPlot } from "../../../player/scores/progress.ts";
import {
  rankingColumns,
  RECENT_COLUMNS,
  type ScoreColumn,
} from "../../../player/scores/score_columns.ts";
import { listTitle, type ScoreList, scoreListOf } from "../../../player/scores/score_list.ts";
import type { Context, Screen } from "../../screen.ts";
import type { Score } from "../../../player/store.ts";
import { neighbour } from "./choice_item.ts";

/** The top tens, from that of a game just saved, which is marked, or that of the rules in force. */
export function scoresScreen(context: Context, saved?: Score, ready?: Promise<void>): Screen {
  let list = saved?.list ?? listInForce(context);
  let lists = [list];
  let scores: Score[] | undefined;
  let latest: Score[] = [];

  async function show(wanted: ScoreList): Promise<void> {
    scores = await context.store.topScores(wanted);
    list = wanted;
  }

  async function load(): Promise<void> {
    await ready;
    const title = listTitle(list);
    const stored = await context.store.scoreLists();
    list = stored.find((other) => listTitle(other) === title) ?? list;
    latest = await context.store.recentGames();
    lists = [...new Set([...stored, list])];
    await show(list);
  }

  const turn = {
    label: "other lists",
    to: (step: -1 | 1) => show(neighbour(lists, lists.indexOf(list), step)),
  };
  const screen: ListScreen = new ListScreen(context, () => ({
    title: `Top ten: ${listTitle(list)}`,
    ...tableOf(context, screen, rankingColumns(list), scores, saved),
    plot: progressPlot(list, latest, saved?.id),
    turn: lists.length > 1 ? turn : undefined,
  }));
  return screen.expect(load());
}

function listInForce(context: Context): ScoreList {
  const mode = modeNamed(context.settings.mode);
  const isRanked = modeRulesOf(mode).ranking !== "none";
  return scoreListOf(playableRules(context), false, isRanked ? mode : undefined);
}

/** The latest games of every list. */
export function replaysScreen(context: Context): Screen {
  let games: Score[] | undefined;
  const screen: ListScreen = new ListScreen(context, () => ({
    title: "Replays",
    ...tableOf(context, screen, RECENT_COLUMNS, games),
  }));
  return screen.expect(context.store.recentGames().then((recent) => void (games = recent)));
}

function tableOf(
  context: Context,
  screen: ListScreen,
  fields: readonly ScoreColumn[],
  scores: readonly Score[] | undefined,
  marked?: Score,
): { text: string[]; columns?: Column[]; items: ListItem[]; verb: string } {
  const items = (scores ?? []).map((score): ListItem => ({
    cells: fields.map((field) => String(field.of(score))),
    marked: score.id === marked?.id,
    ...usesOf(context, screen, score),
  }));
  return {
    text: scores?.length === 0 ? ["No games yet."] : [],
    columns: items.length > 0 ? fields.map(({ title, align }) => ({ title, align })) : undefined,
    items,
    verb: "replay",
  };
}

function usesOf(
  context: Context,
  screen: ListScreen,
  { id, unfinished }: Score,
): Partial<ListItem> {
  const withReplay = (use: (replay: Replay) => void) => async (): Promise<void> => {
    const replay = await context.store.replayOf(id);
    if (screen.isLive) use(replay);
  };
  const choose = withReplay((replay) => context.open(context.screens.replay(replay)));
  if (!unfinished || context.isContinuing(id)) return { choose };
  const goOn = withReplay((replay) => context.startOver(continueGame(context, { id, replay })));
  return { choose, help: "Left in mid-play.", extra: { key: "c", label: "continue", do: goOn } };
}
