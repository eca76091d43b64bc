import assert from "node:assert/strict";
import { needsBrowser, openTab, startServer, withBrowser } from "../support/browser.ts";
import { inScratch } from "../support/stackwell.ts";

Deno.test(
  "on the page, Shift and letters of another script do what they are bound to",
  needsBrowser,
  () =>
    inScratch(async (home) => {
      Deno.mkdirSync(`${home}/config/stackwell`, { recursive: true });
      const settings = "keys: {hardDrop: shift, pause: ф}\n";
      Deno.writeTextFileSync(`${home}/config/stackwell/config.yaml`, settings);
      const server = await startServer(home);
      await withBrowser(async (browser) => {
        const { page, problems, choose, tap, waitFor } = await openTab(browser);
        const type = (key: string, code: string) =>
          page.locator("#game").dispatchEvent("keydown", { key, code });
        await page.goto(server.address);
        await choose("Classic");
        await waitFor("Score 0");
        await tap("Shift");
        await waitFor(/Score [1-9]/);
        await type("ф", "KeyA");
        await waitFor("Paused");
        await type("ь", "KeyM");
        await waitFor("sound on");
        assert.deepEqual(problems, []);
      }).finally(server.stop);
    }),
);
