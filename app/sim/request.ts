import * as v from "valibot";
import { DEFAULT_LIMITS } from "../../agents/agent.ts";
import type { Board } from "../../engine/board.ts";
import { PIECE_KINDS } from "../../engine/piece.ts";
import { RANDOMIZER_NAMES } from "../../engine/randomizers.ts";
import { checkLevel, withRuleOptions } from "../../engine/rules/options.ts";
import {
  hasFrames,
  HEIGHT_RANGE,
  MAX_PREVIEWS,
  type Rules,
  WIDTH_RANGE,
  widthOf,
} from "../../engine/rules/rules.ts";
import type { Setup } from "../../engine/setup.ts";
import { refuseMisplacedFields } from "../../engine/where.ts";
import { MAX_REACTION, MAX_TAP_GAP } from "../../agents/limits.ts";
import { printError } from "../cli/output.ts";
import { readBoard } from "../formats/boards/read_board.ts";
import { naming } from "../player/errors.ts";
import { checkData, wholeNumber } from "../formats/check.ts";
import { findRules } from "../formats/find_rules.ts";
import { MAX_WAIT, RULES_SCHEMA, SCHEMA_BY_STEP } from "../formats/rules_schema.ts";

/** The greatest level, count of lines or score that a request may start from. */
export const MAX_COUNT = 1e12;
const MAX_LEVEL = 1e6;

const IGNORED = v.optional(v.unknown());

/** The fields that `sim` and `analyze` share. */
export const POSITION_FIELDS = {
  id: IGNORED,
  rules: v.union([v.string(), RULES_SCHEMA]),
  level: v.optional(wholeNumber(0, MAX_LEVEL)),
  lines: v.optional(wholeNumber(0, MAX_COUNT)),
  score: v.optional(wholeNumber(0, MAX_COUNT)),
  board: v.optional(v.union([v.string(), v.array(v.string())]), []),
  hold: v.optional(v.nullable(v.picklist(PIECE_KINDS))),
  width: v.optional(wholeNumber(WIDTH_RANGE.min, WIDTH_RANGE.max)),
  height: v.optional(wholeNumber(HEIGHT_RANGE.min, HEIGHT_RANGE.max)),
  wallKick: v.optional(v.boolean()),
  randomizer: v.optional(v.picklist(RANDOMIZER_NAMES)),
  previews: v.optional(wholeNumber(0, MAX_PREVIEWS)),
  tapGap: v.optional(wholeNumber(1, MAX_TAP_GAP), DEFAULT_LIMITS.tapGap),
  reaction: v.optional(wholeNumber(0, MAX_REACTION), DEFAULT_LIMITS.reaction),
  startDelay: v.optional(wholeNumber(0, MAX_WAIT), 0),
  // A test vector is a request with these beside it.
  expect: IGNORED,
  match: IGNORED,
  note: IGNORED,
};

type StartFields = v.InferOutput<v.ObjectSchema<typeof POSITION_FIELDS, undefined>>;

/** The game that a request starts from, less its pieces. */
export async function setupOf(request: StartFields): Promise<Setup> {
  const { lines, score, hold, startDelay } = request;
  const base = typeof request.rules === "string"
    ? (await findRules(request.rules)).rules
    : request.rules;
  const rules = withRuleOptions(base, request);
  const usual = { ...DEFAULT_LIMITS, width: widthOf(rules), height: rules.height };
  refuseMisplacedFields(request, { rules }, usual);
  const level = checkLevel(rules, request.level);
  const board = await boardOf([request.board].flat().join("\n"), rules);
  return { rules, level, lines, score, board, hold, cartridge: { startDelay } };
}

/** Under frame rules a full row stands until a lock finds it, as it does in a game. */
async function boardOf(text: string, rules: Rules): Promise<Board> {
  const warn = (message: string): void => printError(`stackwell: board: ${message}`);
  const reading = readBoard(text, rules, { keepsFullRows: hasFrames(rules), warn });
  return (await naming("board", reading)).board;
}

/** Refuses whole rules whose clock is stopped, as a typed game's is: no move would ever end. */
export function checkWaitsEnd({ rules }: StartFields): void {
  if (typeof rules !== "string") checkData(SCHEMA_BY_STEP[rules.step], rules, "rules");
}
