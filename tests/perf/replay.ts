import { DEFAULT_LIMITS } from "../../agents/agent.ts";
import { playFrames } from "../../agents/play_game.ts";
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { parseReplay } from "../../app/formats/parse_replay.ts";
import { formatReplay } from "../../app/formats/format_replay.ts";
import { Random } from "../../engine/random.ts";
import { Match } from "../../engine/match.ts";
import { replayOf } from "../../engine/replay/replay.ts";
import { Timeline } from "../../engine/replay/timeline.ts";
import { classic } from "../../engine/rules/builtin.ts";
import { cpuSeconds, type Figure } from "./benchmark.ts";

const HOUR = 60 * 60 * 60;
const SEEKS = 1000;

/** Opens an hour of an agent's play, and seeks in it. */
export default async function* replay(): AsyncGenerator<Figure> {
  const text = formatReplay(replayOf(await playAnHour()));
  yield { name: "one-hour replay: file", value: text.length / 1024, unit: "kB" };

  const before = cpuSeconds();
  const timeline = new Timeline(parseReplay(text));
  const value = 1000 * (cpuSeconds() - before);
  yield { name: "one-hour replay: open and verify", value, unit: "CPU ms" };

  const random = new Random(1);
  const times = Array.from({ length: SEEKS }, () => {
    const started = performance.now();
    timeline.at(random.below(timeline.frames + 1));
    return performance.now() - started;
  });
  const name = `one-hour replay: slowest of ${SEEKS} seeks`;
  yield { name, value: Math.max(...times), unit: "ms", atMost: 100 };
}

/** Gravity stays that of level 0, so that the agent lasts the hour. */
async function playAnHour(): Promise<Match> {
  const match = new Match({ rules: { ...classic, gravity: [48] }, seed: 1 });
  await playFrames(await BUILT_IN_AGENTS.dt10.load(), match, DEFAULT_LIMITS, {
    shouldStop: () => match.game.frame >= HOUR,
  });
  if (match.game.frame < HOUR) throw new Error("the agent did not last an hour");
  return match;
}
