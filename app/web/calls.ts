import * as v from "valibot";
import { InputError } from "../../engine/errors.ts";
import { checkData, wholeNumber } from "../formats/check.ts";
import { parsedBy } from "../formats/parsed_by.ts";
import { type PlayedGame, StoreError } from "../player/store.ts";
import { checkReplay } from "../formats/replay_schema.ts";
import { checkSettings } from "../formats/settings_schema.ts";
import type { Answer, Service } from "./protocol.ts";

const MAX_TEXT = 1000;

const text = v.pipe(v.string(), v.maxLength(MAX_TEXT));
const book = v.pipe(text, v.excludes("/"));
const id = wholeNumber(1, Number.MAX_SAFE_INTEGER);
const settings = v.pipe(v.unknown(), parsedBy(checkSettings));
const nothing = v.strictTuple([]);

/** The page sends a replay, never a score: the server plays it through to get the score. */
const PLAYED_GAME = {
  replay: v.pipe(v.unknown(), parsedBy(checkReplay)),
  name: v.optional(text),
  continues: v.optional(id),
  running: v.optional(v.boolean()),
  abandoned: v.optional(v.boolean()),
  byAgent: v.optional(v.boolean()),
  seat: v.optional(v.picklist([0, 1])),
  attempt: v.optional(v.picklist(["first", "repeat"])),
} satisfies Record<keyof PlayedGame, v.GenericSchema>;

/** The arguments of each call. */
const ARGUMENTS = {
  opening: nothing,
  puzzles: nothing,
  scoreLists: nothing,
  topScores: v.strictTuple([
    v.strictObject({
      rules: text,
      mode: text,
      changes: text,
      aided: v.boolean(),
    }),
  ]),
  recentGames: nothing,
  history: nothing,
  saveGame: v.strictTuple([v.strictObject(PLAYED_GAME)]),
  nameScore: v.strictTuple([id, text]),
  lastName: nothing,
  replayOf: v.strictTuple([id]),
  lastReplay: nothing,
  unfinishedGame: v.strictTuple([v.optional(id)]),
  settings: nothing,
  saveSettings: v.strictTuple([
    settings,
    v.optional(settings),
  ]),
  solvedPuzzles: v.strictTuple([text]),
  markSolved: v.strictTuple([text, text]),
  notes: v.strictTuple([book]),
  keepNotes: v.strictTuple([book, v.array(v.strictTuple([text, v.nullable(v.string())]))]),
} satisfies { [Name in keyof Service]: v.GenericSchema<unknown, Parameters<Service[Name]>> };

/** Whether the page may make a call of this name. */
export function isCall(name: string): name is keyof Service {
  return Object.hasOwn(ARGUMENTS, name);
}

/** The answer to a call, with its HTTP status. Plain data. */
export interface HttpReply {
  readonly status: number;
  readonly answer: Answer;
}

/** Makes a call with the arguments in `json`. */
export async function perform(
  service: Partial<Service>,
  name: keyof Service,
  json: string,
): Promise<HttpReply> {
  try {
    const checked = checkData(ARGUMENTS[name], parseJson(json), name);
    return {
      status: 200,
      answer: { value: await Reflect.apply(service[name]!, service, checked) },
    };
  } catch (error) {
    if (error instanceof InputError) return { status: 400, answer: { error: error.message } };
    if (error instanceof StoreError) return { status: 500, answer: { error: error.message } };
    throw error;
  }
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new InputError("the request is not JSON");
  }
}
