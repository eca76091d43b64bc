import { DEFAULT_LIMITS } from "../../../../agents/agent.ts";
import { defaultAgentFor } from "../../../../agents/built_in.ts";
import { BUILT_IN_AGENTS } from "../../../../agents/registry.ts";
import { modeNamed } from "../../../../engine/modes/registry.ts";
import { firstLevelOf, hasFrames } from "../../../../engine/rules/rules.ts";
import { sentence } from "../../../player/errors.ts";
import type { GameChoice } from "../../../player/levels.ts";
import type { Context, Screen } from "../../screen.ts";
import { agentsFor } from "../../versus/take_over.ts";
import { chooser } from "../list_items.ts";
import { ListScreen } from "../list_screen.ts";
import { startLevel } from "../new_game.ts";
import { kindItems, levelChooser } from "./game_items.ts";

/** Picks any rules, also those that only agents play, and an agent that can play them. */
export function watchMenu(context: Context): Screen {
  const { ruleSets, settings } = context;
  const ruleNames = Object.keys(ruleSets);
  const rules = ruleNames.includes(settings.rules) ? settings.rules : ruleNames[0];
  let game: GameChoice = { rules, mode: settings.mode };
  let wantedAgent = settings.agent;
  let wantedLevel: number | undefined;

  const level = (): number => wantedLevel ?? startLevel(ruleSets[game.rules], settings, game);
  const agents = (): string[] => agentsFor(ruleSets[game.rules]);
  const agent = (): string =>
    agents().find((name) => name === wantedAgent) ?? defaultAgentFor(ruleSets[game.rules]);

  function start(): void {
    const rules = ruleSets[game.rules];
    const setup = hasFrames(rules)
      ? { rules, mode: modeNamed(game.mode), level: Math.max(level(), rules.firstLevel) }
      : { rules, level: firstLevelOf(rules) };
    const plan = { agent: agent(), limits: DEFAULT_LIMITS, speed: 1 };
    context.open(context.screens.watch({ ...setup, seed: context.newSeed() }, plan));
  }

  return new ListScreen(context, () => ({
    title: "Watch",
    items: [
      { label: "Start", open: start },
      ...kindItems(context, ruleNames, game, (chosen) => void (game = chosen)),
      { choice: levelChooser(context, game, level(), (to) => void (wantedLevel = to)) },
      {
        choice: chooser("Agent", agents(), agent(), { set: (name) => void (wantedAgent = name) }),
        help: sentence(BUILT_IN_AGENTS[agent()].summary),
      },
    ],
  }));
}
