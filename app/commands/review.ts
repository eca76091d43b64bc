import { InputError, printable } from "../../engine/errors.ts";
import { hasTwoSeats } from "../../engine/match.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import { defineCommand } from "../cli/command.ts";
import { integer, toggle } from "../cli/options.ts";
import { print } from "../cli/output.ts";
import { notWith, onlyAll } from "../cli/where.ts";
import { isRecording, MAX_RECORDING_BYTES } from "../formats/ngf/frames.ts";
import { recordOfNgf } from "../formats/ngf/record.ts";
import { parseReplay } from "../formats/parse_replay.ts";
import { readBytes, textOf } from "../formats/read.ts";
import { naming } from "../player/errors.ts";
import { type MoveRecord, recordOfReplay } from "../player/move_record.ts";
import { reportOf } from "../player/review/report.ts";
import { findOwnGame, findReplay } from "../store/find_replay.ts";
import { LocalAgents } from "../terminal/agents.ts";
import { ID_OPTION, SCREEN_OPTIONS } from "../terminal/options.ts";
import { reviewGame, reviewProgress } from "../ui/coach/reviewer.ts";

export default defineCommand({
  operands: { "[file]": "a replay, or a NESTrisChamps .ngf recording (default: the last game)" },
  options: {
    id: ID_OPTION,
    seat: integer("--seat <n>", "the left well, 1, or the right, 2 (default: yours)", {
      min: 1,
      max: 2,
    }),
    json: toggle("--json", "print the review in JSON"),
    ...onlyAll(SCREEN_OPTIONS, notWith(["--json"], "the full screen")),
  },
  examples: ["review", "review --id 3 --json", "review game.ngf"],
  async run(options, [file]) {
    const stored = file === undefined && await findReplay(file, options.id);
    const game = stored || await readGame(file!);
    if (options.seat !== undefined && !hasTwoSeats(game.setup)) {
      throw new InputError("--seat is only for duels and races, and this game is neither");
    }
    const own = stored ? await findOwnGame(stored, options.id) : { seat: 0 };
    const seat = options.seat === undefined ? own.seat : options.seat - 1;
    if (options.json) return await printReview("moves" in game ? game : recordOfReplay(game, seat));
    const { prepareTerminal } = await import("../terminal/setup.ts");
    const { runInTerminal } = await import("../terminal/host.ts");
    const { reviewScreen } = await import("../ui/screens/review/review_screen.ts");
    const terminal = await prepareTerminal(options, { options: SCREEN_OPTIONS });
    return runInTerminal(terminal, (context) => reviewScreen(context, game, { ...own, seat }));
  },
});

async function readGame(path: string): Promise<Replay | MoveRecord> {
  const bytes = await readBytes(path, MAX_RECORDING_BYTES);
  const reading = isRecording(path, bytes) ? recordOfNgf(bytes) : textOf(bytes).then(parseReplay);
  return await naming<Replay | MoveRecord>(`cannot review ${printable(path)}`, reading);
}

async function printReview(record: MoveRecord): Promise<void> {
  const live = Deno.stderr.isTerminal()
    ? await (await import("../cli/live_text.ts")).openLiveText()
    : undefined;
  const agents = new LocalAgents({ offThread: false });
  const review = await reviewGame(agents, record, (done) => (live?.(reviewProgress(done)), true));
  live?.clear();
  print(JSON.stringify(reportOf(review)));
}
