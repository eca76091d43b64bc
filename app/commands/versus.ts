import { defaultAgentFor } from "../../agents/built_in.ts";
import { Failure, InputError } from "../../engine/errors.ts";
import { checkMode, modeNamed } from "../../engine/modes/registry.ts";
import { VERSUS } from "../../engine/modes/versus.ts";
import { type FrameRules, hasFrames } from "../../engine/rules/rules.ts";
import { type MatchSetup, MAX_SEED } from "../../engine/setup.ts";
import { checkRace } from "../../engine/versus/race.ts";
import { TurnDuel } from "../../engine/versus/turn_duel.ts";
import { underRules, type Where } from "../../engine/where.ts";
import { BATCH_DEFAULTS } from "../cli/batch_options.ts";
import { defineCommand, type Values } from "../cli/command.ts";
import { LIMIT_OPTIONS, MODE_OPTION, RULE_OPTIONS, SEED_OPTION } from "../cli/game_options.ts";
import { decimal, integer, repeatable, toggle, withDefault } from "../cli/options.ts";
import { type Facts, notWith, only, onlyAll, onlyWith } from "../cli/where.ts";
import { AGENT_HELP, AGENT_OPTIONS, loadOptionsOf } from "../plugins/options.ts";
import { agentFactsOf, findAgent } from "../plugins/spec.ts";
import { randomSeed } from "../random_seed.ts";
import { LocalAgents } from "../terminal/agents.ts";
import { runInTerminal } from "../terminal/host.ts";
import { SCREEN_OPTIONS, SPEED_OPTION } from "../terminal/options.ts";
import { prepareTerminal } from "../terminal/setup.ts";
import type { Invitation } from "../ui/friend/meeting.ts";
import { startLevel } from "../ui/screens/new_game.ts";
import { beginDuel } from "../ui/screens/versus/duel_screen.ts";
import { agentPlayer } from "../ui/seats/agent.ts";
import { PERSON, TWO_PEOPLE } from "../ui/seats/person.ts";
import { type DuelPlan, limitsAt, MAX_FIRST_TO, PPS } from "../ui/versus/plan.ts";
import { CHOSEN_BY_HOST, FRIEND_OPTIONS, playFriend } from "./versus_friend.ts";

const { keys, layout } = SCREEN_OPTIONS;
const { hz, misdrop } = LIMIT_OPTIONS;
const RACES = onlyWith(["--race"], "--race");

/** Wherever the number of people who play passes this test. */
function withPeople(place: string, fits: (people: number) => boolean): Where<Facts> {
  return {
    place,
    obstacle({ flags }) {
      const agents = (flags.get("--agent") as readonly string[] | undefined)?.length ?? 0;
      // A friend counts as a person, and so does the player unless an agent takes their place.
      if (flags.has("--host") || flags.has("--join")) return !fits(agents === 0 ? 2 : 1);
      return !fits(peopleIn(flags.get("--players") as number | undefined, agents));
    },
  };
}

/** The options that only an agent has a use for. */
const AGENTS_ONLY = {
  pps: only(
    decimal(
      "--pps <n>",
      `an agent's most pieces a second (default: ${PPS.againstPerson}, or ${PPS.watched} for two)`,
      PPS,
    ),
    underRules(
      "rules with a hard drop; elsewhere --hz slows an agent",
      (rules) => hasFrames(rules) && rules.hardDrop,
    ),
  ),
  hz,
  misdrop,
  ...AGENT_OPTIONS,
};

const OPTIONS = {
  agent: repeatable(
    "--agent <agent>",
    `your opponent; twice, two to watch; with a friend, who plays for you: ${AGENT_HELP} (default: the best for the rules)`,
  ),
  players: only(
    integer("--players <n>", "2 for two people at one keyboard", { min: 1, max: 2 }),
    notWith(["--host", "--join"], "one computer"),
  ),
  ...FRIEND_OPTIONS,
  ...onlyAll(AGENTS_ONLY, withPeople("agents, and two people have none", (people) => people < 2)),
  speed: only(
    { ...SPEED_OPTION, help: `for two agents: ${SPEED_OPTION.help}` },
    withPeople("watching two agents; --pps sets an opponent's pace", (people) => people === 0),
  ),
  ...onlyAll({
    race: toggle("--race", "the same pieces and no garbage; the better time or score wins"),
    mode: only({
      ...MODE_OPTION,
      help: "the mode of a race, as in play (default: sprint, or endless with --rules)",
    }, RACES),
    firstTo: withDefault(
      integer("--first-to <n>", "the wins that decide the match", { min: 1, max: MAX_FIRST_TO }),
      1,
    ),
    seed: SEED_OPTION,
    game: integer("--game <i>", "begin with duel i, from 0, of the seed, as in bench --versus", {
      min: 0,
      max: MAX_SEED,
    }),
    ...RULE_OPTIONS,
    wallKick: only(RULE_OPTIONS.wallKick, RACES),
    rules: {
      ...RULE_OPTIONS.rules,
      help: "modern (the default), or a rule file that extends it; in a race, any with frames",
    },
  }, CHOSEN_BY_HOST),
  ...SCREEN_OPTIONS,
  ...onlyAll(
    { keys, layout },
    {
      place: "one person; two people have keys of their own",
      obstacle: ({ flags }) => flags.get("--players") === 2,
    },
  ),
};

export default defineCommand({
  options: OPTIONS,
  examples: [
    "versus --pps 0.8 --first-to 3",
    "versus --players 2",
    "versus --race --rules nes --level 18 --hz 10",
    "versus --host --first-to 3",
    "versus --join 192.168.1.20:4711/k7m2x9qa",
    "versus --agent bcts --agent dt10 --seed 1 --game 7",
  ],
  async run(options) {
    const people = countPeople(options);
    const hasFriend = options.host || options.join !== undefined;
    const load = await loadOptionsOf(options);
    let specs: readonly string[] = options.agent;
    const { game, rules, settings, store } = await prepareTerminal(
      { ...options, ...gameNamedBy(options) },
      {
        // A guest may give no `--rules`, but has the default until the host's arrive.
        options: { ...OPTIONS, rules: RULE_OPTIONS.rules },
        hasOtherAgents: options.game !== undefined,
      },
      (rules) => {
        if (options.race) checkRace({ rules, mode: modeNamed(options.mode) });
        else checkMode(VERSUS, rules);
        // Refuses rules that cannot be played in turns.
        if (people === 0 && !options.race) new TurnDuel({ rules });
        if (people === 1 && specs.length === 0 && !hasFriend) specs = [defaultAgentFor(rules)];
        return Promise.all(
          specs.map(async (spec) => agentFactsOf(await findAgent(spec, load.features))),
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
      ...options.race && { race: true, level: startLevel(rules, settings) },
      rules: rules as FrameRules,
      seed: options.seed ?? (options.game === undefined ? randomSeed() : BATCH_DEFAULTS.seed),
      game: options.game,
    };

    const agents = new LocalAgents(load);
    try {
      // Only the host will tell a guest the rules.
      for (const spec of options.join ? [] : specs) await agents.loadAhead(rules, spec);
      const terminal = { rules, settings, store, agents, seed: options.seed };
      const exitCode = hasFriend
        ? await playFriend(options, terminal, invitationTo(setup, plan), {
          player: first ?? PERSON,
          onFault: plan.onFault,
        })
        : await runInTerminal(terminal, (context) => beginDuel(context, setup, plan));
      if (faults.length > 0) throw new Failure(faults.at(-1)!);
      return exitCode;
    } finally {
      await agents.close();
      agents.flushLog();
    }
  },
});

/** A duel is under `modern`, and a race is a sprint, unless the options say otherwise. */
function gameNamedBy(
  { race, rules, mode }: Values<typeof OPTIONS>,
): { rules?: string; mode?: string } {
  if (!race) return { rules: rules ?? "modern" };
  return rules === undefined && mode === undefined ? { mode: "sprint" } : {};
}

function invitationTo(setup: MatchSetup, { firstTo }: DuelPlan): Invitation {
  const { rules, level, mode, race, seed = 0, game = 0 } = setup;
  const kind = race ? { mode, race } : { mode: VERSUS };
  return { setup: { rules, level, ...kind }, firstTo, pieces: { seed, game } };
}

/** Throws an `InputError` unless the options fill two seats. */
function countPeople(options: Values<typeof OPTIONS>): number {
  const agents = options.agent.length;
  if (agents > 2) throw new InputError(`a duel has two seats, but ${agents} agents are given`);
  if (agents === 2 && (options.host || options.join)) {
    throw new InputError("a friend takes one of the two seats, but two agents are given");
  }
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
