import { formatMode } from "../../engine/modes/registry.ts";
import { formatBoard } from "../../engine/notation.ts";
import { hasTwoSeats } from "../../engine/match.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import { Timeline } from "../../engine/replay/timeline.ts";
import { defineCommand } from "../cli/command.ts";
import { toggle } from "../cli/options.ts";
import { print } from "../cli/output.ts";
import { notWith, onlyAll } from "../cli/where.ts";
import { clockTime } from "../player/clock_time.ts";
import { duelState, duelVerdict } from "../ui/versus/record.ts";
import { ReplayScreen } from "../ui/screens/replay/replay_screen.ts";
import { listOfReplay, listTitle } from "../player/scores/score_list.ts";
import { findOwnGame, findReplay } from "../store/find_replay.ts";
import { runInTerminal } from "../terminal/host.ts";
import { ID_OPTION, SCREEN_OPTIONS } from "../terminal/options.ts";
import { prepareTerminal } from "../terminal/setup.ts";

export default defineCommand({
  operands: { "[file]": "a replay file (default: the last game)" },
  options: {
    id: ID_OPTION,
    verify: toggle("--verify", "play it without a screen, and check its result"),
    json: toggle("--json", "as --verify, with the final state in JSON"),
    ...onlyAll(SCREEN_OPTIONS, notWith(["--verify", "--json"], "the full screen")),
  },
  examples: ["replay", "replay --id 3", "replay --verify --json"],
  async run(options, [file]) {
    const replay = await findReplay(file, options.id);
    const duel = hasTwoSeats(replay.setup) ? replay : undefined;
    if (options.json) {
      return print(JSON.stringify({ ...finalState(replay), ...duel && duelState(duel) }));
    }
    if (options.verify) return print(duel ? duelVerdict(duel) : verdictOn(replay));
    const own = file === undefined ? await findOwnGame(replay, options.id) : {};
    const terminal = await prepareTerminal(options, { options: SCREEN_OPTIONS });
    return runInTerminal(terminal, (context) => new ReplayScreen(context, replay, own));
  },
});

function verdictOn(replay: Replay): string {
  const { setup: { rules }, result } = replay;
  const { score, lines, level, frames, over, goal } = result;
  const end = goal ? "goal reached" : over ? "game over" : "left";
  return `Verified: ${listTitle(listOfReplay(replay))}, score ${score}, lines ${lines}, ` +
    `level ${level}, ${end} after ${clockTime(frames, rules)}.`;
}

function finalState(replay: Replay): Record<string, unknown> {
  const { setup: { rules, mode, seed, game, level }, result, aided } = replay;
  const { match, tally } = new Timeline(replay).momentAt(Infinity);
  const [board, figures] = [formatBoard(match.game.board), tally.values(match.game)];
  const start = { rules: rules.name, seed, game, startLevel: level };
  return {
    format: 1,
    verified: true,
    ...start,
    aided,
    ...result,
    board,
    mode: formatMode(mode),
    goal: match.game.goal,
    figures,
    position: replay.position,
  };
}
