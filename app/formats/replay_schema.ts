import * as v from "valibot";
import { InputError } from "../../engine/errors.ts";
import { PIECE_KINDS } from "../../engine/piece.ts";
import { MAX_REPLAY_FRAMES } from "../../engine/replay/recording.ts";
import { type Replay, REPLAY_VERSION, verifyReplay } from "../../engine/replay/replay.ts";
import { hasFrames, MAX_START_LEVEL } from "../../engine/rules/rules.ts";
import { MAX_FIRST_PIECES, MAX_SEED } from "../../engine/setup.ts";
import { checkData, wholeNumber } from "./check.ts";
import { HANDLING_RULES_SCHEMA, RULES_SCHEMA } from "./rules_schema.ts";
import { MAX_REPLAY_BYTES } from "../player/store.ts";

const count = wholeNumber(0, Number.MAX_SAFE_INTEGER);

const inputs = v.pipe(v.string(), v.maxLength(MAX_REPLAY_BYTES));
const MAX_PLAYER_NAME = 1000;

const HEAD = v.object({ version: v.optional(count) });

const REPLAY = v.strictObject({
  version: v.picklist([1, 2, REPLAY_VERSION]),
  setup: v.strictObject({
    rules: RULES_SCHEMA,
    mode: v.optional(v.strictObject({ name: v.string(), amount: v.optional(count) })),
    seed: wholeNumber(0, MAX_SEED),
    game: wholeNumber(0, MAX_SEED),
    level: wholeNumber(0, MAX_START_LEVEL),
    race: v.optional(v.literal(true)),
    opponentHandling: v.optional(HANDLING_RULES_SCHEMA),
  }),
  position: v.optional(v.strictObject({
    board: v.array(v.string()),
    pieces: v.pipe(v.string(), v.maxLength(MAX_FIRST_PIECES)),
    hold: v.nullable(v.picklist(PIECE_KINDS)),
  })),
  inputs,
  opponentInputs: v.optional(inputs),
  players: v.optional(
    v.pipe(v.array(v.pipe(v.string(), v.maxLength(MAX_PLAYER_NAME))), v.length(2)),
  ),
  result: v.strictObject({
    frames: wholeNumber(0, MAX_REPLAY_FRAMES),
    score: count,
    lines: count,
    level: count,
    placed: count,
    over: v.boolean(),
    goal: v.optional(v.literal(true)),
    clock: v.optional(count),
  }),
  aided: v.boolean(),
});

/** Checks a replay from outside and plays it through. An `InputError` says what is wrong. */
export function checkReplay(data: unknown): Replay {
  const { version } = checkData(HEAD, data);
  if (version === undefined) throw new InputError("it has no version, so it is no replay");
  if (version > REPLAY_VERSION) {
    throw new InputError(
      `it is from a newer Stackwell (version ${version}); this one reads up to version ${REPLAY_VERSION}`,
    );
  }
  const checked = checkData(REPLAY, data);
  const { rules, level } = checked.setup;
  if (!hasFrames(rules)) throw new InputError("its rules have no frames, and so no buttons");
  if (level < rules.firstLevel) throw new InputError(`its rules have no level ${level}`);
  if (checked.setup.opponentHandling && rules.step !== "standard") {
    throw new InputError("its rules leave no handling to a player");
  }
  const replay = { ...checked, setup: { ...checked.setup, rules } };
  verifyReplay(replay);
  return replay;
}
