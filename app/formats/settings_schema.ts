import * as v from "valibot";
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { formatMode, parseMode } from "../../engine/modes/registry.ts";
import { RULE_SETS } from "../../engine/rules/builtin.ts";
import { MAX_START_LEVEL } from "../../engine/rules/rules.ts";
import { checkData, wholeNumber } from "./check.ts";
import { HANDLING } from "./handling_schema.ts";
import { parsedBy } from "./parsed_by.ts";
import { PAD_INPUT, PAD_USES, withPadChanges } from "../player/gamepad.ts";
import { KEY_USES, LAYOUT_NAMES, parseKey } from "../player/keys.ts";
import { parseName } from "../player/scores/player_name.ts";
import { LOOK_CHOICES, type Settings } from "../player/settings.ts";

const MOST_KEYS = 8;
const MOST_LEVELS = 500;

const keysOfAction = v.pipe(
  v.union(
    [v.string(), v.pipe(v.array(v.string()), v.maxLength(MOST_KEYS))],
    `must be a key or a list of up to ${MOST_KEYS}; put signs such as # in quotes`,
  ),
  parsedBy((keys: string | string[]) => [keys].flat().map(parseKey)),
);

const inputsOfUse = v.pipe(
  v.union(
    [v.string(), v.pipe(v.array(v.string()), v.maxLength(MOST_KEYS))],
    `must be an input or a list of up to ${MOST_KEYS}`,
  ),
  v.transform((inputs) => [inputs].flat().map((name) => name.trim().toLowerCase())),
  v.everyItem(
    (name) => PAD_INPUT.test(name),
    "must name a pad's inputs, such as left, stick left, button 3 or axis 2+",
  ),
);

/** The schema of each setting. */
export const SETTINGS = {
  rules: v.picklist(Object.keys(RULE_SETS)),
  mode: v.pipe(v.string(), parsedBy((text: string) => formatMode(parseMode(text)))),
  level: v.nullable(wholeNumber(0, MAX_START_LEVEL)),
  levels: v.pipe(v.record(v.string(), wholeNumber(0, MAX_START_LEVEL)), v.maxEntries(MOST_LEVELS)),
  agent: v.nullable(v.picklist(Object.keys(BUILT_IN_AGENTS))),
  name: v.nullable(v.pipe(v.string(), parsedBy(parseName))),
  layout: v.picklist(LAYOUT_NAMES),
  keys: v.record(v.picklist(KEY_USES), keysOfAction),
  gamepad: v.pipe(
    v.record(v.picklist(PAD_USES), inputsOfUse),
    v.transform((given) => withPadChanges(given)),
  ),
  ghost: v.boolean(),
  statistics: v.boolean(),
  ...HANDLING,
  colors: v.picklist(LOOK_CHOICES.colors),
  glyphs: v.picklist(LOOK_CHOICES.glyphs),
  palette: v.picklist(LOOK_CHOICES.palette),
  bell: v.boolean(),
  sound: v.boolean(),
  touch: v.picklist(LOOK_CHOICES.touch),
} satisfies { [Name in keyof Settings]: v.GenericSchema<unknown, Settings[Name]> };

/** Checks changes that come from a page. They can name no file and no program. */
export function checkSettings(data: unknown): Partial<Settings> {
  return checkData(v.partial(v.strictObject(SETTINGS)), data, "the settings");
}
