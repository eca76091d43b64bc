import { Failure, InputError, printable, quote } from "../../engine/errors.ts";
import { type FrameRules, hasFrames } from "../../engine/rules/rules.ts";
import type { Setup } from "../../engine/setup.ts";
import type { Where } from "../../engine/where.ts";
import { systemDay } from "../../render/clock.ts";
import { defineCommand, type Values } from "../cli/command.ts";
import { MODE_OPTION, RULE_OPTIONS, SEED_OPTION } from "../cli/game_options.ts";
import { choice, text, toggle, valued } from "../cli/options.ts";
import { warn } from "../cli/output.ts";
import { POSITION_OPTIONS, positionFrom } from "../cli/position_options.ts";
import { type Facts, notWith, only, onlyAll } from "../cli/where.ts";
import { randomSeed } from "../random_seed.ts";
import { type DrillName, DRILLS, TACTIC_RULES } from "../player/drills/names.ts";
import { dailySetup } from "../player/daily.ts";
import { naming } from "../player/errors.ts";
import { bindKeys, requireKeys } from "../player/keys.ts";
import { begin, continueGame, newGame, startLevel } from "../ui/screens/new_game.ts";
import { parseName } from "../player/scores/player_name.ts";
import { raceAgainst, raceAgainstBest, type ReplayRace } from "../ui/versus/replay_race.ts";
import type { OpenAgent } from "../ui/host.ts";
import type { Settings } from "../player/settings.ts";
import type { LocalAgents } from "../terminal/agents.ts";
import { agentsWithCoach, COACH_OPTIONS, coachPlayers } from "../terminal/coach.ts";
import { runInTerminal, type TerminalSetup } from "../terminal/host.ts";
import { checkingKeys, SCREEN_OPTIONS } from "../terminal/options.ts";
import { prepareTerminal } from "../terminal/setup.ts";

const GAME_OPTIONS = {
  ...RULE_OPTIONS,
  rules: { ...RULE_OPTIONS.rules, help: "classic (the default), nes, pal, modern, or a rule file" },
  mode: only(MODE_OPTION, {
    place: "the full screen",
    obstacle: ({ flags, mode }) => mode !== undefined && flags.has("--text") && "--text",
  }),
  seed: SEED_OPTION,
  ...POSITION_OPTIONS,
};

/** Puzzles, drills and continued games bring their own rules and pieces. */
const NEW_GAMES = notWith(["--puzzles", "--continue", "--drill"], "a new game");

/** So do the daily sprint and a raced file. */
const CHOSEN_GAMES: Where<Facts> = {
  place: "a game of your own choice",
  obstacle: ({ flags }) =>
    flags.has("--daily") ? "--daily" : isFile(flags.get("--race")) && "--race FILE",
};

const OPTIONS = {
  ...onlyAll(GAME_OPTIONS, NEW_GAMES, CHOSEN_GAMES),
  rules: only(GAME_OPTIONS.rules, CHOSEN_GAMES, {
    place: "a new game or tactics",
    obstacle: (facts, value) =>
      facts.flags.get("--drill") !== "tactics" && NEW_GAMES.obstacle(facts, value),
  }),
  daily: only(
    toggle("--daily", "today's sprint, with the same pieces for everyone"),
    NEW_GAMES,
    notWith(["--text"], "the full screen"),
    {
      place: "today's pieces",
      obstacle: ({ flags }) => isFile(flags.get("--race")) && "--race FILE",
    },
  ),
  race: only(
    text("--race <best|file>", "race your best game of this kind, or a replay on its own pieces"),
    NEW_GAMES,
    notWith(["--text"], "the full screen"),
  ),
  name: only(
    valued("--name <name>", "the name on your scores; none is asked for then", parseName),
    notWith(["--puzzles", "--drill"], "games with a score"),
  ),
  continue: only(
    toggle("--continue", "go on with the game that was left in mid-play"),
    notWith(["--puzzles", "--drill", "--text"], "games on the full screen"),
  ),
  text: toggle("--text", "play by typed commands, a piece a turn"),
  puzzles: valued("--puzzles [file]", "solve puzzles: the lessons, or a pack", (path) => path),
  drill: only(
    choice("--drill <name>", "practise without end", DRILLS),
    notWith(["--puzzles"], "practice other than puzzles"),
    notWith(["--text"], "the full screen"),
  ),
  ...onlyAll(COACH_OPTIONS, NEW_GAMES, notWith(["--race"], "games with a coach")),
  ...onlyAll(SCREEN_OPTIONS, notWith(["--text"], "the full screen")),
};

type PlayValues = Values<typeof OPTIONS>;

export default defineCommand({
  options: OPTIONS,
  examples: [
    "play --level 0 --keys a,s",
    "play --rules modern --layout wasd",
    "play --rules nes --level 18 --name Ada",
    "play --mode sprint",
    "play --mode sprint --race best",
    "play --daily",
    "play --board XXXX__XXXX --pieces OT",
    "play --puzzles",
    "play --drill tactics --rules nes",
  ],
  async run(options) {
    const { rules, ...prepared } = await prepareTerminal(
      options.daily ? { ...options, mode: "sprint" } : options,
      { options: options.daily ? COACH_OPTIONS : OPTIONS },
      () => coachPlayers(options),
    );
    const settings = { ...prepared.settings, name: options.name ?? prepared.settings.name };
    const terminal = { ...prepared, rules, settings, agents: agentsWithCoach(options) };
    if (options.puzzles !== undefined) return playPuzzles(terminal, options);
    if (options.drill) return playDrill(terminal, options.drill, options.rules);
    if (options.continue) return playOn(terminal);
    if (isFile(options.race)) return raceFile(terminal, options.race!);
    if (!hasFrames(rules)) {
      throw new InputError(`only agents play the rules ${quote(rules.name)}; try watch or bench`);
    }
    const position = await positionFrom(options, prepared.game.setup);
    if (options.text) return playTyped(terminal, { ...position, rules });
    if (options.keys) checkExtraKeys(settings, rules);
    if (options.race !== undefined) {
      const setup = {
        ...prepared.game.setup,
        ...position,
        rules,
        level: startLevel(rules, settings),
      };
      const seed = options.seed ?? randomSeed();
      return raceBest(terminal, options.daily ? dailySetup(systemDay()) : { ...setup, seed });
    }
    if (options.daily) {
      return runInTerminal(terminal, (context) => begin(context, dailySetup(context.today())));
    }
    return runInTerminal(terminal, (context) => newGame(context, position));
  },
});

/** Whether a value of `--race` names a replay file. */
function isFile(race: unknown): boolean {
  return typeof race === "string" && race.trim().toLowerCase() !== "best";
}

async function raceFile(terminal: TerminalSetup, path: string): Promise<number> {
  const { readReplayFile } = await import("../store/replay_file.ts");
  const replay = await readReplayFile(path);
  return playRace(
    terminal,
    await naming(`cannot race ${printable(path)}`, Promise.try(raceAgainst, replay)),
  );
}

async function raceBest(terminal: TerminalSetup, setup: Setup<FrameRules>): Promise<number> {
  return playRace(terminal, await raceAgainstBest(terminal.store, setup));
}

function playRace(terminal: TerminalSetup, { setup, plan }: ReplayRace): Promise<number> {
  return runInTerminal(terminal, (context) => context.screens.duel(setup, plan));
}

function checkExtraKeys({ layout, keys }: Settings, rules: FrameRules): void {
  const extras = (["hardDrop", "hold"] as const).filter((action) => rules[action]);
  checkingKeys(() => requireKeys(bindKeys(layout, keys), extras));
}

async function playOn(terminal: TerminalSetup): Promise<number> {
  const game = await terminal.store.unfinishedGame();
  if (game === null) throw new Failure("no game was left in mid-play");
  return runInTerminal(terminal, (context) => continueGame(context, game));
}

function playDrill(terminal: TerminalSetup, name: DrillName, given?: string): Promise<number> {
  const rules = TACTIC_RULES.find((other) => given && other === terminal.settings.rules);
  if (given !== undefined && rules === undefined) {
    const allowed = TACTIC_RULES.join(", ");
    throw new InputError(
      `--rules: there are no tactics under ${quote(given)}; allowed: ${allowed}`,
    );
  }
  return runInTerminal(terminal, (context) => context.screens.drill(name, rules));
}

async function playPuzzles(
  terminal: TerminalSetup,
  { puzzles, text }: PlayValues,
): Promise<number> {
  const { loadPack } = await import("../formats/pack/load_pack.ts");
  const pack = await loadPack(puzzles || undefined, warn);
  if (text) {
    const { withStdioConsole } = await import("../cli/stdio_console.ts");
    const { playPuzzlesText } = await import("../ui/text/puzzle_text.ts");
    return withStdioConsole((console) => playPuzzlesText(console, { pack, store: terminal.store }));
  }
  const { puzzlesScreen } = await import("../ui/screens/puzzles/pack_screen.ts");
  return runInTerminal(terminal, (context) => puzzlesScreen(context, pack));
}

async function playTyped(
  { store, settings, seed, agents }: TerminalSetup & { readonly agents: LocalAgents },
  start: Setup<FrameRules>,
): Promise<number> {
  const { rules } = start;
  const { withStdioConsole } = await import("../cli/stdio_console.ts");
  const { playText } = await import("../ui/text/play_text.ts");
  const setup = { ...start, level: startLevel(rules, settings), seed: seed ?? randomSeed() };
  const coach = (): Promise<OpenAgent> => agents.load(rules, agents.coach);
  const name = settings.name ?? undefined;
  return withStdioConsole((console) => playText(console, { setup, store, name, coach }))
    .finally(() => agents.flushLog());
}
