import { setTimeout as sleep } from "node:timers/promises";
import { LocalStore } from "../../app/store/local_store.ts";
import { userPaths } from "../../app/store/paths.ts";
import { replayOf } from "../../engine/replay/replay.ts";
import { modern } from "../../engine/rules/builtin.ts";
import { person, playedBy } from "../support/people.ts";
import { homeEnv, inTerminal, type Pty } from "../support/pty.ts";
import { inScratch } from "../support/stackwell.ts";
import { cpuMs, type Figure, nextOutput, percentile } from "./benchmark.ts";

const ANSWERS = 20;
/** A very quick player, who leaves the coach little time to work ahead. */
const THINKING_MS = 700;
const GAMES = 10;

/** The keys that answer a question badly, and a word that only a question's screen has. */
const DRILLS = {
  "mistakes": { keys: ["space"], word: "wrong" },
  "tactics --rules modern": { keys: ["space"], word: "Difficulty" },
  "tactics --rules nes": { keys: ["v", "down"], word: "Difficulty" },
} as const;

/** The first sitting at each drill, in a pseudo-terminal: no game has been reviewed yet. */
export default async function* drills(): AsyncGenerator<Figure> {
  for (const [drill, { keys, word }] of Object.entries(DRILLS)) {
    yield* await inScratch(async (home) => {
      if (drill === "mistakes") await storeGames(home);
      return await inTerminal(["play", "--drill", ...drill.split(" ")], { home }, async (pty) => {
        const first = await nextOutput(pty, word) - pty.startedAt;
        const steps = [];
        for (let i = 0; i < ANSWERS; i++) steps.push(await answer(pty, keys, word));
        const [waits, cpu] = [
          steps.map(({ wait }) => wait),
          Math.max(...steps.map(({ cpu }) => cpu)),
        ];
        return [
          { name: `${drill}: from the start to the first`, value: first, unit: "ms" },
          { name: `${drill}: the next, median`, value: percentile(waits, 0.5), unit: "ms" },
          {
            name: `${drill}: the next, slowest`,
            value: Math.max(...waits),
            unit: "ms",
            atMost: 100,
          },
          { name: `${drill}: the next, most work`, value: cpu, unit: "CPU-ms" },
        ];
      });
    });
  }
}

/** The time from asking for the next question until it is shown, and the main thread's CPU time. */
async function answer(pty: Pty, keys: Readonly<Parameters<Pty["tap"]>>, word: string) {
  await sleep(THINKING_MS);
  pty.tap(...keys);
  await pty.waitFor("try again");
  const before = await cpuMs(pty, pty.child.pid);
  const [shown, askedAt] = [nextOutput(pty, word), performance.now()];
  pty.tap("n");
  return { wait: await shown - askedAt, cpu: await cpuMs(pty, pty.child.pid) - before };
}

async function storeGames(home: string): Promise<void> {
  const store = new LocalStore(userPaths(Deno.build.os, (name) => homeEnv(home)[name]));
  for (let seed = 1; seed <= GAMES; seed++) {
    const match = playedBy({ rules: modern, seed }, [await person(seed)], 300);
    await store.saveGame({ replay: replayOf(match) });
  }
}
