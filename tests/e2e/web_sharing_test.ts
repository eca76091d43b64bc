// What goes into an exported page and out of it: links, files, and its own late downloads.
import assert from "node:assert/strict";
import { needsBrowser, openTab, serveFolder, type Tab, withBrowser } from "../support/browser.ts";
import { figureOn } from "../support/playing.ts";
import { homeEnv } from "../support/pty.ts";
import { inScratch, ROOT, stackwell } from "../support/stackwell.ts";
import links from "../fixtures/web/links-1.json" with { type: "json" };
import oldStore from "../fixtures/web/store-1.json" with { type: "json" };

async function copied({ page, choose, find }: Tab, way: string) {
  await choose("share", way);
  await find("dialog", "Link copied").waitFor();
  await choose("close");
  return await page.evaluate(() => navigator.clipboard.readText());
}

async function replayByLink(tab: Tab, address: string) {
  const { page, choose, tap, screen, waitFor, find } = tab;
  await page.goto(address);
  await choose("Classic");
  while (!(await screen()).includes("Game over")) await tap("Space");
  const score = figureOn(await screen(), "Score");
  const link = await copied(tab, "link to the replay");
  await page.goto("about:blank");
  await page.goto(link);
  await find("heading", "Replay").waitFor();
  await tap("End");
  assert.equal(figureOn(await waitFor("Game over"), "Score"), score);
  assert.equal(page.url(), address);
}

async function drop({ page }: Tab, name: string, text: string) {
  await page.evaluate(([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, [name, text]);
}

async function replayByFile(tab: Tab, home: string) {
  const { page, choose, find, waitFor } = tab;
  const score = figureOn(await tab.screen(), "Score");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    choose("share", "save as a file"),
  ]);
  const path = `${home}/${download.suggestedFilename()}`;
  await download.saveAs(path);
  const { stdout } = await stackwell(["replay", path, "--json"], { env: homeEnv(home) });
  assert.match(stdout, new RegExp(`"score": ?${score}\\b`));

  await choose("menu", "Progress", "Replays");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), choose("open a file")]);
  await chooser.setFiles(path);
  await find("slider", "Time").waitFor();
  await choose("back");
  await drop(tab, "<img src=x>.json", "[]");
  await waitFor("Cannot replay <img src=x>.json: it is no JSON object");
  await choose("close");
  await drop(tab, "game.json", Deno.readTextFileSync(path));
  await find("slider", "Time").waitFor();
}

async function recordingByFile(tab: Tab) {
  const { page, choose, waitFor } = tab;
  await choose("back");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), choose("open a file")]);
  await chooser.setFiles(`${ROOT}tests/fixtures/game_v3.ngf`);
  await waitFor(/Accuracy \d+% over 39 moves\. 13 lines/);
  await drop(tab, "game.ngf", "no game");
  await waitFor("Cannot review game.ngf: it is no NESTrisChamps recording");
  await choose("close");
}

async function positionByLink(tab: Tab, address: string) {
  const { page, choose, waitFor } = tab;
  await page.goto(`${address}#${links.position}`);
  assert.match(await waitFor("####..####"), /Rules NES\nPieces given 2\nLevel 18/);
  assert.equal(await copied(tab, "link to this position"), `${address}#${links.position}`);
  await page.goto(`${address}#${links.replay.slice(0, -9)}`);
  await waitFor("This link cannot be opened: it is cut short");
  await choose("close");
  await waitFor("####..####");
}

async function failedDownloads({ page, choose, find, button, waitFor, tap }: Tab, address: string) {
  const failing = async (files: string, steps: () => Promise<unknown>) => {
    await page.route(files, (route) => route.abort());
    await steps();
    await page.getByText("could not be downloaded; check the connection").first().waitFor();
    await page.unroute(files);
  };
  await page.goto("about:blank");
  await failing("**/setup.json", () => page.goto(address));
  await find("link", "Try again").click();
  await failing("**/versus_menu-*", () => choose("Versus"));
  await choose("try again");
  await button("Ladder").waitFor();
  await choose("menu", "Classic");
  await failing("**/worker.js", () => tap("?", "Enter"));
  await tap("?", "Enter");
  await waitFor("put it here");
}

async function releasedStore({ page, choose, tap, find, waitFor }: Tab, address: string) {
  await page.goto(`${address}setup.json`);
  await page.evaluate((kept) => {
    localStorage.clear();
    for (const [key, value] of Object.entries(kept)) {
      localStorage.setItem(key, typeof value === "string" ? value : JSON.stringify(value));
    }
  }, oldStore);
  await page.goto(address);
  await choose("Progress", "Top tens");
  await waitFor("Ada 7");
  await tap("Enter");
  await find("slider", "Time").waitFor();
}

Deno.test(
  "links, files and downloads on the page",
  needsBrowser,
  (test) =>
    inScratch(async (home) => {
      await stackwell(["web", "--export", "site", "--seed", "3"], {
        env: homeEnv(home),
        cwd: home,
      });
      const { address, stop } = serveFolder(`${home}/site`);
      await withBrowser(async (browser) => {
        const permissions = ["clipboard-read", "clipboard-write"];
        const tab = await openTab(browser, { permissions, serviceWorkers: "block" });
        await test.step("a game opens from its link", () => replayByLink(tab, address));
        await test.step("it is saved, picked and dropped as a file", () => replayByFile(tab, home));
        await test.step("a console's recording is reviewed", () => recordingByFile(tab));
        await test.step("a position opens from its link", () => positionByLink(tab, address));
        await test.step("a failed download is told of, and tried again", () =>
          failedDownloads(tab, address));
        await test.step("what the released page stored opens", () => releasedStore(tab, address));
        assert.deepEqual(tab.problems, []);
      }).finally(stop);
    }),
);
