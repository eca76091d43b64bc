import type { Rules } from "../../engine/rules/rules.ts";
import type { Pack } from "../player/puzzles/pack.ts";
import type { Settings } from "../player/settings.ts";
import type { Store } from "../player/store.ts";

/** A call is a POST to this path and its name, with its arguments as a JSON list. */
export const CALL_PATH = "/api/";

/** What the page starts from. */
export interface PageSetup {
  readonly settings: Settings;
  /** What `settings.rules` stands for, which may be a file that the page cannot read. */
  readonly rules: Rules;
  /** Set where the pieces are fixed. */
  readonly seed?: number;
  /** Whether to begin with the puzzles. */
  readonly puzzles: boolean;
  /** Set where a friend who hosts has served the page, which then joins them. */
  readonly isGuest?: boolean;
}

/** What the server does for the page. */
export interface Service extends Store {
  opening(): Promise<PageSetup>;
  puzzles(): Promise<Pack>;
}

/** A service that hands each call to one function. */
export function serviceFrom(
  call: (name: keyof Service, args: unknown[]) => Promise<unknown>,
): Service {
  const caller = <Name extends keyof Service>(name: Name): Service[Name] =>
    ((...args: unknown[]) => call(name, args)) as Service[Name];
  return {
    opening: caller("opening"),
    puzzles: caller("puzzles"),
    scoreLists: caller("scoreLists"),
    topScores: caller("topScores"),
    recentGames: caller("recentGames"),
    history: caller("history"),
    saveGame: caller("saveGame"),
    nameScore: caller("nameScore"),
    lastName: caller("lastName"),
    replayOf: caller("replayOf"),
    lastReplay: caller("lastReplay"),
    unfinishedGame: caller("unfinishedGame"),
    settings: caller("settings"),
    saveSettings: caller("saveSettings"),
    solvedPuzzles: caller("solvedPuzzles"),
    markSolved: caller("markSolved"),
    notes: caller("notes"),
    keepNotes: caller("keepNotes"),
  };
}

/** The body of the answer to a call. */
export type Answer = { readonly value?: unknown } | { readonly error: string };

/** The files that an exported page has in place of a server. */
export const SITE_FILES = {
  setup: "setup.json",
  pack: "puzzles.json",
  worker: "offline.js",
} as const;
