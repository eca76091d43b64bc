import assert from "node:assert/strict";
import { BUILT_IN_AGENTS } from "../../../agents/registry.ts";
import type { Command } from "../../../app/cli/command.ts";
import { parseArguments } from "../../../app/cli/parse.ts";
import { resolveGame } from "../../../app/cli/resolve_game.ts";
import type { AgentFacts } from "../../../app/cli/where.ts";
import { COMMANDS } from "../../../app/commands/registry.ts";
import { InputError } from "../../../engine/errors.ts";
import { MODES } from "../../../engine/modes/registry.ts";
import { needs } from "../../support/needs.ts";

const NEEDS = needs("read", "env");

const builtIn = (name: string): AgentFacts => ({
  name,
  family: BUILT_IN_AGENTS[name].family,
  lookahead: 0,
});

const PLAYERS = {
  linear: builtIn("lee"),
  searching: builtIn("ace"),
  ownFeatures: { ...builtIn("lee"), hasOwnFeatures: true },
  module: { name: "mine.ts", lookahead: 0 },
  bot: { name: "tbp:bot", lookahead: 0, botScope: { needs: "", has: () => true } },
} satisfies Record<string, AgentFacts>;

const FRAMES = ["classic", "nes", "pal", "modern"];
const RULES = [...FRAMES, "research"];

/** Where each option must be taken. It must be refused under all other rules, modes and agents. */
const TAKEN: Record<string, { rules?: string[]; modes?: string[]; agents?: string[] }> = {
  "--level 5": { rules: FRAMES },
  "--height 20": { rules: ["research"] },
  "--practice-height 8": { rules: ["research"] },
  "--estimate": { rules: ["research"], agents: ["linear", "searching", "ownFeatures"] },
  "--hz 30": { rules: ["classic", "nes", "modern"] },
  "--hz 31": { rules: [] },
  "--wall-kick": { rules: ["classic"] },
  "--hold T": { rules: ["modern"] },
  "--hz 20": { rules: FRAMES },
  "--reaction 0": { rules: FRAMES },
  "--misdrop 0.1": { rules: FRAMES },
  "--max-lines 10": { modes: ["endless", "ultra", "dig", "zen"] },
  "--max-lines none": {},
  "--previews 2": {},
  "--randomizer bag": {},
  "--seed 3": {},
  "--effort 1": { agents: ["searching"] },
  "--think 5": { agents: ["bot"] },
  "--move-timeout 9": { agents: ["ownFeatures", "module", "bot"] },
  "--features holes": { agents: ["ownFeatures"] },
  "--no-simd": { agents: ["linear", "searching", "ownFeatures"] },
};

async function commandOf(name: string): Promise<Command> {
  return (await COMMANDS[name][1]()).default;
}

/** The refusal of a command line, if there is one. Nothing is played. */
async function refusalOf(
  line: string,
  players: AgentFacts[] = [],
  rules = "classic",
) {
  const [name, ...words] = line.split(" ");
  const command = await commandOf(name);
  try {
    const request = parseArguments(command, words);
    assert.ok(typeof request === "object");
    await resolveGame(
      { ...request.options, rules },
      { options: command.options, rules },
      () => players,
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message;
  }
}

Deno.test(
  "every command takes an option under the same rules, modes and agents",
  NEEDS,
  async () => {
    const walked = new Set<string>();
    for (const name of Object.keys(COMMANDS)) {
      const flags = Object.values((await commandOf(name)).options).map(({ flag }) =>
        flag.split(" ")[0]
      );
      const start = {
        agents: "agents check lee",
        analyze: "analyze --agent lee",
        picture: "picture --agent lee",
        versus: "versus --race",
      }[name] ?? name;
      const modes = flags.includes("--mode") ? Object.keys(MODES) : ["endless"];
      for (const [words, taken] of Object.entries(TAKEN)) {
        const [flag] = words.split(" ");
        // What `train` calls `--features` is the list of those to learn.
        if (!flags.includes(flag) || name === "train" && flag === "--features") continue;
        walked.add(words);
        for (const rules of RULES) {
          for (const mode of rules === "research" || flag === "--estimate" ? ["endless"] : modes) {
            for (const [agent, player] of Object.entries(PLAYERS)) {
              const duel = name === "env" && flag === "--effort" ? " --opponent lee" : "";
              if (duel && mode !== "endless") continue;
              const asked = `${start}${duel} ${words}${
                mode === "endless" ? "" : ` --mode ${mode}`
              }`;
              const refusal = await refusalOf(asked, [player], rules);
              const isTaken = (taken.rules?.includes(rules) ?? true) &&
                (taken.modes?.includes(mode) ?? true) && (taken.agents?.includes(agent) ?? true);
              const place = `${asked}, under ${rules}, for ${agent}: ${refusal}`;
              assert.ok(isTaken ? !refusal : refusal?.startsWith(`${flag} is for `), place);
            }
          }
        }
      }
    }
    assert.deepEqual([...walked].sort(), Object.keys(TAKEN).sort());
  },
);

Deno.test("an option is refused beside one that leaves it without effect", NEEDS, async () => {
  const cases = {
    "play --text --ascii": "--ascii is for the full screen, not for --text",
    "play --text --mode zen": "--mode is for the full screen, not for --text",
    "play --text --mode endless": undefined,
    "play --continue --level 3": "--level is for a new game, not for --continue",
    "play --continue --text": "--continue is for games on the full screen, not for --text",
    "play --puzzles --name Ada": "--name is for games with a score, not for --puzzles",
    "play --think 5": "--think is for tbp: bots",
    "replay --verify --bell": "--bell is for the full screen, not for --verify",
    "replay game.json --id 1": "--id is for stored games, not for a file",
    "web --export site --no-open": "--no-open is for the server, not for --export",
    "agents --effort 1": "--effort is for agents check",
    "versus --players 2 --hz 9": "--hz is for agents, and two people have none",
    "versus --agent a --agent b --speed 2": undefined,
    "bench --versus --level 3": "--level is for games alone, not for --versus",
    "bench --estimate --csv a.csv": "--csv is for whole games, not for --estimate",
    "bench --estimate --max-lines 9": "--max-lines is for whole games, not for --estimate",
    "bench --game 3 --games 9": "--game is for a single game, not for --games",
    "bench --resume": "--resume is for a run with --out, its file",
    "bench --force": "--force is for a command that writes a file",
    "merge a.jsonl --force --csv a.csv": undefined,
    "bench --previews 0 --reaction 9": "--reaction is for games with a preview",
    "train --method ace --games 5": "--games is for cma and cross-entropy, not for --method ace",
    "env --actions buttons --hz 12": "--hz is for placements, not for buttons",
    "env --effort 1": "--effort is for duels",
  };
  for (const [line, message] of Object.entries(cases)) {
    assert.equal(await refusalOf(line), message, line);
  }
  assert.equal(await refusalOf("bench --estimate --max-lines none", [], "research"), undefined);
});

Deno.test(
  "one agent with a use for an option is enough, but each has its range",
  NEEDS,
  async () => {
    assert.equal(
      await refusalOf("bench --effort 2", [PLAYERS.linear, PLAYERS.searching]),
      undefined,
    );
    for (const [name, max] of [["ace", 2], ["maxout", 4]] as const) {
      const refusal = await refusalOf("bench --effort 9", [builtIn(name)]);
      assert.equal(refusal, `${name}'s effort must be from 0 to ${max}, not 9`);
    }
  },
);

Deno.test("one game of a run leaves out what is for other agents", NEEDS, async () => {
  const { options } = await commandOf("bench");
  const defaults = { options, rules: "research", hasOtherAgents: true };
  const { values } = await resolveGame(
    { effort: 1, think: 5 },
    defaults,
    () => [PLAYERS.searching],
  );
  assert.deepEqual([values.effort, values.think], [1, undefined]);
  await assert.rejects(resolveGame({ hz: 12 }, defaults), /--hz is for rules with frames/);
});
