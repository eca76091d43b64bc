import { formatMode } from "../../engine/modes/registry.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import type { Values } from "../cli/command.ts";
import {
  type CheckedGame,
  type GameDefaults,
  type GameValues,
  resolveGame,
} from "../cli/resolve_game.ts";
import type { AgentFacts } from "../cli/where.ts";
import { builtInRules } from "../formats/rule_names.ts";
import { userPath } from "../formats/read.ts";
import { LocalStore } from "../store/local_store.ts";
import { allLevels, levelOf } from "../player/levels.ts";
import type { Settings } from "../player/settings.ts";
import { type SCREEN_OPTIONS, withFlags } from "./options.ts";
import type { TerminalSetup } from "./host.ts";

type Flags = Values<typeof SCREEN_OPTIONS> & GameValues & { readonly seed?: number };
type Defaults = Partial<GameDefaults> & Pick<GameDefaults, "options">;
type PlayersFor = (rules: Rules, settings: Settings) => Promise<readonly AgentFacts[]>;

interface Choices {
  readonly settings: Settings;
  readonly rules: Rules;
  readonly game: CheckedGame;
  readonly seed?: number;
}

/** The stored settings and their rules, overridden by the flags. Touches no terminal. */
export async function prepareTerminal(
  flags: Flags,
  defaults: Defaults,
  playersFor?: PlayersFor,
): Promise<TerminalSetup & Choices> {
  const store = new LocalStore();
  return { store, ...await applyFlags(await store.settings(), flags, defaults, playersFor) };
}

/** These settings and their rules, overridden by the flags. */
export async function applyFlags(
  base: Settings,
  flags: Flags,
  defaults: Defaults,
  playersFor?: PlayersFor,
): Promise<Choices> {
  const stored = withFlags(base, flags);
  const players = playersFor && ((rules: Rules) => playersFor(rules, stored));
  const game = await resolveGame(flags, { rules: stored.rules, ...defaults }, players);
  const source = game.values.rules;
  const rules = source === stored.rules ? source : settingFor(source) ?? stored.rules;
  // The stored mode and level belong to the stored game, and naming rules or a mode names another.
  const isStoredMode = flags.mode === undefined && flags.rules === undefined;
  const mode = isStoredMode ? stored.mode : formatMode(game.setup.mode);
  const levels = allLevels(stored);
  const level = flags.level ?? levelOf(stored, { rules, mode });
  const settings = { ...stored, rules, mode, level, levels };
  return { settings, game, rules: game.setup.rules, seed: flags.seed };
}

/** A value of `--rules` as the settings would hold it, so that the menu may store it. */
function settingFor(value: string | undefined): string | undefined {
  return value && (builtInRules(value)?.name ?? userPath(value));
}
