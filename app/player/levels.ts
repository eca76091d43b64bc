import { ENDLESS } from "../../engine/modes/registry.ts";
import type { Settings } from "./settings.ts";

/** A kind of game, in the words of the settings and the command line. */
export type GameChoice = Pick<Settings, "rules" | "mode">;

type Levels = Pick<Settings, "rules" | "mode" | "level" | "levels">;

/** The level that this game was last set to start on, if it ever was. */
export function levelOf(settings: Levels, game: GameChoice): number | null {
  const levels = allLevels(settings);
  return Object.hasOwn(levels, keyOf(game)) ? levels[keyOf(game)] : null;
}

/** Every game's level, with that of the settings' own game among them. */
export function allLevels(settings: Levels): Settings["levels"] {
  const { level, levels } = settings;
  return level === null ? levels : { ...levels, [keyOf(settings)]: level };
}

/** The changes to the settings by which this game, and no other, starts on this level. */
export function withLevel(settings: Levels, game: GameChoice, level: number): Partial<Settings> {
  const levels = { ...settings.levels, [keyOf(game)]: level };
  const isOverruled = settings.level !== null && keyOf(game) === keyOf(settings);
  return isOverruled ? { levels, level: null } : { levels };
}

/** A sprint has one level, whatever its length. */
function keyOf({ rules, mode }: GameChoice): string {
  const [name] = mode.split(":");
  return name === ENDLESS.name ? rules : `${rules} ${name}`;
}
