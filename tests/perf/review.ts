import { builtInAgent, defaultAgentFor } from "../../agents/built_in.ts";
import { recordOfReplay } from "../../app/player/move_record.ts";
import { reportOf } from "../../app/player/review/report.ts";
import { reviewGame } from "../../app/ui/coach/reviewer.ts";
import type { AgentSource } from "../../app/ui/host.ts";
import { replayOf } from "../../engine/replay/replay.ts";
import { classic, modern, nes, pal } from "../../engine/rules/builtin.ts";
import { person, playedBy } from "../support/people.ts";
import { cpuSeconds, type Figure } from "./benchmark.ts";

const PIECES = 1000;

const agents: AgentSource = {
  load: async (rules, _, options) => ({
    ...await builtInAgent(defaultAgentFor(rules), options),
    close: () => Promise.resolve(),
  }),
};

/** Reviews a long game with slips in it, from its replay to the report. */
export default async function* review(): AsyncGenerator<Figure> {
  for (const rules of [modern, nes, pal, classic]) {
    const setup = { rules, mode: { name: "sprint", amount: PIECES }, level: 5, seed: 1 };
    const match = playedBy(setup, [await person(1, 20)], PIECES);
    if (match.game.placed < PIECES) throw new Error("the player did not last");
    const [replay, before] = [replayOf(match), cpuSeconds()];
    reportOf(await reviewGame(agents, recordOfReplay(replay)));
    const name = `review of 1,000 pieces under ${rules.name}`;
    yield { name, value: cpuSeconds() - before, unit: "CPU-s", atMost: 2 };
  }
}
