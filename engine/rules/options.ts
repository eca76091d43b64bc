import { WIDTH } from "../board.ts";
import { checkWhole, InputError, quote } from "../errors.ts";
import { checkMode } from "../modes/registry.ts";
import { PIECE_KINDS } from "../piece.ts";
import { RANDOMIZER_NAMES, type RandomizerName } from "../randomizers.ts";
import type { Setup } from "../setup.ts";
import { refuseMisplacedFields } from "../where.ts";
import {
  firstLevelOf,
  hasFrames,
  MAX_START_LEVEL,
  type Rules,
  WIDTH_RANGE,
  widthOf,
} from "./rules.ts";

/** The tallest well of rules with frames. The search for placements follows a fall only so far. */
const MAX_FRAME_HEIGHT = 60;

/** The changes to a rule set that need no rule file. */
export interface RuleOptions {
  readonly randomizer?: RandomizerName;
  readonly previews?: number;
  readonly wallKick?: boolean;
  readonly width?: number;
  readonly height?: number;
}

/** The name by which the user knows an option, for a message. */
export type Spelling = (key: string) => string;

const asField: Spelling = (key) => key;

/** Throws an `InputError` unless a game can be played from this setup. */
export function checkSetup(setup: Setup): void {
  const { rules, mode, level, seed = 0, game = 0 } = setup;
  if (!["standard", "cartridge", "placement"].includes(rules?.step)) {
    throw new InputError(`rules must be a rule set, such as classic, not ${quote(rules)}`);
  }
  checkRandomizer(rules, asField);
  checkWidth(rules);
  checkWhole("height", rules.height, 1);
  checkWhole("previews", rules.previews, 0);
  checkWhole("seed", seed);
  checkWhole("game", game);
  checkStart(setup);
  if (mode !== undefined) checkMode(mode, rules);
  if (!hasFrames(rules)) return;
  checkWhole("height", rules.height, 1, MAX_FRAME_HEIGHT);
  checkLevel(rules, level);
  if (rules.gravity.length === 0 || !rules.gravity.every((frames) => frames > 0)) {
    throw new InputError(`gravity must list numbers above 0, not ${quote(rules.gravity)}`);
  }
}

/** The rules with these options applied. One that the rules cannot take is an `InputError`. */
export function withRuleOptions(rules: Rules, options: RuleOptions, spell = asField): Rules {
  const { randomizer = rules.randomizer, previews = rules.previews } = options;
  const usual = { width: widthOf(rules), height: rules.height };
  const { wallKick, width = usual.width, height = usual.height } = options;
  refuseMisplacedFields({ width, height, wallKick }, { rules }, usual, spell);
  const changed = { ...rules, randomizer, previews, height, ...wallKick && { wallKick } };
  checkRandomizer(changed, spell);
  return withWidth(changed, width);
}

/** The usual width is left out, so that the same rules are stored alike. */
function withWidth(rules: Rules, width: number): Rules {
  if (hasFrames(rules)) return rules;
  const { width: _, ...rest } = rules;
  return width === WIDTH ? rest : { ...rest, width };
}

function checkWidth(rules: Rules): void {
  if (!("width" in rules) || rules.width === undefined) return;
  checkWhole("width", rules.width, WIDTH_RANGE.min, WIDTH_RANGE.max);
  refuseMisplacedFields({ width: rules.width }, { rules }, { width: WIDTH });
}

/** The level to start on: the one asked for, if the rules have it, or else their first. */
export function checkLevel(rules: Rules, level: number | undefined, spell = asField): number {
  const first = firstLevelOf(rules);
  if (level === undefined || level === first) return first;
  refuseMisplacedFields({ level }, { rules }, {}, spell);
  if (Number.isInteger(level) && level > first) return level;
  const allowed = `${rules.name} has levels from ${first} to ${MAX_START_LEVEL}`;
  throw new InputError(`${spell("level")} ${quote(level)} is not allowed: ${allowed}`);
}

function checkStart(setup: Setup): void {
  const { rules, board, hold, lines = 0, score = 0, combo = 0 } = setup;
  checkWhole("lines", lines, 0);
  checkWhole("combo", combo, 0);
  if (!Number.isFinite(score)) throw new InputError(`score must be a number, not ${quote(score)}`);
  checkPieces("pieces", setup.pieces);
  checkPieces("firstPieces", setup.firstPieces);
  if (hold && !PIECE_KINDS.includes(hold)) {
    throw new InputError(`hold must be one of ${PIECE_KINDS.join(", ")}, not ${quote(hold)}`);
  }
  // Without frames, a game is played at its board's own height.
  const fits = board?.width === widthOf(rules) &&
    (!hasFrames(rules) || board.height === rules.height);
  if (board && !(fits && Array.isArray(board.rows))) {
    throw new InputError(
      "board must be of these rules: use parseBoard(rows, emptyBoardFor(rules))",
    );
  }
}

function checkPieces(key: string, pieces: Setup["pieces"] = []): void {
  if (Array.isArray(pieces) && pieces.every((kind) => PIECE_KINDS.includes(kind))) return;
  const form = `a list of the letters ${PIECE_KINDS.join("")}, as parsePieces gives`;
  throw new InputError(`${key} must be ${form}, not ${quote(pieces)}`);
}

function checkRandomizer(rules: Rules, spell: Spelling): void {
  const { randomizer, name } = rules;
  if (randomizer === "lfsr" ? hasFrames(rules) : RANDOMIZER_NAMES.includes(randomizer)) return;
  const problem = randomizer === "lfsr"
    ? `is for rules with frames, not for ${name}`
    : `is unknown; allowed: ${RANDOMIZER_NAMES.join(", ")}`;
  throw new InputError(`${spell("randomizer")} ${quote(randomizer)} ${problem}`);
}
