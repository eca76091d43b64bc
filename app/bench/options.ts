import { BASELINES } from "../../agents/registry.ts";
import { InputError } from "../../engine/errors.ts";
import { WITHOUT_FRAMES } from "../../engine/where.ts";
import { AGENT_HELP, AGENT_OPTIONS } from "../plugins/options.ts";
import { BATCH_DEFAULTS, BATCH_OPTIONS, WORKERS_OPTION } from "../cli/batch_options.ts";
import type { Values } from "../cli/command.ts";
import { MODE_OPTION, SEED_OPTION } from "../cli/game_options.ts";
import { decimal, integer, repeatable, text, toggle, valued } from "../cli/options.ts";
import { MOVES_A_GAME } from "./budget.ts";
import { forAgents, notWith, only, onlyAll, onlyWith } from "../cli/where.ts";
import { MAX_GAMES, MAX_SHARDS, type Shard } from "./plan.ts";
import { REPORT_OPTIONS } from "./report_options.ts";

/** What `bench` plays by default. */
export const DEFAULTS = { ...BATCH_DEFAULTS, agents: BASELINES, games: 1000 };

/** What `bench --versus` plays by default. */
export const VERSUS_DEFAULTS = { ...DEFAULTS, rules: "modern", games: 100 };

/** The split games of `bench --estimate`, for each agent. */
export const SPLIT_GAMES = { usual: 40, max: 10_000 };

/** A year. */
const MAX_BUDGET_SECONDS = 365 * 24 * 3600;

const WHOLE_GAMES = notWith(["--estimate"], "whole games");
const SOLO_GAMES = notWith(["--versus"], "games alone");

/** The options that decide a run's results. */
export const PLAN_OPTIONS = {
  agent: repeatable(
    "--agent <agent>",
    `${AGENT_HELP}; LABEL=AGENT names it; repeatable (default: ${DEFAULTS.agents})`,
  ),
  agents: only(
    repeatable("--agents <folder>", "enter each file or folder in it, under its own name"),
    WHOLE_GAMES,
  ),
  versus: only(
    toggle("--versus", "a tournament: every pair fights duels, under modern rules"),
    WHOLE_GAMES,
  ),
  games: integer(
    "--games <n>",
    `games for each agent (default: ${DEFAULTS.games}), ` +
      `or duels for each pair (default: ${VERSUS_DEFAULTS.games})`,
    { min: 1, max: MAX_GAMES },
  ),
  seed: {
    ...SEED_OPTION,
    help: `${SEED_OPTION.help} (default: ${DEFAULTS.seed}, or a secret one with --agents)`,
  },
  mode: only(MODE_OPTION, WHOLE_GAMES, SOLO_GAMES),
  ...BATCH_OPTIONS,
  level: only(BATCH_OPTIONS.level, SOLO_GAMES),
  reaction: only(BATCH_OPTIONS.reaction, SOLO_GAMES),
  maxLines: only(BATCH_OPTIONS.maxLines, SOLO_GAMES, {
    ...WHOLE_GAMES,
    // An estimate has no cap, and its command says so.
    obstacle: (facts, lines) => lines !== null && WHOLE_GAMES.obstacle(facts, lines),
  }),
  features: AGENT_OPTIONS.features,
  effort: AGENT_OPTIONS.effort,
  think: AGENT_OPTIONS.think,
};

/** Every option of `bench`. */
export const BENCH_OPTIONS = {
  ...PLAN_OPTIONS,
  moveTimeout: AGENT_OPTIONS.moveTimeout,
  budget: only(
    decimal(
      "--budget <seconds>",
      `limit the mean time a move: these seconds for an agent's games, at ${MOVES_A_GAME} moves each`,
      {
        min: 0.001,
        max: MAX_BUDGET_SECONDS,
      },
    ),
    WHOLE_GAMES,
  ),
  estimate: only(
    toggle(
      "--estimate",
      `estimate lines per death under research, from --games split games (default: ${SPLIT_GAMES.usual})`,
    ),
    WITHOUT_FRAMES,
    {
      // Other agents may remember earlier moves, which a copy of the game would not have made.
      place: "built-in agents and weights files",
      obstacle: ({ players }) => players?.find(({ family }) => family === undefined)?.name,
    },
  ),
  workers: WORKERS_OPTION,
  noSimd: only(
    toggle("--no-simd", "play in plain TypeScript: the same games, more slowly"),
    forAgents("built-in agents and weights files", ({ family }) => family !== undefined),
  ),
  ...onlyAll({
    out: text("--out <file>", "append each game's result to this file as it comes"),
    resume: only(
      toggle("--resume", "play what the --out file lacks: also more games or agents"),
      onlyWith(["--out"], "a run with --out, its file"),
    ),
    shard: valued(
      "--shard <i/n>",
      "play part i of n, counted from 1, for merge to join",
      parseShard,
    ),
    game: only(
      integer("--game <i>", "play only game i, counted from 0, as for --moves", {
        min: 0,
        max: MAX_GAMES - 1,
      }),
      notWith(["--games", "--shard", "--out", "--budget"], "a single game"),
    ),
    moves: only(
      text("--moves <file>", "write every decision, as JSON lines"),
      notWith(["--resume"], "a run in one go, or split with --shard"),
    ),
    ...REPORT_OPTIONS,
  }, WHOLE_GAMES),
  json: REPORT_OPTIONS.json,
};

/** The checked options of `bench`. */
export type BenchValues = Values<typeof BENCH_OPTIONS>;

function parseShard(text: string): Shard {
  const [index, count] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if (index >= 1 && index <= count && count <= MAX_SHARDS) return { index, count };
  throw new InputError(`must be I/N, such as 2/8, with I from 1 to N and N up to ${MAX_SHARDS}`);
}
