import type { Opponent } from "../../agents/env/duels.ts";
import { Environment } from "../../agents/env/environment.ts";
import { BY_PLACEMENTS, CHOICES, MAX_SIZE } from "../../agents/env/options.ts";
import type { Board } from "../../engine/board.ts";
import { InputError, orUndefined, quote } from "../../engine/errors.ts";
import { VERSUS, versus } from "../../engine/modes/versus.ts";
import { parsePieceSet } from "../../engine/notation.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import { type Where, WITHOUT_FRAMES } from "../../engine/where.ts";
import { BATCH_DEFAULTS, BATCH_OPTIONS } from "../cli/batch_options.ts";
import { defineCommand } from "../cli/command.ts";
import {
  HEIGHT_OPTION,
  LIMIT_OPTIONS,
  MODE_OPTION,
  RULE_OPTIONS,
  WIDTH_OPTION,
} from "../cli/game_options.ts";
import { choice, integer, text, toggle, valued } from "../cli/options.ts";
import { resolveGame } from "../cli/resolve_game.ts";
import { type Facts, notWith, only, onlyAll, onlyWith } from "../cli/where.ts";
import { userPath } from "../formats/read.ts";
import { AGENT_OPTIONS } from "../plugins/options.ts";
import type { AgentSpec } from "../plugins/spec.ts";
import { Channel } from "../python/server/channel.ts";
import { serve } from "../python/server/serve.ts";

const NOT_BY_BUTTONS: Where<Facts> = {
  place: BY_PLACEMENTS.place,
  obstacle: ({ flags }, value) =>
    BY_PLACEMENTS.obstacle({ actions: flags.get("--actions") }, value),
};

const OPTIONS = {
  ...RULE_OPTIONS,
  height: { ...HEIGHT_OPTION, help: BATCH_OPTIONS.height.help },
  width: WIDTH_OPTION,
  pieces: only(
    valued("--pieces <letters>", "the only pieces that are dealt (research)", pieceSet),
    WITHOUT_FRAMES,
  ),
  board: text("--board <rows>", "the board that every game starts on"),
  ...onlyAll(
    { mode: MODE_OPTION, maxLines: LIMIT_OPTIONS.maxLines },
    notWith(["--opponent"], "games alone"),
  ),
  maxSteps: integer("--max-steps <n>", "stop a game after this many steps", {
    min: 1,
    max: 1e12,
  }),
  numEnvs: integer("--num-envs <n>", "games to step at once", { min: 1, max: MAX_SIZE }),
  actions: choice("--actions <kind>", "what an action is", CHOICES.actions),
  observation: choice("--observation <kind>", "what is shown", CHOICES.observation),
  reward: choice("--reward <kind>", "what a step earns", CHOICES.reward),
  // Buttons take it too, so that one call to a library's checker suits every environment.
  illegal: choice("--illegal <outcome>", "what an illegal action does", CHOICES.illegal),
  ...onlyAll({
    hz: LIMIT_OPTIONS.hz,
    placements: choice("--placements <kind>", "which are the actions", CHOICES.placements),
    details: toggle("--details", "also show what each action would do"),
    opponent: text("--opponent <agent>", "play duels: a built-in agent, a weights file or self"),
  }, NOT_BY_BUTTONS),
  ...onlyAll({
    seat: integer("--seat <n>", "the learner's seat (default: 0)", { min: 0, max: 1 }),
    effort: AGENT_OPTIONS.effort,
  }, onlyWith(["--opponent"], "duels")),
  share: text(
    "--share <file>",
    "write the arrays into this empty file, and leave them out of answers",
  ),
};

export default defineCommand({
  options: OPTIONS,
  examples: ["env --rules nes --actions buttons --num-envs 256"],
  async run(given) {
    const { numEnvs: size = 1, actions, opponent, pieces, seat } = given;
    const byButtons = actions === "buttons";
    const spec = opponent === undefined || opponent === "self" ? undefined : await specOf(opponent);
    const soloRules = byButtons ? "nes" : BATCH_DEFAULTS.rules;
    const { setup, limits } = await resolveGame(given, {
      rules: opponent === undefined ? soloRules : versus.defaultRules!,
      height: BATCH_DEFAULTS.height,
      options: OPTIONS,
    }, async () => spec ? [await (await import("../plugins/spec.ts")).agentFactsOf(spec)] : []);
    const rules = pieces === undefined ? setup.rules : { ...setup.rules, pieces };
    const environment = new Environment({
      ...setup,
      rules,
      ...opponent !== undefined && { mode: VERSUS, seat },
      ...given.board !== undefined && { board: await boardOf(given.board, rules) },
    }, {
      ...given,
      ...limits,
      tapGap: byButtons ? undefined : limits.tapGap,
      size,
      opponent: spec ? await opponents(spec, size, given.effort) : opponent as "self" | undefined,
    });
    if (Deno.stdin.isTerminal()) {
      throw new InputError("env speaks a binary protocol, and the Python package starts it");
    }
    using shared = given.share === undefined ? undefined : openShared(given.share, environment);
    try {
      serve(environment, new Channel(Deno.stdin, Deno.stdout), shared);
    } catch (error) {
      if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
    }
  },
});

/** Only an empty file is taken, so that a mistaken name costs nobody their data. */
function openShared(path: string, { arrays }: Environment): Deno.FsFile {
  const file = orUndefined(() => Deno.openSync(userPath(path), { write: true }));
  if (file?.statSync().size !== 0) {
    throw new InputError(`--share ${quote(path)} must be an empty file that can be written`);
  }
  file.truncateSync(arrays.bytes.length);
  return file;
}

function pieceSet(letters: string): string {
  try {
    return parsePieceSet(letters).join("");
  } catch (error) {
    throw new InputError(`is no set of pieces: ${(error as InputError).message}`);
  }
}

async function boardOf(rows: string, rules: Rules): Promise<Board> {
  const { readBoard } = await import("../formats/boards/read_board.ts");
  try {
    return (await readBoard(rows, rules)).board;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`--board: ${error.message}`) : error;
  }
}

async function specOf(opponent: string): Promise<AgentSpec> {
  const { resolveAgent, runsCode, USERS_CODE } = await import("../plugins/spec.ts");
  try {
    const spec = resolveAgent(opponent);
    if (!runsCode(spec)) return spec;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message.replace(USERS_CODE, ' or "self"'));
  }
  throw new InputError(
    `--opponent ${quote(opponent)} must be a built-in agent, a weights file or "self"`,
  );
}

/** An agent for each game. One that keeps no state can play them all. */
async function opponents(spec: AgentSpec, size: number, effort?: number): Promise<Opponent[]> {
  const { loadAgent } = await import("../plugins/load.ts");
  const agents = [await loadAgent(spec, { effort })];
  const isShared = agents[0].stateless || agents[0].start === undefined;
  while (agents.length < size) {
    agents.push(isShared ? agents[0] : await loadAgent(spec, { effort }));
  }
  return agents;
}
