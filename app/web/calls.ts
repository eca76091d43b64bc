import * as v from "valibot";
import { InputError } from "../../engine/errors.ts";
import { checkData, wholeNumber } from "../formats/check.ts";
import { parsedBy } from "../formats/parsed_by.ts";
import type { PlayedGame } from "../player/store.ts";
import { checkReplay } from "../formats/replay_schema.ts";
import { checkSettings } from "../formats/settings_schema.ts";
import type { Service } from "./protocol.ts";

const MAX_TEXT = 1000;

const text = v.pipe(v.string(), v.maxLength(MAX_TEXT));
const id = wholeNumber(1, Number.MAX_SAFE_INTEGER);
const nothing = v.strictTuple([]);

/** The page sends a replay, never a score: the server plays it through to get the score. */
const PLAYED_GAME = {
  replay: v.pipe(v.unknown(), parsedBy(checkReplay)),
  name: v.optional(text),
  continues: v.optional(id),
  running: v.optional(v.boolean()),
  abandoned: v.optional(v.boolean()),
  byAgent: v.optional(v.boolean()),
} satisfies Record<keyof PlayedGame, v.GenericSchema>;

/** The arguments of each call. */
const ARGUMENTS = {
  opening: nothing,
  puzzles: nothing,
  scoreLists: nothing,
  topScores: v.strictTuple([
    v.strictObject({
      rules: text,
      mode: v.optional(text, "endless"),
      changes: text,
      aided: v.boolean(),
    }),
  ]),
  recentGames: nothing,
  saveGame: v.strictTuple([v.strictObject(PLAYED_GAME)]),
  nameScore: v.strictTuple([id, text]),
  lastName: nothing,
  replayOf: v.strictTuple([id]),
  lastReplay: nothing,
  unfinishedGame: nothing,
  settings: nothing,
  saveSettings: v.strictTuple([v.pipe(v.unknown(), parsedBy(checkSettings))]),
  solvedPuzzles: v.strictTuple([text]),
  markSolved: v.strictTuple([text, text]),
} satisfies { [Name in keyof Service]: v.GenericSchema<unknown, Parameters<Service[Name]>> };

/** Whether the page may make a call of this name. */
export function isCall(name: string): name is keyof Service {
  return Object.hasOwn(ARGUMENTS, name);
}

/** Makes a call with the arguments in `json`. Throws an `InputError` if they are wrong. */
export function perform(service: Service, name: keyof Service, json: string): Promise<unknown> {
  const checked = checkData(ARGUMENTS[name], parseJson(json), name);
  return Reflect.apply(service[name], service, checked);
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new InputError("the request is not JSON");
  }
}
