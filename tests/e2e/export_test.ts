// The exported page under a plain static server, on a phone.
import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import { needsBrowser, serveFolder, withBrowser } from "../support/browser.ts";
import { needs } from "../support/needs.ts";
import { homeEnv } from "../support/pty.ts";
import { sideBySide } from "../support/side_by_side.ts";
import { inScratch, stackwell } from "../support/stackwell.ts";
import { openPhone, type Phone, playAndFindScore } from "../support/touch.ts";

/** What the oldest browsers that docs/web.md names lack, as it looks in a minified bundle. */
const TOO_NEW = [
  /\b(Promise\.try|RegExp\.escape|Error\.isError|Math\.(sumPrecise|f16round)|Array\.fromAsync)\b/,
  /\b(Iterator\.|Temporal\.|Float16Array|DisposableStack|Intl\.DurationFormat|URL\.parse\b)/,
  // The library that writes links' Base64 looks for the built-in functions before it calls them.
  /(?<!\.(toBase64===|fromBase64\?)[^]*)\.(toBase64|fromBase64)\(/,
  /\.(toHex|fromHex|getOrInsert|getOrInsertComputed)\(/,
  /\.(union|intersection|difference|symmetricDifference|isSubsetOf|isSupersetOf|isDisjointFrom)\(/,
  /\.(keys|values|entries)\(\)\.(map|filter|flatMap|take|drop|reduce|some|every|find|forEach|toArray)\(/,
  /\busing [\w$]+=/,
  /with ?\{ ?type:/,
];

/** Painting takes a quarter of the time. The pointer's tests have a phone's true density. */
const COARSE = { deviceScaleFactor: 1 };

function textsIn(folder: string) {
  const names = Array.from(Deno.readDirSync(folder), ({ name }) => name);
  return names.map((name) => [name, Deno.readTextFileSync(`${folder}/${name}`)]);
}

async function exportTo(home: string, ...args: string[]) {
  return await stackwell(["web", "--export", "site", ...args], { env: homeEnv(home), cwd: home });
}

async function firstLoad({ page, session, press, find }: Phone, address: string) {
  await page.goto(address);
  await press("Classic");
  await find("img", "Well").waitFor();
  const bytes = await page.evaluate(() =>
    ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
      .reduce((sum, entry) => sum + (entry as PerformanceResourceTiming).decodedBodySize, 0)
  );
  assert.ok(bytes > 50_000 && bytes < 300_000, `${bytes} bytes, on a host that does not compress`);
  await press("pause", "menu");
  await page.getByText("Ready to play offline").waitFor();
  const { errors, data } = await session.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  for (const { src, sizes } of JSON.parse(data!).icons) {
    const width = await page.evaluate(
      async (src) => (await createImageBitmap(await (await fetch(src)).blob())).width,
      src,
    );
    assert.equal(`${width}x${width}`, sizes);
  }
}

async function offline(phone: Phone, address: string) {
  const { page, press, waitFor } = phone;
  await playAndFindScore(phone, `${address}?from=a-link`, "Bo");
  await waitFor("Ада");
  await page.goto(`${address}index.html`);
  await press(/^level of Sprint: next/i);
  await waitFor(/level 2/i);
  await page.reload();
  await waitFor(/level 2/i);
  await press("Classic", "pause", "let the AI play", "let it play", "faster", "faster", "faster");
  await waitFor(/Lines [1-9]/);
}

/** `spoil` runs in the page, before it starts. */
async function withStorage(browser: Browser, address: string, spoil: () => void, notice: string) {
  const { page, press, swipe, waitFor, problems } = await openPhone(browser, {
    serviceWorkers: "block",
    ...COARSE,
  });
  await page.addInitScript(spoil);
  await page.goto(address);
  await press("Classic");
  await swipe(0, 3);
  await waitFor(/Score [1-9]/);
  await press("pause", "menu", "NES");
  await page.getByRole("alert").filter({ hasText: notice }).waitFor();
  await waitFor("Score 0");
  assert.deepEqual(problems, []);
  await page.close();
}

function switchOff() {
  Object.defineProperty(globalThis, "localStorage", {
    get() {
      throw new DOMException("", "SecurityError");
    },
  });
}

function fillUp() {
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try {
      localStorage.setItem(`${size}`, "x".repeat(size));
    } catch {
      // A smaller one may still fit.
    }
  }
}

async function steps(test: Deno.TestContext, browser: Browser, folder: string) {
  const { address, stop } = serveFolder(folder);
  const phone = await openPhone(browser, COARSE);
  try {
    await test.step("the first load is small, and the page can be installed", () =>
      firstLoad(phone, address));
    await sideBySide(test, {
      "a game is played, named and found again": () => playAndFindScore(phone, address, "Ада"),
      "storage that is off is told of": () =>
        withStorage(browser, address, switchOff, "switched off"),
      "storage that is full is told of": () => withStorage(browser, address, fillUp, "is full"),
    });
  } finally {
    await stop();
  }
  await test.step("with the host gone, scores, settings and an agent that was never used work", () =>
    offline(phone, address));
  assert.deepEqual(phone.problems, []);
}

Deno.test("the exported page", needsBrowser, (test) =>
  inScratch(async (home) => {
    assert.equal((await exportTo(home, "--seed", "3")).code, 0);
    await withBrowser((browser) => steps(test, browser, `${home}/site`));
  }));

Deno.test(
  "an export holds nothing of its maker's, and nothing too new for the oldest browsers",
  needs("read", "write", "env", "run"),
  () =>
    inScratch(async (home) => {
      const config = `${homeEnv(home).XDG_CONFIG_HOME}/stackwell`;
      Deno.mkdirSync(config, { recursive: true });
      Deno.writeTextFileSync(`${config}/config.yaml`, "name: Maker\n");
      Deno.writeTextFileSync(`${home}/mine.yaml`, "extends: modern\npreviews: 2\n");
      const { code, stderr } = await exportTo(home, "--rules", "mine.yaml");
      assert.equal(code, 0, stderr);
      for (const [name, text] of textsIn(`${home}/site`)) {
        assert.ok(!text.includes('"Maker"') && !text.includes(home), name);
        for (const feature of TOO_NEW) assert.equal(feature.exec(text)?.[0], undefined, name);
      }
      const refused = await exportTo(home, "--port", "80");
      assert.equal(
        refused.stderr,
        "stackwell: --port is for the server, not for --export\n",
      );
    }),
);
