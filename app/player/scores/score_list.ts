import { digest } from "../../../engine/digest.ts";
import type { Mode } from "../../../engine/modes/mode.ts";
import { ENDLESS, formatMode, MODES } from "../../../engine/modes/registry.ts";
import { VERSUS } from "../../../engine/modes/versus.ts";
import { recordPosition } from "../../../engine/replay/own_position.ts";
import { type Replay, setupOfReplay } from "../../../engine/replay/replay.ts";
import { RULE_SETS } from "../../../engine/rules/builtin.ts";
import { type FrameRules, hasFrames } from "../../../engine/rules/rules.ts";
import { isUntimed, untimed } from "../../../engine/rules/untimed.ts";
import type { MatchSetup } from "../../../engine/setup.ts";
import { dayOf } from "../daily.ts";
import { allowsHandling, withUsualHandling } from "../settings.ts";
import type { PlayedGame, ScoreList } from "../store.ts";

/** More changes than this are told apart by a digest, which keeps titles short. */
const MOST_NAMED_CHANGES = 2;
const SHORT_DIGEST = 6;
const AGENT_ALONE = "agent alone";
const RACE = "race";
/** Among a list's changes, this marks that of the daily sprint. */
export const DAILY = "daily";

/** The list on which a game under these rules, and in this mode, is ranked. */
export function scoreListOf(rules: FrameRules, aided = false, mode?: Mode): ScoreList {
  const changes = [isUntimed(rules) ? "typed" : "", describeChanges(rules)];
  return { rules: rules.name, mode: formatMode(mode), changes: joined(changes), aided };
}

/** The list of a game that starts so. A position of one's own could be made to give any score. */
export function listOfSetup(setup: MatchSetup, aided = false): ScoreList {
  const list = scoreListOf(setup.rules, aided, setup.mode);
  const daily = dayOf(setup) === undefined ? "" : DAILY;
  const position = recordPosition(setup) === undefined ? "" : "own position";
  return { ...list, changes: joined([setup.race ? RACE : "", daily, list.changes, position]) };
}

/** The list of a recorded game, whoever played it. */
export function listOfReplay(replay: Replay): ScoreList {
  return listOfSetup(setupOfReplay(replay), replay.aided);
}

/** The list of a game to be saved. Games that an agent played alone would crowd people's out. */
export function listOfGame({ replay, byAgent }: PlayedGame): ScoreList {
  const list = listOfReplay(replay);
  return byAgent ? { ...list, changes: joined([list.changes, AGENT_ALONE]) } : list;
}

/** Whether the list holds games that an agent played alone. */
export function isOfAgents({ changes }: ScoreList): boolean {
  return changes.endsWith(AGENT_ALONE);
}

/** Whether the list holds duels or races, which have a winner and no rank. */
export function isOfTwoSeats({ mode, changes }: ScoreList): boolean {
  return mode === VERSUS.name || changes.split(", ")[0] === RACE;
}

/** A list's heading, such as `modern sprint:40` or `classic (wallKick: true; aided)`. */
export function listTitle({ rules, mode, changes, aided }: ScoreList): string {
  const notes = [changes, aided ? "aided" : ""].filter((note) => note !== "");
  const game = mode === ENDLESS.name ? rules : `${rules} ${mode}`;
  return notes.length === 0 ? game : `${game} (${notes.join("; ")})`;
}

/** Whether the list is ranked by time, and not by score. */
export function isByTime({ mode }: ScoreList): boolean {
  return MODES[mode.split(":")[0]]?.ranking === "time";
}

function joined(changes: readonly string[]): string {
  return changes.filter((part) => part !== "").join(", ");
}

function describeChanges(rules: FrameRules): string {
  const original: Readonly<Record<string, unknown>> = { ...originalOf(rules) };
  const changed = Object.entries(withUsualHandling(rules))
    .filter(([key, value]) => digest(value) !== digest(original[key]) && !isHarmless(rules, key))
    .sort(([a], [b]) => a < b ? -1 : 1);
  const isBrief = changed.length <= MOST_NAMED_CHANGES &&
    changed.every(([, value]) => typeof value !== "object");
  return isBrief
    ? changed.map(([key, value]) => `${key}: ${value}`).join(", ")
    : `variant ${digest(changed).slice(0, SHORT_DIGEST)}`;
}

function originalOf(rules: FrameRules): FrameRules | undefined {
  const builtIn = Object.values(RULE_SETS).filter(hasFrames).find(({ name }) =>
    name === rules.name
  );
  return builtIn && isUntimed(rules) ? untimed(builtIn) : builtIn;
}

/** Whether a rule may differ without giving the player an edge. */
function isHarmless(rules: FrameRules, key: string): boolean {
  if (key === "shiftDelay" || key === "shiftRepeat") return allowsHandling(rules);
  return ["scoreCap", "attack", "garbage"].includes(key) || key === "ghost" && !rules.ghost;
}
