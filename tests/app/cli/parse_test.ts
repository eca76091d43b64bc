import assert from "node:assert/strict";
import { defineCommand } from "../../../app/cli/command.ts";
import { LIMIT_OPTIONS, RULE_OPTIONS } from "../../../app/cli/game_options.ts";
import { limitsFrom, resolveGame } from "../../../app/cli/resolve_game.ts";
import { helpFor } from "../../../app/cli/help.ts";
import { repeatable, toggle, valued } from "../../../app/cli/options.ts";
import { parseArguments } from "../../../app/cli/parse.ts";
import { COMMANDS } from "../../../app/commands/registry.ts";
import config from "../../../deno.json" with { type: "json" };
import { needsProcesses } from "../../support/needs.ts";

const command = defineCommand({
  operands: { "[file]": "a file" },
  options: {
    level: RULE_OPTIONS.level,
    randomizer: RULE_OPTIONS.randomizer,
    maxLines: LIMIT_OPTIONS.maxLines,
    noGhost: toggle("--no-ghost", ""),
    agents: repeatable("--agent <a>", ""),
    puzzles: valued("--puzzles [file]", "", (text) => text),
  },
  examples: [],
  run: () => Promise.resolve(),
});

const parse = (line: string) => parseArguments(command, line.split(" "));

Deno.test("options are read in every form", () => {
  assert.deepEqual(
    parse(
      "-- --level=3 f --agent a --randomizer BAG --agent b --puzzles --no-ghost --max-lines none",
    ),
    {
      options: {
        level: 3,
        randomizer: "bag",
        maxLines: null,
        noGhost: true,
        agents: ["a", "b"],
        puzzles: "",
      },
      operands: ["f"],
    },
  );
  assert.partialDeepStrictEqual(parse("--puzzles p.yaml"), { options: { puzzles: "p.yaml" } });
  assert.deepEqual([parse("--level x -h"), parse("--version")], ["help", "version"]);
});

Deno.test("a mistake names the value and what is allowed", () => {
  const cases = {
    "--level -1": '--level "-1" must be a whole number from 0 to 255',
    "--level 1.5": '--level "1.5" must be a whole number from 0 to 255',
    "--level abc": '--level "abc" must be a whole number from 0 to 255',
    "--level --no-ghost": "--level needs a value: --level <n>",
    "--no-ghost=1": "--no-ghost takes no value",
    "--levle 3": /^unknown option "--levle"; did you mean "--level"\?/,
    "--randomizer bga": /^--randomizer "bga" is unknown; did you mean "bag"\?/,
    "a b": 'unexpected "b"; allowed: [file] and options',
  };
  for (const [line, message] of Object.entries(cases)) {
    assert.throws(() => parse(line), { name: "InputError", message });
  }
});

Deno.test("a stray word may be an agent that lacks its option", () => {
  assert.throws(() => parseArguments({ ...command, operands: undefined }, ["flat.ts"]), {
    message: 'unexpected "flat.ts"; if it is an agent, put --agent before it',
  });
});

Deno.test("rule options change the rules, or say why they cannot", async () => {
  const resolve = (values: object) =>
    resolveGame(values, { options: {}, rules: "research", height: 10 }).then(({ setup }) => setup);
  assert.equal((await resolve({})).rules.height, 10);
  assert.partialDeepStrictEqual(await resolve({ rules: "NES" }), {
    rules: { scoreCap: null, height: 20 },
  });
  assert.equal((await resolve({ rules: "modern" })).level, 1);
  await assert.rejects(
    resolve({ rules: "modern", level: 0 }),
    /--level 0 .* modern has levels from 1/,
  );
  await assert.rejects(
    resolve({ rules: "nes", height: 8 }),
    /--height is for rules without frames/,
  );
  await assert.rejects(resolve({ wallKick: true }), /--wall-kick is for classic rules/);
});

Deno.test("--hz is a gap of whole frames", () => {
  assert.deepEqual([12, 20, 25, 30].map((hz) => limitsFrom({ hz }).tapGap), [5, 3, 3, 2]);
});

Deno.test("every command's help has examples that it accepts", needsProcesses, async () => {
  for (const [name, [summary, load]] of Object.entries(COMMANDS)) {
    const command = (await load()).default;
    assert.match(helpFor(name, summary, command), /Examples?:\n {2}stackwell/);
    for (const example of command.examples) {
      const words = example.split(/ [<>|]/)[0].match(/"[^"]*"|'[^']*'|\S+/g) ?? [];
      parseArguments(command, words.slice(1));
    }
  }
});

Deno.test("every command is a task too, as the help says", () => {
  const tasks: Record<string, string> = config.tasks;
  for (const name of Object.keys(COMMANDS)) {
    assert.ok(tasks[name]?.endsWith(`main.ts ${name}`), name);
  }
});
