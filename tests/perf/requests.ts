import { type Agent, DEFAULT_LIMITS } from "../../agents/agent.ts";
import { playGame } from "../../agents/play_game.ts";
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { RULE_SETS } from "../../engine/rules/builtin.ts";
import { inScratch } from "../support/stackwell.ts";
import { type Figure, measureCommand } from "./benchmark.ts";

const NES = { rules: "nes", level: 18 };
const unit = "lines/CPU-s";

/** Whole `analyze` and `sim` commands, each on a file of requests. */
export default function* requests(): Iterable<Figure> {
  const analyze = (count: number, fields: Fields) => async () =>
    linesPerSecond("analyze", await positions(count, fields));
  yield { name: "analyze under nes", value: analyze(10_000, NES), unit, atLeast: 2000 };
  const rated = analyze(5000, { ...NES, agent: "maxout" });
  yield { name: "analyze under nes, with maxout", value: rated, unit, atLeast: 400 };
  yield { name: "analyze under modern", value: analyze(5000, { rules: "modern" }), unit };

  const games = Array.from({ length: 200 }, (_, seed) => ({ ...NES, seed, agent: "dt10" }));
  const simulate = () => linesPerSecond("sim", games.map((game) => ({ ...game, maxLines: 100 })));
  yield { name: "sim, 100 lines of dt10 under nes", value: simulate, unit };
}

interface Fields {
  readonly rules: string;
  readonly level?: number;
  readonly agent?: string;
}

/** The turns of an agent that fumbles now and then, so that the boards have holes and overhangs. */
async function positions(count: number, fields: Fields): Promise<object[]> {
  const player = await BUILT_IN_AGENTS.dellacherie.load();
  const found: object[] = [];
  const recorder: Agent = {
    name: "recorder",
    choose(turn) {
      found.push({ ...fields, board: turn.board, piece: turn.piece, next: turn.next });
      return player.choose(turn);
    },
  };
  const limits = { ...DEFAULT_LIMITS, misdrop: 0.05, maxLines: 100 };
  for (let game = 0; found.length < count; game++) {
    await playGame(recorder, { rules: RULE_SETS[fields.rules], level: fields.level, game }, limits);
  }
  return found.slice(0, count);
}

function linesPerSecond(command: string, lines: readonly object[]): Promise<number> {
  return inScratch(async (folder) => {
    const file = `${folder}/requests.jsonl`;
    Deno.writeTextFileSync(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    return lines.length / (await measureCommand(command, file)).cpuSeconds;
  });
}
