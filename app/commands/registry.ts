import type { Command } from "../cli/command.ts";

/** A command's line in the list, and its module, which is loaded only to run it. */
export type CommandEntry = readonly [summary: string, load: () => Promise<{ default: Command }>];

/** Every command, in the order that help lists them. */
export const COMMANDS: Readonly<Record<string, CommandEntry>> = {
  menu: ["Open the menu; this is what runs without a command", () => import("./menu.ts")],
  play: ["Play a game", () => import("./play.ts")],
  watch: ["Watch an agent play", () => import("./watch.ts")],
  versus: ["Play against an agent or a friend, or watch two agents", () => import("./versus.ts")],
  replay: ["Play a recorded game back, or verify it", () => import("./replay.ts")],
  picture: ["Draw a game or a replay as a GIF or a PNG", () => import("./picture.ts")],
  review: ["Have the coach go through a game", () => import("./review.ts")],
  scores: ["Show the top ten", () => import("./scores.ts")],
  web: ["Serve the game to a browser", () => import("./web.ts")],
  bench: ["Compare agents over many headless games", () => import("./bench.ts")],
  merge: ["Join the result files of a run's shards", () => import("./merge.ts")],
  train: ["Learn an agent's weights", () => import("./train.ts")],
  agents: ["List the agents, or check one", () => import("./agents.ts")],
  rules: ["Write a rule set out whole, as a rule file", () => import("./rules.ts")],
  sim: ["Play inputs and report the state, in JSON lines", () => import("./sim.ts")],
  analyze: ["List a piece's placements, in JSON lines", () => import("./analyze.ts")],
  env: ["Serve learning environments to the Python package", () => import("./env.ts")],
};

/** The command that runs when none is named. */
export const DEFAULT_COMMAND = "menu";
