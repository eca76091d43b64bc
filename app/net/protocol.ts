import * as v from "valibot";
import { InputError } from "../../engine/errors.ts";
import { hasTwoSeats, Match } from "../../engine/match.ts";
import { MAX_REPLAY_FRAMES } from "../../engine/replay/recording.ts";
import { MAX_START_LEVEL } from "../../engine/rules/rules.ts";
import { MAX_SEED } from "../../engine/setup.ts";
import { checkData, wholeNumber } from "../formats/check.ts";
import { RULES_SCHEMA, SCHEMA_BY_STEP } from "../formats/rules_schema.ts";
import { HANDLING_RANGES } from "../player/settings.ts";
import { type Message, PARTINGS, type Terms } from "../ui/friend/link.ts";
import { FRAMES_A_MESSAGE } from "../ui/friend/round.ts";
import { MAX_FIRST_TO } from "../ui/versus/plan.ts";

/** Raise it when a message changes, or when the same buttons would give another game. */
export const PROTOCOL = 1;

/** The longest message. Only the one with the rules comes near it. */
export const MAX_MESSAGE_BYTES = 32 * 1024;
const MAX_NAME_UNITS = 256;

/** Why a side will not go on with a link. */
const REFUSALS = ["busy", "gone", "broken"] as const;
export type Refusal = (typeof REFUSALS)[number];

/** What keeps a link up. `got` counts the messages that the sender has received. */
export type Signal =
  /** The first on every connection. Every version keeps its `type` and `protocol`. */
  | { readonly type: "open"; readonly protocol: number; readonly got: number }
  /** `at` is the sender's time, and `echo` the other's last `at`, plus the time since it came. */
  | { readonly type: "beat"; readonly got: number; readonly at: number; readonly echo?: number }
  | { readonly type: "refuse"; readonly why: Refusal };

const count = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const check = v.pipe(v.string(), v.length(8));
const within = ({ min, max }: { min: number; max: number }) => wholeNumber(min, max);

const HANDLING = v.strictObject({
  shiftDelay: v.nullable(within(HANDLING_RANGES.shiftDelay)),
  shiftRepeat: v.nullable(within(HANDLING_RANGES.shiftRepeat)),
  softDropFactor: v.nullable(
    v.union([within(HANDLING_RANGES.softDropFactor), v.literal("instant")]),
  ),
});

const TERMS = v.strictObject({
  type: v.literal("terms"),
  setup: v.strictObject({
    rules: v.variant("step", [SCHEMA_BY_STEP.standard, SCHEMA_BY_STEP.cartridge]),
    mode: v.optional(v.strictObject({ name: v.string(), amount: v.optional(count) })),
    level: v.optional(wholeNumber(0, MAX_START_LEVEL)),
    race: v.optional(v.boolean()),
  }),
  firstTo: wholeNumber(1, MAX_FIRST_TO),
});

const PACKET = v.variant("type", [
  v.strictObject({
    type: v.literal("frames"),
    buttons: v.pipe(v.array(wholeNumber(0, 0xffff)), v.nonEmpty(), v.maxLength(FRAMES_A_MESSAGE)),
    check,
    lead: wholeNumber(-MAX_REPLAY_FRAMES, MAX_REPLAY_FRAMES),
  }),
  v.strictObject({ type: v.literal("beat"), got: count, at: count, echo: v.optional(count) }),
  v.strictObject({ type: v.literal("open"), protocol: count, got: count }),
  v.strictObject({ type: v.literal("refuse"), why: v.picklist(REFUSALS) }),
  v.strictObject({
    type: v.literal("hello"),
    name: v.pipe(v.string(), v.maxLength(MAX_NAME_UNITS)),
    isAgent: v.boolean(),
  }),
  v.strictObject({
    type: v.literal("ready"),
    handling: v.optional(HANDLING),
    pieces: v.optional(
      v.strictObject({ seed: wholeNumber(0, MAX_SEED), game: wholeNumber(0, MAX_SEED) }),
    ),
  }),
  v.strictObject({ type: v.literal("pause"), isPaused: v.boolean() }),
  v.strictObject({ type: v.literal("result"), check }),
  v.strictObject({ type: v.literal("bye"), why: v.picklist(PARTINGS), frames: count }),
]);

/** Reads what the other side has sent. An `InputError` says what is wrong with it. */
export function parsePacket(text: string): Message | Signal {
  if (text.length > MAX_MESSAGE_BYTES) throw new InputError("a message is too long");
  const data = parseObject(text);
  if (data.type === "terms") return checkTerms(data);
  if (data.type === "open" && Number.isInteger(data.protocol) && data.protocol !== PROTOCOL) {
    return { type: "open", protocol: data.protocol as number, got: 0 };
  }
  const result = v.safeParse(PACKET, data, { abortEarly: true });
  if (!result.success) throw new InputError("a message is not one of the protocol's");
  return result.output;
}

function parseObject(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    throw new InputError("a message is not JSON");
  }
}

function checkTerms(data: unknown): Message {
  const terms = checkData(TERMS, data) as Terms;
  // A rule file cannot change its rotation, so only stored rules are checked for one that fits.
  checkData(RULES_SCHEMA, terms.setup.rules);
  if (!hasTwoSeats(terms.setup)) throw new InputError("its game is no duel and no race");
  // Throws unless the rules, the mode and the level go together.
  new Match(terms.setup);
  return { ...terms, type: "terms" };
}
