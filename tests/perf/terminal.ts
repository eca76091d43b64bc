import { setTimeout as sleep } from "node:timers/promises";
import { inPty, inTerminal, type Pty } from "../support/pty.ts";
import { cpuMs, type Figure, fromProc, nextOutput, percentile } from "./benchmark.ts";

const STARTS = 15;
/** At level 0 a piece falls a row every 48 frames. */
const FALLS = { count: 12, frames: 48 };
/** A brisk player: five keys a second, and a piece every eight keys. */
const KEYS = { count: 100, gapMs: 200 };
const PIECES = [
  ["left", "left", "left", "left", "s", "a", "down", "space"],
  ["s", "a", "right", "left", "down", "right", "left", "space"],
  ["right", "right", "right", "s", "a", "down", "down", "space"],
].flat();

/** `play` in a pseudo-terminal of 80x24 with true colour. Needs Linux's /proc. */
export default async function* (): AsyncIterable<Figure> {
  const starts = [], bareStarts = [];
  for (let run = 0; run <= STARTS; run++) {
    starts.push(await firstFrameMs());
    bareStarts.push(await bareDenoMs());
  }
  const [value, bare] = [starts, bareStarts].map((times) => percentile(times.slice(1), 0.5));
  yield { name: "first frame of deno task play, median", value, unit: "ms", atMost: 150 };
  yield { name: "the same against deno eval 1", value: value / bare, unit: "×", atMost: 2.8 };

  yield* await inTerminal(["play", "--level", "0", "--seed", "1"], {}, async (pty) => {
    await pty.waitFor("Next");
    const figures = [...await leftAlone(pty), ...await played(pty)];
    const value = Number(/VmHWM:\s*(\d+)/.exec(await fromProc(pty, "status"))![1]) / 1024;
    return [...figures, { name: "resident memory of play, peak", value, unit: "MB", atMost: 120 }];
  });
}

function firstFrameMs(): Promise<number> {
  return inPty([Deno.execPath(), "task", "play"], {}, async (pty) => {
    const shownAt = await nextOutput(pty, "Next");
    pty.tap("q");
    await pty.exited();
    return shownAt - pty.startedAt;
  });
}

function bareDenoMs(): Promise<number> {
  return inPty([Deno.execPath(), "eval", "1"], {}, async (pty) => {
    await new Promise((resolve) => pty.child.onExit(resolve));
    return performance.now() - pty.startedAt;
  });
}

async function leftAlone(pty: Pty): Promise<Figure[]> {
  await nextOutput(pty, "█");
  const start = await nextOutput(pty, "█");
  const cpuBefore = await cpuMs(pty);
  let end = start;
  for (let fall = 0; fall < FALLS.count; fall++) end = await nextOutput(pty, "█");
  const cpuShare = 100 * (await cpuMs(pty) - cpuBefore) / (end - start);
  const value = 1000 * FALLS.count * FALLS.frames / (end - start);
  return [
    { name: "game speed", value, unit: "frames/s", atLeast: 59.88, atMost: 60.12 },
    { name: "CPU at level 0, no keys", value: cpuShare, unit: "% of a core", atMost: 3 },
  ];
}

async function played(pty: Pty): Promise<Figure[]> {
  const bytes = () => new TextEncoder().encode(pty.output()).length;
  const before = { cpu: await cpuMs(pty), bytes: bytes(), time: performance.now() };
  const delays: number[] = [];
  for (let i = 0; i < KEYS.count; i++) {
    const answered = nextOutput(pty, "█");
    const sentAt = performance.now();
    pty.tap(PIECES[i % PIECES.length]);
    // A key that the wall blocks, or the turn of an O, shows nothing.
    const shownAt = await Promise.race([answered, sleep(KEYS.gapMs)]);
    if (shownAt) delays.push(shownAt - sentAt);
    await sleep(Math.max(sentAt + KEYS.gapMs + i % 17 - 8 - performance.now(), 0));
  }
  if (delays.length < KEYS.count / 2) throw new Error(`most keys did nothing:\n${pty.screen()}`);
  const elapsed = performance.now() - before.time;
  const cpuShare = 100 * (await cpuMs(pty) - before.cpu) / elapsed;
  const rate = (bytes() - before.bytes) / elapsed;
  return [
    { name: "key to output, p95", value: percentile(delays, 0.95), unit: "ms", atMost: 20 },
    { name: "output at level 0, 5 keys a second", value: rate, unit: "kB/s", atMost: 2 },
    { name: "CPU at level 0, 5 keys a second", value: cpuShare, unit: "% of a core", atMost: 3 },
  ];
}
