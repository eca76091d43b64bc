import type { Browser } from "playwright-core";
import { needsBrowser, openTab, withBrowser, withServer } from "../support/browser.ts";
import type { Figure } from "./benchmark.ts";

const SECONDS = 5;

/** The page in headless Chromium, 1280x720, drawn without a GPU. */
export default async function* (): AsyncIterable<Figure> {
  if (needsBrowser.ignore) return console.log("  skipped: there is no Chromium");
  const args = ["--seed", "1", "--level", "18"];
  yield* await withServer(
    args,
    ({ address }) => withBrowser((browser) => measure(browser, address)),
  );
}

async function measure(browser: Browser, address: string): Promise<Figure[]> {
  const { page, choose, tap, waitFor } = await openTab(browser, {
    viewport: { width: 1280, height: 720 },
  });
  await page.goto(address);
  await choose("Classic");
  await waitFor("Next");
  const kilobytes = await page.evaluate(bytesLoaded) / 1000;
  await tap("Tab");
  await waitFor("Let the AI play?");
  await tap("Enter");
  await waitFor(/Lines [1-9]/);
  await tap("+");
  const cpuBefore = await cpuMs(browser);
  const { frames, paints, seconds } = await page.evaluate(countFrames, SECONDS);
  const spent = await cpuMs(browser) - cpuBefore;
  return [
    { name: "first load, up to a running game", value: kilobytes, unit: "kB", atMost: 300 },
    {
      name: "display rate while an agent plays at 2x",
      value: frames / seconds,
      unit: "frames/s",
      atLeast: 59,
    },
    { name: "of those, frames with a new picture", value: paints / seconds, unit: "frames/s" },
    { name: "browser CPU a new picture, the agent's included", value: spent / paints, unit: "ms" },
  ];
}

/** Runs in the page. Headers count too. */
function bytesLoaded(): number {
  const entries = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  return entries.reduce((sum, entry) => sum + (entry as PerformanceResourceTiming).transferSize, 0);
}

/** Over all of the browser's processes. */
async function cpuMs(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + 1000 * cpuTime, 0);
}

/** Runs in the page, where nothing but the front end asks for animation frames. */
async function countFrames(seconds: number) {
  const request = requestAnimationFrame;
  let [frames, paints] = [0, 0];
  globalThis.requestAnimationFrame = (paint) => (paints++, request(paint));
  const start = await new Promise(request);
  let now = start;
  for (; now - start < 1000 * seconds; frames++) now = await new Promise(request);
  return { frames, paints, seconds: (now - start) / 1000 };
}
