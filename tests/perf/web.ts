import type { Browser, Page } from "playwright-core";
import { needsBrowser, openTab, type Tab, withBrowser, withServer } from "../support/browser.ts";
import type { Figure } from "./benchmark.ts";

const SECONDS = 5;
const SLOWDOWN = 4;
const PRESSES = 40;

/** The page in headless Chromium, 1280x720, drawn without a GPU. */
export default async function* (): AsyncIterable<Figure> {
  if (needsBrowser.ignore) return console.log("  skipped: there is no Chromium");
  yield* await withServer(
    ["--seed", "1"],
    ({ address }) => withBrowser((browser) => measure(browser, address)),
  );
}

async function measure(browser: Browser, address: string): Promise<Figure[]> {
  const tab = await openTab(browser, { viewport: { width: 1280, height: 720 } });
  const { page, choose, waitFor } = tab;
  await page.goto(address);
  await choose("Classic");
  await waitFor("Next");
  const [sent, unpacked] = await page.evaluate(kilobytesLoaded);
  const shown = await page.evaluate(keysShownAtOnce, PRESSES);
  await page.goto(address);
  return [
    { name: "first load, up to a running game", value: sent, unit: "kB", atMost: 300 },
    { name: "the same files, not compressed", value: unpacked, unit: "kB", atMost: 300 },
    { name: "keys shown in the next frame", value: 100 * shown / PRESSES, unit: "%", atLeast: 95 },
    ...await duel(tab),
  ];
}

/** Two agents at their fastest pace, so that effects run in nearly every frame. */
async function duel({ page, choose, find, waitFor }: Tab): Promise<Figure[]> {
  await choose("Versus");
  await find("combobox", "Agent's PPS").selectOption("3");
  await choose("Watch two agents");
  await waitFor(/Attack [1-9]/);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpuMs = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration")!.value;
  };
  const before = await cpuMs();
  const frames = await page.evaluate(countFrames, SECONDS);
  const spent = await cpuMs() - before;
  const costs = await frameCosts(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  const slowed = await page.evaluate(countFrames, SECONDS) / SECONDS;
  return [
    { name: "a duel: the page's CPU a frame", value: spent / frames, unit: "ms", atMost: 4 },
    {
      name: "the same, 99th percentile",
      value: costs[Math.floor(0.99 * costs.length)],
      unit: "ms",
      atMost: 4,
    },
    { name: "the same, the worst frame", value: costs.at(-1)!, unit: "ms", atMost: 4 },
    // If this one is missed, the machine is too busy for the next to mean anything.
    { name: "a duel", value: frames / SECONDS, unit: "frames/s", atLeast: 59 },
    { name: `a duel, CPU slowed ${SLOWDOWN} times`, value: slowed, unit: "frames/s", atLeast: 59 },
  ];
}

interface TraceEvent {
  readonly name: string;
  readonly tid: number;
  readonly ts: number;
  /** Its thread's CPU time, in microseconds. */
  readonly tdur?: number;
}

/** The main thread's CPU time in each frame, in milliseconds, from least to most. Tracing adds to it. */
async function frameCosts(page: Page): Promise<number[]> {
  const browser = page.context().browser()!;
  const categories = ["devtools.timeline", "disabled-by-default-devtools.timeline"];
  await browser.startTracing(page, { categories });
  await page.evaluate(countFrames, SECONDS);
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const { tid } = events.find(({ name }) => name === "FireAnimationFrame")!;
  const costs: number[] = [];
  let spent = 0;
  for (
    const { name, tdur = 0 } of events.filter((e) => e.tid === tid).sort((a, b) => a.ts - b.ts)
  ) {
    if (name === "RunTask") spent += tdur / 1000;
    // The task that draws a frame has begun by then, and so is counted.
    if (name !== "FireAnimationFrame" || spent === 0) continue;
    costs.push(spent);
    spent = 0;
  }
  return costs.sort((a, b) => a - b);
}

/** Runs in the page: what was sent, headers included, and the size of those files. */
function kilobytesLoaded(): number[] {
  const entries = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  return (["transferSize", "decodedBodySize"] as const).map((size) =>
    entries.reduce((sum, entry) => sum + (entry as PerformanceResourceTiming)[size], 0) / 1000
  );
}

/** Runs in the page: steps left and right, and counts the steps that the next frame has painted. */
async function keysShownAtOnce(presses: number): Promise<number> {
  const well = document.querySelector<HTMLCanvasElement>(".well canvas")!;
  let shown = 0;
  for (let press = 0; press < presses; press++) {
    await new Promise((resolve) => setTimeout(resolve, 70 + press));
    const [key, before] = [press % 2 ? "ArrowLeft" : "ArrowRight", well.toDataURL()];
    const send = (type: string) =>
      well.dispatchEvent(new KeyboardEvent(type, { key, code: key, bubbles: true }));
    send("keydown");
    await new Promise(requestAnimationFrame);
    send("keyup");
    if (well.toDataURL() !== before) shown++;
  }
  return shown;
}

/** Runs in the page. */
async function countFrames(seconds: number): Promise<number> {
  const start = await new Promise(requestAnimationFrame);
  let frames = 0;
  while (await new Promise(requestAnimationFrame) - start <= 1000 * seconds) frames++;
  return frames;
}
