import * as v from "valibot";
import { MODES } from "../../../engine/modes/registry.ts";
import { MAX_START_LEVEL } from "../../../engine/rules/rules.ts";
import { MAX_SEED } from "../../../engine/setup.ts";
import { MAX_REACTION, MAX_TAP_GAP } from "../../../agents/limits.ts";
import { numberFrom, wholeNumber } from "../../formats/check.ts";
import { RULES_SCHEMA } from "../../formats/rules_schema.ts";
import {
  type BenchPlan,
  MAX_AGENT_NAME,
  MAX_AGENTS,
  MAX_GAMES,
  MAX_SHARDS,
  sizeOf,
} from "../plan.ts";
import { ENDS, type GameResult, type SeatResult, seatsOf } from "../result_table.ts";
import type { OutOfTime } from "../results.ts";
import { FORMAT, type Header } from "./format.ts";

const count = wholeNumber(0, Number.MAX_SAFE_INTEGER);

const plannedAgent = v.strictObject({
  name: v.pipe(v.string(), v.maxLength(MAX_AGENT_NAME)),
  source: v.string(),
  fingerprint: v.string(),
  labelled: v.optional(v.literal(true)),
  folder: v.optional(v.string()),
  features: v.optional(v.string()),
  error: v.optional(v.string()),
});

const mode = v.strictObject({ name: v.picklist(Object.keys(MODES)), amount: v.optional(count) });

const plan = v.strictObject({
  agents: v.pipe(v.array(plannedAgent), v.minLength(1), v.maxLength(MAX_AGENTS)),
  games: wholeNumber(1, MAX_GAMES),
  seed: wholeNumber(0, MAX_SEED),
  rules: RULES_SCHEMA,
  mode: v.optional(mode),
  level: wholeNumber(0, MAX_START_LEVEL),
  limits: v.strictObject({
    tapGap: wholeNumber(1, MAX_TAP_GAP),
    reaction: wholeNumber(0, MAX_REACTION),
    misdrop: numberFrom(0, 1),
    maxLines: v.nullable(wholeNumber(1, Number.MAX_SAFE_INTEGER)),
  }),
  effort: v.nullable(count),
  think: v.optional(count),
  options: v.array(v.string()),
  versus: v.optional(v.literal(true)),
  budget: v.optional(numberFrom(0, Number.MAX_SAFE_INTEGER)),
});

/** A result file's first line. */
export const HEADER_SCHEMA: v.GenericSchema<Header & { format: number }> = v.pipe(
  v.strictObject({
    format: wholeNumber(1, FORMAT),
    plan,
    shard: v.strictObject({ index: wholeNumber(1, MAX_SHARDS), count: wholeNumber(1, MAX_SHARDS) }),
  }),
  v.check(
    ({ plan }) => sizeOf(plan.agents.length, plan.games, plan.versus) <= MAX_GAMES,
    `the run is over the limit of ${MAX_GAMES} games`,
  ),
  v.check(
    ({ plan: { agents } }) => new Set(agents.map(({ name }) => name)).size === agents.length,
    "two agents have one name",
  ),
  v.check(({ shard }) => shard.index <= shard.count, "the shard's index is over its count"),
);

/** The line of a game, in a file that holds this run. */
export function gameSchema({ agents, games, versus }: BenchPlan): v.GenericSchema<GameResult> {
  const seat = {
    agent: wholeNumber(0, agents.length - 1),
    end: v.picklist(ENDS),
    lines: count,
    score: count,
    pieces: count,
    clears: v.pipe(v.array(count), v.length(4)),
    ms: numberFrom(0, Number.MAX_SAFE_INTEGER),
    error: v.optional(v.string()),
    attack: v.optional(count),
    frames: v.optional(count),
  };
  const first = { ...seat, game: wholeNumber(0, games - 1) };
  const game: v.GenericSchema<GameResult> = versus
    ? v.strictObject({ ...first, opponent: v.strictObject(seat) })
    : v.strictObject(first);
  return v.pipe(
    game,
    v.check((result) => seatsOf(result).every(addsUp), "the clears do not add up to the lines"),
  );
}

/** The line that says that one of this run's agents is too slow for its budget. */
export function outOfTimeSchema({ agents }: BenchPlan): v.GenericSchema<OutOfTime> {
  return v.strictObject({ agent: wholeNumber(0, agents.length - 1), end: v.literal("slow") });
}

function addsUp({ lines, clears }: SeatResult): boolean {
  return lines === clears.reduce((sum, times, size) => sum + times * (size + 1), 0);
}
