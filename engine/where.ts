import { InputError } from "./errors.ts";
import type { Mode } from "./modes/mode.ts";
import { modeRulesOf } from "./modes/registry.ts";
import { isDuel } from "./modes/versus.ts";
import { hasAttack, hasFrames, hasHold, type Rules } from "./rules/rules.ts";

/** What is known of a game. A `Where` objects to nothing that is not yet known. */
export interface GameFacts {
  readonly rules?: Rules;
  readonly mode?: Mode;
}

/** Where an option has an effect. It reads as "X is for `place`, not for `obstacle`". */
export interface Where<Facts = GameFacts> {
  readonly place: string;
  /** What rules the option out here: its name, or `true` if it needs none. Else a falsy value. */
  obstacle(facts: Facts, value: unknown): string | boolean | undefined;
}

/** An option that the user gave, under the name that they know it by. */
export interface GivenOption<Facts> {
  readonly name: string;
  readonly value: unknown;
  /** It applies where all of these hold. */
  readonly where: readonly Where<Facts>[];
}

/** Why an option does not apply, if it does not. */
export function objectionTo<Facts>(
  { name, value, where }: GivenOption<Facts>,
  facts: Facts,
): string | undefined {
  for (const each of where) {
    const obstacle = each.obstacle(facts, value);
    if (obstacle === true) return `${name} is for ${each.place}`;
    if (obstacle) return `${name} is for ${each.place}, not for ${obstacle}`;
  }
}

/** Throws an `InputError` for the first of these options that does not apply. */
export function refuseMisplaced<Facts>(given: readonly GivenOption<Facts>[], facts: Facts): void {
  const objection = given.map((option) => objectionTo(option, facts)).find((text) => text);
  if (objection !== undefined) throw new InputError(objection);
}

/** Wherever one of the agents that play has a use for the option. */
export function amongAgents<Player extends { readonly name: string }>(
  place: string,
  uses: (player: Player) => boolean,
): Where<{ readonly players?: readonly Player[] }> {
  return {
    place,
    obstacle: ({ players }) =>
      players && !players.some(uses) && (players.length === 1 ? players[0].name : true),
  };
}

export function underRules(place: string, has: (rules: Rules) => boolean): Where {
  return { place, obstacle: ({ rules }) => rules && !has(rules) && rules.name };
}

/** The rules in which pieces fall, frame by frame. */
const WITH_FRAMES = underRules("rules with frames, such as nes", hasFrames);

/** The rules in which a piece is simply put in its place. */
export const WITHOUT_FRAMES = underRules(
  "rules without frames, such as research",
  (rules) => !hasFrames(rules),
);

const WITH_ATTACK = underRules("rules like modern", hasAttack);

const SOLO: Where = {
  place: "games alone",
  obstacle: ({ mode }, value) => value !== null && isDuel(mode) && "a duel",
};

/** Where each setting of a game applies. The commands, `sim` and the library all go by this. */
export const WHERE = {
  level: [WITH_FRAMES],
  width: [WITHOUT_FRAMES],
  height: [WITHOUT_FRAMES],
  wallKick: [
    underRules("classic rules", (rules) => rules.step === "standard" && rules.kicks === null),
  ],
  hold: [underRules("rules with hold, such as modern", hasHold)],
  combo: [WITH_ATTACK],
  backToBack: [WITH_ATTACK],
  tapGap: [WITH_FRAMES],
  reaction: [WITH_FRAMES, SOLO, {
    place: "games with a preview",
    obstacle: ({ rules }) => rules?.previews === 0,
  }],
  misdrop: [WITH_FRAMES],
  maxLines: [SOLO, {
    place: "modes without a goal of lines",
    obstacle: ({ mode }, lines) =>
      lines !== null && modeRulesOf(mode).goal?.unit === "lines" && mode!.name,
  }],
} satisfies Record<string, readonly Where[]>;

/** Some of a game's settings. */
export type Fields = Readonly<Partial<Record<keyof typeof WHERE, unknown>>>;

/**
 * Refuses the first field that does not apply to this game. A field that is empty, or has its
 * `usual` value, asks for nothing and passes.
 */
export function refuseMisplacedFields(
  fields: Fields,
  facts: GameFacts,
  usual: Fields = {},
  nameOf = (key: string): string => key,
): void {
  const given = (Object.keys(WHERE) as (keyof Fields)[])
    .filter((key) => fields[key] && fields[key] !== usual[key])
    .map((key) => ({ name: nameOf(key), value: fields[key], where: WHERE[key] }));
  refuseMisplaced(given, facts);
}
