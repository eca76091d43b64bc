import { defaultAgentFor } from "../../agents/built_in.ts";
import { InputError } from "../../engine/errors.ts";
import { checkMode } from "../../engine/modes/registry.ts";
import { VERSUS } from "../../engine/modes/versus.ts";
import type { FrameRules } from "../../engine/rules/rules.ts";
import { MAX_SEED } from "../../engine/setup.ts";
import { TurnDuel } from "../../engine/versus/turn_duel.ts";
import type { Where } from "../../engine/where.ts";
import { BATCH_DEFAULTS } from "../cli/batch_options.ts";
import { defineCommand, type Values } from "../cli/command.ts";
import { Failure } from "../cli/exit.ts";
import { LIMIT_OPTIONS, RULE_OPTIONS, SEED_OPTION } from "../cli/game_options.ts";
import { decimal, integer, repeatable, withDefault } from "../cli/options.ts";
import { type Facts, only, onlyAll } from "../cli/where.ts";
import { AGENT_HELP, AGENT_OPTIONS, loadOptionsOf } from "../plugins/options.ts";
import { findAgent, playerOf } from "../plugins/spec.ts";
import { randomSeed } from "../random_seed.ts";
import { LocalAgents } from "../terminal/agents.ts";
import { runInTerminal } from "../terminal/host.ts";
import { SCREEN_OPTIONS, SPEED_OPTION } from "../terminal/options.ts";
import { prepareTerminal } from "../terminal/setup.ts";
import { beginDuel } from "../ui/screens/versus/duel_screen.ts";
import { agentPlayer } from "../ui/seats/agent.ts";
import { PERSON, TWO_PEOPLE } from "../ui/seats/person.ts";
import { type DuelPlan, limitsAt, PPS } from "../ui/versus/plan.ts";

const MAX_FIRST_TO = 1000;

const { keys, layout } = SCREEN_OPTIONS;
const { hz, misdrop } = LIMIT_OPTIONS;
const { wallKick: _, ...DUEL_RULE_OPTIONS } = RULE_OPTIONS;

/** Wherever the number of people who play passes this test. */
function withPeople(place: string, fits: (people: number) => boolean): Where<Facts> {
  return {
    place,
    obstacle({ flags }) {
      const agents = flags.get("--agent") as readonly string[] | undefined;
      return !fits(peopleIn(flags.get("--players") as number | undefined, agents?.length));
    },
  };
}

/** The options that only an agent has a use for. */
const AGENTS_ONLY = {
  pps: decimal(
    "--pps <n>",
    `an agent's most pieces a second (default: ${PPS.againstPerson}, or ${PPS.watched} for two)`,
    PPS,
  ),
  hz,
  misdrop,
  ...AGENT_OPTIONS,
};

const OPTIONS = {
  agent: repeatable(
    "--agent <agent>",
    `your opponent, or twice for two to watch: ${AGENT_HELP} (default: the best for the rules)`,
  ),
  players: integer("--players <n>", "2 for two people at one keyboard", { min: 1, max: 2 }),
  firstTo: withDefault(
    integer("--first-to <n>", "the wins that decide the match", { min: 1, max: MAX_FIRST_TO }),
    1,
  ),
  ...onlyAll(AGENTS_ONLY, withPeople("agents, and --players 2 has none", (people) => people < 2)),
  speed: only(
    { ...SPEED_OPTION, help: `for two agents: ${SPEED_OPTION.help}` },
    withPeople("watching two agents; --pps sets an opponent's pace", (people) => people === 0),
  ),
  seed: SEED_OPTION,
  game: integer("--game <i>", "begin with duel i, from 0, of the seed, as in bench --versus", {
    min: 0,
    max: MAX_SEED,
  }),
  ...DUEL_RULE_OPTIONS,
  rules: { ...RULE_OPTIONS.rules, help: "modern (the default), or a rule file that extends it" },
  ...SCREEN_OPTIONS,
  ...onlyAll(
    { keys, layout },
    withPeople("one person; two people have keys of their own", (people) => people < 2),
  ),
};

export default defineCommand({
  options: OPTIONS,
  examples: [
    "versus --pps 0.8 --first-to 3",
    "versus --players 2",
    "versus --agent bcts --agent dt10 --seed 1 --game 7",
  ],
  async run(options) {
    const people = countPeople(options);
    const load = await loadOptionsOf(options);
    let specs: readonly string[] = options.agent;
    const { game, rules, settings, store } = await prepareTerminal(
      { ...options, rules: options.rules ?? "modern" },
      { options: OPTIONS, hasOtherAgents: options.game !== undefined },
      (rules) => {
        checkMode(VERSUS, rules);
        // Refuses rules that cannot be played in turns.
        if (people === 0) new TurnDuel({ rules });
        if (people === 1 && specs.length === 0) specs = [defaultAgentFor(rules)];
        return Promise.all(
          specs.map(async (spec) => playerOf(await findAgent(spec, load.features))),
        );
      },
    );
    const pps = options.pps ?? (people === 0 ? PPS.watched : PPS.againstPerson);
    // Two agents keep the limits of a tournament, whatever the pace that they are shown at.
    const limits = people === 0 || options.hz ? game.limits : limitsAt(pps, options.misdrop);
    const [first, second] = specs.map((agent) => agentPlayer({ agent, pps, limits }));
    const faults: string[] = [];
    const plan: DuelPlan = {
      players: people === 0 ? [first, second] : people === 1 ? [PERSON, first] : TWO_PEOPLE,
      firstTo: options.firstTo,
      speed: options.speed,
      onFault: (message) => faults.push(message),
    };
    const setup = {
      ...game.setup,
      rules: rules as FrameRules,
      seed: options.seed ?? (options.game === undefined ? randomSeed() : BATCH_DEFAULTS.seed),
      game: options.game,
    };

    const agents = new LocalAgents(load);
    try {
      for (const spec of specs) await agents.loadAhead(rules, spec);
      const terminal = { rules, settings, store, agents, seed: options.seed };
      const exitCode = await runInTerminal(terminal, (context) => beginDuel(context, setup, plan));
      if (faults.length > 0) throw new Failure(faults.at(-1)!);
      return exitCode;
    } finally {
      await agents.close();
      agents.flushLog();
    }
  },
});

/** Throws an `InputError` unless the options fill two seats. */
function countPeople(options: Values<typeof OPTIONS>): number {
  const agents = options.agent.length;
  if (agents > 2) throw new InputError(`a duel has two seats, but ${agents} agents are given`);
  const people = peopleIn(options.players, agents);
  if (people + agents > 2) {
    const given = agents === 1 ? "an --agent" : "two agents";
    throw new InputError(`a duel has two seats: --players ${people} leaves none for ${given}`);
  }
  return people;
}

function peopleIn(players: number | undefined, agents = 0): number {
  return players ?? (agents === 2 ? 0 : 1);
}
