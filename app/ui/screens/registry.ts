import { Match } from "../../../engine/match.ts";
import { hasFrames } from "../../../engine/rules/rules.ts";
import type { Context, Screens } from "../screen.ts";
import { GameSession } from "../session.ts";
import { LazyScreen } from "./lazy_screen.ts";
import { mainMenu } from "./menu/main_menu.ts";
import { PlayScreen } from "./play/play_screen.ts";
import { WatchScreen } from "./watch/watch_screen.ts";
import { WatchedFrames } from "./watch/watched_frames.ts";

/** Every screen that another may lead to. Only this file imports them all. */
export function screensFor(context: Context): Screens {
  return {
    menu: () => mainMenu(context),
    options: () =>
      new LazyScreen(context, "Options", async () => {
        const { optionsMenu } = await import("./menu/options_menu.ts");
        return () => optionsMenu(context);
      }),
    play: (session) => new PlayScreen(context, session),
    handOver: (session) =>
      new WatchScreen(context, new WatchedFrames(context, session), session.agentPlan),
    watch(setup, agent) {
      const { rules } = setup;
      if (!hasFrames(rules)) {
        return new LazyScreen(context, "Watch", async () => {
          const { WatchedTurns } = await import("./watch/watched_turns.ts");
          return () => new WatchScreen(context, new WatchedTurns(setup, agent), agent);
        });
      }
      return this.handOver(new GameSession(context, new Match({ ...setup, rules }), { agent }));
    },
    duel: (setup, plan) =>
      new LazyScreen(context, "Versus", async () => {
        const { beginDuel } = await import("./versus/duel_screen.ts");
        return () => beginDuel(context, setup, plan);
      }),
    takeOverDuel: (match) =>
      new LazyScreen(context, "Versus", async () => {
        const { takeOverDuel } = await import("./versus/duel_screen.ts");
        return () => takeOverDuel(context, match);
      }),
    host: (terms) =>
      new LazyScreen(context, "Play a friend", async () => {
        const { hostScreen } = await import("./friend/arrival.ts");
        return () => hostScreen(context, terms);
      }),
    join: (address) =>
      new LazyScreen(context, "Play a friend", async () => {
        const { joinScreen } = await import("./friend/arrival.ts");
        return () => joinScreen(context, context.friends!.join(address));
      }),
    replay: (replay, options) =>
      new LazyScreen(context, "Replay", async () => {
        const { ReplayScreen } = await import("./replay/replay_screen.ts");
        return () => new ReplayScreen(context, replay, options);
      }),
    review: (game, options) =>
      new LazyScreen(context, "Review", async () => {
        const { reviewScreen } = await import("./review/review_screen.ts");
        return () => reviewScreen(context, game, options);
      }),
    position: (given) =>
      new LazyScreen(context, "Your own position", async () => {
        const { PositionScreen } = await import("./position/position_screen.ts");
        return () => new PositionScreen(context, given);
      }),
    drill: (name, rules) =>
      new LazyScreen(context, "Practice", async () => {
        const { openDrill } = await import("./drills/open_drill.ts");
        return () => openDrill(context, name, rules);
      }),
    scores: (saved) =>
      new LazyScreen(context, "Top tens", async () => {
        const { scoresScreen } = await import("./menu/scores_screen.ts");
        return () => scoresScreen(context, saved);
      }),
    puzzles: async (pack) =>
      (await import("./puzzles/pack_screen.ts")).puzzlesScreen(context, pack),
  };
}
